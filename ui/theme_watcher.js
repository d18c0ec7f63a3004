let reported = null;

export default function ({ data: drawn, setTriggerValue }) {
  const app = document.querySelector(".stApp");
  const check = () => {
    const shown = getComputedStyle(app).colorScheme;
    if (shown !== drawn && shown !== reported) setTriggerValue("switched", shown);
    reported = shown;
  };
  const observer = new MutationObserver(check);
  observer.observe(app, { attributeFilter: ["class"] });
  check();
  return () => observer.disconnect();
}

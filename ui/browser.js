// Streamlit calls this again whenever its data changes, so what must last is kept on the window.
const kept = (window.attentionLab ??= { theme: null, presenting: false, pressed: [] });

export default function ({ data, parentElement, setTriggerValue }) {
  document.cookie = `${data.cookie}; path=/; SameSite=Strict`;
  present(data.presenting);
  kept.stop?.();

  const press = (key) => {
    const time = Math.max(Date.now(), (kept.pressed.at(-1)?.[0] ?? 0) + 1);
    kept.pressed = [...kept.pressed.filter(([then]) => time - then < 10_000), [time, key]];
    setTriggerValue("pressed", kept.pressed);
  };
  parentElement.querySelector("nav")?.remove();
  parentElement.append(menu(data, (page) => setTriggerValue("opened", page), press));

  const app = document.querySelector(".stApp");
  const checkTheme = () => {
    const shown = getComputedStyle(app).colorScheme;
    if (shown !== data.theme && shown !== kept.theme) setTriggerValue("switched", shown);
    kept.theme = shown;
  };
  const observer = new MutationObserver(checkTheme);
  observer.observe(app, { attributeFilter: ["class"] });
  checkTheme();

  const onKey = (event) => {
    const key = event.key?.length === 1 ? event.key.toLowerCase() : event.key;
    if (!isOurs(event, key) || !(key === "k" || data.keys.includes(key))) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.repeat) return;
    if (key === "k") return showSidebar(!isSidebarOpen());
    document.activeElement?.blur();
    press(key);
  };
  window.addEventListener("keydown", onKey, true);
  return (kept.stop = () => {
    observer.disconnect();
    window.removeEventListener("keydown", onKey, true);
  });
}

function menu(data, open, press) {
  const made = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const links = Object.entries(data.pages).map(([page, title]) => made("a", {
    href: page,
    textContent: title,
    ariaCurrent: page === data.page ? "page" : null,
    onclick: (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      open(page);
    },
  }));
  const nav = made("nav", { className: "pages", ariaLabel: "Pages" });
  const textContent = data.presenting ? "Exit (P)" : "Present (P)";
  nav.append(...links, ...(data.keys.includes("p") ? [made("button", { textContent, onclick: () => press("p") })] : []));
  return nav;
}

// Letters and arrows belong to a box that is being typed in, but a clicker's page keys never do.
function isOurs(event, key) {
  if (event.ctrlKey || event.metaKey || event.altKey) return false;
  if (document.querySelector("[role=dialog], [role=menu], [role=listbox]")) return false;
  const isTyping = event.target.matches?.("textarea, [role=slider], input:not([type=radio], [type=checkbox])");
  return key?.startsWith("Page") || !isTyping;
}

function present(presenting) {
  document.documentElement.toggleAttribute("data-presenting", presenting);
  if (presenting !== kept.presenting) showSidebar(!presenting);
  kept.presenting = presenting;
}

const isSidebarOpen = () => !!document.querySelector("[data-testid=stSidebar][data-collapsed=false]");

// On a new page the sidebar may arrive after this script.
function showSidebar(open, tries = 20) {
  if (!document.querySelector("[data-testid=stSidebar]")) {
    if (tries) setTimeout(showSidebar, 100, open, tries - 1);
  } else if (open !== isSidebarOpen()) {
    document.querySelector(open ? "[data-testid=stExpandSidebarButton]" : "[data-testid=stSidebarCollapseButton] button")?.click();
  }
}

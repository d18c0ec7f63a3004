// Streamlit calls this again whenever its data changes, so what must last is kept on the window.
const kept = (window.attentionLab ??= { theme: null, presenting: false, pressed: [], save });

export default function ({ data, parentElement, setTriggerValue }) {
  document.cookie = `${data.cookie}; path=/; SameSite=Strict`;
  present(data.presenting);
  kept.stop?.();
  Object.assign(kept, { keys: data.keys, send: setTriggerValue });
  if (!kept.onKey) window.addEventListener("keydown", (kept.onKey = onKey), true);
  sendKeys();
  parentElement.querySelector("nav")?.remove();
  parentElement.append(menu(data, (page) => setTriggerValue("opened", page)));

  const app = document.querySelector(".stApp");
  const checkTheme = () => {
    const shown = getComputedStyle(app).colorScheme;
    if (shown !== data.theme && shown !== kept.theme) setTriggerValue("switched", shown);
    kept.theme = shown;
  };
  const themes = new MutationObserver(checkTheme);
  themes.observe(app, { attributeFilter: ["class"] });
  checkTheme();
  return (kept.stop = () => {
    themes.disconnect();
    if (kept.send === setTriggerValue) kept.send = null;
  });
}

function onKey(event) {
  const key = event.key?.length === 1 ? event.key.toLowerCase() : event.key;
  if (!isOurs(event, key) || !(key === "k" || kept.keys.includes(key))) return;
  event.preventDefault();
  event.stopPropagation();
  if (event.repeat) return;
  if (key === "k") return showSidebar(!isSidebarOpen());
  document.activeElement?.blur();
  press(key);
}

function press(key) {
  const time = Math.max(Date.now(), (kept.pressed.at(-1)?.[0] ?? 0) + 1);
  kept.pressed = [...kept.pressed.filter(([then]) => time - then < 10_000), [time, key]];
  kept.hasUnsent = true;
  sendKeys();
}

// Between two pages there is no way to send, so a key waits for the next call above.
function sendKeys() {
  if (!kept.send || !kept.hasUnsent) return;
  kept.hasUnsent = false;
  kept.send("pressed", kept.pressed);
}

function menu(data, open) {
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
  const nav = made("nav", { className: "pages", ariaLabel: "Pages" }), tools = made("span", {});
  const add = (textContent, onclick) => tools.append(made("button", { textContent, onclick }));
  if (data.presenting) add("Knobs (K)", () => showSidebar(!isSidebarOpen()));
  if (data.keys.includes("p")) add(data.presenting ? "Exit (P)" : "Present (P)", () => press("p"));
  nav.append(...links, tools);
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

function save(blob, download) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

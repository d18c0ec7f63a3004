// The page around a scene. Python sends HTML, and hears of each press on something with `data-do`.
export default function () {
  window.attentionLab ??= start();
}

function start() {
  const kept = { unanswered: [], showSidebar, isNewEntry: false };
  const showHelp = listenToKeys(kept, send);

  // Streamlit keeps only the last of several quick reports, so each repeats those not yet answered.
  function send(action) {
    kept.latest = Math.max(Date.now(), (kept.latest ?? 0) + 1);
    kept.unanswered.push([kept.latest, action]);
    kept.report?.("pressed", kept.unanswered);
  }

  document.addEventListener("mark", (event) => send(`mark ${event.detail}`));
  document.addEventListener("click", (event) => {
    const pressed = event.target.closest("[data-do], [data-keys], [data-knobs]");
    for (const menu of document.querySelectorAll("details.menu[open]")) menu.open = !pressed && menu.contains(event.target);
    // The second half of a double click would land on whatever has moved under the pointer.
    if (event.detail > 1 && event.target.closest("[data-do]:not(.repeats), [class*=st-key-remove], .st-key-train, .st-key-play")) {
      event.preventDefault();
      return event.stopPropagation();
    }
    if (!pressed || (pressed.href && (event.ctrlKey || event.metaKey || event.shiftKey))) return;
    event.preventDefault();
    if (pressed.dataset.do === "method") setTimeout(() => document.querySelector(".st-key-method")?.scrollIntoView({ behavior: "smooth" }), 600);
    if (pressed.dataset.do) send(pressed.dataset.do);
    else if ("keys" in pressed.dataset) showHelp();
    else showSidebar();
  }, true);

  // Streamlit adds up to three entries to the history for one press, where Back should undo it whole.
  for (const kind of ["pointerdown", "keydown"]) window.addEventListener(kind, () => { kept.isNewEntry = true; }, true);
  const push = history.pushState.bind(history);
  history.pushState = (...entry) => {
    (kept.isNewEntry ? push : history.replaceState.bind(history))(...entry);
    kept.isNewEntry = false;
  };

  const app = document.querySelector(".stApp");
  const checkTheme = () => {  // Streamlit does not run the page again when its theme is switched
    const shown = getComputedStyle(app).colorScheme;
    if (kept.shell && shown !== kept.shell.theme && shown !== kept.theme) send("theme");
    kept.theme = shown;
  };
  new MutationObserver(checkTheme).observe(app, { attributeFilter: ["class"] });

  const phone = matchMedia("(max-width: 600px)"), checkWidth = () => phone.matches === kept.shell?.narrow || send(`narrow ${phone.matches}`);
  phone.onchange = checkWidth;

  function shell({ data, parentElement, setTriggerValue }) {
    const isNewPlace = kept.place !== parentElement;
    document.documentElement.toggleAttribute("data-presenting", data.presenting);
    if (data.presenting !== (kept.shell?.presenting ?? false)) showSidebar(!data.presenting);
    Object.assign(kept, { shell: data, report: setTriggerValue, place: parentElement });
    kept.unanswered = kept.unanswered.filter(([time]) => time > data.answered && Date.now() - time < 10_000);
    if (isNewPlace && kept.unanswered.length) kept.report("pressed", kept.unanswered);
    write(child(parentElement, "shell"), data.html + keepCookie(data.cookie));
    if (isNewPlace) [checkTheme, checkWidth].forEach((check) => check());
    if (data.download && data.download.id !== kept.downloaded) save(data.download);
    kept.downloaded = data.download?.id ?? kept.downloaded;
  }

  // Returns a notice if the browser refuses it.
  function keepCookie({ name, token, days }) {
    const stored = () => document.cookie.match(`${name}=([0-9a-f]{32})`)?.[1], own = stored() ?? token;
    if (own !== token && own !== kept.adopted) send(`cookie ${kept.adopted = own}`);
    if (own !== kept.written) document.cookie = `${name}=${kept.written = own}; path=/; SameSite=Strict; max-age=${days * 86400}`;
    if (stored()) return "";
    const cause = window === top ? "Cookies are blocked" : "Inside another site's page";
    return `<p class="framed">${cause}, so uploads fail and work is not kept. <a href="${location.href.replaceAll('"', "%22")}" target="_blank">Open it in its own tab</a>.</p>`;
  }

  async function figure({ data, parentElement }) {
    const words = child(parentElement, "said"), chart = child(parentElement, "chart");
    Object.assign(chart, { clicker: data.clicker, latest: data });
    await attentionCharts.draw(chart, data.figure);
    if (chart.latest === data) write(words, data.html);
  }

  return { shell, figure };
}

function child(parent, className) {
  return parent.querySelector(`:scope > .${className}`) ?? parent.appendChild(Object.assign(document.createElement("div"), { className }));
}

// Only the parts that differ, and the focus stays where it was.
function write(place, html) {
  const focused = place.contains(document.activeElement) && document.activeElement.dataset.do;
  const parts = [...Object.assign(document.createElement("div"), { innerHTML: html }).children];
  if (parts.length !== place.children.length) place.replaceChildren(...parts);
  else parts.forEach((part, index) => part.isEqualNode(place.children[index]) || place.children[index].replaceWith(part));
  if (focused) place.querySelector(`[data-do="${CSS.escape(focused)}"]`)?.focus();
}

const isSidebarOpen = () => !!document.querySelector("[data-testid=stSidebar][data-collapsed=false]");

// On a new page the sidebar may arrive after this script.
function showSidebar(open = !isSidebarOpen(), tries = 20) {
  if (!document.querySelector("[data-testid=stSidebar]")) {
    if (tries) setTimeout(showSidebar, 100, open, tries - 1);
  } else if (open !== isSidebarOpen()) {
    document.querySelector(open ? "[data-testid=stExpandSidebarButton]" : "[data-testid=stSidebarCollapseButton] button")?.click();
  }
}

async function save({ name, data }) {
  let file = new Blob([Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0))]);
  if (/\.(svg|png)$/.test(name)) file = await withFont(await file.text());
  if (name.endsWith(".png")) file = await toPng(file);
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

// The page's own font goes into a picture, or its labels would take other widths and collide.
async function withFont(svg) {
  const font = performance.getEntriesByType("resource").find(({ name }) => name.includes("SourceSansVF-Upright"));
  let style = "image { image-rendering: pixelated; }";
  if (font) {
    const reader = new FileReader();
    reader.readAsDataURL(await (await fetch(font.name)).blob());
    await new Promise((resolve) => { reader.onloadend = resolve; });
    style += `@font-face { font-family: "Source Sans"; font-weight: 100 900; src: url(${reader.result}); }`;
  }
  return new Blob([svg.replace(">", `><style>${style}</style>`)], { type: "image/svg+xml" });
}

async function toPng(svg) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) });
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width: 2 * image.width, height: 2 * image.height });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

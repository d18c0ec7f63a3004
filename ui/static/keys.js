// The keyboard and the clicker. `send` reports an action, and `shell` is the page's latest data.
function listenToKeys(kept, send) {
  const HELP = {
    "PageDown, →": "Next: reveal, step through a walk, or go on", "PageUp, ←": "Back", "/": "Go to the sentence",
    Escape: "Leave a box, or close a menu", R: "Return to the lesson's script", P: "Presenter mode", K: "Show or hide the knobs",
    Tab: "Next control. On a chart, the arrows move and Enter picks", "?": "This list",
  };
  const otherWindows = new BroadcastChannel("attention-lab-clicker");
  otherWindows.onmessage = ({ data: key }) => kept.shell?.role === "leads" && act(key);

  function showHelp() {
    const rows = Object.entries(HELP).map(([key, does]) => `<tr><th>${key}</th><td>${does}</td></tr>`).join("");
    const dialog = Object.assign(document.createElement("dialog"), { className: "keys", innerHTML: `<h2>Keys</h2><table>${rows}</table>` });
    dialog.onclick = () => dialog.close();
    dialog.onclose = () => dialog.remove();
    document.querySelector(".stApp").appendChild(dialog).showModal();
  }

  // A figure's walk comes before the lesson's next step. Returns whether the key did anything.
  function act(key) {
    const way = { PageDown: 1, ArrowRight: 1, ArrowDown: 1, PageUp: -1, ArrowLeft: -1, ArrowUp: -1 }[key];
    const chart = document.querySelector(".chart"), action = kept.shell.keys[key];
    const mayWalk = way && chart && !document.querySelector("[role=dialog]") && (!action || chart.step || chart.clicker);
    if (mayWalk && attentionCharts.walkTo(chart, (chart.step ?? 0) + way)) return true;
    if (kept.shell.role === "follows" && way) otherWindows.postMessage(key);
    else if (action) send(action);
    else if (key === "k") kept.showSidebar();
    else if (key === "?") showHelp();
    else if (key === "/") document.querySelector(".st-key-text input")?.select();
    else return false;
    return true;
  }

  // Letters belong to a box, and arrows to any control that uses them. The clicker's keys never do.
  function isOurs({ target }, key) {
    if (key.startsWith("Page")) return true;
    if (document.querySelector("dialog[open], [role=dialog], [role=menu], [role=listbox]")) return false;
    if (target.matches("textarea, input:not([type=radio], [type=checkbox], [type=range])")) return false;
    return !(key.startsWith("Arrow") && target.closest("input, [role=slider], [role=radiogroup], .stButtonGroup, .chart"));
  }

  window.addEventListener("keydown", (event) => {
    const key = event.key?.length === 1 ? event.key.toLowerCase() : event.key;
    if (!key || !kept.shell || event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === "Escape") {
      document.querySelectorAll("details.menu").forEach((menu) => { menu.open = false; });
      if (!document.querySelector("[role=dialog], [role=menu], [role=listbox]")) event.target.blur?.();
    } else if (isOurs(event, key)) {
      if (key.startsWith("Page") && kept.shell.keys[key]) {
        document.querySelector("dialog[open]")?.close();
        event.target.blur?.();
      }
      if (event.repeat ? !kept.shell.keys[key] : !act(key)) return;
      event.preventDefault();
      event.stopPropagation();
    }
  }, true);
  return showHelp;
}

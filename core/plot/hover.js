// Gives the value of the mark under the pointer, and lights its word or series in every panel.
// It reads the `tip` and `link` of each mark's data, as hover.py writes them, and only draws over
// the chart, so that Vega has nothing to do.
window.attentionLabHover ??= (() => {
  const GRID = "\x03", REACH = 12;
  const made = (tag, attributes) => {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    return element;
  };
  const fixed = "position: fixed; pointer-events: none; z-index: 999999;";
  const lights = made("svg", { class: "chart-lights", style: `${fixed} inset: 0; width: 100vw; height: 100vh` });
  const tip = Object.assign(document.createElement("div"), { className: "chart-tip", hidden: true });
  tip.style.cssText = `${fixed} white-space: pre; padding: 0.2em 0.5em; border-radius: 0.3em; font: 1.1rem/1.25 "Source Sans", sans-serif; color: #fff; background: #26262f; border: 1px solid #888`;
  document.body.append(lights, tip);

  const written = (value) => Number.isNaN(value) ? "masked" : String(Number(value.toPrecision(3))).replace(/^-/, "−");
  const filled = (text, datum) => text.replace(/\x01(\w+)\x02/g, (_, field) => written(datum[field]));
  const within = (box, at, by = 0) => at.x >= box.x1 - by && at.x <= box.x2 + by && at.y >= box.y1 - by && at.y <= box.y2 + by;

  const grids = new WeakMap();
  function gridOf(datum) {
    if (grids.get(datum)?.source !== datum.tip) {
      const grid = JSON.parse(datum.tip.slice(1));
      const bytes = Uint8Array.from(atob(grid.values), (letter) => letter.charCodeAt(0));
      grids.set(datum, { ...grid, source: datum.tip, values: new Float32Array(bytes.buffer) });
    }
    return grids.get(datum);
  }

  // The box of some rows and columns. null means all.
  function part({ box, rows, columns }, row, column) {
    const span = (start, end, index, count) => index === null ? [start, end] : [index, index + 1].map((i) => start + (end - start) * i / count);
    const [x1, x2] = span(box.x1, box.x2, column, columns.length), [y1, y2] = span(box.y1, box.y2, row, rows.length);
    return { x1, x2, y1, y2 };
  }

  // Each thing that can be pointed at: a grid, a path or a single mark.
  function* things(chart) {
    for (const group of chart.querySelectorAll("g.role-mark")) {
      const { items = [], marktype } = group.firstChild?.__data__?.mark ?? {};
      const matrix = group.getScreenCTM(), isPath = ["line", "area"].includes(marktype);
      for (const item of isPath ? items.slice(0, 1) : items) {
        const { tip, link } = item.datum ?? {};
        if (tip?.startsWith(GRID)) yield { matrix, grid: gridOf(item.datum) };
        else if (tip || link) yield { matrix, tip, link, item, path: isPath && items };
      }
    }
  }

  // What this thing says at a point, and how far off it is. Larger things count as further.
  function hit(thing, at) {
    const { grid, path, item } = thing;
    if (grid) {
      if (!within(grid.box, at)) return null;
      const index = (share, names) => Math.min(names.length - 1, Math.floor(share * names.length));
      const row = index((at.y - grid.box.y1) / (grid.box.y2 - grid.box.y1), grid.rows);
      const column = index((at.x - grid.box.x1) / (grid.box.x2 - grid.box.x1), grid.columns);
      const value = written(grid.values[row * grid.columns.length + column]);
      const text = [grid.name, `${grid.rows[row]}, ${grid.columns[column]}: ${value}`].filter(Boolean).join("\n");
      return { off: 2 * REACH, text, box: part(grid, row, column), links: [grid.rowLinks[row]] };
    }
    if (path) {
      const off = (point) => Math.hypot(point.x - at.x, Math.max(0, point.y - at.y, at.y - (point.y2 ?? point.y)));
      const point = path.reduce((nearest, next) => off(next) < off(nearest) ? next : nearest);
      const box = { x1: point.x - 4, x2: point.x + 4, y1: point.y - 4, y2: point.y + 4 };
      return off(point) > 2 * REACH ? null : { off: off(point) + 1, text: filled(thing.tip ?? "", point.datum), box, links: [thing.link] };
    }
    const box = item.bounds, size = Math.min(box.x2 - box.x1, box.y2 - box.y1);
    return within(box, at, 2) ? { off: Math.min(REACH, size / 20), text: filled(thing.tip ?? "", item.datum), box, links: [thing.link] } : null;
  }

  function light({ a, b, c, d, e, f }, tag, attributes) {
    lights.append(made(tag, { transform: `matrix(${[a, b, c, d, e, f]})`, fill: "none", stroke: "#e0399a", ...attributes }));
  }

  function outline(matrix, { x1, y1, x2, y2 }, width) {
    light(matrix, "rect", { x: x1, y: y1, width: x2 - x1, height: y2 - y1, rx: 2, "stroke-width": width });
  }

  function lightLinked({ matrix, grid, link, path, item }, wanted) {
    if (grid) {
      grid.rowLinks.forEach((each, row) => each === wanted && outline(matrix, part(grid, row, null), 1.5));
    } else if (link === wanted && path) {
      const points = path.map((point) => `${point.x},${point.y}`).join(" ");
      light(matrix, "polyline", { points, opacity: 0.35, "stroke-width": 9, "stroke-linejoin": "round" });
    } else if (link === wanted) outline(matrix, item.bounds, 1.5);
  }

  function clear() {
    lights.replaceChildren();
    tip.hidden = true;
  }

  function point({ target, clientX, clientY }) {
    clear();
    const chart = target.closest?.("svg.marks"), all = chart ? [...things(chart)] : [];
    const hits = all.map((thing) => [thing, hit(thing, new DOMPoint(clientX, clientY).matrixTransform(thing.matrix.inverse()))]);
    const [thing, found] = hits.filter(([, each]) => each).sort(([, one], [, other]) => one.off - other.off)[0] ?? [];
    if (!found) return;
    for (const link of found.links.filter(Boolean)) all.forEach((each) => lightLinked(each, link));
    outline(thing.matrix, found.box, 3);
    Object.assign(tip, { textContent: found.text, hidden: !found.text });
    tip.style.left = `${Math.max(0, Math.min(clientX + 16, innerWidth - tip.offsetWidth - 4))}px`;
    tip.style.top = `${Math.min(clientY + 20, innerHeight - tip.offsetHeight - 4)}px`;
  }

  document.addEventListener("pointermove", point, { passive: true });
  for (const event of ["pointerdown", "keydown", "scroll"]) document.addEventListener(event, clear, true);
  document.documentElement.addEventListener("pointerleave", clear);
  return true;
})();

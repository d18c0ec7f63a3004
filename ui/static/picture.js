// Buttons that save the chart on screen, with its title and notes. The browser does all the work.
const SVG = "http://www.w3.org/2000/svg";
const FONT = '"Source Sans", sans-serif';
const MARGIN = 20, NARROWEST = 700, PNG_SCALE = 2;

export default function ({ data, parentElement }) {
  parentElement.querySelector(".picture")?.remove();
  const root = Object.assign(document.createElement("div"), { className: "picture" });
  for (const [label, convert] of [["SVG", (svg) => svg], ["PNG", toPng]]) {
    const button = Object.assign(document.createElement("button"), { textContent: label });
    button.disabled = !chart();
    button.onclick = async () => save(await convert(await compose(data)), `${data.name}.${label.toLowerCase()}`);
    root.append(button);
  }
  parentElement.append(root);
}

const chart = () => document.querySelector("svg.marks");

function node(tag, attributes, text = "") {
  const made = document.createElementNS(SVG, tag);
  Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, value));
  made.textContent = text;
  return made;
}

async function compose(data) {
  const inner = chart().cloneNode(true), box = chart().viewBox.baseVal;
  const width = Math.max(box.width, NARROWEST) + 2 * MARGIN;
  const style = `${await fontFace()} image { image-rendering: pixelated; }`;
  const svg = node("svg", { "font-family": FONT });
  svg.append(node("style", {}, style), node("rect", { width: "100%", height: "100%", fill: data.background }));

  let y = MARGIN / 2;
  const write = (text, size, weight) => {
    for (const line of wrap(text, `${weight} ${size}px ${FONT}`, width - 2 * MARGIN)) {
      y += 1.3 * size;
      svg.append(node("text", { x: MARGIN, y, fill: data.colour, "font-size": size, "font-weight": weight }, line));
    }
  };
  write(data.title, 24, 600);
  inner.removeAttribute("style");
  Object.entries({ x: (width - box.width) / 2, y: y + MARGIN, width: box.width, height: box.height })
    .forEach(([name, value]) => inner.setAttribute(name, value));
  svg.append(inner);
  y += box.height + MARGIN;
  write(data.takeaway, 18, 400);
  y += MARGIN / 3;
  data.notes.forEach((note) => write(note, 14, 400));
  svg.setAttribute("width", Math.ceil(width));
  svg.setAttribute("height", Math.ceil(y + MARGIN));
  return new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" });
}

function wrap(text, font, width) {
  const ruler = Object.assign(document.createElement("canvas").getContext("2d"), { font });
  const lines = [];
  for (const word of text.split(" ").filter(Boolean)) {
    const fits = lines.length && ruler.measureText(`${lines.at(-1)} ${word}`).width <= width;
    lines.push(fits ? `${lines.pop()} ${word}` : word);
  }
  return lines;
}

// The page's own font goes into the file, or the labels would take other widths and collide.
async function fontFace() {
  const file = performance.getEntriesByType("resource").find(({ name }) => name.includes("SourceSansVF-Upright"));
  if (!file) return "";
  const reader = new FileReader();
  reader.readAsDataURL(await (await fetch(file.name)).blob());
  await new Promise((resolve) => { reader.onloadend = resolve; });
  return `@font-face { font-family: "Source Sans"; font-weight: 100 900; src: url(${reader.result}); }`;
}

async function toPng(svg) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) });
  await image.decode();
  const size = { width: PNG_SCALE * image.width, height: PNG_SCALE * image.height };
  const canvas = Object.assign(document.createElement("canvas"), size);
  canvas.getContext("2d").drawImage(image, 0, 0, size.width, size.height);
  URL.revokeObjectURL(image.src);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

function save(blob, download) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

// Buttons that save a picture. The browser makes the PNG, since it has fonts for every script.
const PNG_SCALE = 2;

export default function ({ data, parentElement }) {
  parentElement.querySelector(".picture")?.remove();
  const root = Object.assign(document.createElement("div"), { className: "picture" });
  for (const [label, convert] of [["SVG", (svg) => svg], ["PNG", toPng]]) {
    const onclick = async () => attentionLab.save(await convert(await withFont(data.svg)), `${data.name}.${label.toLowerCase()}`);
    root.append(Object.assign(document.createElement("button"), { textContent: label, onclick }));
  }
  parentElement.append(root);
}

// The page's own font goes into the file, or the labels would take other widths and collide.
async function withFont(svg) {
  const file = performance.getEntriesByType("resource").find(({ name }) => name.includes("SourceSansVF-Upright"));
  let style = "image { image-rendering: pixelated; }";
  if (file) {
    const reader = new FileReader();
    reader.readAsDataURL(await (await fetch(file.name)).blob());
    await new Promise((resolve) => { reader.onloadend = resolve; });
    style += `@font-face { font-family: "Source Sans"; font-weight: 100 900; src: url(${reader.result}); }`;
  }
  return new Blob([svg.replace(">", `><style>${style}</style>`)], { type: "image/svg+xml" });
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

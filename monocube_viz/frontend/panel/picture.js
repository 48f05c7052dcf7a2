// Saves a figure, with its title and legend, as an SVG or PNG file for slides.
import { saveFile, withColours } from "./dom.js";

const PADDING = 16;
const LINE = 22;
const FONT = "Helvetica,Arial,sans-serif";

// A label's markup as SVG text.
export const asSpans = (node) =>
  [...node.childNodes]
    .map((child) => {
      const words = new XMLSerializer().serializeToString(new Text(child.textContent));
      const shift = { SUB: "sub", SUP: "super" }[child.nodeName];
      return shift ? `<tspan baseline-shift="${shift}" font-size="75%">${words}</tspan>` : words;
    })
    .join("");

function composed(figure, drawing) {
  const ruler = document.createElement("canvas").getContext("2d");
  const widthOf = (node, font) => ((ruler.font = font), ruler.measureText(node.textContent).width);
  const title = figure.querySelector(".mc-figure-title");
  const inner = Math.max(drawing.width, widthOf(title, `bold 16px ${FONT}`));
  let [x, y] = [0, LINE + 8 + drawing.height + 8];
  const legend = [...figure.querySelectorAll(".mc-legend li")].map(({ firstChild, lastChild }) => {
    const width = 36 + widthOf(lastChild, `14px ${FONT}`);
    if (x && x + width > inner) [x, y] = [0, y + LINE];
    const label = `<text x="36" y="12">${asSpans(lastChild)}</text>`;
    const entry = `<g transform="translate(${x} ${y})">${firstChild.innerHTML}${label}</g>`;
    x += width + PADDING;
    return entry;
  });
  const [width, height] = [inner, y + LINE].map((length) => Math.ceil(length + 2 * PADDING));
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"
    viewBox="0 0 ${width} ${height}" font-family="${FONT}" font-size="14" fill="var(--mc-ink,#000)">
    <rect width="100%" height="100%" fill="var(--mc-surface,#fff)"/>
    <g transform="translate(${PADDING} ${PADDING})">
    <text y="16" font-size="16" font-weight="bold">${asSpans(title)}</text>
    <svg y="${LINE + 8}" width="${drawing.width}" height="${drawing.height}">${drawing.svg}</svg>
    ${legend.join("")}</g></svg>`;
  return new Blob([withColours(svg, figure)], { type: "image/svg+xml" });
}

async function rasterised(svg) {
  const image = new Image();
  image.src = URL.createObjectURL(svg);
  await image.decode();
  const canvas = new OffscreenCanvas(3 * image.width, 3 * image.height);
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}

export async function savePicture(figure, drawing, name, format) {
  const svg = composed(figure, drawing);
  saveFile(`${name}.${format}`, format === "svg" ? svg : await rasterised(svg));
}

// A chart, drawn by plotly.js from the specification that Python made.
import { make, whenChanged, withColours } from "./dom.js";

export function chartCanvas(node, { plotly, lightAll }) {
  const plot = node.appendChild(make("div"));
  const band = node.appendChild(make("span.mc-band", { hidden: true }));
  let drawing, Plotly, margin;
  const paint = () => {
    if (!Plotly || !drawing) return;
    const [width, height] = [node.clientWidth, node.clientHeight];
    if (!width) return; // in a hidden tab; the resize observer calls again once it shows
    const { fontFamily, fontSize } = getComputedStyle(node);
    const em = parseFloat(fontSize);
    const coloured = withColours(JSON.stringify(drawing), node);
    whenChanged(plot, `${width} ${height} ${em} ${coloured}`, () => {
      const { data, layout } = JSON.parse(coloured);
      Object.assign(layout.font, { family: fontFamily, size: em });
      for (const axis of [layout.xaxis, layout.yaxis]) axis.title.font = { size: em };
      const isNew = !margin;
      margin = { l: 4.6 * em, r: 0.9 * em, t: 0.6 * em, b: 3.1 * em, autoexpand: false };
      // plotly keeps the first configuration, and searches the whole page whenever it is given one.
      const config = isNew ? { displayModeBar: false, typesetMath: false } : undefined;
      Plotly.react(plot, data, { ...layout, width, height, margin }, config);
      if (!isNew) return;
      plot.on("plotly_hover", ({ points }) => drawing.levels && lightAll({ level: Math.round(points[0].x) }));
      plot.on("plotly_unhover", () => lightAll({}));
    });
  };
  const resized = new ResizeObserver(() => requestAnimationFrame(paint));
  const printing = matchMedia("print"); // no observer runs while a page is printed
  printing.addEventListener("change", paint);
  return {
    async draw(next) {
      drawing = next;
      Plotly ??= await plotly();
      paint();
      // The box may be back at its old size before the observer looks; a new one always reports.
      resized.unobserve(node);
      if (drawing) resized.observe(node);
    },
    light({ level }) {
      const [low, high] = drawing?.levels && margin ? drawing.layout.xaxis.range : [];
      band.hidden = !(low <= level && level <= high);
      if (band.hidden) return;
      const step = (node.clientWidth - margin.l - margin.r) / (high - low);
      const [left, width] = [margin.l + (level - low - 0.5) * step, Math.max(step, 2)];
      band.style.cssText = `left:${left}px;width:${width}px;top:${margin.t}px;bottom:${margin.b}px`;
    },
    async snapshot() {
      const [width, height] = [640, 400];
      const url = await Plotly.toImage(plot, { format: "svg", width, height });
      return { svg: decodeURIComponent(url.slice(url.indexOf(",") + 1)), width, height };
    },
    close() {
      drawing = null;
      resized.disconnect();
      printing.removeEventListener("change", paint);
      Plotly?.purge(plot);
    },
  };
}

// The anywidget entry: connects a panel or the toolbar to its kernel, its address and plotly.js.
import { addressOf } from "./address.js";
import { make, shared } from "./dom.js";
import { mountPanel } from "./panel.js";
import { mountToolbar } from "./toolbar.js";

const config = JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "{}");
const inVoila = location.pathname.includes("/voila/render/");
const STILL_MILLISECONDS = 800;

const runScript = (src) =>
  new Promise((onload, onerror) => document.head.append(make("script", { src, onload, onerror })));

// From the server, where the browser can cache it, or else once from the kernel.
async function loadPlotly(model) {
  try {
    await runScript(`${config.baseUrl ?? "/"}monocube/plotly.min.js`);
  } catch {
    const packed = await new Promise((resolve) => {
      model.on("msg:custom", (message, buffers) => message.plotly && resolve(buffers[0]));
      model.send({ plotly: true });
    });
    const source = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
    const script = new Blob([await new Response(source).blob()], { type: "text/javascript" });
    await runScript(URL.createObjectURL(script));
  }
  return globalThis.Plotly;
}

// JupyterLab's address ends in the path of the notebook that has the focus.
function underVoila(notebook) {
  const path = location.pathname.match(/\/tree\/(.+\.ipynb)$/)?.[1] ?? notebook;
  return `${config.baseUrl ?? "/"}voila/render/${path}`;
}

// A notebook keeps a still of each panel for readers who have no kernel. Once Python has answered,
// the still is hidden, and it is taken afresh whenever the panel comes to rest.
function stillKeeper(model, el, { page, name = "" }) {
  const still = `.mc-${page}-${CSS.escape(name.replaceAll(" ", ""))}`;
  const hiding = `${still}, .jp-OutputArea-child:has(${still}) { display: none !important; }`;
  const style = make("style", { textContent: hiding });
  let timer;
  el.classList.add("mc-unanswered");
  return () => {
    if (!style.parentNode) el.classList.remove("mc-unanswered"), document.head.append(style);
    clearTimeout(timer);
    timer = setTimeout(() => model.send({ still: true }), STILL_MILLISECONDS);
  };
}

// A cell runs on Shift+Enter only while the cell itself has the focus.
function runCellOnShiftEnter(event) {
  const cell = event.currentTarget.closest(".jp-Cell");
  if (!cell || event.key !== "Enter" || !(event.shiftKey || event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  event.stopPropagation();
  cell.focus({ preventScroll: true });
  cell.dispatchEvent(new KeyboardEvent("keydown", event));
}

// anywidget drops every message to a widget that took over 2 s to load, as happens on a busy
// machine. So they go straight to the handler of ipywidgets, from which its model inherits.
function hearEvenIfLate(model) {
  const widget = model.set({}); // this gives the model behind anywidget's proxy
  const handle = widget && Object.getPrototypeOf(Object.getPrototypeOf(widget))._handle_comm_msg;
  if (handle) widget.comm?.on_msg(handle.bind(widget));
}

export function render({ model, el }) {
  if (model.widget_manager) hearEvenIfLate(model);
  const spec = model.get("spec");
  const address = addressOf(spec.page, {
    inAddressBar: inVoila && Boolean(spec.notebook),
    target: () => (inVoila ? location.pathname : underVoila(spec.notebook)),
    behindLogin: !config.kernelEndsWithSocket, // only the app has no login
  });
  let open = { link: address.token() };
  const post = (request) => (model.send({ ...request, open }), (open = undefined));
  const plotly = () => (shared.plotly ??= loadPlotly(model));
  const keepStill = inVoila ? null : stillKeeper(model, el, spec);
  const mounted = spec.toolbar
    ? mountToolbar(el, spec, post, address)
    : mountPanel(el, spec, post, plotly);
  const receive = (message) => {
    if (!message.frame) return;
    address.keep(message.link);
    keepStill?.();
    el.closest(".jp-WindowedPanel-viewport")?.classList.add("mc-notebook"); // :has() would slow every move
    mounted.receive(message);
  };
  el.classList.add("mc-widget");
  el.addEventListener("keydown", runCellOnShiftEnter, true);
  model.on("msg:custom", receive);
  return () => (model.off("msg:custom", receive), mounted.close());
}

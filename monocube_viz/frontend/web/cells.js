// The cells that a reader may edit: code, with what it shows, and written answers.
import { typeset } from "../page/math.js";
import { button, make, saveFile, setEnabled } from "../panel/dom.js";
import { mountPanel } from "../panel/panel.js";
import { textBox } from "./editor.js";
import { PATIENT, plotly } from "./places.js";
import { sourceOf } from "./python.js";
import { runner } from "./runner.js";
import { keptText } from "./work.js";

function outputArea() {
  const node = make("div.cell-output", { "aria-live": "polite" });
  const panels = [];
  const print = (text) => {
    if (node.lastElementChild?.className !== "printed") node.append(make("pre.printed", { tabIndex: 0 }));
    const printed = node.lastElementChild;
    if (!text.includes("\r")) return printed.append(text);
    const lines = (printed.textContent + text).split(/\r?\n/); // a progress bar rewrites its line
    printed.textContent = lines.map((line) => line.slice(line.lastIndexOf("\r") + 1)).join("\n");
  };
  const offer = (name, base64) => {
    const save = () => saveFile(name, Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)));
    node.append(make("div.mc.mc-row", {}, button(`Download ${name}`, save)));
  };
  const show = (python, { text, error, html, file, content, panel: to, spec }) => {
    if (text) print(text);
    else if (error) node.append(make("pre.failure", { tabIndex: 0 }, error));
    else if (file) offer(file, content);
    else if (html) node.append(make("div.prose", { innerHTML: html }));
    else if (!spec.toolbar) {
      const post = python.connect(to, (answer) => panel.receive(answer));
      const apart = { ...spec, ...PATIENT, page: `cell-${spec.page}` }; // from the lesson's header
      const panel = mountPanel(node.appendChild(make("div")), apart, post, plotly);
      panels.push(panel);
    }
  };
  return {
    node,
    begin(python) {
      for (const panel of panels.splice(0)) panel.close();
      node.replaceChildren();
      return (output) => show(python, output);
    },
    // Its panels' Python has ended.
    orphan: () => node.querySelectorAll(".mc-panel").forEach((panel) => panel.setAttribute("inert", "")),
  };
}

// A text box whose text is kept, with a way back to the course's own.
function keptBox(key, original, label, onChange, run) {
  const unkept = make("span.cell-warning", { role: "alert" });
  const changed = (text) => {
    restore.hidden = text === original;
    onChange(text);
  };
  const show = (text) => (box.set(text ?? original), changed(text ?? original));
  const kept = keptText(key, show);
  const keep = (text) => {
    const safe = kept.write(text === original ? null : text);
    unkept.textContent = safe ? "" : "This browser will not keep your text. Download it before you leave.";
  };
  const box = textBox(label, (text) => (keep(text), changed(text)), run);
  const restore = button("Restore the original", () => {
    if (confirm("Discard your changes to this cell?")) keep(original), show(null);
  });
  show(kept.read());
  return { ...box, tools: [restore, unkept] };
}

function codeCell(host, key, original, title, python) {
  const box = keptBox(key, original, `Python code, ${title}`, () => {}, () => python.run(cell));
  const run = button("Run", () => python.run(cell), { className: "mc-primary", title: "Shift+Enter" });
  const stop = button("Stop", () => host.ariaBusy === "true" && python.stop());
  const status = make("span.cell-status", { role: "status" });
  const output = outputArea();
  const cell = {
    title,
    text: () => box.field.value,
    isEdited: () => box.field.value !== original,
    focus: () => box.field.focus({ preventScroll: true }),
    orphan: output.orphan,
    begin: (running) => (cell.say("Running…", true), output.begin(running)),
    say(words, busy) {
      status.textContent = words;
      host.ariaBusy = busy;
      setEnabled(run, !busy);
      setEnabled(stop, busy);
    },
  };
  cell.say("", false);
  box.field.onfocus = python.warm;
  host.classList.add("code-cell");
  host.append(box.node, make("div.mc.mc-row", {}, run, stop, ...box.tools, status), output.node);
  return cell;
}

function answerCell(host, key, original) {
  const preview = make("div.prose.answer-preview", { "aria-label": "Your answer, typeset", role: "group" });
  let timer;
  const show = (text) => {
    preview.textContent = text.includes("$") ? text : "";
    if (preview.textContent) typeset(preview);
  };
  const soon = (text) => (clearTimeout(timer), (timer = setTimeout(show, 500, text)));
  const prompt = original.replaceAll("*", "");
  const box = keptBox(key, "", prompt, soon);
  box.field.placeholder = prompt;
  host.classList.add("answer-cell");
  host.append(box.node, preview, make("div.mc.mc-row", {}, box.tools.at(-1)));
  return { text: () => box.field.value || original };
}

// Source that the page shows becomes an editor. The course's own output stays until it is run.
function openSource(source, key, original, title, python) {
  const output = source.nextElementSibling?.closest(".output");
  const host = make("div");
  source.replaceWith(host);
  const cell = codeCell(host, key, original, title, python);
  const { begin } = cell;
  cell.begin = (running) => (output?.setAttribute("hidden", ""), begin(running));
  return cell;
}

// Returns a function that gives the notebook as it now stands, if the page has cells to edit.
export function editableCells({ runtime, name, notebook }) {
  const code = [];
  const python = runner(runtime, code);
  const openers = [];
  const openAll = () => openers.splice(0).forEach((open) => open());
  let wasOpen = false;
  let titles = 0;
  const cells = notebook.cells.map(({ id, cell_type, source }, number) => {
    const [key, original] = [`${name}/${id ?? number}`, sourceOf(source)];
    const host = document.querySelector(`[data-editable="${number}"]`);
    const shown = document.getElementById(`cell-id=${id}`)?.nextElementSibling?.closest(".source");
    const fixed = { title: "cell above", text: () => original };
    if (cell_type !== "code") return host ? answerCell(host, key, original) : fixed;
    const title = (host || shown) && `cell ${++titles}`;
    const position = code.push(host ? codeCell(host, key, original, title, python) : fixed) - 1;
    if (shown) {
      const edit = () => (openAll(), code[position].focus());
      shown.append(make("div.mc", {}, button("Edit and run", edit)));
      openers.push(() => (code[position] = openSource(shown, key, original, title, python)));
      wasOpen ||= keptText(key, openAll).read() !== null;
    }
    return { text: () => code[position].text() };
  });
  if (wasOpen) openAll();
  const withTexts = () => notebook.cells.map((cell, number) => ({ ...cell, source: cells[number].text() }));
  return titles ? () => ({ ...notebook, cells: withTexts() }) : null;
}

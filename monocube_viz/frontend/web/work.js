// A reader's own work: kept in the browser, and downloaded or loaded as a file.
import { button, make, saveFile } from "../panel/dom.js";
import { addSolved, inStorage, solved } from "../panel/memory.js";

const PREFIX = "monocube-cell:";
const FORMAT = "monocube-work";
const MOST_BYTES = 5_000_000; // about what a browser keeps for one site
const followers = new Map();
const unkept = new Map(); // texts that the browser would not keep, so that they can still be downloaded

const read = (key) => (unkept.has(key) ? unkept.get(key) : inStorage("localStorage", (storage) => storage.getItem(PREFIX + key)));

// Returns whether the browser has kept it.
function write(key, text) {
  unkept.set(key, text);
  inStorage("localStorage", (storage) => {
    if (text === null) storage.removeItem(PREFIX + key);
    else storage.setItem(PREFIX + key, text);
    unkept.delete(key);
  });
  return !unkept.has(key);
}

// One cell's text, or null if it is unchanged. `follow` hears of changes made elsewhere.
export function keptText(key, follow) {
  followers.set(key, follow);
  addEventListener("storage", (event) => event.key === PREFIX + key && follow(event.newValue));
  return { read: () => read(key), write: (text) => write(key, text) };
}

function allWork() {
  const names = (inStorage("localStorage", Object.keys) ?? []).filter((name) => name.startsWith(PREFIX));
  const keys = [...names.map((name) => name.slice(PREFIX.length)), ...unkept.keys()].sort();
  const cells = keys.map((key) => [key, read(key)]).filter(([, text]) => text !== null);
  return { format: FORMAT, version: 1, solved: solved(), cells: Object.fromEntries(cells) };
}

async function workIn(file) {
  const work = file.size <= MOST_BYTES && (await new Response(file).json().catch(() => null));
  const isText = (value) => typeof value === "string";
  const all = (object, test) => object?.constructor === Object && Object.values(object).every(test);
  const isSound = all(work?.cells, isText) && all(work.solved, (names) => Array.isArray(names) && names.every(isText));
  return isSound && work.format === FORMAT && work.version === 1 ? work : null;
}

// Adds a file's work to what is here, and says how that went.
async function load(file) {
  const work = await workIn(file);
  if (!work) return `${file.name} is not a file from “Download all my work”. Nothing has changed.`;
  const cells = Object.entries(work.cells);
  const clashes = cells.filter(([key, text]) => (read(key) ?? text) !== text).length;
  if (clashes && !confirm(`This replaces what you wrote in ${clashes} of your cells. Go on?`)) return "Nothing has changed.";
  for (const [lesson, names] of Object.entries(work.solved)) addSolved(lesson, names);
  const kept = cells.map(([key, text]) => write(key, text));
  for (const [key, text] of cells) followers.get(key)?.(text);
  return kept.every(Boolean) ? "Your work is loaded." : "This browser will not keep all of that work.";
}

// `edited` gives this page's notebook as it now stands, if it has cells to edit.
export function workBox({ name }, edited) {
  const save = (filename, content) => saveFile(filename, `${JSON.stringify(content, null, 1)}\n`);
  const words = make("p", { role: "status" }, "Your code and solved exercises are kept in this browser only.");
  const picker = make("input", { type: "file", accept: ".json,application/json", hidden: true });
  picker.onchange = async () => {
    if (picker.files.length) words.textContent = await load(picker.files[0]);
    picker.value = "";
  };
  const buttons = [
    edited && button("Download this notebook", () => save(name, edited()), { title: "With what you wrote, for Jupyter" }),
    button("Download all my work", () => save("monocube-work.json", allWork())),
    button("Load my work", () => picker.click()),
  ];
  return make("div.mc.mc-row.work-box", { role: "group", "aria-label": "Your work" }, words, ...buttons.filter(Boolean), picker);
}

// What the browser keeps from page to page: the visitor's own distribution, and solved exercises.
import { announce, onAnnounced } from "./dom.js";

// `store` is "localStorage" or "sessionStorage". Gives null if that is full, or the browser forbids it.
export function inStorage(store, use) {
  try {
    return use(globalThis[store]);
  } catch {
    return null;
  }
}

export const slot = (store, name) => ({
  read: () => inStorage(store, (storage) => JSON.parse(storage.getItem(`monocube-${name}`))),
  write: (value) => inStorage(store, (storage) => storage.setItem(`monocube-${name}`, JSON.stringify(value))),
});

// A distribution that came in a link or file lasts for this tab, and does not replace an edited one.
const [edited, borrowed] = [slot("localStorage", "own"), slot("sessionStorage", "own")];
export const carried = () => borrowed.read() ?? edited.read();
export const keepEdited = (values) => (edited.write(values), borrowed.write(null));
export const keepBorrowed = borrowed.write;

const progress = slot("localStorage", "solved");
/** @returns {Record<string, string[]>} the names of the solved exercises, by lesson */
export const solved = () => progress.read() ?? {};
const EVERY_PAGE = { page: "" };
export const onSolved = (act) => onAnnounced(EVERY_PAGE, "solved", act);

export function addSolved(lesson, names) {
  progress.write({ ...solved(), [lesson]: [...new Set([...(solved()[lesson] ?? []), ...names])] });
  announce(EVERY_PAGE, "solved");
}

// Runs a page's cells for the reader, in a Python of its own: a long run then holds up no panel
// of the page, and Stop can simply end it.
import { startPython } from "./python.js";

// A cell has `text` and `title`. One that is on show as an editor has more: see cells.js.
export function runner(runtime, cells) {
  let python = null;
  let queue = [];
  let runs = 0;
  const seen = new Map(); // each cell's text, when this Python was last given it
  const stopped = new Map(); // edits that had to be stopped, and would hang the cells below them
  let runningEdit = null;
  const end = (words) => {
    python?.stop();
    python = null;
    seen.clear();
    if (runningEdit !== null) stopped.set(queue[0], runningEdit);
    runningEdit = null;
    for (const cell of cells) cell.orphan?.();
    for (const cell of queue.splice(0)) cell.say?.(words, false);
  };
  const warm = () =>
    (python ??= startPython(runtime, {
      onLoading: (title) => queue[0]?.say?.(title ? `Loading ${title}…` : "Running…", true),
      onFailure: (reason) => end(`Python is not running: ${reason}.`),
    }));
  const work = async () => {
    if ((await warm().run("start", "")) === null) return;
    for (let cell; (cell = queue[0]); queue = queue.slice(1)) {
      const show = cell.begin?.(python) ?? (() => {});
      runningEdit = cell.isEdited?.() ? cell.text() : null;
      if ((await python.run(`run-${++runs}`, cell.text(), cell.title, show)) === null) return;
      runningEdit = null;
      cell.say?.("", false);
    }
  };
  return {
    warm,
    stop: () => end("Stopped. Python will start afresh, and run the cells above again."),
    // The cells above run first, from the first one that is new to this Python or has changed.
    run(target) {
      if (queue.includes(target)) return;
      stopped.delete(target);
      const wasIdle = !queue.length;
      const upTo = cells.slice(0, cells.indexOf(target) + 1).filter((cell) => stopped.get(cell) !== cell.text());
      for (const cell of upTo.slice(upTo.findIndex((some) => some === target || seen.get(some) !== some.text()))) {
        seen.set(cell, cell.text());
        queue.push(cell);
        cell.say?.("Waiting for Python…", true);
      }
      if (wasIdle) work();
    },
  };
}

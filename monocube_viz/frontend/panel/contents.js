// A lesson's sections and exercises, and which of the exercises are solved.
import { button, make, menu, onAnnounced } from "./dom.js";
import { addSolved, onSolved, solved } from "./memory.js";

function goTo(target) {
  if (!target) return;
  target.scrollIntoView();
  target.tabIndex = -1;
  target.focus({ preventScroll: true });
}

export function contents(spec) {
  const { lesson, page, exercises } = spec;
  const panel = (name) => `.mc-panel[data-page="${page}"][data-panel="${CSS.escape(name)}"]`;
  const isRight = (name) => document.querySelector(`${panel(name)}[data-verdict="right"]`);
  const right = new Set(exercises.map(({ name }) => name).filter(isRight));
  const isSolved = ({ name }) => right.has(name) || solved()[lesson]?.includes(name);
  const entries = () => [
    ...[...document.querySelectorAll("main .prose h2")].map((heading) => {
      const title = /** @type {Element} */ (heading.cloneNode(true));
      title.querySelector(".anchor-link")?.remove();
      return make("button", { type: "button", onclick: () => goTo(heading) }, ...title.childNodes);
    }),
    ...exercises.map((exercise) =>
      button("", () => goTo(document.querySelector(panel(exercise.name))), {
        className: "mc-entry",
        innerHTML: `${exercise.title}<span>${isSolved(exercise) ? "✓ solved" : "to do"}</span>`,
      }),
    ),
  ];
  const score = make("span.mc-score");
  const node = menu(["Contents", score], []);
  node.lastChild.addEventListener("beforetoggle", () => node.lastChild.replaceChildren(...entries()));
  const count = () => {
    const marks = exercises.map((exercise) => make(isSolved(exercise) ? "i.mc-solved" : "i"));
    const words = `${exercises.filter(isSolved).length} of ${exercises.length} solved`;
    if (exercises.length) score.replaceChildren(...marks, make("span", {}, words));
  };
  count();
  // An answer that came in a link counts on this page only.
  const mark = ({ name, earned }) => {
    right.add(name);
    if (earned) addSolved(lesson, [name]);
    else count();
  };
  const endings = [onAnnounced(spec, "right", mark), onSolved(count)];
  return { node, close: () => endings.forEach((end) => end()) };
}

// The places in a page where a panel or a toolbar stands, and the two ways to mount a panel there.
import { contents } from "../panel/contents.js";
import { make, shared } from "../panel/dom.js";
import { mountPanel } from "../panel/panel.js";
import { embedButton } from "./embed.js";
import { frozenFrames } from "./frozen.js";

// This edition knows when Python has failed, so a panel need not guess it from a silence.
export const PATIENT = { patience: 3_600_000 };

export const plotly = () =>
  (shared.plotly ??= new Promise((resolve, reject) => {
    const onload = () => resolve(globalThis.Plotly);
    const onerror = () => reject(new Error("The charts need the folder monocube beside this page."));
    document.head.append(make("script", { src: "monocube/plotly.min.js", onload, onerror }));
  }));

// Those in the page so far that are not among the `known`. `to` is the name that Python gives
// the panel. `slug` is unique in the page, for its address.
export function placesOf(known) {
  const places = [...known];
  for (const host of [...document.querySelectorAll("div[data-cell]")].slice(known.length)) {
    const { spec, needs, ...frozen } = JSON.parse(host.textContent);
    const cell = Number(host.getAttribute("data-cell"));
    const to = `${cell}.${places.filter((other) => other.cell === cell).length}`;
    const namesakes = places.filter((other) => other.spec.name === spec.name).length;
    const slug = namesakes ? `${spec.name}-${namesakes + 1}` : spec.name;
    places.push({ host, cell, to, slug, spec, needs, frames: spec.toolbar ? null : frozenFrames(frozen) });
    host.replaceChildren();
  }
  return places.slice(known.length);
}

function mount(place, spec, post, fragment) {
  const panel = mountPanel(place.host, spec, post, plotly);
  const note = make("p.mc-frozen", { role: "status" });
  place.host.querySelector(".mc-words").prepend(note);
  const embed = embedButton(place, fragment);
  return { ...panel, note, embed };
}

// The advice and the cube's help are about moves that cannot be made.
const restricted = (spec) => ({ ...spec, suggestion: "", cubeHelp: "" });

function inertParts({ spec, frames }, sentence) {
  const parts = [frames.hasInertControls && "the greyed controls", spec.cubeHelp && "the cube"].filter(Boolean);
  return parts.length ? sentence.replace("{inert}", parts.join(" and ")) : "";
}

// Answered from its frozen frames alone. Of a toolbar, only the contents are left.
export function frozenPanel(place, sentence) {
  const { host, spec, frames } = place;
  host.replaceChildren();
  if (spec.toolbar) {
    document.querySelector(".lesson-tools:empty")?.append(make("div.mc.mc-toolbar", {}, contents(spec).node));
    return;
  }
  const post = ({ id, moves }) => {
    for (const move of moves) frames.follow([move]);
    const frame = JSON.stringify(frames.greyed(frames.present()));
    queueMicrotask(() => panel.receive({ id, frame }));
  };
  const panel = mount(place, restricted(spec), post, () => "");
  panel.note.textContent = inertParts(place, sentence);
  host.querySelector(".mc-undo")?.remove();
  if (!frames.canMove) host.querySelector(".mc-reset")?.remove();
}

// Until `start`, it answers what moves it can from its frozen frames, and the others wait.
// Python then gets every one of them. If the site lacks a package that it needs, it is greyed.
export function livePanel(place, address, absent) {
  const { spec, frames, needs } = place;
  const lacking = needs.flatMap((name) => absent[name] ?? []).join(" and ");
  const standing = lacking && inertParts(place, `This site has no ${lacking}, which {inert} would need.`);
  /** @type {{ moves: object[], open?: object }} */
  let unsent = { moves: [], open: { link: address.token() } };
  let send = null;
  let answeredEarly = null;
  const flush = () => {
    send({ ...unsent, frozen: frames.fingerprints });
    unsent = { moves: [] };
  };
  const show = (answer, frame) =>
    panel.receive({ ...answer, frame: JSON.stringify(lacking ? frames.greyed(frame) : frame) });
  const post = (request) => {
    unsent = { ...unsent, ...request, moves: [...unsent.moves, ...request.moves] };
    if (send) flush();
    else if (frames.follow(request.moves)) {
      answeredEarly = request.id;
      const frame = { ...frames.present(), canUndo: unsent.moves.length > 0 };
      queueMicrotask(() => show({ id: request.id }, frame));
    } else panel.note.textContent = "Python is still loading. This move will be made as soon as it is here.";
  };
  const fragment = () => address.link()?.match(/#.*/)[0] ?? "";
  const panel = mount(place, { ...(lacking ? restricted(spec) : spec), ...PATIENT }, post, fragment);
  panel.note.textContent = standing;
  panel.embed.disabled = true; // only Python can put the state into an address
  return {
    close: panel.close,
    start(python, opensThePage) {
      send = python.connect(place.to, (answer) => {
        address.keep(answer.link);
        if (answer.id === answeredEarly && frames.isAt(answer.fingerprint)) return;
        show(answer, frames.completed(JSON.parse(answer.frame), answer));
      });
      panel.note.textContent = standing;
      panel.embed.disabled = false;
      // The address takes the first state that it hears of for the one that the page opened with.
      if (unsent.moves.length && opensThePage && spec.notebook) address.keep("before the moves");
      if (unsent.moves.length || opensThePage) flush();
    },
  };
}

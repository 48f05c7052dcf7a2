// Small helpers for building and updating the page.

// What the widgets of one browser tab share. A saved notebook may bring its own copy of this module.
export const shared = (globalThis.monocube ??= { addresses: {}, editors: {}, events: new EventTarget(), ids: 0 });

export const uniqueId = () => `mc-${++shared.ids}`;

// The widgets of one open lesson tell each other what happens.
export const announce = ({ page }, what, detail) =>
  shared.events.dispatchEvent(new CustomEvent(`${page} ${what}`, { detail }));

// Returns the way to stop listening.
export function onAnnounced({ page }, what, act) {
  const listen = ({ detail }) => act(detail);
  shared.events.addEventListener(`${page} ${what}`, listen);
  return () => shared.events.removeEventListener(`${page} ${what}`, listen);
}

// Strings among the children become text, never markup.
export function make(tag, properties = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const node = document.createElement(name);
  node.classList.add(...classes);
  for (const [key, value] of Object.entries(properties)) {
    if (key.includes("-") || key === "role") node.setAttribute(key, value);
    else node[key] = value;
  }
  node.append(...children);
  return node;
}

export const button = (text, onclick, properties = {}) =>
  make("button", { type: "button", onclick, ...properties }, text);

// A button that drops a list of buttons. As a popover, the list is not cut off by a notebook's cell.
export function menu(label, items) {
  const list = make("div.mc-list", { popover: "auto" }, ...items);
  const opener = make("button.mc-opener", { type: "button", popoverTargetElement: list }, ...label);
  opener.onclick = () => {
    const { left, bottom } = opener.getBoundingClientRect();
    list.style.cssText = `--left: ${left}px; --top: ${bottom}px`;
  };
  list.onclick = () => list.togglePopover(false);
  return make("div.mc-dropdown", {}, opener, list);
}

// Runs `draw` only if `data` differs from the last call's, which also keeps live regions quiet.
export function whenChanged(node, data, draw) {
  const key = typeof data === "string" ? data : JSON.stringify(data);
  if (node.drawn === key) return;
  node.drawn = key;
  draw(data);
}

// For markup that Python has already escaped.
export const setHtml = (node, html) => whenChanged(node, html, () => (node.innerHTML = html));

// A disabled button would drop the keyboard's focus; this one keeps it.
export const setEnabled = (node, enabled) => node.setAttribute("aria-disabled", !enabled);

// JupyterLab would take plain keys, such as the arrows, for its own shortcuts.
export const keepKeys = (event) => {
  if (!event.ctrlKey && !event.metaKey) event.stopPropagation();
};

// Replaces the theme's variables by their present values, for plotly and for saved files.
export function withColours(text, node) {
  const style = getComputedStyle(node);
  const known = {};
  return text.replace(
    /var\((--mc-\w+),#\w+\)/g,
    (_, name) => (known[name] ??= style.getPropertyValue(name).trim()),
  );
}

export function saveFile(name, content) {
  const href = URL.createObjectURL(content instanceof Blob ? content : new Blob([content]));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

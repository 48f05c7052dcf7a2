// Typesets the formulas: at once where the reader is looking, and the rest when the figures
// have had time to draw. It takes one block at a time, so that controls respond in between.

const HEAD_START = 1500; // milliseconds
const waiting = new Set();
let queue;

function loadMathJax() {
  return new Promise((resolve, reject) => {
    globalThis.MathJax = {
      tex: { inlineMath: [["$", "$"], ["\\(", "\\)"]] },
      options: { enableMenu: false },
      startup: { typeset: false, pageReady: resolve },
    };
    const src = new URL("mathjax/tex-chtml.js", import.meta.url);
    document.head.append(Object.assign(document.createElement("script"), { src, onerror: reject }));
  });
}

/** What scrolls sideways must be within reach of the keyboard. */
const overflow = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.scrollWidth > target.clientWidth) target.setAttribute("tabindex", "0");
    else target.removeAttribute("tabindex");
  }
});

function enqueue(block) {
  if (!waiting.delete(block)) return;
  queue = (queue ?? loadMathJax()).then(async () => {
    await new Promise((resolve) => setTimeout(resolve));
    // Voila's front end has a MathJax of its own, which would take a stylesheet of the usual name.
    globalThis.MathJax.startup.output.constructor.STYLESHEETID = "prose-formulas";
    // It fails if a formula asks for a package that is not here, and the next block must go on.
    await globalThis.MathJax.typesetPromise([block]).catch(reportError);
    block.querySelectorAll("mjx-container[display], table, pre").forEach((x) => overflow.observe(x));
    block.removeAttribute("aria-busy");
  });
}

const sight = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) if (isIntersecting) enqueue(target);
});

export function typeset(block) {
  block.ariaBusy = true;
  waiting.add(block);
  sight.observe(block);
  setTimeout(enqueue, HEAD_START, block);
}

// Typesets formulas one block at a time, so that the figures respond in between.

let queue;

function loadMathJax() {
  return new Promise((resolve, reject) => {
    window.MathJax = {
      tex: { inlineMath: [["$", "$"], ["\\(", "\\)"]] },
      options: { enableMenu: false, menuOptions: { settings: { assistiveMml: true } } },
      startup: { typeset: false, pageReady: () => {} },
    };
    const script = document.createElement("script");
    script.src = new URL("mathjax/tex-chtml.js", import.meta.url);
    script.onerror = reject;
    window.MathJax.startup.ready = () => {
      MathJax.startup.defaultReady();
      resolve();
    };
    document.head.append(script);
  });
}

/** What scrolls sideways must be within reach of the keyboard. */
const overflow = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
    else target.removeAttribute("tabindex");
  }
});

export function typeset(block) {
  queue = (queue ?? loadMathJax()).then(async () => {
    await new Promise((resolve) => setTimeout(resolve));
    await MathJax.typesetPromise([block]);
    for (const wide of block.querySelectorAll("mjx-container[display], table, pre")) {
      overflow.observe(wide);
    }
  });
}

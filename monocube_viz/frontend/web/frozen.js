// A panel's frames that were computed in advance, and the moves that lead from one to another.

export function frozenFrames({ states, figures, presets, reset }) {
  let at = 0;
  const after = (from, move) => {
    if ("control" in move) return states[from]?.moves[move.control]?.[move.value ?? 0];
    if (from === undefined) return undefined;
    return "preset" in move ? presets[move.preset] : "reset" in move ? reset : undefined;
  };
  const frameAt = (position) => {
    const { frame } = states[position];
    return { ...frame, view: { ...frame.view, figures: frame.view.figures.map((index) => figures[index]) } };
  };
  const isMovable = ({ name }) => states.some(({ moves }) => name in moves);
  return {
    canMove: states.length > 1,
    hasControls: states.some(({ frame }) => frame.controls.length),
    hasInertControls: states.some(({ frame }) => !frame.controls.every(isMovable)),
    fingerprints: states.flatMap(({ fingerprint }) => fingerprint ?? []),
    present: () => frameAt(at),
    isAt: (fingerprint) => Boolean(fingerprint) && states[at].fingerprint === fingerprint,
    // Makes the moves, if all of them lead to frozen states.
    follow(moves) {
      const end = moves.reduce(after, at);
      at = end ?? at;
      return end !== undefined;
    },
    // Python's frame. In a frozen state it gets the view from here, and Python need not compute one.
    // `lack` tells of a package that Python wanted and could not get.
    completed(frame, { fingerprint, lack }) {
      const known = fingerprint ? states.findIndex((state) => state.fingerprint === fingerprint) : -1;
      if (known < 0) return { ...frame, error: lack ?? frame.error };
      at = known;
      return { ...frame, view: frameAt(at).view, error: frame.view ? frame.error : undefined };
    },
    greyed: (frame) => ({
      ...frame,
      controls: frame.controls?.map((control) => ({ ...control, disabled: !isMovable(control) })),
    }),
  };
}

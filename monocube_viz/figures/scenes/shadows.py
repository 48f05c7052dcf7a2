"""Slacky levels cast shadows upward, and a point's chain of equal values runs down until one."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from monocube_viz.core.cube import Table, bits, dimension
from monocube_viz.figures.layout import layout
from monocube_viz.figures.scene import (
    Part,
    Place,
    Scene,
    Shape,
    Spot,
    Words,
    box,
    disc,
    dot,
    pen,
    through,
    wash,
)
from monocube_viz.figures.text import listed, number

_LEFT, _RIGHT = 6, 84
_ROOM = (3.8, 8.4)


def chain_from(f: Table, x: int, depth: int) -> list[int]:
    """Step down to the heaviest point beneath, `depth` times or until the value falls.

    >>> import numpy as np
    >>> chain_from(np.array([1, 2, 1, 2]), 3, 2)
    [3, 1, 0]
    """
    chain = [x]
    while len(chain) <= depth and chain[-1] and f[chain[-1]] == f[x]:
        beneath = (chain[-1] ^ 1 << i for i in range(dimension(f)) if chain[-1] >> i & 1)
        chain.append(max(beneath, key=lambda y: f[y]))
    return chain


def chain_story(f: Table, chain: Sequence[int]) -> str:
    """What happens along the chain."""
    n, (x, y) = dimension(f), (chain[0], chain[-1])
    if len(chain) == 1:
        return f"**{bits(x, n)}** takes no step down: its subcube is the point alone."
    if f[y] == f[x]:
        return f"**{bits(x, n)}** keeps its value {number(f[x])} all the way down to {bits(y, n)}."
    return (
        f"The chain of **{bits(x, n)}** breaks under the slacky level {chain[-2].bit_count()}, "
        f"where f falls from {number(f[x])} to {number(f[y])}."
    )


def shadows_scene(f: Table, slacky: Sequence[int], bad: Table, depth: int, selected: int) -> Scene:
    """The cube of f, the shadows at this depth, and the chain of the selected point."""
    n = dimension(f)
    places = _places(n)
    parts: list[Part] = [*_levels(n, slacky, bad, depth)]
    parts += _chain(f, chain_from(f, selected, depth), "chosen")
    for x, at in places.items():
        size = 0.2 + 0.8 * float(f[x] / f.max()) ** 0.5
        parts.append(Shape(f"under {x}", dot(at), disc("surface", _ROOM, size)))
        parts.append(Shape(f"point {x}", dot(at), disc("amber", _ROOM, size, 0.48)))
        parts += [Words(f"value {x}", number(f[x]), at, wide=True)] if f[x] else []
        chain = chain_from(f, x, depth)
        trail = [shape for shape in _chain(f, chain, "trail") if isinstance(shape, Shape)]
        parts.append(Spot(at, chain_story(f, chain), [s for s in trail if "ring" not in s.key], x))
    return Scene(
        "A slacky level casts a shadow as long as the depth",
        f"The slacky levels are {listed(slacky)}. At depth {depth} the bad levels are: "
        f"{listed(bad.nonzero()[0])}.",
        parts,
    )


def _y(n: int, level: float) -> float:
    return 100 - 100 * (level + 0.5) / (n + 1)


@lru_cache(maxsize=2)
def _places(n: int) -> dict[int, Place]:
    rows = layout(n).levels
    widest = max(map(len, rows))
    return {
        x: ((_LEFT + _RIGHT) / 2 + (i - (len(row) - 1) / 2) * step, _y(n, h))
        for h, row in enumerate(rows)
        for step in [(_RIGHT - _LEFT) / (widest * len(row)) ** 0.5]
        for i, x in enumerate(row.tolist())
    }


def _levels(n: int, slacky: Sequence[int], bad: Table, depth: int) -> Iterator[Part]:
    for k in slacky:
        foot, reach = _y(n, k - 0.5), _y(n, min(k + depth, n + 1) - 0.5)
        yield Shape(f"shadow {k}", box(0, reach, 100, foot), wash("ink", 0.11))
        yield Shape(f"slacky {k}", through([(0, foot), (100, foot)]), pen("amber", 3))
    for h in range(n + 1):
        state, hue = ("**bad**", "red") if bad[h] else ("good", "green")
        lift = 2.4 * (h in slacky)
        yield Words(
            f"level {h}", f"level {h}" if h == n else str(h), (1, _y(n, h)), "left", "muted"
        )
        yield Words(f"state {h}", state, (99, _y(n, h) - lift), "right", hue)
        if h in slacky:
            yield Words(f"slacky {h}", "**slacky**", (99, _y(n, h) + 3.6), "right", "amber")


def _chain(f: Table, chain: Sequence[int], key: str) -> Iterator[Part]:
    places = _places(dimension(f))
    for step, (x, y) in enumerate(pairwise(chain)):
        paint = pen("green", 4) if f[x] == f[y] else pen("red", 3, "2 7")
        start = through([places[x], places[x]])
        yield Shape(f"{key} step {step}", through([places[x], places[y]]), paint, start)
    yield Shape(f"{key} ring", dot(places[chain[0]]), disc("ink", _ROOM, 1.25))

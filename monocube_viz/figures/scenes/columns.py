"""The zeroing process on eight points: each is a column, with its slack as a cap."""

from collections.abc import Iterator

from monocube_viz.core.cube import Table, bits, max_beneath
from monocube_viz.core.structure import Zeroing
from monocube_viz.figures.scene import Part, Scene, Shape, Spot, Words, box, pen, wash
from monocube_viz.figures.text import number

ALGORITHM = [
    "Start with f = ρ.",
    "For each level h, from the bottom up:",
    "\tfind each point's floor, and the level's average slack;",
    "\tif that is under R_{h}/T_{h}, lower each point to its floor;",
    "\totherwise keep the level.",
    "Output f.",
]
_LEVELS = [[0], [1, 2, 4], [3, 5, 6], [7]]
_WIDTH, _GAP = 7.6, 0.9
_LEFT = {x: 2.5 + i * (_WIDTH + _GAP) + 4 * x.bit_count() for i, x in enumerate(sum(_LEVELS, []))}  # noqa: RUF017
_GROUND, _SKY = 60, 5
_TRAY_TOP, _TRAY_BOTTOM, _TRAY_WIDTH = 80, 88, 46
_LOST, _KEPT = 1, 53  # the left ends of the two budgets


def columns_scene(zeroing: Zeroing[Table], done: int, level: int | None, line: int) -> Scene:
    """After `done` levels, with one level in hand and one line of the algorithm lit."""
    rho, f = zeroing.rho, zeroing.after(done - 1)
    parts = [*_levels(zeroing, done, level), *_budgets(zeroing, done)]
    for x in _LEFT:
        parts += _column(rho, f, x)
    floor = max_beneath(f)[7]
    top = "slack" if f[7] > floor else "lost"
    parts += [
        Words("top", top, (_LEFT[7] + _WIDTH + 2, _y(rho, (rho[7] + floor) / 2)), "left", "amber"),
        Words(
            "inherited", "inherited", (_LEFT[7] + _WIDTH + 2, _y(rho, floor / 2)), "left", "muted"
        ),
    ]
    values = ", ".join(f"{bits(x, 3)}: {number(f[x])}" for x in _LEFT)
    title = "Each point inherits a floor from beneath, and adds its slack"
    return Scene(title, f"The masses of f are now {values}.", parts, ALGORITHM, line)


def _y(rho: Table, mass: float) -> float:
    return float(_GROUND - (_GROUND - _SKY) * mass / rho.max())


def _block(rho: Table, x: int, low: float, high: float) -> str:
    return box(_LEFT[x], _y(rho, high), _LEFT[x] + _WIDTH, _y(rho, low))


def _column(rho: Table, f: Table, x: int) -> Iterator[Part]:
    floor, middle = max_beneath(f)[x], _LEFT[x] + _WIDTH / 2
    yield Shape(f"floor {x}", _block(rho, x, 0, floor), wash("grey", 0.26))
    yield Words(f"bits {x}", bits(x, 3), (middle, _GROUND + 3.6))
    if floor:
        yield Words(f"floor {x}", number(floor), (middle, _y(rho, floor / 2)), hue="muted")
    if f[x] > floor:
        yield Shape(f"cap {x}", _block(rho, x, floor, f[x]), wash("amber", 0.6, "amber"))
        yield Words(
            f"cap {x}", f"**{number(f[x] - floor)}**", (middle, _y(rho, (floor + f[x]) / 2))
        )
    if f[x] < rho[x]:
        yield Shape(f"was {x}", _block(rho, x, f[x], rho[x]), pen("blue", 1.2, "3 3"))
    sources = [y for y in _LEFT if y | x == x and (x ^ y).bit_count() == 1 and f[y] == floor]
    origin = f"{number(floor)} from {' or '.join(bits(y, 3) for y in sources)}" if x else "nothing"
    yield Spot(
        (middle, _y(rho, f[x] / 2)),
        f"**{bits(x, 3)}** inherits {origin}. Its slack is {number(f[x])} − {number(floor)} = "
        f"**{number(f[x] - floor)}**.",
        [Shape(str(y), _block(rho, y, 0, f[y]), pen("ink", 2.2)) for y in sources],
    )


def _levels(zeroing: Zeroing[Table], done: int, level: int | None) -> Iterator[Part]:
    for h, points in enumerate(_LEVELS):
        left, right = _LEFT[points[0]], _LEFT[points[-1]] + _WIDTH
        if h == level:
            yield Shape("in hand", box(left - 2.2, 1, right + 2.2, 77), wash("blue", 0.07))
        yield Words(f"level {h}", f"level {h}", ((left + right) / 2, _GROUND + 9), hue="muted")
        if h < done:
            fate, hue = ("kept", "green") if zeroing.kept[h] else ("zeroed", "red")
            yield Words(f"fate {h}", f"**{fate}**", ((left + right) / 2, _GROUND + 14), hue=hue)


def _budgets(zeroing: Zeroing[Table], done: int) -> Iterator[Part]:
    """A cap keeps its key when it comes off, so that the browser carries it to the budget."""
    rho, f = zeroing.rho, zeroing.after(done - 1)
    allowed, lost, paid = zeroing.zeta, 0.0, 0.0
    for name, left in (("lost", _LOST), ("kept", _KEPT)):
        yield Shape(name, _in_tray(left, 0, 1), wash("raised", 1, "grey"))
    for h, points in enumerate(_LEVELS[:done]):
        if zeroing.kept[h]:
            start = box(_LEFT[points[0]], _GROUND, _LEFT[points[-1]] + _WIDTH, _GROUND + 14)
            part = _in_tray(_KEPT, paid, paid := paid + zeroing.weights[h])
            yield Shape(f"paid {h}", part, wash("green", 0.5, "green"), start)
        for x in (x for x in points if f[x] < rho[x]):
            part = _in_tray(_LOST, lost / allowed, (lost := lost + rho[x] - f[x]) / allowed)
            yield Shape(f"cap {x}", part, wash("amber", 0.6, "amber"))
    for key, left, words in (
        ("lost", _LOST, f"mass lost: **{number(lost)}** of the ζ budget, {number(allowed)}"),
        ("kept", _KEPT, f"weight of kept levels: **{number(paid)}** of 1"),
    ):
        yield Words(key, words, (left + _TRAY_WIDTH / 2, _TRAY_BOTTOM + 6), room=_TRAY_WIDTH)


def _in_tray(left: float, start: float, end: float) -> str:
    return box(left + _TRAY_WIDTH * start, _TRAY_TOP, left + _TRAY_WIDTH * end, _TRAY_BOTTOM)

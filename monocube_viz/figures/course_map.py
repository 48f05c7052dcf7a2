"""The map on the landing page: which lesson builds on which."""

import math
from dataclasses import dataclass

# notebook: (column, row, name, the paper's result)
_STOPS = {
    "01-cube": (0, 0, "The cube", "Claim 6"),
    "02-support": (1, 0, "Support", "Theorem 2"),
    "03-minterms": (2, 0, "Minterms", "Lemma 1.1"),
    "04-slack": (2, 1, "Slack", "Lemma 1.2"),
    "05-levels": (1, 1, "Bad levels", "Claim 3"),
    "06-uniform": (0, 1, "Distance", "Theorem 3"),
    "07-learning": (1, 2, "Learning", "Theorem 1"),
    "08-close-or-far": (0, 2, "Close or far?", "Theorem 4"),
    "09-large-n": (0, 3, "Large n", "Claims 1 and 4"),
    "10-testing": (2, 2, "Testing", "Claim 2"),
    "11-playground": (2, 3, "Playground", "your own data"),
}
_ARROWS = [
    (1, 2),
    (2, 3),
    (3, 4),
    (4, 5),
    (5, 6),
    (5, 7),
    (6, 8),
    (7, 9),
    (8, 9),
    (7, 10),
    (10, 11),
]
_BOX, _GRID = (150, 58), (186, 90)


@dataclass(frozen=True)
class CourseMap:
    """Displays as a diagram of links, in the colour of the text around it."""

    def _repr_html_(self) -> str:
        centres = [
            (_BOX[0] / 2 + 2 + c * _GRID[0], _BOX[1] / 2 + 2 + r * _GRID[1])
            for c, r, *_ in _STOPS.values()
        ]
        arrows = "".join(_arrow(centres[a - 1], centres[b - 1]) for a, b in _ARROWS)
        boxes = "".join(_box(notebook, *at) for notebook, at in zip(_STOPS, centres, strict=True))
        return (
            '<svg viewBox="0 0 526 332" role="group" aria-label="Map of the course" '
            'style="display:block;width:100%;max-width:680px;margin:auto" text-anchor="middle" '
            f'fill="currentColor"><g opacity="0.6">{arrows}</g>{boxes}</svg>'
        )


def _box(notebook: str, x: float, y: float) -> str:
    *_, name, result = _STOPS[notebook]
    (width, height), title = _BOX, f"{int(notebook[:2])}. {name}"
    tint = 0.2 if result.startswith("Theorem") else 0.05
    return (
        f'<a href="{notebook}.ipynb" style="color:inherit;text-decoration:none">'
        f'<rect x="{x - width / 2}" y="{y - height / 2}" width="{width}" height="{height}" rx="10" '
        f'fill="#2f86e0" fill-opacity="{tint}" stroke="#2f86e0"/>'
        f'<text x="{x}" y="{y - 3}" font-size="16" font-weight="600">{title}</text>'
        f'<text x="{x}" y="{y + 17}" font-size="14">{result}</text></a>'
    )


def _arrow(start: tuple[float, float], end: tuple[float, float]) -> str:
    across, down = end[0] - start[0], end[1] - start[1]
    middle = f"translate({start[0] + across / 2} {start[1] + down / 2})"
    turn = f"rotate({math.degrees(math.atan2(down, across)):.0f})"
    half = 21 if across and down else 12
    shape = f"M{-half} -1H{half - 8}v-4l8 5l-8 5v-4H{-half}z"
    return f'<path transform="{middle} {turn}" d="{shape}"/>'

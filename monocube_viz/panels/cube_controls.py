"""Controls that live on the cube: the selected point, hand-edited masses, a set of points."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from monocube_viz.core.cube import bits
from monocube_viz.figures.chart import Json
from monocube_viz.figures.layout import neighbour
from monocube_viz.figures.text import rich
from monocube_viz.panels.controls import Control, State, given, is_whole, option_at

_DIRECTIONS = {"ArrowLeft": "left", "ArrowRight": "right", "ArrowUp": "up", "ArrowDown": "down"}
_NUDGES = {"+": 1, "=": 1, "-": -1}


@dataclass(frozen=True)
class Point(Control):
    """The selected point. Name it "point": the other cube controls act on `state.point`."""

    n: int | Callable[[State], int] = lambda state: state.n

    def allows(self, value: Any, state: State) -> bool:
        return is_whole(value, 0, 2 ** given(self.n, state) - 1)

    def nearest(self, value: Any, state: State) -> Any:
        return min(super().nearest(value, state) or 0, 2 ** given(self.n, state) - 1)

    def on_cube(self, event: int | str, state: State) -> Json:
        if not given(self.when, state):
            return {}
        if event in _DIRECTIONS:
            event = neighbour(state.point, given(self.n, state), _DIRECTIONS[str(event)])
        return {self.name: event} if self.allows(event, state) else {}


@dataclass(frozen=True)
class Masses(Control):
    """A list of whole units, one per point. Its slider, and + and −, edit the selected point."""

    most: int = 24

    kind = "slider"

    def allows(self, value: Any, state: State) -> bool:
        return (
            isinstance(value, list)
            and len(value) == len(given(self.default, state))
            and set(map(type, value)) == {int}
            and 0 <= min(value) <= max(value) <= self.most
        )

    def move(self, sent: Any, state: State) -> Json:
        masses = list(getattr(state, self.name))
        masses[state.point] = option_at(range(self.most + 1), sent)
        return {self.name: masses}

    def on_cube(self, event: int | str, state: State) -> Json:
        if event not in _NUDGES or not given(self.when, state):
            return {}
        units = getattr(state, self.name)[state.point] + _NUDGES[str(event)]
        return self.move(max(units, 0), state)

    def spec(self, state: State) -> Json:
        masses = getattr(state, self.name)
        return {
            "label": rich(f"{self.label} {bits(state.point, len(masses).bit_length() - 1)}"),
            "options": [str(units) for units in range(self.most + 1)],
            "value": masses[state.point],
        }


@dataclass(frozen=True)
class PointSet(Point):
    """An increasing list of points. A click, Enter or Space adds or removes one."""

    def allows(self, value: Any, state: State) -> bool:
        top = 2 ** given(self.n, state) - 1
        valid = isinstance(value, list) and all(is_whole(point, 0, top) for point in value)
        return valid and value == sorted(set(value))

    def nearest(self, value: Any, state: State) -> Any:
        return given(self.default, state) or []

    def on_cube(self, event: int | str, state: State) -> Json:
        if isinstance(event, str) and event not in ("Enter", " "):
            return {}
        point = state.point if isinstance(event, str) else event
        return {self.name: sorted(set(getattr(state, self.name)) ^ {point})}

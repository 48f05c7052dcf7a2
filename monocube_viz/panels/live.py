"""One visitor's use of one panel: moves come in, frames go out.

Long work is a generator that advances only when the browser asks for more. So there is no
thread, and a move abandons stale work simply by dropping the generator.
"""

import json
import logging
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from monocube_viz.figures.chart import Json
from monocube_viz.panels.controls import State, given, option_at
from monocube_viz.panels.files import Download
from monocube_viz.panels.own import NOTHING, Own
from monocube_viz.panels.panel import Panel
from monocube_viz.panels.view import View

LOG = logging.getLogger("monocube_viz")

_UNDO_DEPTH = 50


class LivePanel:
    """A panel's present state, its undo history and its unfinished work."""

    def __init__(self, panel: Panel, own: Own = NOTHING, values: Json | None = None) -> None:
        self.panel = panel
        self.state = panel.state_from(values or {}, own)
        self._history: deque[State] = deque(maxlen=_UNDO_DEPTH)
        self._last_moved: str | None = None
        self._work: Iterator[View] | None = None
        self._view: View | None = None

    @property
    def values(self) -> Json:
        """The part of the state that goes into links and files."""
        return self.panel.saved_values(self.state)

    def go_to(self, state: State, moved: str | None = None) -> None:
        """Change state. A run of moves of one control is a single step to undo."""
        if state == self.state:
            return
        if not self._alike(state, self.state) and (not moved or moved != self._last_moved):
            self._history.append(self.state)
        before, self.state, self._last_moved, self._work = self.state, state, moved, None
        uploads = (control.name for control in self.panel.controls if control.kind == "upload")
        if any(getattr(state, name) is not getattr(before, name) for name in uploads):
            # Undo brings back no file, so the history must not keep one in memory.
            self._history = deque(map(self._revisited, self._history), _UNDO_DEPTH)

    def carry(self, own: Own) -> None:
        """Take other own things. That is not a step to undo."""
        if own is not self.state.own:
            self.state, self._work = self.panel.changed(self.state, {}, own), None

    def recalled(self, values: Mapping[str, Any], own: Own | None = None) -> State:
        """The state with these saved values. An upload and its reading cannot be saved, so stay."""
        unsaved = {c.name: getattr(self.state, c.name) for c in self.panel.controls if not c.saved}
        state = self.panel.state_from(values, own or self.state.own)
        return self.panel.changed(state, {**values, **unsaved})

    def frame(self, moves: Sequence[Mapping[str, Any]] = ()) -> str:
        """Apply the moves and return, as JSON, all that the browser should now show."""
        frame: Json = {}
        for move in moves:
            try:
                frame |= self._apply(move)
            except Exception as error:
                frame["error"] = plainly(error)
        try:
            frame["canUndo"] = bool(self._history)
            frame["controls"] = [
                control.payload(self.state)
                for control in self.panel.controls
                if control.kind and given(control.when, self.state)
            ]
            frame["preset"] = self._preset_in_use()
            return _as_json(frame | {"view": self.advance().payload()})
        except Exception as error:
            return _as_json(frame | {"view": None, "error": plainly(error)})

    def advance(self) -> View:
        """The view of the present state, after one more slice of any work that remains."""
        work, self._work = self._work, None  # work that fails or is interrupted starts afresh
        if work is None or self._view is None:
            work = self.panel.views(self.state)
            self._view = next(work)
        elif self._view.progress < 1:
            self._view = next(work, None) or replace(self._view, progress=1)
        self._work = work
        return self._view

    def _apply(self, move: Mapping[str, Any]) -> Json:
        panel = self.panel
        if "control" in move:
            control = panel.control(move["control"])
            if not control.kind:
                raise ValueError(f"“{control.name}” cannot be set by hand")
            if isinstance(control, Download):
                return {"file": {"name": control.filename, "text": control.text(self.state)}}
            changes = control.move(move.get("value"), self.state)
            dragged = control.name if control.kind in ("slider", "stepper", "text") else None
            self.go_to(panel.changed(self.state, changes), dragged)
        elif "cube" in move:
            asked = [control.on_cube(move["cube"], self.state) for control in panel.controls]
            changes = {name: value for some in asked for name, value in some.items()}
            self.go_to(panel.changed(self.state, changes), "+".join(["cube", *changes]))
        elif "preset" in move:
            self.go_to(self._at_preset(option_at(panel.presets, move["preset"]).values))
        elif "reset" in move:
            self.go_to(self._at_preset({}))
        elif "undo" in move and self._history:
            self.state = self._revisited(self._history.pop())
            self._last_moved = self._work = None
        return {}

    def _revisited(self, earlier: State) -> State:
        return self.panel.changed(earlier, self._lasting(), self.state.own)

    def _lasting(self) -> Json:
        return {c.name: getattr(self.state, c.name) for c in self.panel.controls if c.lasting}

    def _alike(self, one: State, other: State) -> bool:
        names = (control.name for control in self.panel.controls if not control.lasting)
        return all(getattr(one, name) == getattr(other, name) for name in names)

    def _at_preset(self, values: Mapping[str, Any]) -> State:
        state = self.recalled(values)
        lasting = self._lasting()
        return self.panel.changed(state, {**values, **lasting}) if lasting else state

    def _preset_in_use(self) -> int | None:
        now, lasting = vars(self.state), self._lasting()
        for index, preset in enumerate(self.panel.presets):
            likely = all(now[k] == v or k in lasting for k, v in preset.values.items())  # is quick
            if likely and self._alike(self.state, self._at_preset(preset.values)):
                return index
        return None


def plainly(error: Exception) -> str:
    """An error in words for the visitor. A ValueError is a refusal; any other is also logged."""
    if isinstance(error, ValueError):
        return f"That did not work: {str(error).rstrip('.')}."
    LOG.error("A panel failed", exc_info=error)
    return f"Something went wrong ({type(error).__name__}: {error}). Move a control, or Reset."


def _as_json(frame: Json) -> str:
    text = json.dumps(frame, allow_nan=False, ensure_ascii=False, separators=(",", ":"))
    return text.encode(errors="replace").decode()  # half of a surrogate pair cannot be sent

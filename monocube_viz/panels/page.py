"""A lesson, and one visitor's open copy of it."""

import json
import uuid
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Self

from monocube_viz.figures.chart import Json
from monocube_viz.panels import saved_state
from monocube_viz.panels.controls import State, given
from monocube_viz.panels.editor import EDITOR, masses_of
from monocube_viz.panels.live import LivePanel, plainly
from monocube_viz.panels.own import NOTHING, YOURS, Own
from monocube_viz.panels.panel import Panel

TOOLBAR = ""  # its name among a page's listeners

Request = Mapping[str, Any]


@dataclass(frozen=True)
class Lesson:
    """The interactive parts of one notebook."""

    name: str
    panels: Sequence[Panel]


class Page:
    """An open lesson. A host carries requests to it, and its answers back."""

    def __init__(self, lesson: Lesson, notebook: str, own: Own = NOTHING) -> None:
        self.lesson = lesson
        self.editor = LivePanel(EDITOR)
        self._unedited = self.editor.state
        self._own = own.with_yours(masses_of(self.editor.state))
        self.live = {panel.name: LivePanel(panel, self._own) for panel in lesson.panels}
        self.shared = {"page": uuid.uuid4().hex, "lesson": lesson.name, "notebook": notebook}
        self.listeners: dict[str, Callable[[Json], None]] = {}  # of frames that nobody asked for
        self._on_screen: dict[str, State] = {}
        self._opened = False
        self._news: Json = {}  # for the toolbar's next frame

    @classmethod
    def alone(cls, panel: Panel, own: Own = NOTHING) -> Self:
        """A panel with no lesson around it. It has no notebook, and so no link."""
        return cls(Lesson(panel.name, [panel]), "", own)

    def known(self, name: str) -> str:
        """The name, if it is that of a panel here."""
        if name not in self.live:
            raise KeyError(f"this lesson has no panel {name!r}; it has {', '.join(self.live)}")
        return name

    def spec(self, name: str) -> Json:
        """What the browser needs to mount a panel."""
        return self.shared | self.live[name].panel.spec()

    def toolbar_spec(self) -> Json:
        """What the browser needs to mount the toolbar."""
        return self.shared | {
            "toolbar": True,
            "most": saved_state.MAX_BYTES,
            "editor": EDITOR.spec(),
            "exercises": [panel.spec() for panel in self.lesson.panels if panel.is_exercise],
        }

    def save(self) -> str:
        """The state of every panel, as JSON."""
        values = {name: live.values for name, live in self.live.items()}
        chosen = any(value == YOURS for some in values.values() for value in some.values())
        yours = self.editor.values if chosen or self.editor.state != self._unedited else None
        return saved_state.to_text(self.lesson.name, values, yours)

    def load(self, text: str) -> None:
        """Restore what `save` wrote. If any of it is invalid, nothing changes."""
        values, yours = saved_state.from_text(text, self.lesson.name)
        if values.keys() - self.live.keys():
            raise ValueError("it has a panel that this lesson does not have")
        edited = self.editor.state if yours is None else EDITOR.state_from(yours)
        own = self._own.with_yours(masses_of(edited))
        states = [live.recalled(values.get(name, {}), own) for name, live in self.live.items()]
        self._own = own
        self.editor.go_to(edited)
        for live, state in zip(self.live.values(), states, strict=True):
            live.go_to(state)
        self._news = {} if yours is None else {"borrowed": self.editor.values}
        self.publish()

    def carry(self, own: Own) -> None:
        """Give every panel these own things, and the editor's distribution with them."""
        self._own = own.with_yours(masses_of(self.editor.state))
        for live in self.live.values():
            live.carry(self._own)

    def publish(self) -> None:
        """Send a frame to each panel on screen whose state has changed without its asking."""
        for name, listen in self.listeners.items():
            if name in self._on_screen and self._on_screen[name] != self.live[name].state:
                listen(self.answer_panel(name, {}))

    def answer_panel(self, name: str, request: Request) -> Json:
        """The answer to a panel's request. It is always given, whatever fails."""
        return self._answer(request, lambda moves: self._panel_frame(name, moves))

    def answer_toolbar(self, request: Request) -> Json:
        """The answer to a request of the toolbar, or of the editor that it opens."""
        if not request.get("editor"):
            return self._answer(request, self._toolbar_frame)
        before = self.editor.state
        answer = self._answer(request, self._editor_frame) | {"editor": True}
        return answer if self.editor.state == before else answer | {"own": self.editor.values}

    def _answer(self, request: Request, frame: Callable[[Sequence[Request]], str]) -> Json:
        try:
            self._open(request)
            shown = frame(request.get("moves", ()))
            if not self.shared["notebook"]:
                return {"frame": shown}
            return {"frame": shown, "link": saved_state.to_token(self.save())}
        except Exception as error:
            return {"frame": json.dumps({"error": plainly(error)})}

    def _panel_frame(self, name: str, moves: Sequence[Request]) -> str:
        frame = self.live[name].frame(moves)
        self._on_screen[name] = self.live[name].state
        return frame

    def _editor_frame(self, moves: Sequence[Request]) -> str:
        """The other panels are redrawn when the editor closes, so that editing stays quick."""
        frame = self.editor.frame(moves)
        self.carry(self._own)
        return frame

    def _toolbar_frame(self, moves: Sequence[Request]) -> str:
        frame: Json = {}
        for move in moves:
            self._try_to_load(move, "Nothing has changed.")
            if "save" in move:
                frame["file"] = {"name": f"monocube-{self.lesson.name}.json", "text": self.save()}
        self.publish()
        news, self._news = self._news, {}
        return json.dumps(frame | news)

    def _open(self, request: Request) -> None:
        """Whichever widget speaks first brings the link, so that no default is drawn before it."""
        if self._opened:
            return
        self._opened = True
        if isinstance(request.get("carried"), dict) and self.editor.state == self._unedited:
            with suppress(ValueError):  # another release may have left it in the browser
                self.editor = LivePanel(EDITOR, values=request["carried"])
                self.carry(self._own)
        self._try_to_load(request.get("open") or {}, "These are the defaults.")
        self.publish()

    def _try_to_load(self, request: Request, otherwise: str) -> None:
        """Load the link or file in a request, if it has one, and leave word of how that went."""
        source = next((key for key in ("link", "file") if request.get(key) is not None), None)
        if source is None:
            return
        try:
            text = request[source]
            self.load(saved_state.from_token(text) if source == "link" else text)
        except ValueError as error:
            notice = f"That {source} could not be opened: {error}. {otherwise}"
            self._news = {"notice": notice, "failed": True}
            return
        self._news["notice"] = f"The figures are as the {source} left them."
        if self._lacks_upload():
            self._news["failed"] = True
            self._news["notice"] = (
                f"The settings are as the {source} left them, but an uploaded file and the "
                "choices for reading it are never kept. Choose the file again."
            )

    def _lacks_upload(self) -> bool:
        return any(
            given(control.when, live.state) and getattr(live.state, control.name) is None
            for live in self.live.values()
            for control in live.panel.controls
            if control.kind == "upload"
        )

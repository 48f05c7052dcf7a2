"""Lessons and panels that show themselves without Jupyter.

`lessons.start` and a panel's own display reach for Jupyter's host at the last moment. While a
`Host` stands in for it, they get these instead: at export, and again in the browser.
"""

import hashlib
import sys
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from monocube_viz.figures.chart import Json
from monocube_viz.hosts.snapshot import Snapshot, assign
from monocube_viz.hosts.web.browser import packages
from monocube_viz.panels.controls import State
from monocube_viz.panels.live import LivePanel
from monocube_viz.panels.own import YOURS, Own
from monocube_viz.panels.page import TOOLBAR, Lesson, Page, Request
from monocube_viz.panels.panel import Panel
from monocube_viz.panels.view import View

_JUPYTER_HOST = "monocube_viz.hosts.jupyter.lesson"


def fingerprint(panel: Panel, state: State) -> str | None:
    """What tells a frozen state from any other. The visitor's own distribution is never frozen."""
    values = [getattr(state, control.name) for control in panel.controls]
    return None if YOURS in values else hashlib.sha256(repr(values).encode()).hexdigest()[:12]


class WebPanel(LivePanel):
    """Leaves the view empty in a state whose frozen frame the page holds, and will show."""

    frozen: Collection[str] = ()  # the fingerprints of those states, as each request names them

    @property
    def fingerprint(self) -> str | None:
        return fingerprint(self.panel, self.state)

    def advance(self) -> View:
        return View([], "") if self.fingerprint in self.frozen else super().advance()


class WebLesson(Page):
    """`lesson["zeroing"]` displays as a panel, and the lesson itself as its toolbar."""

    def __init__(self, lesson: Lesson, notebook: str, own: Own, host: "Host") -> None:
        super().__init__(lesson, notebook, own)
        self.host = host
        self.shared["page"] = f"page-{host.pages}"  # the same at export and in the browser
        self._panels = {name: WebPanel(p.panel, p.state.own) for name, p in self.live.items()}
        self.live.update(self._panels)
        self._frozen_at = {name: panel.fingerprint for name, panel in self._panels.items()}

    def __getitem__(self, name: str) -> "Shown":
        return Shown(self, self.known(name))

    def _ipython_display_(self) -> None:
        self.host.show(Shown(self, TOOLBAR))

    def answer_panel(self, name: str, request: Request) -> Json:
        panel = self._panels[name]
        panel.frozen = request.get("frozen", ())
        self._frozen_at.pop(name, None)
        with packages.failures() as failures:
            answer = super().answer_panel(name, request)
        if failures:
            answer["lack"] = f"{failures[0]} The presets work without it."
        return answer | {"fingerprint": panel.fingerprint}

    def publish(self) -> None:
        """A panel that still shows its frozen frame is computed only once its state changes."""
        super().publish()
        for name, listen in self.listeners.items():
            if name in self._frozen_at and self._frozen_at[name] != self._panels[name].fingerprint:
                listen(self.answer_panel(name, {}))


@dataclass
class Shown:
    """One panel of an open lesson, or its toolbar."""

    page: WebLesson
    name: str

    @property
    def spec(self) -> Json:
        return self.page.toolbar_spec() if self.name == TOOLBAR else self.page.spec(self.name)

    @property
    def state(self) -> Mapping[str, Any]:
        """The values of the controls. Assigning some of them moves those controls."""
        return Snapshot(self.page.live[self.name].values)

    @state.setter
    def state(self, values: Mapping[str, Any]) -> None:
        assign(self.page.live[self.name], values)
        self.page.publish()

    def answer(self, request: Request) -> Json:
        if self.name == TOOLBAR:
            return self.page.answer_toolbar(request)
        return self.page.answer_panel(self.name, request)

    def _ipython_display_(self) -> None:
        self.page.host.show(self)


@dataclass
class Host:
    """Opens lessons and panels, and hands to `show` each one that a cell displays."""

    show: Callable[[Shown], None]
    pages: int = 0

    def open_lesson(self, lesson: Lesson, notebook: str, own: Own) -> WebLesson:
        self.pages += 1
        return WebLesson(lesson, notebook, own, self)

    def open_panel(self, panel: Panel, own: Own) -> Shown:
        return self.open_lesson(Lesson(panel.name, [panel]), "", own)[panel.name]

    @contextmanager
    def standing_in(self) -> Iterator[None]:
        modules: dict[str, Any] = sys.modules
        jupyter, modules[_JUPYTER_HOST] = modules.get(_JUPYTER_HOST), self
        try:
            yield
        finally:
            del modules[_JUPYTER_HOST]
            if jupyter:
                modules[_JUPYTER_HOST] = jupyter

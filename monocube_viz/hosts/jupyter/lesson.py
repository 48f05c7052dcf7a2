"""An open lesson in a notebook."""

from functools import cached_property

from monocube_viz.hosts.jupyter.widget import Bridge, PanelWidget, running_cell
from monocube_viz.panels.own import Own
from monocube_viz.panels.page import Lesson, Page
from monocube_viz.panels.panel import Panel


class OpenLesson(Page):
    """`lesson["zeroing"]` is a panel's widget, and the lesson itself displays as its toolbar."""

    def __init__(self, lesson: Lesson, notebook: str, own: Own) -> None:
        super().__init__(lesson, notebook, own)
        self._widgets: dict[str, PanelWidget] = {}

    def __getitem__(self, name: str) -> PanelWidget:
        if name not in self._widgets:
            self._widgets[name] = PanelWidget(self, self.known(name))
        return self._widgets[name]

    def publish(self) -> None:
        super().publish()
        for widget in list(self._widgets.values()):
            widget.follow()

    @cached_property
    def toolbar(self) -> Bridge:
        """The widget with the lesson's contents, links and files."""
        return Bridge(self)

    def _ipython_display_(self) -> None:
        self.toolbar._ipython_display_()


_opened: dict[tuple[str, str], tuple[str, OpenLesson]] = {}  # by cell and lesson, with the run


def open_lesson(lesson: Lesson, notebook: str, own: Own) -> OpenLesson:
    """A new page. But a cell that is run again keeps its page, whose panels are still on screen."""
    if (running := running_cell()) is None:
        return OpenLesson(lesson, notebook, own)
    cell, run = running
    earlier_run, page = _opened.get((cell, lesson.name), (run, None))
    if page and earlier_run != run and page.lesson is lesson:
        page.carry(own)
        page.publish()
    else:
        page = OpenLesson(lesson, notebook, own)
    _opened[cell, lesson.name] = run, page
    return page


def open_panel(panel: Panel, own: Own) -> PanelWidget:
    """The widget of a panel that has no lesson around it."""
    return OpenLesson.alone(panel, own)[panel.name]

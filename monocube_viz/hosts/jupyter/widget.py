"""The Jupyter widgets. They carry the browser's requests to Python, and the answers back."""

import gzip
import logging
import os
import sys
from collections.abc import Mapping
from typing import Any

import anywidget
import traitlets
from IPython.core.getipython import get_ipython
from IPython.display import display

from monocube_viz.figures import assets
from monocube_viz.figures.chart import Json
from monocube_viz.hosts.jupyter import still
from monocube_viz.hosts.snapshot import Snapshot, assign
from monocube_viz.panels.live import LOG
from monocube_viz.panels.page import TOOLBAR, Page

_SERVER = os.environ.get("SERVER_SOFTWARE", "")
_IN_VOILA = _SERVER.startswith("voila")
_IN_THE_APP = _SERVER == "voila"  # Voila itself adds its version

# The app's pages have the styles, and its server has the script, which a browser can cache.
_FROM_THE_APP = """
const { baseUrl } = JSON.parse(document.getElementById("jupyter-config-data").textContent);
const load = () => import(new URL(`${baseUrl}monocube/panel.js`, location.href));
export default { render: async (view) => (await load()).default.render(view) };
"""

# A kernel sends sys.stderr to the browser, where the app has no place for it.
LOG.addHandler(logging.StreamHandler(sys.__stderr__))


def running_cell() -> tuple[str, str] | None:
    """The ids of the cell that someone is running in a notebook editor, and of this run of it."""
    request = getattr(get_ipython(), "parent_header", None) or {}
    cell = request.get("metadata", {}).get("cellId")
    return (cell, request["header"]["msg_id"]) if cell else None


class Bridge(anywidget.AnyWidget):
    """A page's toolbar. It answers each request {"id", "moves"} with {"id", "frame", "link"}."""

    _esm = _FROM_THE_APP if _IN_THE_APP else assets.widget_script()
    _css = "" if _IN_THE_APP else assets.stylesheet()
    spec = traitlets.Dict().tag(sync=True)

    def __init__(self, page: Page, name: str = TOOLBAR) -> None:
        super().__init__(spec=page.spec(name) if name else page.toolbar_spec())
        self._page, self._name = page, name
        self._still: Any = None
        page.listeners[name] = self.send
        self.on_msg(lambda _widget, request, _buffers: self._on_request(request))

    def __repr__(self) -> str:
        return self._picture()["text/plain"]

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self._live_bundle() | self._picture(), {}

    def _ipython_display_(self) -> None:
        """The still is an output of its own: Lab shows no fallback for a widget with no kernel."""
        show: Any = display
        show(self._live_bundle(), raw=True)
        if not _IN_VOILA:
            self._still = show(self._picture(), raw=True, display_id=True)

    def _live_bundle(self) -> Json:
        view = {"model_id": self.model_id, "version_major": 2, "version_minor": 1}
        view["monocube"] = True  # the app runs these without Voila's front end
        return {"application/vnd.jupyter.widget-view+json": view, "text/plain": ""}

    def _picture(self, hurried: bool = False) -> dict[str, str]:
        if not self._name or _IN_VOILA:  # nothing is kept of a page of the app
            parts = ["Run this notebook to make its figures live."]
        else:
            # In an editor, the browser asks for a better still once long work is done.
            parts = still.parts(self._page.live[self._name], not (hurried or running_cell()))
        return still.bundle(parts, f"{self.spec['page']}-{self._name}")

    def _on_request(self, request: Json) -> None:
        page, name = self._page, self._name
        if "plotly" in request:  # asked once a page, and only where the server does not have it
            self.send({"plotly": True}, [gzip.compress(assets.plotly_js().read_bytes(), 4)])
        elif "still" not in request:
            answer = page.answer_panel(name, request) if name else page.answer_toolbar(request)
            self.send(answer | {"id": request.get("id")})
        elif self._still:
            self._still.update(self._picture(hurried=True), raw=True)


class PanelWidget(Bridge):
    """A panel. `state` is a dict of its controls' values: observe it, link it or assign to it."""

    state = traitlets.Dict()

    def __init__(self, page: Page, name: str) -> None:
        super().__init__(page, name)
        self._live = page.live[name]
        self.follow()

    def follow(self) -> None:
        """Bring the trait in line with the panel."""
        if self.state != (values := self._live.values):
            self.state = Snapshot(values)

    @traitlets.validate("state")
    def _move_controls(self, proposal: Mapping[str, Any]) -> Snapshot:
        assign(self._live, proposal["value"])
        return Snapshot(self._live.values)

    @traitlets.observe("state")
    def _redraw(self, _change: object) -> None:
        self._page.publish()

    def _on_request(self, request: Json) -> None:
        super()._on_request(request)
        self.follow()

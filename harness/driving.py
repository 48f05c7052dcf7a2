"""Driving a panel in a real browser, and reading back what it shows."""

import html
import re
from dataclasses import dataclass

from playwright.sync_api import Locator, Page

from harness import serving
from monocube_viz import lessons
from monocube_viz.figures.text import rich

NOTEBOOKS = {lesson.name: notebook for notebook, lesson in lessons.COURSE.items()}
NEED_A_SOLVER = {"testing", "playground"}
PATIENCE = 120_000


def plain(markup: str) -> str:
    """A caption as the browser's text."""
    return html.unescape(re.sub(r"<.*?>", "", rich(markup)))


def settle(page: Page) -> None:
    """Wait until a page of the app has all its panels, and they have drawn their complete views."""
    ready = """() => document.querySelector("page-sent") && document.querySelector(".mc-panel")
        && !document.querySelector(".output[aria-busy], .mc-panel[aria-busy=true]")"""
    page.wait_for_function(ready, timeout=PATIENCE)


def open_lesson(page: Page, server: serving.Server, name: str, fragment: str = "") -> None:
    serving.open_page(page, server.page(NOTEBOOKS[name]) + fragment)
    settle(page)


def copy_link(page: Page) -> str:
    page.get_by_role("button", name="Copy link").click()
    page.get_by_text("as it is now").wait_for()
    return page.get_by_label("Link", exact=True).input_value()


def wait_for_formulas(page: Page) -> None:
    page.wait_for_selector(".prose[aria-busy]", state="detached", timeout=PATIENCE)


def lab_command(page: Page, menu: str, *path: str) -> None:
    """Choose an item of JupyterLab's menus."""
    page.get_by_role("menuitem", name=menu, exact=True).click()
    for label in path:
        page.locator(".lm-Menu").get_by_text(label, exact=True).click()


def run_in_lab(page: Page, server: serving.Server, notebook: str) -> None:
    """Open a notebook in JupyterLab and run all of its cells."""
    page.goto(server.lab(notebook))
    page.get_by_text("| Idle").wait_for(timeout=PATIENCE)
    lab_command(page, "Run", "Run All Cells")
    shown = ".mc-panel[data-frames], .widget-output img"
    page.wait_for_selector(shown, state="attached", timeout=PATIENCE)


@dataclass(frozen=True)
class ShownPanel:
    """One panel of an open page."""

    page: Page
    name: str

    @property
    def root(self) -> Locator:
        return self.page.locator(f'.mc-panel[data-panel="{self.name}"]')

    def settle(self) -> None:
        selector = f'.mc-panel[data-panel="{self.name}"][aria-busy=false]'
        self.page.wait_for_selector(selector, state="attached", timeout=PATIENCE)

    def input(self, control: str) -> Locator:
        inside = self.root.locator(f'[data-control="{control}"]')
        return inside.locator("input, select").or_(inside.locator("css=:scope > button")).first

    @property
    def cube(self) -> Locator:
        return self.root.locator(".mc-cube").first

    def press(self, control: str, *keys: str) -> None:
        for key in keys:
            (self.cube if control == "point" else self.input(control)).press(key)
        self.settle()

    def click(self, label: str) -> None:
        self.root.get_by_role("button", name=label, exact=True).first.click()
        self.settle()

    def choose(self, control: str, label: str) -> None:
        self.input(control).select_option(label=label)
        self.settle()

    def click_point(self, point: int) -> None:
        where = """(node, point) => {
            const { x, y } = new DOMPoint(...node.drawing.xy.split("M")[point + 1].split(" "))
                .matrixTransform(node.firstChild.getScreenCTM());
            const { left, top } = node.getBoundingClientRect();
            return { x: x - left, y: y - top };
        }"""
        self.cube.click(position=self.cube.evaluate(where, point))
        self.settle()

    def text(self, part: str) -> str:
        return " ".join(self.root.locator(f".mc-{part}").all_text_contents())

    def traces(self) -> list[list[list[float]]]:
        """The y values that plotly holds, by chart and trace."""
        read = "plots => plots.map(plot => plot.data.map(trace => trace.y ?? []))"
        return self.root.locator(".js-plotly-plot").evaluate_all(read)

    def cube_texts(self) -> list[str]:
        """The numbers written in the first cube's points, from point 0 on."""
        return self.cube.locator('text[font-weight="600"]').all_text_contents()

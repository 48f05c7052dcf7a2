"""The live edition's panels, on a static host under a path."""

import html
import json
import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from harness.driving import ShownPanel, copy_link, open_lesson, wait_for_formulas
from harness.visiting import at_rest, press, python_is, visit
from monocube_viz.hosts.course import notebooks_directory, page_names
from monocube_viz.hosts.web.pages import html_name
from monocube_viz.hosts.web.runtime import FOLDER
from monocube_viz.lessons import COURSE
from monocube_viz.panels.page import Page
from tests.web.captions import finished

pytestmark = pytest.mark.slow

SLACK = "04-slack.ipynb"
LARGER = {"control": "n", "value": 99}


def assert_as_native(panel, *moves, notebook=SLACK):
    caption, *_ = finished(Page(COURSE[notebook], notebook), panel.name, moves)
    panel.settle()
    expect(panel.root.locator(".mc-caption")).to_have_js_property("drawn", caption)


def test_every_page_goes_live_and_the_runtime_is_fetched_once(page, site):
    for notebook in [SLACK, *page_names(notebooks_directory())]:
        page.goto(site.url + html_name(notebook))
        page.locator(".work-box").wait_for()
        if page.locator(".mc-panel").count():
            python_is(page, "live")
        if site.count(".html") == 1:
            assert sum(size for _, size in site.sent) < 15e6
        for note in page.locator(".mc-frozen:not(:empty)").all_inner_texts():
            assert note.startswith("This site has no SciPy"), notebook
        assert page.locator(".mc-error:not(:empty)").count() == 0
    fetched = [name for name, _ in site.sent if name.startswith(FOLDER)]
    assert len(fetched) == len(set(fetched))


def test_moves_made_before_python_arrives_are_kept(page, site):
    site.gate.clear()
    page.goto(site.url + "04-slack.html")
    python_is(page, "loading")
    zeroing, slack = ShownPanel(page, "zeroing"), ShownPanel(page, "slack")
    zeroing.click("Step")
    assert_as_native(zeroing, {"control": "step", "value": 1})
    slack.input("n").press("End")
    slack.cube.press("ArrowDown")
    expect(slack.root).to_contain_text("as soon as it is here")
    site.gate.set()
    assert_as_native(slack, LARGER, {"cube": "ArrowDown"})
    expect(slack.root).not_to_contain_text("as soon as it is here")
    page.wait_for_url("**#state=*")
    page.reload()
    python_is(page, "live")
    assert_as_native(slack, LARGER, {"cube": "ArrowDown"})
    assert_as_native(zeroing, {"control": "step", "value": 1})


def test_a_frozen_view_is_shown_whole_once_python_is_there(page, site):
    notebook = "05-levels.ipynb"
    visit(page, site.url + html_name(notebook))
    shadows = ShownPanel(page, "shadows")
    shadows.press("depth", "End")
    assert_as_native(shadows, {"control": "depth", "value": 99}, notebook=notebook)
    expect(shadows.root.locator(".mc-canvas svg").first).to_be_visible()


def test_a_link_goes_from_the_app_to_here_and_back(page, site, app):
    slack = ShownPanel(page, "slack")
    open_lesson(page, app, "slack")
    slack.press("n", "End")
    visit(page, site.url + "04-slack.html#" + copy_link(page).partition("#")[2])
    assert_as_native(slack, LARGER)
    wait_for_formulas(page)
    slack.click_point(7)
    slack.press("point", "+")
    open_lesson(page, app, "slack", "#" + copy_link(page).partition("#")[2])
    assert_as_native(slack, LARGER, {"cube": 7}, {"cube": "+"})


def test_an_exercise_solved_early_is_remembered_and_downloads(page, site):
    site.gate.clear()
    page.goto(site.url + "04-slack.html")
    predict = ShownPanel(page, "predict")
    predict.root.get_by_label("It rises").check()
    predict.click("Check")
    site.gate.set()
    visit(page, site.url + "index.html")
    visit(page, site.url + "04-slack.html")
    expect(page.locator(".mc-score")).to_contain_text("1 of")
    with page.expect_download() as saved:
        press(page, "Download all my work")
    assert json.loads(saved.value.path().read_text())["solved"] == {"slack": ["predict"]}


def test_without_scipy_a_panel_keeps_its_presets_and_the_others_are_live(page, site):
    notebook = "10-testing.ipynb"
    visit(page, site.url + html_name(notebook))
    steps = ShownPanel(page, "steps")
    expect(steps.root).to_contain_text("This site has no SciPy")
    expect(steps.input("n")).to_be_disabled()
    steps.root.locator(".mc-presets button").first.click()
    assert_as_native(steps, {"preset": 0}, notebook=notebook)
    assert steps.text("error") == ""
    expect(ShownPanel(page, "nearest").input("n")).to_be_enabled()
    construct = ShownPanel(page, "construct")
    expect(construct.root.locator(".mc-frozen")).to_be_hidden()
    expect(construct.root.locator(".mc-cube").first).to_have_attribute("tabindex", "0")


@pytest.mark.parametrize("lost", [".wasm", "stdlib", "numpy", "pyodide.js", "worker.js", "disk"])
def test_if_python_cannot_run_the_page_is_frozen_and_says_why(browser, site, live_edition, lost):
    site.missing = lost
    with browser.new_page() as page:
        disk = (live_edition / "04-slack.html").as_uri()
        page.goto(disk if lost == "disk" else site.url + "04-slack.html")
        python_is(page, "failed")
        expect(page.locator(".python-status")).to_contain_text(lost.strip("."))
        expect(ShownPanel(page, "slack").input("n")).to_be_disabled()
        ShownPanel(page, "zeroing").click("Step")
        assert_as_native(ShownPanel(page, "zeroing"), {"control": "step", "value": 1})


def test_one_panel_works_alone_in_another_sites_iframe(page, site):
    visit(page, site.url + "04-slack.html")
    slack = ShownPanel(page, "slack")
    slack.press("n", "End")
    slack.click("Embed")
    snippet = slack.root.get_by_label("HTML that embeds").input_value()
    assert html.unescape(snippet).startswith(f'<iframe src="{site.url}04-slack.html?panel=slack#')
    page.goto(site.url.replace("127.0.0.1", "localhost") + "13-glossary.html")
    page.locator("main").evaluate("(main, snippet) => main.innerHTML = snippet", snippet)
    frame = page.locator("iframe").element_handle().content_frame()
    python_is(frame, "live")
    alone = ShownPanel(frame, "slack")
    alone.press("point", "ArrowDown")
    assert_as_native(alone, LARGER, {"cube": "ArrowDown"})
    assert frame.locator(".mc-panel").count() == 1
    assert frame.locator(".prose:visible, .masthead:visible").count() == 0
    assert frame.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_an_address_of_no_panel_shows_the_whole_page(page, site):
    visit(page, site.url + "04-slack.html?panel=<b>none")
    expect(page.get_by_text("no panel called “<b>none”")).to_be_visible()
    expect(page.get_by_role("heading", level=1)).to_be_visible()


def test_a_phone_shows_all_of_it_accessibly(page, site):
    page.set_viewport_size({"width": 375, "height": 700})
    visit(page, site.url + "04-slack.html")
    wait_for_formulas(page)
    at_rest(page)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    found = Axe().run(page).response["violations"]
    assert not [v for v in found if v["impact"] in ("serious", "critical")]


def test_the_site_carries_its_licences(live_edition):
    folder = live_edition / FOLDER
    assert "Mozilla Public License Version 2.0" in (folder / "LICENSE.txt").read_text()
    assert "PYTHON SOFTWARE FOUNDATION LICENSE" in (folder / "LICENSE.txt").read_text()
    for archive in folder.glob("*-*.zip"):
        name = re.sub(r"-\w+\.zip", "", archive.name)
        assert name in ("python_stdlib", "monocube") or (folder / f"{name}.LICENSE.txt").exists()

"""The static edition, opened from disk in a browser that has no network."""

import json
from xml.etree import ElementTree

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from harness.visiting import press
from monocube_viz.hosts.course import notebooks_directory, page_names
from monocube_viz.hosts.web.pages import html_name
from monocube_viz.lessons import COURSE, start


def settle(page):
    page.wait_for_selector('[aria-busy="true"]', state="detached")


@pytest.fixture
def slack_panel(page, edition):
    page.goto((edition / "04-slack.html").as_uri())
    settle(page)
    return lambda name: page.locator(f'[data-panel="{name}"]')


@pytest.mark.parametrize("notebook", page_names(notebooks_directory()))
def test_each_page_is_typeset_and_shows_each_preset(page, edition, notebook):
    page.goto((edition / html_name(notebook)).as_uri())
    settle(page)
    assert "$" not in "".join(page.locator(".prose").all_inner_texts())
    assert page.locator("mjx-merror, .mc-error:not(:empty), .mc-actions").count() == 0
    assert page.get_by_role("button", name="Undo").count() == 0
    written = (edition / html_name(notebook)).read_text(encoding="utf-8").count('"states":[')
    assert page.locator(".mc-panel[data-frames]").count() == written
    assert notebook not in COURSE or written == len(COURSE[notebook].panels)
    for preset in page.locator(".mc-presets button").all():
        preset.dispatch_event("click")
        expect(preset).to_have_attribute("aria-pressed", "true")
    settle(page)
    assert page.locator(".mc-error:not(:empty), .mc-canvas:not(:has(svg))").count() == 0


def test_the_zeroing_process_steps_as_in_the_app(slack_panel):
    panel, app = slack_panel("zeroing"), start("slack").live["zeroing"]

    def expect_as_after(move):
        view = json.loads(app.frame([move]))["view"]
        expect(panel.locator(".mc-caption")).to_have_js_property("drawn", view["caption"])
        for index, layer in enumerate(view["figures"][0]["drawing"]["layers"]):
            drawn = panel.locator(".mc-cube > svg > g").nth(index)
            expect(drawn).to_have_js_property("drawn", layer)

    for step in (1, 2):
        press(panel, "Step")
        expect_as_after({"control": "step", "value": step})
    press(panel, app.panel.presets[0].name)
    expect_as_after({"preset": 0})
    press(panel, "Back")
    expect_as_after({"control": "step", "value": app.state.step - 1})
    press(panel, "Reset")
    expect_as_after({"reset": True})


def test_play_runs_to_the_end(page, slack_panel):
    panel = slack_panel("zeroing")
    panel.locator('[data-control="step"] input').press("End")
    for _ in range(2):
        press(panel, "Back")
    expect(panel.locator(".mc-caption")).not_to_contain_text("Done")
    press(panel, "Play")
    expect(panel.locator(".mc-caption")).to_contain_text("Done")


def test_other_controls_are_inert_and_say_so(slack_panel):
    panel = slack_panel("slack")
    assert panel.locator(".mc-controls :disabled").count() > 0
    assert panel.locator(".mc-controls :enabled:not(option), .mc-cube[tabindex]").count() == 0
    expect(panel.locator(".mc-frozen")).to_contain_text("The app makes the greyed controls")
    expect(slack_panel("predict").locator(".mc-frozen")).to_be_hidden()


def test_a_prediction_checks_itself_and_other_exercises_give_hints(slack_panel):
    predict, compute = slack_panel("predict"), slack_panel("compute")
    for guess, verdict in [("It falls", "wrong"), ("It rises", "right")]:
        predict.get_by_label(guess).check()
        expect(predict).to_have_attribute("data-verdict", "")
        press(predict, "Check")
        expect(predict).to_have_attribute("data-verdict", verdict)
    expect(compute.get_by_role("button", name="Check")).to_be_disabled()
    for shown in (1, 2):
        press(compute, "Hint")
        expect(compute.locator(".mc-hints li")).to_have_count(shown)


def test_a_cube_and_a_chart_download(page, slack_panel):
    def download(figure, kind):
        figure.get_by_label("Figure menu").click()
        with page.expect_download() as saved:
            press(figure, kind)
        return saved.value.path().read_bytes()

    for figure in slack_panel("zeroing").locator("figure").all()[:2]:
        assert ElementTree.fromstring(download(figure, "SVG")).tag.endswith("svg")
        assert download(figure, "PNG").startswith(b"\x89PNG")


def test_the_presenter_view_steps_and_hides_the_answer(page, slack_panel):
    panel = slack_panel("zeroing")
    press(panel, "Present")
    press(panel, "Step")
    assert panel.bounding_box()["width"] == page.viewport_size["width"]
    expect(panel.locator(".mc-caption")).to_be_hidden()
    press(panel, "Show answer")
    expect(panel.locator(".mc-caption")).to_contain_text("Level 0", use_inner_text=True)


def test_the_theme_lasts_to_the_next_page(page, slack_panel):
    page.get_by_label("Switch between light and dark").click()
    page.get_by_role("link", name="→").first.click()
    assert page.url.endswith("/05-levels.html")
    expect(page.locator("body")).to_have_attribute("data-jp-theme-light", "false")


def test_a_phone_shows_all_of_it_accessibly(page, slack_panel):
    page.set_viewport_size({"width": 375, "height": 700})
    page.wait_for_function("document.documentElement.scrollWidth <= innerWidth")
    # axe would fetch the stylesheets, which no script may do from a disk.
    found = Axe().run(page, options={"preload": False}).response["violations"]
    assert not [v for v in found if v["impact"] in ("serious", "critical")]

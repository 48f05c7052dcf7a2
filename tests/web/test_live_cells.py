"""The live edition's editable cells, and the homework."""

import json

import nbformat
import pytest
from playwright.sync_api import expect

from harness.driving import PATIENCE, ShownPanel
from harness.visiting import at_rest, press, run, visit
from monocube_viz.hosts.course import notebooks_directory
from monocube_viz.hosts.web.pages import html_name

pytestmark = pytest.mark.slow

WRONG = "from monocube_viz.homework import check_slack\ncheck_slack(lambda f: f)"
SLACK = """def slack(f):
    below = lambda x: [f[x ^ 1 << i] for i in range(x.bit_length()) if x >> i & 1]
    return np.array([f[x] - max(below(x), default=0) for x in range(len(f))])

check_slack(slack)"""


@pytest.fixture
def homework(page, site):
    page.goto(site.url + "homework.html")
    return page.locator(".code-cell").nth(1)


def download(page, button):
    with page.expect_download() as saved:
        press(page, button)
    return saved.value.path()


def test_the_homework_checks_itself_is_kept_and_downloads_as_a_notebook(page, homework):
    assert "not written yet" in run(homework)
    assert "smallest failing input" in run(homework, WRONG)
    assert "is right on all" in run(homework, SLACK)
    page.locator(".answer-cell textarea").first.fill("As $h < n$, <b>it</b> holds.")
    expect(page.locator(".answer-preview mjx-container")).to_have_count(1, timeout=PATIENCE)
    expect(page.locator(".answer-preview").first).to_contain_text("<b>it</b>")
    page.reload()
    expect(homework.locator("textarea")).to_have_value(SLACK)
    notebook = nbformat.read(download(page, "Download this notebook"), as_version=4)
    nbformat.validate(notebook)
    assert {SLACK, "As $h < n$, <b>it</b> holds."} <= {cell.source for cell in notebook.cells}
    page.get_by_role("link", name="Course map").first.click()
    assert page.url.endswith("/course/index.html")


def test_work_moves_to_another_browser_and_replaces_nothing_unasked(browser, site, page, homework):
    homework.locator("textarea").fill("first")
    saved = download(page, "Download all my work")
    with browser.new_page() as other:
        other.goto(site.url + "homework.html")
        field, words = other.locator(".code-cell textarea").nth(1), other.locator(".work-box > p")
        field.fill("second")

        def load(content, outcome):
            file = {"name": "work.json", "mimeType": "application/json", "buffer": content}
            other.locator(".work-box input").set_input_files(file)
            expect(words).to_contain_text(outcome)

        load(saved.read_bytes(), "Nothing has changed")  # the question is answered with Cancel
        for wrong in (b"", b"null", json.dumps({"format": "monocube-work", "cells": [1]}).encode()):
            load(wrong, "work.json is not a file")
        expect(field).to_have_value("second")
        other.on("dialog", lambda dialog: dialog.accept())
        load(saved.read_bytes(), "Your work is loaded")
        expect(field).to_have_value("first")
        press(other.locator(".code-cell").nth(1), "Restore the original")
        other.reload()
        assert "raise NotImplementedError" in field.input_value()


def test_loaded_work_shows_without_a_reload(page, site):
    def load(address, **parts):
        page.goto(site.url + address)
        work = {"format": "monocube-work", "version": 1, "solved": {}, "cells": {}} | parts
        file = {"name": "work.json", "mimeType": "", "buffer": json.dumps(work).encode()}
        page.locator(".work-box input").set_input_files(file)

    load("04-slack.html", solved={"slack": ["predict"]})
    expect(page.locator(".mc-score")).to_contain_text("1 of")
    name = "15-build-your-own.ipynb"
    cells = nbformat.read(notebooks_directory() / name, as_version=4).cells
    shown = next(cell for cell in cells if "show-source" in cell.metadata.get("tags", []))
    load(html_name(name), cells={f"{name}/{shown.id}": "mine"})
    expect(page.locator(".code-cell textarea").first).to_have_value("mine")


def test_work_that_the_browser_will_not_keep_still_downloads(page, homework):
    page.evaluate("() => { Storage.prototype.setItem = () => { throw Error('full'); }; }")
    homework.locator("textarea").fill("a night's work")
    expect(homework).to_contain_text("Download it before you leave")
    saved = json.loads(download(page, "Download all my work").read_text())
    assert list(saved["cells"].values()) == ["a night's work"]


def test_a_formula_that_cannot_be_typeset_holds_up_no_other(browser, site):
    with browser.new_page() as page:  # the missing file is a console error
        page.goto(site.url + "homework.html")
        answer = page.locator(".answer-cell textarea").first
        with page.expect_response("**/amsmath.js", timeout=PATIENCE):
            answer.fill(r"$\require{amsmath}$")
        answer.fill("$h < n$")
        expect(page.locator(".answer-preview mjx-mi")).to_have_count(2, timeout=30_000)


def test_a_cell_stopped_before_it_began_still_runs_for_those_below(page, site, homework):
    site.gate.clear()
    first = page.locator(".code-cell").first
    first.locator("textarea").fill("mine = 7")
    press(first, "Run")
    press(first, "Stop")
    site.gate.set()
    assert run(homework, "mine").strip() == "7"


def test_two_tabs_share_one_text_and_typing_indents(page, site, homework):
    other = page.context.new_page()
    other.goto(site.url + "homework.html")
    field = homework.locator("textarea")
    field.fill("")
    field.press_sequentially("if 1:\na\n")
    field.press("Shift+Tab")
    field.press_sequentially("b")
    expect(other.locator(".code-cell textarea").nth(1)).to_have_value("if 1:\n    a\nb")
    field.press("Escape")
    field.press("Tab")
    expect(homework.get_by_role("button", name="Run")).to_be_focused()


def test_errors_name_the_readers_line_and_leave_python_running(homework):
    shown = run(homework, "kept = 7\nprint('<b>')\nkept / 0")
    assert all(part in shown for part in ("<b>", "line 3", "kept / 0", "ZeroDivisionError"))
    assert "session.py" not in shown
    assert "SyntaxError" in run(homework, "def f(:")
    assert "SystemExit" in run(homework, "raise SystemExit")
    assert "published without" in run(homework, "import scipy.linalg")
    assert "cut off at" in run(homework, "for i in range(10**5): print(i)")
    assert run(homework, "import openpyxl, bs4\nkept").strip() == "7"


def test_an_endless_cell_holds_up_no_panel_and_can_be_stopped(page, site):
    visit(page, site.url + "04-slack.html")
    first, last = page.locator(".code-cell").first, page.locator(".code-cell").last
    first.locator("textarea").fill("print('started')\nwhile True: pass")
    press(first, "Run")
    expect(first.locator(".cell-output")).to_contain_text("started", timeout=PATIENCE)
    slack = ShownPanel(page, "slack")
    before = slack.text("caption")
    slack.press("n", "End")
    assert slack.text("caption") != before
    press(first, "Stop")
    expect(first).to_contain_text("Stopped")
    assert run(last, "lesson.lesson.name").strip() == "'slack'"


def test_shown_source_can_be_edited_and_the_cells_below_follow(page, site):
    page.goto(site.url + "15-build-your-own.html")
    page.get_by_role("button", name="Edit and run").first.click()
    first, second = page.locator(".code-cell").first, page.locator(".code-cell").nth(1)
    original, before = first.locator("textarea").input_value(), run(second)
    assert float(before) > 0
    first.locator("textarea").fill(original + "\nrho = mc.families.uniform(1)\nprint('changed')")
    assert float(run(second)) != float(before)
    expect(first.locator(".cell-output")).to_contain_text("changed")
    assert page.locator(".output[hidden]").count() == 2
    page.reload()
    assert "changed" in first.locator("textarea").input_value()


def test_a_saved_figure_can_be_downloaded_and_progress_takes_one_line(page, homework):
    code = """import time, monocube_viz as mc
from monocube_viz.core.stepwise import finish

finish((time.sleep(0.15) or k / 20 for k in range(20)), "slow")
mc.plot(mc.families.product(3)).save("rho.html")"""
    assert run(homework, code).strip() == "Download rho.html"
    saved = download(page, "Download rho.html").read_text()
    assert "plotly.js v" in saved
    assert "Mass of each level" in saved


def test_a_cell_can_show_a_plot_and_a_lesson_with_the_readers_own_things(page, homework):
    run(homework, "import monocube_viz as mc\nmc.plot(mc.Distribution([1, 2, 1, 4]))")
    expect(homework.locator(".mc-cube > svg")).to_have_count(1)
    code = """from monocube_viz import lessons
lesson = lessons.start("slack", distributions={"mine": [1, 2, 1, 4]})
lesson["slack"]"""
    run(homework, code)
    homework.locator("select").first.select_option(label="mine")
    at_rest(page)
    assert ShownPanel(page, "slack").cube_texts() == ["1", "2", "1", "4"]

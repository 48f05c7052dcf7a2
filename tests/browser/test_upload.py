"""A visitor's own file in the playground."""

import codecs
import csv

import pytest

from harness.driving import ShownPanel, open_lesson

MARKUP = "<img src=x onerror=alert(1)>"
TWO_COUNTS = f"{MARKUP};=1+1;left;right\nno;no;5;40\nyes;no;15;30\nno;yes;20;20\nyes;yes;60;10\n"


@pytest.fixture
def playground(app, page):
    open_lesson(page, app, "playground")
    panel = ShownPanel(page, "playground")
    assert "simulated" in panel.text("caption")
    panel.choose("source", "your own file")
    return panel


def upload(panel, path, content, expected):
    path.write_bytes(content)
    panel.input("file").set_input_files(path)
    panel.root.get_by_text(expected).first.wait_for(timeout=120_000)
    panel.settle()


def test_choose_the_count_reverse_a_coding_and_download(playground, page, tmp_path):
    upload(playground, tmp_path / "a.csv", TWO_COUNTS.encode("utf-8-sig"), "did not work")
    assert "'left'" in playground.text("error")
    assert "'right'" in playground.text("error")
    assert "count=" not in playground.text("error")
    assert playground.root.locator(".mc-figures").is_hidden()

    playground.choose("count", "left")
    assert playground.text("error") == ""
    assert playground.cube_texts() == ["5", "15", "20", "60"]
    assert MARKUP in playground.text("grids")
    assert playground.root.locator("img").count() == 0

    playground.press("reversed", "Space")
    assert playground.cube_texts() == ["15", "5", "60", "20"]

    playground.choose("method", "histogram")
    with page.expect_download() as saved:
        playground.click("Download the estimate as CSV")
    header, *rows = csv.reader(saved.value.path().read_text("utf-8-sig").splitlines())
    assert saved.value.path().read_bytes().startswith(codecs.BOM_UTF8)
    assert header == [MARKUP, "'=1+1", "probability"]
    assert [float(row[2]) for row in rows] == [0.05, 0.15, 0.2, 0.6]


def test_a_large_file_is_read_and_one_past_a_limit_is_refused(playground, tmp_path):
    large = b"a,b,note\n" + b"0,1,some words about it\n1,1,and a few more words\n" * 900_000
    upload(playground, tmp_path / "large.csv", large, "1,800,000 observations")
    upload(playground, tmp_path / "huge.csv", b"0" * 50_000_001, "the limit is 50 MB")
    assert "large.csv" in playground.text("filename")


def test_a_wrong_file_costs_nothing(playground, tmp_path):
    upload(playground, tmp_path / "good.csv", b"a,b\n0,1\n1,1\n1,1\n", "3 observations")
    playground.press("reversed", "Space")
    before = playground.cube_texts()
    upload(playground, tmp_path / "short.pdf", b"%PDF", "still shows “good.csv”")
    assert playground.cube_texts() == before
    upload(playground, tmp_path / "long.pdf", b"%PDF" * 500_000, "did not work: the file is a PDF")
    playground.click("Go back to the last good file")
    assert (playground.text("filename"), playground.cube_texts()) == ("good.csv", before)


def test_choosing_a_few_of_many_columns(playground, tmp_path):
    wide = b"0," * 39 + b"1\n" + b"1," * 39 + b"0\n"
    upload(playground, tmp_path / "wide.csv", wide * 3, "at most 24 columns")
    playground.click("None")
    for box in playground.root.locator('[data-control="columns"] input').all()[:5]:
        box.check()
        playground.settle()
    assert "6 observations of 5 bits" in playground.text("caption")

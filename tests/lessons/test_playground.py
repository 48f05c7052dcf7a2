"""The playground with a visitor's own files, distributions and learners."""

import csv
import gc
import io
import json
import re
import weakref
from base64 import b64encode

import numpy as np
import pandas as pd
import pytest

from monocube_viz import lessons
from monocube_viz.core.distribution import Distribution
from monocube_viz.estimators.learn import LEARNERS
from monocube_viz.lessons import upload
from monocube_viz.panels import progress

COUNTS = "a,b,c,count\n" + "".join(
    f"{'ny'[x & 1]},{'ny'[x >> 1 & 1]},{'FM'[x >> 2]},{count}\n"
    for x, count in enumerate([10, 30, 20, 80, 40, 120, 100, 600])
)


class Visitor:
    def __init__(self, **own):
        self.live = lessons.start("playground", **own).live["playground"]
        self.frame = {}

    def send(self, *moves):
        self.frame = first = json.loads(self.live.frame(moves))
        while self.frame["view"] and self.frame["view"]["progress"] < 1:
            self.frame = json.loads(self.live.frame())
        return first

    def set(self, **values):
        self.live.go_to(self.live.panel.changed(self.live.state, values))
        self.send()
        return self

    def upload(self, text, name="a.csv", offsets=(0,), piece_bytes=1 << 20):
        content = text.encode() if isinstance(text, str) else text
        self.live.go_to(self.live.panel.changed(self.live.state, {"source": "upload"}))
        for offset in offsets:
            piece = b64encode(content[offset : offset + piece_bytes])
            sent = {"name": name, "size": len(content), "offset": offset, "piece": piece}
            self.send({"control": "file", "value": sent})
        return self

    def grid(self, title):
        rows = next(grid for grid in self.frame["view"]["grids"] if grid["title"] == title)["rows"]
        return {row[0]: row[1:] for row in rows}

    def control(self, name):
        return next(control for control in self.frame["controls"] if control["name"] == name)

    def download(self):
        text = self.send({"control": "download"})["file"]["text"]
        header, *rows = csv.reader(io.StringIO(text.encode().decode("utf-8-sig")))
        assert text.startswith("\ufeff")
        return header, [float(row[-1]) for row in rows]


@pytest.mark.parametrize("flips", [False, True])
@pytest.mark.parametrize("reverse", [[], ["a"], ["a", "c"]])
def test_the_download_is_in_the_coding_of_the_file(flips, reverse):
    visitor = Visitor().upload(COUNTS).set(method="histogram", reversed=reverse, flips=flips)
    header, masses = visitor.download()
    assert header == ["a", "b", "c = M", "probability"]
    assert masses == pytest.approx([0.01, 0.03, 0.02, 0.08, 0.04, 0.12, 0.1, 0.6])
    ones = [meaning for _, meaning in visitor.grid("Bits, from the left").values()]
    turned = [] if flips else reverse  # the flips undo a reversal that hurts
    assert ones == ["yn"["a" in turned], "y", "MF"["c" in turned]]


def test_unticking_a_column_keeps_the_other_reversals_and_undo_brings_it_back():
    visitor = Visitor().upload(COUNTS).set(reversed=["a", "c"])
    before = visitor.frame["view"]
    visitor.send({"control": "columns", "value": [1, 2]})
    assert visitor.grid("Bits, from the left") == {"1": ["b", "y"], "2": ["c", "F"]}
    visitor.send({"undo": True})
    assert visitor.frame["view"] == before


def test_the_undo_history_keeps_no_old_file_in_memory():
    visitor, files = Visitor(), []
    for epsilon in (0.1, 0.3, 0.4, 0.5):
        files.append(weakref.ref(visitor.upload(COUNTS).set(epsilon=epsilon).live.state.file))
    gc.collect()
    assert [file() is not None for file in files] == [False, False, True, True]  # one to go back to
    visitor.send({"undo": True})
    assert (visitor.live.state.epsilon, visitor.live.state.file) == (0.4, files[-1]())


def test_nothing_of_one_file_stands_under_the_name_of_another():
    visitor = Visitor().upload(COUNTS).set(reversed=["a"])
    before = visitor.frame["view"]
    visitor.send({"control": "file", "value": {"name": "big.csv", "size": 50_030_000}})
    assert "“big.csv” has 50,030,000 bytes" in visitor.frame["error"]
    assert (visitor.control("file")["value"], visitor.frame["view"]) == ("a.csv", before)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[{"a": 1}]', "is JSON"),
        ("%PDF" + "x" * 100_000, "not a table"),
        ("", "is empty"),
        ("Dear class\nThe exam is on Monday\n", "no column is binary"),
    ],
    ids=["JSON", "PDF", "empty", "prose"],
)
def test_an_unreadable_file_is_refused_and_changes_nothing(text, cause):
    visitor = Visitor().upload(COUNTS).set(reversed=["a"])
    before = visitor.live.state
    visitor.upload(text, "wrong")
    assert re.search(f"“wrong”.*{cause}.*still shows “a.csv”", visitor.frame["error"])
    assert visitor.live.state is before
    assert visitor.frame["view"]


@pytest.mark.parametrize("offsets", [[0], [0, 40_000]], ids=["cut short", "faulty at its end"])
def test_the_last_good_file_and_its_choices_outlive_a_long_one_that_fails(offsets):
    visitor = Visitor().upload(COUNTS + "y,n,Mx,3\n")
    before = visitor.set(strays=True, columns=["a", "b"], reversed=["a"]).frame
    for _ in range(2):
        visitor.upload("0,1\n" * 15_000 + '1,"0\n', "b.csv", offsets, 40_000)
    assert visitor.control("file")["value"] == "b.csv"
    assert "file" not in visitor.send({"control": "download"})
    visitor.send({"control": visitor.control("back")["name"]})
    assert (visitor.frame["controls"], visitor.frame["view"]) == (
        before["controls"],
        before["view"],
    )


def test_undo_returns_to_a_sheet_with_its_choices(monkeypatch):
    monkeypatch.setattr(upload, "_SMALL_BYTES", 0)
    with pd.ExcelWriter(book := io.BytesIO(), engine="openpyxl") as writer:
        for name in "AB":
            pd.read_csv(io.StringIO(COUNTS)).to_excel(writer, sheet_name=name, index=False)
    visitor = Visitor().upload(book.getvalue()).set(sheet="A").set(columns=["b"])
    before = visitor.frame["view"]
    visitor.set(sheet="B").send({"undo": True})
    assert visitor.frame["view"] == before


@pytest.mark.parametrize(
    ("text", "control", "value"),
    [
        ("a,p,q\n0,5,7\n1,9,3\n", "count", "column p"),
        ("a\n" + "0\n1\n" * 9000 + "l\n", "strays", True),
        ("a,count\n0,\n1,\n", "count", "none"),
    ],
    ids=["two counts", "a stray in a file that is read in steps", "no counts"],
)
def test_a_doubt_names_the_control_that_settles_it(text, control, value):
    visitor = Visitor().upload(text)
    assert f"“{visitor.control(control)['label']}”" in visitor.frame["error"]
    assert not re.search(r"\w=", visitor.frame["error"])
    assert "The tester" in visitor.set(**{control: value}).grid("Findings")


def test_long_questions_stay_whole_and_distinct():
    names = [f"{'How much do you agree with this statement? ' * 3}{end}" for end in "AB"]
    visitor = Visitor().upload(",".join(names) + "\n0,1\n1,1\n1,0\n")
    assert visitor.control("columns")["options"] == names


def test_own_things_appear_and_a_failing_learner_is_named():
    rho = Distribution(np.arange(1, 9), ["tea", "cake", "jam"])
    learners = {"flat": lambda sample: np.ones(8), "<b>broken": lambda sample: 1 / 0}
    visitor = Visitor(distributions={"mine": rho}, learners=learners)
    visitor.set(source="family", family="mine", method="flat")
    estimates = visitor.grid("Estimates")
    assert len(estimates) == len(LEARNERS) + 1
    assert estimates["flat"] == ["0.222", "0"]  # (3.5 + 2.5 + 1.5 + 0.5) / 36
    assert "“&lt;b&gt;broken” failed" in visitor.frame["view"]["caption"]
    assert visitor.download() == (["tea", "cake", "jam", "probability"], [1 / 8] * 8)
    assert "no estimate" in visitor.set(method="<b>broken").send({"control": "download"})["error"]


def test_a_new_built_in_learner_needs_no_change_here(monkeypatch):
    monkeypatch.setitem(LEARNERS, "smoothed", lambda sample, seed: sample.counts + 1)
    assert "smoothed" in Visitor().set(method="smoothed").grid("Estimates")


@pytest.mark.parametrize(("family", "assumed"), [("product", True), ("reversed_product", False)])
def test_it_says_whether_monotonicity_was_assumed(family, assumed):
    findings = Visitor().set(source="family", family=family, size=4096).grid("Findings")
    assert findings["Monotonicity"][0].startswith("assumed" if assumed else "not assumed")
    assert findings["Support"][0].startswith("at least 16 of 16")


def test_a_move_does_not_restart_work_that_still_applies(monkeypatch):
    monkeypatch.setattr(progress, "_FIRST_SLICE_SECONDS", 0)
    done = []

    def slow(sample):
        for step in range(50):
            done.append(step)
            yield 0
        return sample.counts

    visitor = Visitor(learners={"slow": slow})
    visitor.live.go_to(visitor.live.panel.changed(visitor.live.state, {"method": "slow"}))
    for position in range(5):
        visitor.live.frame([{"control": "epsilon", "value": position}])
    assert 0 < len(done) < 50
    visitor.send()
    assert done == list(range(50))


@pytest.mark.parametrize("n", [17, pytest.param(24, marks=pytest.mark.slow)])
def test_a_wide_file_gets_an_estimate_and_a_verdict(n):
    rows = np.random.default_rng(0).random((400, n)) < np.r_[0.05, [0.7] * (n - 1)]
    visitor = Visitor().upload("\n".join(",".join(map(str, row)) for row in rows))
    assert visitor.grid("Findings")["The tester"] == ["Not monotone."]
    assert len(visitor.grid("Estimates")) == 1
    if n == 17:
        assert np.count_nonzero(visitor.download()[1]) > 400  # it is not the histogram

"""Published tables, unedited, against distances that a linear programme confirmed."""

from pathlib import Path

import pytest

from monocube_viz.data.reader import read_sample, read_table
from monocube_viz.estimators.flips import best_flips
from monocube_viz.estimators.nearest import distance_to_monotone

FOLDER = Path(__file__).parents[3] / "shared" / "data"
pytestmark = pytest.mark.skipif(
    not FOLDER.is_dir(), reason="the public tables are not in ../shared/data beside the repository"
)


@pytest.mark.parametrize(("count", "distance"), [("Ob6", 0.019), ("Ob7", 0.0275)])
def test_lsat(count, distance):
    sample = read_sample(FOLDER / "bock.table.csv", count=count)
    assert (sample.columns, sample.size) == (("Q1", "Q2", "Q3", "Q4", "Q5"), 1000)
    assert distance_to_monotone(sample) == pytest.approx(distance, abs=5e-7)
    flips = best_flips(sample)
    assert (flips.flipped, flips.distance) == ((), pytest.approx(distance, abs=5e-7))


def test_lsat_has_two_count_columns():
    with pytest.raises(ValueError, match="'Ob6', 'Ob7' could each be a count"):
        read_sample(FOLDER / "bock.table.csv")


def test_steak():
    table = read_table(FOLDER / "steak-risk-survey.csv")
    sample = table.sample(table.names("binary")[1:8])
    assert (sample.size, sample.report.incomplete_rows) == (526, 24)
    assert distance_to_monotone(sample) == pytest.approx(0.583650, abs=5e-7)
    flips = best_flips(sample)
    assert (len(flips.flipped), flips.distance) == (4, pytest.approx(0.069392, abs=5e-7))

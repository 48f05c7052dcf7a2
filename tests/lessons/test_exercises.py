"""Each exercise accepts answers worked out here without the library, and explains wrong ones."""

import math
import re
from fractions import Fraction
from itertools import combinations

import pytest

from monocube_viz.panels.live import LivePanel
from tests.lessons.walking import PANELS, checked_frame

PREDICTIONS = {
    "cube": "rarely",
    "support": "most",
    "minterms": "more",
    "slack": "up",
    "levels": "none",
    "uniform": "large",
    "learning": "more",
    "close-or-far": "coin",
    "large-n": "same",
    "testing": "undecided",
    "playground": "zero",
}
BY_FIRST_BIT = [1, 3, 1, 3, 1, 3, 1, 3]
# lesson: (valid constructions, invalid ones)
CONSTRUCTIONS = {
    "cube": (
        [BY_FIRST_BIT, [0, 0, 1, 1, 0, 0, 1, 5]],
        [[1, 2, 2, 3, 2, 3, 3, 4], [5, 1, 1, 1, 1, 1, 1, 1]],
    ),
    "support": (
        [[0, 1, 1, 1, 1, 1, 1, 9], [0, 0, 0, 1, 0, 0, 0, 8]],
        [BY_FIRST_BIT, [0] * 7 + [1], [0] * 8],
    ),
    "minterms": ([[1, 6, 26], [16, 3, 13, 14]], [[1, 3, 7], [3, 12]]),
    "slack": ([[0, 1, 1, 1, 1, 1, 1, 2], [0, 3, 0, 3, 1, 3, 1, 7]], [[1] * 7 + [2], [0] + [1] * 7]),
    "levels": ([[0] * 7 + [1], [1] * 7 + [24]], [BY_FIRST_BIT, [1] * 7 + [9]]),
    "uniform": ([[1] * 7 + [24], [1, 1, 1, 24, 1, 1, 1, 24]], [[0] * 7 + [1], BY_FIRST_BIT]),
    "learning": ([[0] * 7 + [1], [0] * 7 + [9]], [[2] * 8, BY_FIRST_BIT]),
    "close-or-far": ([BY_FIRST_BIT, [0, 0, 0, 0, 5, 5, 5, 5]], [[2] * 8, [0] * 7 + [1]]),
    "large-n": ([(10**6, 5), (10**6, 6)], [(10**6, 2), (1000, 6)]),
    "testing": ([[1] + [0] * 7, [24] + [1] * 7], [BY_FIRST_BIT, [4] + [1] * 7]),
    "playground": (
        [[3, 1, 0, 0, 0, 0, 0, 3], [1, 0, 3, 0, 0, 3, 0, 0]],
        [BY_FIRST_BIT, [1, 2, 2, 4, 2, 4, 4, 8]],
    ),
}


def view_of(name, **values):
    panel = PANELS[name]
    return next(panel.views(panel.state_from(values)))


@pytest.mark.parametrize("lesson", PREDICTIONS)
def test_one_prediction_is_right_and_the_rest_get_the_reason(lesson):
    name = f"{lesson}/predict"
    assert not view_of(name).caption
    for guess in PANELS[name].controls[0].options:
        view = view_of(name, guess=guess, checked=True)
        assert view.verdict == ("right" if guess == PREDICTIONS[lesson] else "wrong")
        assert view.caption


@pytest.mark.parametrize("lesson", CONSTRUCTIONS)
def test_any_valid_construction_passes_and_the_start_does_not(lesson):
    name = f"{lesson}/construct"
    assert view_of(name, checked=True).verdict == "wrong"
    for verdict, answers in zip(["right", "wrong"], CONSTRUCTIONS[lesson], strict=True):
        for answer in answers:
            values = {"masses": answer}
            if lesson == "minterms":
                values = {"terms": sorted(answer)}
            elif lesson == "large-n":
                values = {"n": answer[0], "depth": answer[1]}
            view = view_of(name, checked=True, **values)
            assert view.verdict == verdict, (answer, view.caption)


def steps_down(x):
    return [x ^ 1 << i for i in range(4) if x >> i & 1]


def best_average(cube, x, depth):
    ones = [1 << i for i in range(4) if x >> i & 1]
    bottoms = [x - sum(free) for free in combinations(ones, depth)]
    sums = [sum(m for z, m in enumerate(cube) if z & y == y and z & x == z) for y in bottoms]
    return Fraction(max(sums), 2**depth)


def by_hand(lesson, question, cube):
    """The answer, from nothing but the question's text and the numbers in its figure."""
    numbers = [Fraction(text) for text in re.findall(r"\d+(?:\.\d+)?", question, re.ASCII)]
    points = [int(bits[::-1], 2) for bits in re.findall(r"\b[01]{3,4}\b", question)]
    match lesson:
        case "cube":
            level = [m for x, m in enumerate(cube) if x.bit_count() == numbers[0]]
            return Fraction(sum(level), len(level))
        case "support":
            return sum(any(z & x == z for z in points) for x in range(16))
        case "minterms":
            return sum(m and not any(cube[y] for y in steps_down(x)) for x, m in enumerate(cube))
        case "slack":
            return cube[points[0]] - max(cube[y] for y in steps_down(points[0]))
        case "levels":
            return best_average(cube, points[0], 2)
        case "uniform":
            n, most = int(numbers[0]), 2 ** numbers[0] * numbers[1] / 2
            return min(
                h for h in range(n + 2) if sum(math.comb(n, j) for j in range(h, n + 1)) <= most
            )
        case "learning":
            return best_average(cube, points[0], 1) / sum(cube)
        case "close-or-far":
            return numbers[1] * (numbers[1] - 1) / 2 ** numbers[0]
        case "large-n":
            n, peak, h = map(int, numbers)
            return max(
                d for d in range(9) if not d or math.comb(n, n // 2) << d <= math.comb(n, h) << peak
            )
        case "testing":
            return Fraction(cube[0] - cube[2], 2 * sum(cube))
        case "playground":
            return cube[points[0] ^ 2]


@pytest.mark.parametrize("lesson", PREDICTIONS)
def test_computed_answers_on_many_instances(lesson):
    name = f"{lesson}/compute"
    for seed in range(30):
        asked = view_of(name, seed=seed)
        cube = [int(text) for figure in asked.figures for text in figure.texts]
        answer = Fraction(by_hand(lesson, asked.question, cube))
        for typed in (str(answer), f"{float(answer):.4f}".replace(".", ",")):
            assert view_of(name, seed=seed, answer=typed, checked=True).verdict == "right", seed
        wrong = view_of(name, seed=seed, answer=str(answer + 1), checked=True)
        assert wrong.verdict == "wrong"
        assert wrong.caption


def test_bad_levels_by_hand():
    for seed in range(30):
        question = view_of("levels/bad-levels", seed=seed).question
        _, depth, *slacky = map(int, re.findall(r"\d+", question))
        bad = sorted({k + j for k in slacky for j in range(depth) if k + j <= 12})
        for levels, verdict in [(bad, "right"), (bad[:-1], "wrong"), ([0, *bad], "wrong")]:
            view = view_of("levels/bad-levels", seed=seed, answer=str(levels), checked=True)
            assert view.verdict == verdict


def test_hints_come_one_at_a_time_and_an_edit_withdraws_the_verdict():
    live = LivePanel(PANELS["slack/construct"])
    counts = [len(checked_frame(live, {"control": "hint"})["view"]["hints"]) for _ in range(4)]
    assert counts == [1, 2, 3, 3]
    assert checked_frame(live, {"control": "check"})["view"]["verdict"] == "wrong"
    assert checked_frame(live, {"cube": "+"})["view"]["verdict"] == ""


@pytest.mark.parametrize("lesson", PREDICTIONS)
def test_a_wrong_try_draws_no_solution(lesson):
    for seed in range(5):
        asked = view_of(f"{lesson}/compute", seed=seed)
        wrong = view_of(f"{lesson}/compute", seed=seed, answer="999", checked=True)
        assert len(wrong.figures) == len(asked.figures)
        drawn = [item.label for cube in wrong.figures for item in (*cube.marks, *cube.links)]
        assert not re.search(r"minterm|best|heaviest|covered\b(?! by)", " ".join(drawn))


def test_phi_cannot_be_copied_from_the_cube():
    for seed in range(30):
        asked = view_of("levels/compute", seed=seed)
        cube = [int(text) for text in asked.figures[0].texts]
        assert by_hand("levels", asked.question, cube) not in cube

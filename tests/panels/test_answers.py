"""Typed answers are read as people write them, and never run."""

import random
from decimal import ROUND_DOWN, ROUND_HALF_UP, Context

import numpy as np
import pytest

from monocube_viz.figures.hasse import counts_cube
from monocube_viz.panels.answers import PRECISION, Match, match, read_levels
from monocube_viz.panels.exercises import Working, compute

RIGHT = {
    1 / 4: "1/4|0.25|0,25|.25| 2 / 8 |25%|25 per cent|+0.250|0,5/2|¼|2^-2|2⁻²|10/(2*20)|1 in 4",
    25 / 6: "4.1666|4.1667|4.2|4.1|4,167|4 1/6|4⅙|≈4.17|about 4.17|4.166...|μ(2) = 25/6 ≈ 4.17",
    5 / 2: "2.5 units|2½|2 ½|(1+2+3+4)/4|10 ÷ 4|2.5.",
    5: "h0 = 5|h₀=5|level 5|five|05|5.0|5 points|The answer is 5|7 − 2|５",
    21 / 512: "21/2^9|21/2**9|21/2^{9}|21/2⁹|42/1,024|42/1 024|4.1e-2|4.1E-02|4.1×10⁻²|"
    "4.1 x 10^-2|4.1%|0.041|C(7,2)/512|7·6/2/512|21 out of 512",
    1 / 40: "1/4*10^-1|2^-2 × 10^-1|2.5*10^-2|2,50 × 10^(-2)",
    1024: "1,024|1024|2^10",
    0.1 + 0.2: "0.3|3/10",
    0: "0|zero|0.0|3-3",
}


@pytest.mark.parametrize("answer", RIGHT)
def test_every_spelling_of_a_right_answer(answer):
    assert not [text for text in RIGHT[answer].split("|") if match(text, answer) < Match.ROUNDED]


def test_any_fraction_passes_rounded_or_cut_off_and_fails_two_places_away():
    rng = random.Random(0)
    for _ in range(300):
        top, bottom, digits = rng.randint(1, 99), rng.randint(11, 999), rng.randint(2, 6)
        for rounding in (ROUND_DOWN, ROUND_HALF_UP):
            context = Context(digits, rounding)
            typed = context.divide(top, bottom)
            assert match(str(typed), top / bottom) >= Match.ROUNDED
            further = context.next_plus(context.next_plus(typed))
            assert match(str(further), top / bottom) is Match.WRONG


@pytest.mark.parametrize(
    ("typed", "answer"), [("0.04", 21 / 512), ("0.08", 3 / 38), ("3", 3.2), ("12", 12.25)]
)
def test_too_few_digits_are_coarse(typed, answer):
    assert match(typed, answer) is Match.COARSE


@pytest.mark.parametrize(
    ("typed", "answer"),
    [("0.26", 0.25), ("4/9", 7 / 16), ("-1", 1), ("0", 0.004), ("4.9", 5), ("0.29", 0.7 - 0.4)],
)
def test_near_misses_are_wrong(typed, answer):
    assert match(typed, answer) is Match.WRONG


@pytest.mark.parametrize(
    "typed",
    [
        *["", "1/0", "nan", "1,2,3", "3 4", "2 thirds", "not 5", "4 or 5", "2(3)", "7//2", "()"],
        *["print(1)", "'1'", "1e999999", "9^9^9^9", "(9^999)^999", "2^0.5", "(" * 80, "\ud800"],
    ],
)
def test_anything_else_gets_advice(typed):
    with pytest.raises(ValueError, match="Write a number"):
        match(typed, 1)


@pytest.mark.parametrize(
    "typed",
    [
        *["8 9 10", "8,9,10", "10; 8-9", "[8, 9 and 10]", "8 – 10", "10-8", "(8,9,10)", "8..10"],
        *["8 to 10", "levels 8, 9, 10.", "from 8 through 10", "between 8 and 10", "8, …, 10"],
        *["h ∈ {8} ∪ {9, 10}", "Bad levels: eight to ten"],
    ],
)
def test_every_spelling_of_some_levels(typed):
    assert read_levels(typed) == {8, 9, 10}


@pytest.mark.parametrize("typed", ["", "some", "3.5", "-3", "0-99999999999", "all but 3"])
def test_unreadable_levels_get_advice(typed):
    with pytest.raises(ValueError, match="Write level numbers"):
        read_levels(typed)


def test_feedback_names_the_reason_and_draws_the_solution_only_when_it_is_earned():
    asked, solution, clue = ([counts_cube(np.array([1, units]))] for units in (2, 3, 4))

    def view(answer, typed):
        working = Working(answer, "Yes.", "No.", {4: "Four."}, solution, clue)
        panel = compute("q", "How much?", lambda _: asked, lambda _: working, [])
        return next(panel.views(panel.state_from({"answer": typed, "checked": True})))

    for answer, typed, verdict, caption, figures in [
        (4.25, "17/4", "right", "Yes.", solution),
        (4.25, "7", "wrong", "No.", clue),
        (4.25, "4", "wrong", "Four.", clue),
        (5.25, "5", "", "That is near", asked),
    ]:
        shown = view(answer, typed)
        assert (shown.verdict, shown.question) == (verdict, f"How much? {PRECISION}")
        assert shown.caption.startswith(caption)
        assert shown.figures is figures
    assert view(5, "5").question == "How much?"

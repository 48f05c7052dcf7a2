"""The pictures that open lessons 1, 4, 5 and 7: one figure each, and at most two controls."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from monocube_viz.core import families
from monocube_viz.core.cube import Table, bits
from monocube_viz.core.depths import bad_levels, level_depths
from monocube_viz.core.distribution import total_variation
from monocube_viz.core.levels import log_tail_sizes
from monocube_viz.core.slack import slack, slacky_levels
from monocube_viz.core.structure import Zeroing, zero_slack
from monocube_viz.core.weights import equal_weights
from monocube_viz.estimators.learn import learn
from monocube_viz.figures.chart import Json
from monocube_viz.figures.scenes.belt import CELLS_UP_TO, belt_of, cube_scene
from monocube_viz.figures.scenes.columns import columns_scene
from monocube_viz.figures.scenes.rain import rain_scene
from monocube_viz.figures.scenes.shadows import chain_from, chain_story, shadows_scene
from monocube_viz.figures.text import apart, counted, listed, number, percent
from monocube_viz.lessons.shared import growing_sample, small_monotone
from monocube_viz.panels.controls import Slider, State, Stepper
from monocube_viz.panels.cube_controls import Point
from monocube_viz.panels.panel import Panel, Preset
from monocube_viz.panels.view import View

PERIOD = 12


def repeated(point: int, n: int) -> int:
    """The bits of a point of the n-cube, over and over until there are PERIOD of them.

    >>> bits(repeated(1, 3), PERIOD)
    '100100100100'
    """
    return sum((point >> i % n & 1) << i for i in range(PERIOD))


@dataclass(frozen=True)
class Pattern(Point):
    """A point of every cube at once: its bits repeat for as long as n needs."""

    def on_cube(self, event: int | str, state: State) -> Json:
        if state.n > CELLS_UP_TO:
            return {}
        shown = State(n=state.n, point=state.point % 2**state.n)
        picked = Point(self.name, "").on_cube(event, shown)
        return {name: repeated(point, state.n) for name, point in picked.items()}


@lru_cache(maxsize=64)
def rarity(n: int, level: int) -> str:
    """How many points are on this level or farther from the middle, on its side."""
    log_share = log_tail_sizes(n)[max(level, n - level)] - n * math.log(2)
    if log_share > math.log(1e-4):
        return percent(math.exp(log_share))
    return f"fewer than 1 in 10^{{{math.ceil(-log_share / math.log(10)) - 1:,}}}"


def belt_view(state: State) -> View:
    n, belt = state.n, belt_of(state.n)
    point = state.point % 2 ** min(n, PERIOD)
    level = n // PERIOD * state.point.bit_count() + (point % 2 ** (n % PERIOD)).bit_count()
    name = bits(point, min(n, PERIOD)) + "…" * (n > PERIOD)
    caption = (
        f"Your point, {name}, has {counted(level, 'one')}. Points with that many or "
        f"{'more' if 2 * level >= n else 'fewer'}: **{rarity(n, level)}**."
    )
    if n > CELLS_UP_TO:
        width = belt.high - belt.low + 1
        caption += f" The belt takes up **{percent(width / (n + 1))}** of the levels."
    return View([cube_scene(n, level, point)], caption)


BELT = Panel(
    "belt",
    "The cube, from three bits to a million",
    [
        Slider(
            "n",
            "Dimension n",
            [3, 4, 5, 6, 7, 8, 12, 20, 30, 60, 100, 300, 1000, 10**4, 10**5, 10**6],
            default=3,
        ),
        Pattern("point", "", PERIOD, default=repeated(3, 3)),
    ],
    belt_view,
    "pick a point, then raise n. Its bits repeat, so it keeps its share of ones. Is it still an "
    "ordinary point?",
    [Preset("A million bits", {"n": 10**6}, "Where are almost all of the points?")],
    lead=True,
)

EIGHT_MASSES = np.array([3, 4, 5, 6, 4, 7, 6, 9])


@lru_cache(maxsize=8)
def eight_points(zeta: float) -> Zeroing[Table]:
    return zero_slack(EIGHT_MASSES, equal_weights(3, zeta))


def decision(zeroing: Zeroing[Table], h: int) -> str:
    step = zeroing.steps[h]
    if step.kept:
        return f"**Level {h} is kept,** and pays its weight R = {number(zeroing.weights[h])}."
    said = f"**Level {h} is zeroed:** its slack, {number(step.removed_mass)} in all, is lost."
    if (slack(zeroing.after(h)) > slack(zeroing.after(h - 1))).any():
        said += f" Level {h + 1} has not moved, but it stands on lower floors: its caps have grown."
    return said


def caps_view(state: State) -> View:
    zeroing, (h, decided) = eight_points(state.zeta), divmod(state.step - 1, 2)
    if state.step == 0:
        caption = f"The masses of ρ, in units of 1/{EIGHT_MASSES.sum()}. Press Step."
        return View([columns_scene(zeroing, 0, None, 0)], caption)
    if h > zeroing.n:
        had, has = slacky_levels(zeroing.rho), zeroing.slacky_levels
        caption = f"Slacky levels of ρ: {listed(had)}. Of f: **{listed(has)}**."
        return View([columns_scene(zeroing, h, None, 5)], f"{caption} Neither budget ran out.")
    step = zeroing.steps[h]
    if decided:
        return View([columns_scene(zeroing, h + 1, h, 3 + step.kept)], decision(zeroing, h))
    average, threshold = apart(step.average_slack, step.threshold)
    return View(
        [columns_scene(zeroing, h, h, 2)],
        f"Level {h} has average slack **{average}**, and its threshold is **{threshold}**.",
    )


def step_name(step: int) -> str:
    h, decided = divmod(step - 1, 2)
    return {0: "start", 9: "done"}.get(step, f"{'decide' if decided else 'measure'} level {h}")


CAPS = Panel(
    "caps",
    "Zeroing, on eight points",
    [
        Stepper("step", "Step", range(10), step_name, default=0),
        Slider("zeta", "Share of the mass we may lose, ζ", [0.2, 0.4, 0.6, 0.8, 1.0], default=0.6),
    ],
    caps_view,
    "when the caps of level 1 come off, watch those of level 2.",
    [Preset("Level 1 is about to go", {"step": 3}, "What will happen to the caps of level 2?")],
    lead=True,
)


@lru_cache(maxsize=1)
def two_slacky_levels() -> Table:
    """An irregular f at n = 6: weight 0 keeps levels 1 and 4, and no other can reach its own."""
    return zero_slack(small_monotone(6, 3), [0 if h in (1, 4) else 2 for h in range(7)]).f


def shadows_view(state: State) -> View:
    f = two_slacky_levels()
    slacky, chain = slacky_levels(f), chain_from(f, state.point, state.depth)
    bad = bad_levels(slacky, level_depths(6, state.depth))
    caption = chain_story(f, chain)
    if not bad[state.point.bit_count()]:
        caption += " On a good level no chain can break."
    elif f[chain[-1]] == f[state.point]:
        caption += " It is lucky: on a bad level nothing is promised."
    return View([shadows_scene(f, slacky, bad, state.depth, state.point)], caption)


SHADOWS = Panel(
    "shadows",
    "Slacky levels and their shadows",
    [Slider("depth", "Depth L", range(5), default=1), Point("point", "", 6, default=0b111011)],
    shadows_view,
    "drag the depth, and point at any disc to see its chain of L steps down.",
    [Preset("Into the shadow", {"depth": 2}, "Level 5 has no slack. Why is it bad?")],
    lead=True,
)

RAIN_DEPTH = 2


def rain_view(state: State) -> View:
    rho = families.tribes(7, 2)
    sample = growing_sample(rho, state.size, 0)
    estimate = learn(sample, "subcube", depths=RAIN_DEPTH)
    plain, ours = apart(total_variation(sample.frequencies, rho), total_variation(estimate, rho))
    return View(
        [rain_scene(rho.table, sample.counts, estimate.table)],
        f"{counted(state.size, 'sample')} on a cube of {len(rho.table)} points. Share of the mass "
        f"that is misplaced: histogram **{plain}**, subcube estimate **{ours}**.",
    )


RAIN = Panel(
    "rain",
    "Learning points that were never seen",
    [
        Slider(
            "size", "Samples N", [1, 2, 4, 8, 12, 16, 24, 32, 48, 64, 96, 128, 256, 512], default=24
        )
    ],
    rain_view,
    f"drag N up from 1. Mass never falls going up the cube, so a sample speaks for the points up "
    f"to {RAIN_DEPTH} steps above it. A disc stops growing where it would touch the next.",
    [Preset("Many samples", {"size": 512}, "Hardly a hole is left. Which estimate is better now?")],
    lead=True,
)

"""The zeroing process behind Lemmas 1.1 and 1.2, and how it runs on a table and on a profile."""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple, TypeVar

import numpy as np

from monocube_viz.core.cube import Table, dimension
from monocube_viz.core.layers import max_beneath_level, points_by_level
from monocube_viz.core.logarithms import log, log_gap

Level = TypeVar("Level", Table, float)  # the values on one level

LOWEST_THRESHOLD = -1e300  # above log 0, so that a level with no slack is never kept


class Zeroed(NamedTuple):
    """The function that the process leaves, and for each level what it saw and decided."""

    values: Table
    log_average_slack: Table
    kept: Table


def climb(
    levels: Iterable[Level],
    log_thresholds: Table,
    beneath: Callable[[int, Level], Level],
    log_average_slack: Callable[[Level, Level], float],
    current: Level,
) -> Iterator[tuple[Level, float, bool]]:
    """Go up the levels, lowering each whose average slack is under its threshold.

    `beneath(h, current)` is the largest value one step under each point of level h, given the
    level below as it now stands. Yields each level's final values, log average slack and fate.
    """
    thresholds = np.maximum(log_thresholds, LOWEST_THRESHOLD).tolist()
    for h, (level, threshold) in enumerate(zip(levels, thresholds, strict=True)):
        floor = beneath(h, current)
        slack = log_average_slack(level, floor)
        kept = slack >= threshold
        current = level if kept else floor  # subtracting the slack would leave rounding dust
        yield current, slack, kept


def zero_table(table: Table, thresholds: Table) -> Zeroed:
    """The process on a monotone table."""
    n, result = dimension(table), np.empty_like(table)
    levels = (table.take(points) for points in points_by_level(n))
    beneath = partial(max_beneath_level, n)
    slacks, kept = np.empty(n + 1), np.empty(n + 1, bool)
    for h, step in enumerate(climb(levels, log(thresholds), beneath, _log_mean_rise, table[:0])):
        result[points_by_level(n)[h]], slacks[h], kept[h] = step
    return Zeroed(result, slacks, kept)


def zero_profile(logs: Table, log_thresholds: Table) -> Zeroed:
    """The process on the logarithms of a monotone function of |x|.

    Slack only piles up, so a level whose own slack is enough will be kept, and one that falls
    short even with all the slack since the last such level will be lowered. The climb visits
    only the levels still in doubt, and the kept ones they stand on.
    """
    thresholds = np.maximum(log_thresholds, LOWEST_THRESHOLD)
    kept = _log_slack_over(logs, logs) >= thresholds
    in_doubt = ~kept & (_log_slack_over(logs, lower_profile(logs, kept)) >= thresholds)
    contenders = np.flatnonzero(kept | in_doubt)
    doubted = in_doubt[contenders]
    visited = contenders[doubted | np.append(doubted[1:], False)]
    steps = climb(
        logs[visited].tolist(), thresholds[visited], lambda _, below: below, _log_rise, -math.inf
    )
    kept[visited] = [fate for _, _, fate in steps]
    result = lower_profile(logs, kept)
    return Zeroed(result, _log_slack_over(logs, result), kept)


def lower_profile(logs: Table, kept: Table) -> Table:
    """Each level that is not kept, lowered to the last one that is."""
    lowered = np.where(kept, logs, -np.inf)
    return np.maximum.accumulate(lowered, out=lowered)


def _log_slack_over(logs: Table, floors: Table) -> Table:
    return log_gap(logs, np.append(-np.inf, floors[:-1]))


def _log_mean_rise(level: Table, floor: Table) -> float:
    return float(log(np.subtract(level, floor, dtype=float).sum() / len(level)))


def _log_rise(level: float, floor: float) -> float:
    return level + math.log(-math.expm1(floor - level)) if level > floor else -math.inf

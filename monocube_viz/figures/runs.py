"""Results of repeated runs, drawn as a mean inside the range of the runs."""

from collections.abc import Sequence
from statistics import fmean
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from monocube_viz.figures.chart import Layer, band, line
from monocube_viz.figures.style import Role

T = TypeVar("T")


def spread(x: ArrayLike, runs: ArrayLike, role: Role, label: str) -> list[Layer]:
    """One row per run. The line is their mean, and the band runs from the least to the most."""
    values = np.asarray(runs, float)
    return [
        band(x, values.min(axis=0), values.max(axis=0), role),
        line(x, values.mean(axis=0), role, label, markers=True),
    ]


def by_position(results: Sequence[T], positions: int) -> list[Sequence[T]]:
    """Results that arrive run by run, gathered for each position that has any.

    >>> by_position([1, 2, 3], 2), by_position([1], 2)
    ([[1, 3], [2]], [[1]])
    """
    return [results[i::positions] for i in range(min(positions, len(results)))]


def spread_so_far(
    x: Sequence[float], results: Sequence[float], role: Role, label: str
) -> list[Layer]:
    """The same for results that arrive run by run, of which the last may be unfinished."""
    columns = by_position(results, len(x))
    low, mean, high = ([summary(column) for column in columns] for summary in (min, fmean, max))
    reached = x[: len(columns)]
    return [band(reached, low, high, role), line(reached, mean, role, label, markers=True)]

"""The search for the smallest input on which a function fails.

Inputs are ordered by n, then by the sum of the table, then by its entries in dictionary order,
and last by depth.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from monocube_viz.core.cube import Table, dimension
from monocube_viz.core.monotone import is_monotone
from monocube_viz.homework.attempt import Function, attempt
from monocube_viz.homework.report import Failure, Report
from monocube_viz.homework.tables import Entries, random_tables, simpler, tables_with_sum

LARGEST_N = 6


@dataclass(frozen=True)
class Task:
    """A function to write. At n = 1, 2, … every table is tried whose sum is within `totals`."""

    name: str
    table_name: str
    reference: Callable[..., Table]
    totals: Sequence[int]
    monotone: bool = False
    takes_depth: bool = False

    def small_tables(self, n: int) -> Iterator[Entries]:
        for total in range(self.totals[n - 1] if n <= len(self.totals) else 1):
            yield from tables_with_sum(n, total + 1, self.monotone)

    def allows(self, table: Entries) -> bool:
        return any(table) and (not self.monotone or is_monotone(table))


def check(function: Function, task: Task) -> Report:
    """At each n, try the small tables in order, and then random ones, shrinking any that fails."""
    if not callable(function):
        raise ValueError(f"give the checker the function itself: check_{task.name}({task.name})")
    tried = 0

    def first_failure(tables: Iterable[Entries]) -> Failure | None:
        nonlocal tried
        for table in map(np.array, tables):
            for depth in range(dimension(table) + 1) if task.takes_depth else [None]:
                tried += 1
                expected = task.reference(table) if depth is None else task.reference(table, depth)
                if failure := attempt(function, table, depth, expected):
                    return failure
        return None

    def shrunk(failure: Failure | None) -> Failure | None:
        while failure and (
            smaller := first_failure(filter(task.allows, simpler(tuple(failure.table.tolist()))))
        ):
            failure = smaller
        return failure

    try:
        for n in range(1, LARGEST_N + 1):
            failure = first_failure(task.small_tables(n))
            if failure := failure or shrunk(first_failure(random_tables(n, task.monotone))):
                break
    except NotImplementedError:
        return Report(task.name, task.table_name, written=False)
    return Report(task.name, task.table_name, tried, failure)

"""Tables of whole numbers to try a function on: all the small ones, and some random ones."""

from collections.abc import Iterator

import numpy as np

from monocube_viz.core.cube import edge_ends, hamming_weights, upward_closure

Entries = tuple[int, ...]


def tables_with_sum(n: int, total: int, monotone: bool, start: Entries = ()) -> Iterator[Entries]:
    """Every table with this sum that begins with `start`, in dictionary order.

    >>> list(tables_with_sum(1, 2, monotone=False)), list(tables_with_sum(1, 2, monotone=True))
    ([(0, 2), (1, 1), (2, 0)], [(0, 2), (1, 1)])
    """
    x, left = len(start), total - sum(start)
    beneath = (start[x ^ 1 << i] for i in range(n) if monotone and x >> i & 1)
    for entry in range(max(beneath, default=0), left + 1):
        if x < 2**n - 1:
            yield from tables_with_sum(n, total, monotone, (*start, entry))
        elif entry == left:
            yield (*start, entry)


def random_tables(n: int, monotone: bool) -> Iterator[Entries]:
    """Sparse and dense tables, with small and large entries. They are the same on every call."""
    rng = np.random.default_rng(n)
    for share in (0.1, 0.4, 1):
        for most in (1, 9, 999):
            ceilings = most * (1 + monotone * hamming_weights(n).astype(int))
            table = rng.integers(1, ceilings + 1) * (rng.random(2**n) < share)
            table[rng.integers(2**n)] += 1
            yield tuple((upward_closure(table) if monotone else table).tolist())


def simpler(table: Entries) -> Iterator[Entries]:
    """The table on each half of the cube, and then with lower entries: the boldest change first.

    >>> list(simpler((0, 5)))
    [(0, 2), (0, 0), (0, 2), (0, 4)]
    """
    if len(table) > 2:
        for halves in edge_ends(np.array(table)):
            yield from (tuple(half.ravel().tolist()) for half in halves)
    yield tuple(entry // 2 for entry in table)
    for x, entry in enumerate(table):
        for less in sorted({0, entry // 2, entry - 1}) if entry else ():
            yield (*table[:x], less, *table[x + 1 :])

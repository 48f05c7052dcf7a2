"""Whether a table has a count column, and what it holds."""

import re

import numpy as np

from monocube_viz.core.cube import Table
from monocube_viz.core.sample import MAX_SAMPLE_SIZE
from monocube_viz.data.columns import COUNT_NAME, Column
from monocube_viz.data.values import folded, listed, meaning, quoted, whole_count

COUNT_HINT = re.compile(r"(.*[\W_])?(counts?|freq|frequency|n|obs|observed)([\W_].*|\d+)?")
NO_COUNT, BAD_COUNT = -1, -2


def default_count(columns: tuple[Column, ...], chosen: list[Column]) -> Column | None:
    """The count column, if the table plainly has one; an error, if that is in doubt.

    A table of counts lists each pattern once. Where patterns repeat, rows are observations,
    and a column of numbers is an age or a score unless its name says otherwise.
    """
    candidates = [column for column in columns if column.kind == "count" and column not in chosen]
    named = [column for column in candidates if COUNT_NAME.fullmatch(folded(column.name))]
    if len(named) == 1 or not candidates:
        return named[0] if named else None
    hinted = [column for column in candidates if COUNT_HINT.fullmatch(folded(column.name))]
    binary = [column for column in columns if column.kind == "binary" or column in chosen]
    patterns = _patterns(binary)
    if len(np.unique(patterns)) < len(patterns):
        doubtful = hinted
    else:
        # Observations this many would almost surely have repeated a pattern.
        listing = len(patterns) ** 2 >= min(8 << len(binary), 4 ** len(binary))
        whole = [column for column in candidates if _is_mostly_whole(column)]
        if len(whole) == 1 and (listing or whole == hinted or not whole[0].source):
            return whole[0]
        doubtful = whole or (candidates if listing else [])
    if doubtful:
        raise ValueError(
            f"{listed(column.name for column in doubtful)} could "
            f"{'each ' if len(doubtful) > 1 else ''}be a count column: choose the count column "
            f"(count={doubtful[0].name!r}), or none (count=False) if each row is one observation"
        )
    return None


def read_counts(column: Column, rows: Table) -> Table:
    """The count in each row, NO_COUNT where the cell is missing."""
    cells = column.cells
    counts = np.array([_count(label) for label in cells.labels], np.int64).take(cells.codes)
    bad = counts == BAD_COUNT
    used = [cells.labels[code] for code in np.flatnonzero(cells.tallies).tolist()]
    if all(label.endswith(",000") for label in used if label):  # 2,000 is 2 in much of Europe
        bad |= counts > 0
    if bad.any():
        place = int(bad.argmax())
        raise ValueError(
            f"row {rows[place]} has {quoted(cells[place])} in the count column "
            f"{quoted(column.name)}: write each count as a whole number from 0 to 10^15, "
            "in plain digits"
        )
    return counts


def _count(label: str) -> int:
    if len(label) < 15 and label.isdecimal():
        return int(label)
    if (count := whole_count(label)) is not None and count <= MAX_SAMPLE_SIZE:
        return count
    return BAD_COUNT if meaning(label) else NO_COUNT


def _is_mostly_whole(column: Column) -> bool:
    counts = [_count(column.cells[row]) for row in range(min(len(column.cells.codes), 100))]
    return 2 * counts.count(BAD_COUNT) < len(counts)


def _patterns(binary: list[Column]) -> Table:
    """A number for the bits of each complete row, the same for rows that agree."""
    patterns = np.zeros(len(binary[0].bits), np.uint64)
    complete = np.ones(len(patterns), bool)
    for column in binary:
        patterns = patterns * np.uint64(3) + column.bits  # wraps past 40 columns, as a hash does
        complete &= column.bits <= 1
    return patterns[complete]

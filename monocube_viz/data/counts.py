"""Whether a table has a count column, and what it holds."""

import re
from dataclasses import astuple

import numpy as np

from monocube_viz.core.cube import Table
from monocube_viz.core.sample import MAX_SAMPLE_SIZE
from monocube_viz.data.columns import COUNT_NAME, STRAY, Coding, Column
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
    binary = [column for column in columns if column.kind == "binary" or column in chosen]
    if len(named) == 1:
        if (
            named[0].coding == Coding("0", "1")
            and STRAY not in named[0].bits
            and _repeats_a_pattern(binary)
        ):
            raise _doubt(named)  # it could as well be a question named "frequency"
        return named[0]
    if not candidates:
        if not chosen and _could_end_in_counts(binary):
            raise _doubt(binary[-1:])
        return None
    hinted = [column for column in candidates if COUNT_HINT.fullmatch(folded(column.name))]
    if _repeats_a_pattern(binary):
        doubtful = hinted
    else:
        # So many observations would almost surely have repeated a pattern.
        listing = len(binary[0].bits) ** 2 >= min(8 << len(binary), 4 ** len(binary))
        whole = [column for column in candidates if _is_mostly_whole(column)]
        after_bits = binary[-1].width and whole == [columns[-1]] and not whole[0].source
        if len(whole) == 1 and (listing or whole == hinted or after_bits):
            return whole[0]
        doubtful = whole or (candidates if listing else [])
    if doubtful:
        raise _doubt(doubtful)
    return None


def _doubt(columns: list[Column]) -> ValueError:
    return ValueError(
        f"{listed(column.name for column in columns)} could {'each ' * (len(columns) > 1)}be "
        f"a count column: choose the count column (count={columns[0].name!r}), "
        "or none (count=False) if each row is one observation"
    )


def _could_end_in_counts(binary: list[Column]) -> bool:
    """Counts that take just two values look like one more binary column."""
    *rest, last = binary
    counts = {whole_count(value) for value in astuple(last.coding)} if last.coding else set()
    odd = None not in counts and counts != {0, 1}
    return odd and bool(rest) and last.coding != rest[0].coding and not _repeats_a_pattern(rest)


def read_counts(column: Column, rows: Table) -> Table:
    """The count in each row, NO_COUNT where the cell is missing."""
    cells = column.cells
    counts = np.array([_count(label) for label in cells.labels], np.int64).take(cells.codes)
    bad = counts == BAD_COUNT
    used = [cells.labels[code] for code in np.flatnonzero(cells.tallies).tolist()]
    if (counts == NO_COUNT).all():
        raise ValueError(
            f"the count column {quoted(column.name)} is empty: fill it in, or pass count=False"
        )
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


def _repeats_a_pattern(binary: list[Column]) -> bool:
    """Whether two complete rows have the same bits."""
    patterns = np.zeros(len(binary[0].bits), np.uint64)
    complete = np.ones(len(patterns), bool)
    for column in binary:
        patterns = patterns * np.uint64(3) + column.bits  # wraps past 40 columns, as a hash does
        complete &= column.bits <= 1
    return not np.diff(np.sort(patterns[complete])).all()

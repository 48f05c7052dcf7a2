"""Cells as text, before anything is known about headers or kinds of column."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from monocube_viz.core.cube import Table
from monocube_viz.core.stepwise import Steps
from monocube_viz.data.values import folded, meaning

MAX_COLUMNS = 2_000
MAX_CELLS = 100_000_000
HEAD_ROWS = 200  # titles and headers are looked for this far down
COMMONEST = 64  # a column is judged by so many of its values
_GUARDED_BITS = re.compile(r"""(?:'|=")([01]+)['"]?""")  # how people keep their leading zeros


@dataclass(frozen=True, eq=False)
class Cells:
    """One column. Row r holds labels[codes[r]], so a value is interpreted once, not per row."""

    labels: list[str]  # the first is the empty one
    codes: Table

    def __getitem__(self, row: int) -> str:
        return self.labels[int(self.codes[row])]

    def only(self, rows: Table | slice) -> Cells:
        """The same column with just these rows."""
        return Cells(self.labels, self.codes[rows])

    def meaning(self, label: str) -> str:
        """A dash is a missing value, except beside a plus."""
        return meaning(label) or ("-" if folded(label) == "-" and "+" in self.labels else "")

    @cached_property
    def commonest(self) -> dict[str, int]:
        """The commonest labels, and how many rows hold each."""
        tallies = np.bincount(self.codes)
        used = np.flatnonzero(tallies)
        common = used[np.argsort(-tallies[used], kind="stable")[:COMMONEST]]
        return {self.labels[code]: int(tallies[code]) for code in common}

    @cached_property
    def values(self) -> Counter[str]:
        """The same by meaning, without the missing ones."""
        values = Counter[str]()
        for label, times in self.commonest.items():
            values[self.meaning(label)] += times
        del values[""]
        return values

    @property
    def filled(self) -> int:
        """How many rows hold a value."""
        return len(self.codes) - sum(self.commonest.values()) + self.values.total()

    def holding(self, values: Iterable[str]) -> int:
        """How many rows hold one of these values."""
        return sum(self.values[value] for value in values)

    def mostly(self, test: Callable[[str], object]) -> bool:
        """Whether most of the values pass the test."""
        return 2 * self.holding(filter(test, self.values)) > self.values.total()

    def spelling(self, value: str) -> str:
        """How the column most often writes a value."""
        return next((label for label in self.commonest if self.meaning(label) == value), value)


@dataclass(frozen=True, eq=False)
class Sheet:
    """The rows of one file, worksheet or data frame that are not blank."""

    columns: list[Cells]
    numbers: Table  # of the rows, from 1, as a spreadsheet shows them
    names: list[str] | None = None  # a data frame knows its header
    widths: Mapping[int, int] = field(default_factory=dict)  # of a text's first rows, by number

    def row(self, row: int) -> list[str]:
        """The text of each cell in a row."""
        return [cells[row] for cells in self.columns]


def sheet_of(pieces: Iterable[Any], length: int, width: int) -> Steps[Sheet]:
    """The sheet of `length` rows, which come in pandas data frames. Blank ones take no memory."""
    import pandas as pd

    labels: list[dict[str, int]] = [{"": 0} for _ in range(width)]
    blocks, done = [], 0
    for piece in pieces:
        block = []
        for known, (_, values) in zip(labels, piece.items(), strict=True):
            yield done / max(length, 1)
            places, distinct = pd.factorize(values)  # a missing value has the place -1
            found = [known.setdefault(cell_text(value), len(known)) for value in distinct.tolist()]
            block.append(np.array([*found, 0], np.min_scalar_type(len(known)))[places])
        kept = np.flatnonzero(np.any(block, axis=0)).astype(np.int32)
        blocks.append([*(codes[kept] for codes in block), done + 1 + kept])
        done += len(piece)
    joined = []
    for parts in zip(*blocks, strict=True):
        joined.append(np.concatenate(parts))
        yield 1
    *columns, numbers = joined
    return Sheet(list(map(Cells, map(list, labels), columns)), numbers)


def cell_text(value: object) -> str:
    """A value as it would be written in a CSV file."""
    if isinstance(value, str):
        text = value.strip()
        guarded = text.startswith(("'", "=")) and _GUARDED_BITS.fullmatch(text)
        return guarded[1] if guarded else text
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return str(int(value))
    return "" if value is None else str(value)


def check_shape(rows: int, columns: int) -> None:
    """Refuse a table too large to hold, before it is built."""
    if columns > MAX_COLUMNS:
        raise ValueError(f"the table has {columns:,} columns; the limit is {MAX_COLUMNS:,}")
    if rows * columns > MAX_CELLS:
        raise ValueError(
            f"the table has {rows:,} rows of {columns:,} cells; the limit is {MAX_CELLS:,} cells"
        )

"""Cells as text, before anything is known about headers or kinds of column."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from monocube_viz.core.cube import Table

MAX_COLUMNS = 2_000
MAX_CELLS = 100_000_000
HEAD_ROWS = 200  # titles and headers are looked for this far down
GUARDED_BITS = re.compile(r"""(?:'|=")([01]+)['"]?""")  # how people keep their leading zeros


@dataclass(frozen=True, eq=False)
class Cells:
    """One column. Row r holds labels[codes[r]], so a value is interpreted once, not per row."""

    labels: list[str]
    codes: Table

    @staticmethod
    def of(values: Any) -> Cells:
        """The cells of a pandas column or a flat array."""
        import pandas as pd

        if isinstance(values.dtype, pd.CategoricalDtype):
            codes, distinct = values.array.codes, values.array.categories
        else:
            codes, distinct = pd.factorize(values)
        # pandas codes a missing value as -1, which picks the last label.
        labels = [*map(cell_text, distinct.tolist()), ""]
        narrow = np.int8 if len(labels) < 128 else np.int32
        codes = codes.astype(narrow)
        codes[codes < 0] = len(labels) - 1
        return Cells(labels, codes)

    def __getitem__(self, row: int) -> str:
        return self.labels[int(self.codes[row])]

    def only(self, rows: Table | slice) -> Cells:
        """The same column with just these rows."""
        return Cells(self.labels, self.codes[rows])

    @cached_property
    def tallies(self) -> Table:
        """How many rows hold each label."""
        return np.bincount(self.codes, minlength=len(self.labels))

    @property
    def filled(self) -> Table:
        """Whether each row holds anything."""
        return np.fromiter(map(bool, self.labels), bool, len(self.labels)).take(self.codes)


@dataclass(frozen=True, eq=False)
class Grid:
    """The columns of one file, sheet or data frame."""

    columns: list[Cells]
    names: tuple[str, ...] | None = None  # a data frame knows its header
    widths: tuple[int, ...] = ()  # how many cells the first lines of a text file have

    @staticmethod
    def of_frame(frame: Any, named: bool = False) -> Grid:
        """The grid of a pandas data frame."""
        check_shape(*frame.shape)
        columns = [Cells.of(values) for _, values in frame.items()]
        return Grid(columns, tuple(map(cell_text, frame.columns)) if named else None)

    def row(self, row: int) -> list[str]:
        """The text of each cell in a row."""
        return [cells[row] for cells in self.columns]


def cell_text(value: object) -> str:
    """A value as it would be written in a CSV file."""
    if isinstance(value, str):
        text = value.strip()
        guarded = text.startswith(("'", "=")) and GUARDED_BITS.fullmatch(text)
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

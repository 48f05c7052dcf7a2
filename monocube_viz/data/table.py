"""A table parsed once, from which samples are built for any choice of columns."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from numbers import Integral
from typing import Literal

import numpy as np

from monocube_viz.core.checks import MAX_TABLE_DIMENSION
from monocube_viz.core.cube import Table
from monocube_viz.core.sample import Sample
from monocube_viz.data.columns import STRAY, Coding, Column
from monocube_viz.data.counts import NO_COUNT, default_count, read_counts
from monocube_viz.data.layout import SkippedRow
from monocube_viz.data.report import Report, TableSample
from monocube_viz.data.values import folded, is_bit_string, listed, plural, quoted

Key = str | int
Keys = Iterable[Key] | Key | None
CountChoice = Key | Literal[False] | None


@dataclass(frozen=True, eq=False, repr=False)
class DataTable:
    """Every column with its kind. Doubts and stray values are raised by `sample`, not before."""

    columns: tuple[Column, ...]
    rows: Table  # the number of each row of data
    skipped_rows: tuple[SkippedRow, ...]
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    rival_sheets: tuple[str, ...] = ()  # they hold binary columns too, and none was chosen

    def names(self, kind: str) -> list[str]:
        """The names of the columns of one kind: "binary", "count" or "other"."""
        return [column.name for column in self.columns if column.kind == kind]

    def sample(
        self,
        columns: Keys = None,
        count: CountChoice = None,
        *,
        ones: Mapping[str, object] | None = None,
        drop_strays: bool = False,
    ) -> TableSample:
        """The sample for one choice of columns, count column and coding; see `read_sample`."""
        self._check_has_data()
        counter = None if count is None or count is False else self._find(count)[0]
        chosen = self._choose(columns, counter)
        strays = [stray for column in chosen if (stray := self._stray(column))]
        if strays and not drop_strays:
            raise ValueError(
                f"{strays[0]}: correct it, leave the column out, or drop such rows "
                "(drop_strays=True)"
            )
        if count is None:
            counter = default_count(self.columns, [] if columns is None else chosen)
        reverse = self._reversed(ones or {})
        counts, complete = self._tally(chosen, reverse, counter)
        plain = Sample.from_counts(counts, [column.name for column in chosen])
        report = Report(
            coding={column.name: _coding(column, column in reverse) for column in chosen},
            count=counter.name if counter else None,
            left_out={
                column.name: _why_left_out(column)
                for column in self.columns
                if column not in chosen and column is not counter
            },
            complete_rows=int(complete.sum()),
            incomplete_rows=int((~complete).sum()),
            first_incomplete=tuple(self.rows[~complete][:10].tolist()),
            strays=tuple(dict.fromkeys(strays)),
            skipped_rows=self.skipped_rows,
            sheet=self.sheet,
            other_sheets=tuple(name for name in self.sheets if name != self.sheet),
        )
        return TableSample(plain.n, plain.size, plain.columns, plain.counts, report)

    def _check_has_data(self) -> None:
        if self.rival_sheets:
            raise ValueError(
                f"the sheets {listed([self.sheet or '', *self.rival_sheets])} each hold binary "
                f"columns: choose one (sheet={self.sheet!r})"
            )
        if not len(self.rows):
            raise ValueError("the table has no rows of data")

    def _find(self, key: Key) -> list[Column]:
        """The column with this name or position; all its positions, if it holds bit strings."""
        text = str(key)
        for found in (
            [column for column in self.columns if column.name == text],
            [column for column in self.columns if folded(column.name) == folded(text)],
            [column for column in self.columns if text and folded(column.source) == folded(text)],
        ):
            if len({column.cells for column in found}) > 1:
                raise ValueError(f"{key!r} could be {listed(column.name for column in found)}")
            if found:
                return found
        numbered = any(column.name.isdecimal() for column in self.columns)
        by_position = isinstance(key, Integral) and not isinstance(key, bool) and not numbered
        if by_position and 0 <= int(key) < len(self.columns):
            return [self.columns[int(key)]]
        names = listed((column.name for column in self.columns), most=30)
        raise ValueError(f"there is no column {key!r}; the columns are {names}")

    def _choose(self, keys: Keys, counter: Column | None) -> list[Column]:
        if keys is None:
            chosen = [
                column
                for column in self.columns
                if column.kind == "binary" and not (counter and column.cells is counter.cells)
            ]
            if not chosen:
                raise ValueError(self._no_binary_columns())
        else:
            keys = [keys] if isinstance(keys, str | int) else keys
            chosen = [column for key in keys for column in self._find(key)]
        check_dimension(len(chosen), "binary" if keys is None else "chosen")
        for place, column in enumerate(chosen):
            if column is counter or column in chosen[:place]:
                raise ValueError(f"column {quoted(column.name)} is chosen twice")
        return chosen

    def _no_binary_columns(self) -> str:
        reasons = (f"{quoted(column.name)}: {column.reason}" for column in self.columns[:3])
        return f"no column is binary ({'; '.join(reasons)})"

    def _stray(self, column: Column) -> str | None:
        """A sentence on the first cell of the column that is neither a bit nor missing."""
        places = np.flatnonzero(column.bits == STRAY)
        if not len(places):
            return None
        value, expected = column.cells[places[0]], f"its coding is {column.coding}"
        name = f"column {quoted(column.name)}"
        if column.width:
            name = f"column {quoted(column.source)}" if column.source else "the bit strings"
            expected = f"most rows have {column.width} bits"
            if is_bit_string(value):
                expected += "; a spreadsheet drops leading zeros unless the cells are text"
            elif "e+" in value.lower():
                expected += "; a spreadsheet has rounded long bit strings, as they were not text"
        row, later = self.rows[places[0]], len(places) - 1
        more = f", and {plural(later, 'later row')} too" if later else ""
        return f"row {row} has the stray value {quoted(value)} in {name} ({expected}){more}"

    def _reversed(self, ones: Mapping[str, object]) -> list[Column]:
        return [
            column
            for key, one in ones.items()
            for column in self._find(key)
            if column.reverses(one)
        ]

    def _tally(
        self, chosen: list[Column], reverse: list[Column], counter: Column | None
    ) -> tuple[Table, Table]:
        """How often each point was seen, and which rows are complete."""
        points = np.zeros(len(self.rows), np.int32)
        complete = np.ones(len(self.rows), bool)
        for i, column in enumerate(chosen):
            points |= (column.bits == (column not in reverse)).astype(np.int32) << i
            complete &= column.bits <= 1
        weights = None
        if counter:
            counts = read_counts(counter, self.rows)
            complete &= counts != NO_COUNT
            weights = counts[complete]
        if not complete.any():
            emptiest = max(chosen, key=lambda column: np.count_nonzero(column.bits > 1))
            raise ValueError(
                f"no row is complete; column {quoted(emptiest.name)} has the most missing values"
            )
        return np.bincount(points[complete], weights, 1 << len(chosen)), complete

    def __repr__(self) -> str:
        lines = [
            f"{quoted(column.name)}: {column.kind}; {column.reason}" for column in self.columns
        ]
        return "\n".join([f"DataTable of {plural(len(self.rows), 'row')}", *lines])


def check_dimension(columns: int, how: str) -> None:
    """Refuse more columns than a table of counts can have."""
    if not 1 <= columns <= MAX_TABLE_DIMENSION:
        raise ValueError(
            f"{columns:,} columns are {how}: "
            f"choose at least 1 and at most {MAX_TABLE_DIMENSION} columns"
        )


def _coding(column: Column, reverse: bool) -> Coding:
    coding = column.coding or Coding("", "")
    return Coding(coding.one, coding.zero) if reverse else coding


def _why_left_out(column: Column) -> str:
    return {
        "binary": "it was not chosen",
        "count": f"{column.reason}, and was not taken as the count",
        "other": column.reason,
    }[column.kind]

"""Where the data lie in a grid: below its titles and headers, above its totals and footnotes."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from monocube_viz.core.cube import Table
from monocube_viz.data.delimited import too_many_cells
from monocube_viz.data.grid import HEAD_ROWS, Cells, Grid
from monocube_viz.data.profile import Profile
from monocube_viz.data.values import BIT_WORDS, is_bit_string, is_numeric, meaning, quoted

TOTAL = re.compile(r"(grand |column )?(totals?|sum|summe|gesamt|mean|average):?", re.IGNORECASE)
FOOT_ROWS = 10
PROFILED_ROWS = 100_000

Test = Callable[[str], bool]


@dataclass(frozen=True)
class SkippedRow:
    """A row that is neither the header nor data. Rows count from 1, as in a spreadsheet."""

    row: int
    reason: str
    text: str

    def __str__(self) -> str:
        return f"row {self.row}, {self.reason}: {quoted(self.text)}"


@dataclass(frozen=True, eq=False)
class Layout:
    """The name of each column (empty if it has none), the rows of data, and the other rows."""

    names: list[str]
    body: Table
    skipped: tuple[SkippedRow, ...]


def find_layout(grid: Grid) -> Layout:
    """Tell data from other rows by what they hold in the columns that look binary."""
    filled: Table = np.zeros(1, bool)
    for cells in grid.columns:
        filled = filled | cells.filled
    rows = np.flatnonzero(filled)
    past_first = rows[int(len(rows) > 1) :][:PROFILED_ROWS]
    tests = {
        i: test for i, cells in enumerate(grid.columns) if (test := _test(cells.only(past_first)))
    }
    top = _rows_above_data(grid, rows[:HEAD_ROWS].tolist(), tests)
    header = _header(grid, top) if top and grid.names is None else None
    foot = _rows_below_data(grid, rows[len(top) :][1:][-FOOT_ROWS:].tolist(), tests)
    body = rows[len(top) : len(rows) - len(foot)]
    _refuse_long_rows(grid, header, body)
    reasons = {
        row: "a title" if header is not None and row < header else "a second header row"
        for row in top
        if row != header
    }
    skipped = tuple(
        SkippedRow(row + 1, reason, ", ".join(filter(None, grid.row(row))))
        for row, reason in sorted((reasons | foot).items())
    )
    return Layout(_names(grid, header, top), body, skipped)


def _test(cells: Cells) -> Test | None:
    """Whether a value belongs in this column, if it is a column of bits or bit strings."""
    profile = Profile.of(cells)
    if profile.bit_width:
        return is_bit_string
    repeated = [value for value, times in profile.tallies.items() if times > 1]
    in_words = profile.cells_of(profile.words)
    if in_words and 2 * in_words >= max(profile.cells_of(repeated), profile.filled / 2):
        letters = any(value.isalpha() for value in profile.words)  # or else "y" is a name
        numbers = [value for value in profile.tallies if is_numeric(value)]
        if letters or profile.few(profile.cells_of(numbers) - in_words):
            return lambda value: value in BIT_WORDS and (letters or value.isdigit())
    if len(repeated) == 2 and 3 * profile.cells_of(repeated) > 2 * len(cells.codes):
        return repeated.__contains__
    return None


def _fit(row: list[str], tests: dict[int, Test]) -> tuple[int, int]:
    """How many of the row's cells belong in their columns, and how many do not."""
    results = [test(value) for i, test in tests.items() if (value := meaning(row[i]))]
    return sum(results), len(results) - sum(results)


def _rows_above_data(grid: Grid, head: list[int], tests: dict[int, Test]) -> list[int]:
    if not tests:
        return head[:1] if grid.names is None else []
    end = 0
    for place, row in enumerate(head):
        cells = grid.row(row)
        fitting, foreign = _fit(cells, tests)
        named = grid.names is not None or end > 0
        if foreign > fitting or (foreign and not named and _is_names(cells, tests)):
            end = place + 1
        elif 2 * fitting > len(tests) or (fitting and foreign):
            break
    return head[:end]


def _is_names(cells: list[str], tests: dict[int, Test]) -> bool:
    """A header such as 0, 1, 2 or x, y can share values with the data."""
    names = [cells[i] for i in tests]
    runs = ([str(start + i) for i in range(len(names))] for start in (0, 1))
    return names in runs or (len(set(names)) == len(names) and all(map(_is_letter, names)))


def _is_letter(name: str) -> bool:
    return len(name) == 1 and name.isalpha()


def _header(grid: Grid, top: list[int]) -> int:
    """The row with the most different names; of equals, the first below the last blank row."""
    return max(top, key=lambda row: (len(set(grid.row(row)) - {""}), row - top.index(row), -row))


def _names(grid: Grid, header: int | None, top: list[int]) -> list[str]:
    if header is None:
        return list(grid.names or [""] * len(grid.columns))
    # Where headers take two rows, a name can stand in either.
    rows = [grid.row(row) for row in (header, header + 1, header - 1) if row in top]
    rows = [rows[0], *(row for row in rows[1:] if sum(map(bool, row)) > 1)]
    return [next(filter(None, names), "") for names in zip(*rows, strict=True)]


def _rows_below_data(grid: Grid, tail: list[int], tests: dict[int, Test]) -> dict[int, str]:
    foot = {}
    for row in reversed(tail):
        cells = grid.row(row)
        first = next(i for i, cell in enumerate(cells) if cell)
        column = grid.columns[first]
        if column.tallies[column.codes[row]] > 2:
            break
        if TOTAL.fullmatch(cells[first]):
            foot[row] = "a totals row"
        elif len(tests) > 1 and _is_footnote(cells) and not _fit(cells, tests)[0]:
            foot[row] = "a footnote"
        else:
            break
    return foot


def _is_footnote(cells: list[str]) -> bool:
    return not any(cells[1:]) and bool(meaning(cells[0])) and not is_numeric(cells[0])


def _refuse_long_rows(grid: Grid, header: int | None, body: Table) -> None:
    """An unquoted separator, as in 1,234, would shift or cut the values of its row."""
    widths = [grid.widths[row] for row in body[:HEAD_ROWS].tolist() if row < len(grid.widths)]
    if not widths:
        return
    width = Counter(widths).most_common(1)[0][0]
    if header is not None and grid.widths[header] > 1:
        width = grid.widths[header]
    for cells in grid.columns[width:]:
        if (filled := cells.only(body).filled).any():
            raise ValueError(too_many_cells(int(body[filled.argmax()]) + 1))

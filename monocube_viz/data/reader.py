"""Your own data: from a file, an upload, an array or a data frame to a sample."""

import os
from collections.abc import Mapping, Sized
from dataclasses import replace
from pathlib import Path
from typing import Any

from monocube_viz.data.columns import describe_columns
from monocube_viz.data.delimited import read_delimited
from monocube_viz.data.grid import Grid
from monocube_viz.data.layout import find_layout
from monocube_viz.data.report import TableSample
from monocube_viz.data.table import CountChoice, DataTable, Keys, check_dimension
from monocube_viz.data.workbook import read_workbook

MAX_FILE_BYTES = 50_000_000
ZIP_SIGNATURE, OLD_OFFICE_SIGNATURE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def read_sample(
    path: object,
    columns: Keys = None,
    count: CountChoice = None,
    *,
    ones: Mapping[str, object] | None = None,
    drop_strays: bool = False,
    sheet: str | None = None,
    name: str | None = None,
) -> TableSample:
    """The sample in a CSV, TSV or xlsx file, in a file's bytes, an array or a data frame.

    `columns` are names or positions from 0; by default, every binary column. `count` is the
    count column, or False for none. `ones` maps a column to the value to read as 1.
    `drop_strays` treats a stray value as missing instead of raising an error.

    >>> read_sample(b"id,smokes,sex\\n7,yes,M\\n8,NO,F\\n9,,F\\n10,Yes,M", ones={"sex": "F"})
    Sample(n=2, size=3)
    Read 3 rows, each one observation.
    Column 'smokes': 'NO' = 0, 'Yes' = 1.
    Column 'sex': 'M' = 0, 'F' = 1.
    Left out column 'id': it numbers the rows.
    Left out 1 incomplete row: 4.
    """
    if isinstance(columns, Sized) and not isinstance(columns, str):
        check_dimension(len(columns), "chosen")
    table = read_table(path, name=name, sheet=sheet)
    return table.sample(columns, count, ones=ones, drop_strays=drop_strays)


def read_table(source: object, name: str | None = None, sheet: str | None = None) -> DataTable:
    """Parse a table once, to list its columns and build samples. `name` is an upload's file name.

    >>> table = read_table(b"a,b,left,right\\n0,0,5,1\\n0,1,7,9\\n1,1,2,4")
    >>> table.names("binary"), table.names("count"), table.sample(count="left").size
    (['a', 'b'], ['left', 'right'], 14)
    """
    content = _content(source, name or "the file")
    if content is not None and content.startswith(ZIP_SIGNATURE):
        return _workbook_table(content, sheet)
    if sheet is not None:
        raise ValueError(f"sheet {sheet!r} was asked for, but only an xlsx file has sheets")
    if content is None:
        return _table(_grid_in_memory(source))
    if content.startswith(OLD_OFFICE_SIGNATURE):
        raise ValueError(
            f"{name or 'the file'} is an old .xls workbook or has a password: "
            "save it as xlsx without a password, or as CSV"
        )
    return _table(read_delimited(content))


def check_file_size(size: int, name: str = "the file") -> None:
    """Refuse a file past the limit, before it is read."""
    if size > MAX_FILE_BYTES:
        raise ValueError(f"{name} is larger than the limit of {MAX_FILE_BYTES / 1e6:.0f} MB")


def _content(source: object, name: str) -> bytes | None:
    """The bytes of a path, an upload or an open file; None for anything else."""
    if isinstance(source, str | os.PathLike):
        path = Path(source).expanduser()
        try:
            check_file_size(path.stat().st_size, path.name)
            with path.open("rb") as file:
                return _content(file, path.name)
        except OSError as error:
            raise ValueError(f"cannot open {str(source)[:200]!r}: {error.strerror}") from error
    if callable(read := getattr(source, "read", None)):
        source = read(MAX_FILE_BYTES + 1)
        source = source.encode() if isinstance(source, str) else source
    if isinstance(source, bytes | bytearray | memoryview):
        check_file_size(memoryview(source).nbytes, name)
        return bytes(source)
    return None


def _grid_in_memory(source: Any) -> Grid:
    import pandas as pd

    try:
        frame = pd.DataFrame(source)
        if any(frame.index.names):  # as after value_counts or groupby
            frame = frame.reset_index(allow_duplicates=True)
        return Grid.of_frame(frame, named=not isinstance(frame.columns, pd.RangeIndex))
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"cannot read a table from this {type(source).__name__} ({error}): give a path, "
            "a file's bytes, a data frame, or an array with one row per observation"
        ) from error


def _table(grid: Grid) -> DataTable:
    layout = find_layout(grid)
    body = [cells.only(layout.body) for cells in grid.columns]
    return DataTable(describe_columns(layout.names, body), layout.body + 1, layout.skipped)


def _workbook_table(content: bytes, sheet: str | None) -> DataTable:
    sheets, grids = read_workbook(content, sheet)
    tables = {name: _table(grid) for name, grid in grids.items()}
    if not tables:
        raise ValueError("the workbook has no visible sheet")
    first, *rivals = [name for name in tables if tables[name].names("binary")] or list(tables)[:1]
    return replace(tables[first], sheet=first, sheets=sheets, rival_sheets=tuple(rivals))

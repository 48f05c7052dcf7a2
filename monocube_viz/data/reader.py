"""Your own data: from a file, an upload, an array or a data frame to a sample."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from monocube_viz.core.stepwise import Steps, part, stepwise
from monocube_viz.data.cells import Sheet, cell_text, check_shape, sheet_of
from monocube_viz.data.delimited import read_delimited
from monocube_viz.data.headers import split_sheet
from monocube_viz.data.questions import describe_columns
from monocube_viz.data.reading import TableSample
from monocube_viz.data.table import CountChoice, DataTable, Keys
from monocube_viz.data.workbook import read_workbook

MAX_FILE_BYTES = 50_000_000
_ZIP_SIGNATURE, _OLD_OFFICE_SIGNATURE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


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
    """The sample in a table, with a `report` of how it was read.

    Args:
        path: A CSV, TSV or xlsx file, its bytes, an open file, a data frame or an array.
        columns: Names, or positions from 0. By default, every binary column.
        count: The count column, or False for none. By default, one that cannot be anything else.
        ones: For any column, the value to read as 1.
        drop_strays: Treat a stray value as missing, and do not raise an error.
        sheet: The sheet of a workbook. By default, the only one with binary columns.
        name: What to call a file's bytes in a message.

    >>> read_sample(b"smokes,sex\\nyes,M\\nNO,F\\nYes,M", ones={"sex": "F"}).columns
    ('smokes', 'sex = F')
    """
    return read_table(path, name, sheet).sample(columns, count, ones=ones, drop_strays=drop_strays)


@stepwise
def read_table(
    source: object, name: str | None = None, sheet: str | None = None
) -> Steps[DataTable]:
    """Parse a table once, to list its columns and build samples.

    Args:
        source: A CSV, TSV or xlsx file, its bytes, an open file, a data frame or an array.
        name: What to call a file's bytes in a message.
        sheet: The sheet of a workbook. By default, the only one with binary columns.

    >>> table = read_table(b"a,b,left,right\\n0,0,5,1\\n0,1,7,9\\n1,1,2,4")
    >>> table.names("binary"), table.names("count"), table.sample(count="left").size
    (['a', 'b'], ['left', 'right'], 14)
    """
    content = _content(source, name := name or "the file")
    if content is not None and content.startswith(_ZIP_SIGNATURE):
        return (yield from _workbook_table(*read_workbook(content, sheet)))
    if sheet is not None:
        raise ValueError(f"sheet {sheet!r} was asked for, but only an xlsx file has sheets")
    if content is not None and content.startswith(_OLD_OFFICE_SIGNATURE):
        raise ValueError(
            f"{name} is an old .xls workbook or has a password: "
            "save it as xlsx without a password, or as CSV"
        )
    return (yield from _table(_in_memory(source) if content is None else read_delimited(content)))


def _content(source: object, name: str) -> bytes | None:
    """The bytes of a path, an upload or an open file; None for anything else."""
    if isinstance(source, str | os.PathLike):
        path = Path(source).expanduser()
        try:
            _check_size(path.stat().st_size, path.name)
            with path.open("rb") as file:
                return _content(file, path.name)
        except OSError as error:
            raise ValueError(f"cannot open {str(source)[:200]!r}: {error.strerror}") from error
    if callable(read := getattr(source, "read", None)):
        source = read(MAX_FILE_BYTES + 1)
        source = source.encode() if isinstance(source, str) else source
    if isinstance(source, bytes | bytearray | memoryview):
        _check_size(memoryview(source).nbytes, name)
        return bytes(source)
    return None


def _check_size(size: int, name: str) -> None:
    if size > MAX_FILE_BYTES:
        raise ValueError(f"{name} is larger than the limit of {MAX_FILE_BYTES / 1e6:.0f} MB")


def _in_memory(source: Any) -> Steps[Sheet]:
    import pandas as pd

    try:
        frame = pd.DataFrame(source, copy=False)
        if any(frame.index.names):  # as after value_counts or groupby
            frame = frame.reset_index(allow_duplicates=True)
        check_shape(*frame.shape)
        sheet = yield from sheet_of([frame], *frame.shape)
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"cannot read a table from this {type(source).__name__} ({error}): give a path, "
            "a file's bytes, a data frame, or an array with one row per observation"
        ) from error
    named = not isinstance(frame.columns, pd.RangeIndex)
    return replace(sheet, names=list(map(cell_text, frame.columns))) if named else sheet


def _table(reading: Steps[Sheet]) -> Steps[DataTable]:
    sheet = yield from part(reading, 0, 0.9)
    headings, rows, skipped = split_sheet(sheet)
    yield 0.9
    body = zip(headings, (cells.only(rows) for cells in sheet.columns), strict=True)
    columns = describe_columns([(head, cells) for head, cells in body if head or cells.filled])
    return DataTable((yield from part(columns, 0.9, 1)), sheet.numbers[rows], skipped)


def _workbook_table(sheets: list[str], wanted: dict[str, Steps[Sheet]]) -> Steps[DataTable]:
    tables = {}
    for i, (name, reading) in enumerate(wanted.items()):
        tables[name] = yield from part(_table(reading), i / len(wanted), (i + 1) / len(wanted))
    first, *rivals = [name for name in tables if tables[name].names("binary")] or list(tables)[:1]
    return replace(tables[first], sheet=first, sheets=tuple(sheets), rival_sheets=tuple(rivals))

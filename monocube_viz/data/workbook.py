"""Excel workbooks."""

import io
import warnings
import zipfile
from itertools import zip_longest
from typing import Any

import numpy as np

from monocube_viz.data.grid import Cells, Grid, cell_text, check_shape
from monocube_viz.data.values import listed

MAX_UNPACKED_BYTES = 200_000_000
MAX_SHEET_ROWS = 1 << 20  # Excel's own limit


def read_workbook(content: bytes, sheet: str | None) -> tuple[tuple[str, ...], dict[str, Grid]]:
    """The names of the visible sheets, and the cells of the one asked for or else of them all."""
    import openpyxl

    try:
        _check_unpacked_size(content)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", UserWarning)  # about styles, which are not read
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            visible = tuple(page.title for page in book if page.sheet_state == "visible")
            if sheet is not None and sheet not in book.sheetnames:
                raise ValueError(f"there is no sheet {sheet!r}; the sheets are {listed(visible)}")
            wanted = visible if sheet is None else (sheet,)
            return visible, {name: _grid(book[name]) for name in wanted}
    except ValueError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        raise ValueError(
            "the file is damaged, or is not an xlsx workbook: save it again as xlsx or CSV"
        ) from error


def _check_unpacked_size(content: bytes) -> None:
    size = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist())
    if size > MAX_UNPACKED_BYTES:
        raise ValueError(
            f"the workbook unpacks to {size / 1e6:,.0f} MB; the limit is "
            f"{MAX_UNPACKED_BYTES / 1e6:.0f} MB: save the sheet as CSV, which is far smaller"
        )


def _grid(sheet: Any) -> Grid:
    sheet.reset_dimensions()  # the size that a sheet declares is often wrong
    rows: list[list[str]] = []
    width = scanned = 0
    for cells in sheet.iter_rows():
        row = [_shown(cell) for cell in cells]
        while row and not row[-1]:
            row.pop()
        rows.append(row)
        width, scanned = max(width, len(row)), scanned + len(cells)
        check_shape(len(rows), width)
        if len(rows) > MAX_SHEET_ROWS or scanned > MAX_UNPACKED_BYTES // 10:
            raise ValueError(f"sheet {sheet.title!r} spans too many cells: save it as CSV")
    return Grid([Cells.of(np.array(cells, object)) for cells in zip_longest(*rows, fillvalue="")])


def _shown(cell: Any) -> str:
    """The text that the spreadsheet shows, where that matters to a bit string."""
    value = cell.value
    if type(value) not in (int, float):
        return cell_text(value)
    if abs(value) >= 1e15:  # a spreadsheet keeps 15 digits, so the last bits are already lost
        return f"{value:.14e}"
    text = cell_text(value)
    if cell.has_style and not cell.number_format.strip("0"):
        return text.zfill(len(cell.number_format))
    return text

"""CSV, TSV and other delimited text."""

import csv
import io
import re
from collections import Counter
from itertools import islice

from monocube_viz.data.grid import HEAD_ROWS, Cells, Grid, check_shape
from monocube_viz.data.values import BIT_WORDS, is_bit_string, meaning

SEPARATORS = "\t;,| "
HEAD_CHARACTERS = 131_000  # just under the longest field that the csv module accepts


def read_delimited(content: bytes) -> Grid:
    """The cells of a text file, with rows numbered as a spreadsheet would number them."""
    from bs4 import UnicodeDammit

    if not content.strip():
        raise ValueError("the file is empty")
    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if "\0" in text:
        raise ValueError("the file is not a table in text or xlsx form: save it as CSV or xlsx")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if declared := re.match(r'"?sep=(.)"?[,;\t]*(?=\n)', text, re.IGNORECASE):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = max(SEPARATORS, key=lambda candidate: _plausibility(text, candidate))
    head = _head(text, separator, HEAD_ROWS)
    if _has_unnamed_row_names(head):
        text, head[0] = '""' + separator + text, ["", *head[0]]
    widths = tuple(map(len, head))
    width, lines = max((1, *widths)) + 1, text.count("\n") + 1  # room for a last separator
    check_shape(lines, width - 1)
    columns = _parse(text, separator, width, head)
    if len(columns[0].codes) < lines - 1:
        _refuse_swallowed_rows(columns, separator)
    return Grid(columns, widths=widths)


def _head(text: str, separator: str, rows: int) -> list[list[str]]:
    lines = io.StringIO(text[:HEAD_CHARACTERS])
    return list(islice(csv.reader(lines, delimiter=separator, skipinitialspace=True), rows))


def _plausibility(text: str, separator: str) -> float:
    """High when the separator gives rows of one length, full of cells that read as bits."""
    rows = [row for row in _head(text, separator, 40) if row]
    if not rows:
        return 0
    width, agreeing = Counter(map(len, rows)).most_common(1)[0]
    cells = Counter(cell for row in rows[-10:] for cell in row[:50])
    values = [(meaning(cell), times) for cell, times in cells.items()]
    bits = sum(times for value, times in values if value in BIT_WORDS or is_bit_string(value))
    regularity = agreeing / len(rows) if width > 1 else 0.3
    return regularity + bits / cells.total() - (0.5 if separator == " " else 0)


def _has_unnamed_row_names(head: list[list[str]]) -> bool:
    """R's write.table starts each row with a name, and leaves that cell out of the header."""
    body = [row for row in head[1:] if row]
    return (
        len(body) > 2
        and all(len(row) == len(head[0]) + 1 for row in body[:-1])
        and len({row[0] for row in body}) == len(body)
        and not all(is_bit_string(row[0]) for row in body)
        and any(row[-1] for row in body)
    )


def _parse(text: str, separator: str, width: int, head: list[list[str]]) -> list[Cells]:
    import pandas as pd

    try:
        frame = pd.read_csv(
            io.BytesIO(text.encode()),
            sep=separator,
            names=range(width),
            dtype={i: _dtype({row[i] for row in head if len(row) > i}) for i in range(width)},
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
        )
    except pd.errors.ParserError as error:
        raise ValueError(_in_plain_words(str(error))) from None
    *columns, spare = (Cells.of(values) for _, values in frame.items())
    return [*columns, spare] if spare.filled.any() else columns


def _dtype(values: set[str]) -> str:
    """Categories are quickest for few values, but turn 01 into 1 unless the column has a word."""
    worded = any(re.match(r"(?!inf|nan)[^\W\d]", value, re.IGNORECASE) for value in values)
    return "category" if worded and len(values) <= 50 else "object"


def _in_plain_words(complaint: str) -> str:
    if match := re.search(r"fields in line (\d+)", complaint):
        return too_many_cells(int(match[1]))
    if match := re.search(r"EOF inside string starting at row (\d+)", complaint):
        return _unclosed_quote(int(match[1]) + 1)
    return f"the file cannot be read as a table: {complaint}"


def too_many_cells(row: int) -> str:
    """The message for a row that is longer than the table is wide."""
    return (
        f"row {row} has more cells than the table has columns: "
        "put quotes around any value that contains the separator"
    )


def _unclosed_quote(row: int) -> str:
    return f'a quotation mark (") in row {row} is not closed in that row: remove it or close it'


def _refuse_swallowed_rows(columns: list[Cells], separator: str) -> None:
    """Two stray quotes make one cell of all the rows between them."""
    separators = max(len(columns) - 1, 1)
    for cells in columns:
        for code, label in enumerate(cells.labels):
            if "\n" in label and label.count(separator) >= separators * label.count("\n"):
                pieces = label.split(separator)
                if 2 * sum(meaning(piece) in BIT_WORDS for piece in pieces) >= label.count("\n"):
                    raise ValueError(_unclosed_quote(int((cells.codes == code).argmax()) + 1))

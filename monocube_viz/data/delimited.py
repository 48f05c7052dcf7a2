"""CSV, TSV and other delimited text."""

import csv
import io
import re
from collections import Counter
from dataclasses import replace
from itertools import islice

from monocube_viz.core.stepwise import Steps
from monocube_viz.data.cells import HEAD_ROWS, Sheet, check_shape, sheet_of
from monocube_viz.data.values import BIT_WORDS, is_bit_string, meaning

SEPARATORS = "\t;,| "
HEAD_CHARACTERS = 131_000  # just under the longest field that the csv module accepts
TOO_LONG = (
    "row {} has more cells than the table has columns: "
    "put quotes around any value that contains the separator"
)
_UNCLOSED = 'a quotation mark (") in row {} is not closed in that row: remove it or close it'
_NOT_A_TABLE = {
    "JSON": r'\s*(\{\s*"|\[\s*[\[{"]|\[[^\]\n]*,)',
    "a web page or XML": r"\s*<(\?xml|!doctype|html|table)",
    "a PDF, not a table": r"%pdf",
    "not a table in text or xlsx form, or holds a NUL character": r"[^\0]*\0",
}


def read_delimited(content: bytes) -> Steps[Sheet]:
    """The cells of a text file."""
    import pandas as pd
    from bs4 import UnicodeDammit

    if not content.strip():
        raise ValueError("the file is empty")
    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    for what, start in _NOT_A_TABLE.items():
        if re.match(start, text[:HEAD_CHARACTERS], re.IGNORECASE):
            raise ValueError(f"the file is {what}: save the table as CSV or xlsx")
    yield 0
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if declared := re.match(r'"?sep=(.)"?[,;\t]*(?=\n)', text, re.IGNORECASE):
        text = text[declared.end() :]
    above, text = len(text) - len(text.lstrip("\n")), text.strip("\n")
    yield 0
    separator = declared[1] if declared else max(SEPARATORS, key=lambda s: _plausibility(text, s))
    if separator == " ":  # NumPy writes "# a b", and the # is not the name of a column
        text = text.removeprefix("# ")
    header, *body = [row for row in _head(text, separator, HEAD_ROWS) if row] or [[]]
    if len(body) > 2 and all(len(row) == len(header) + 1 and row[-1] for row in body[:3]):
        names = {row[0] for row in body}  # R's write.table leaves their cell out of the header
        text = f'""{separator}' * (len(names) == len(body) and len(header) > 1) + text
    widths = dict(enumerate(map(len, _head(text, separator, HEAD_ROWS)), above + 1))
    width, length = max((1, *widths.values())), text.count("\n") + 1
    check_shape(length, width)
    yield 0
    try:
        pieces = pd.read_csv(
            io.BytesIO(text.encode()),
            sep=separator,
            names=range(width + 1),  # room for a last separator
            dtype={i: _dtype(body[20:], i) for i in range(width + 1)},
            low_memory=False,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
            chunksize=max(500_000 // (width + 8), 2_000),
        )
        sheet = yield from sheet_of(pieces, length, width + 1)
    except pd.errors.ParserError as error:
        raise ValueError(_in_plain_words(str(error), above)) from None
    sheet = replace(sheet, numbers=sheet.numbers + above, widths=widths)
    for cells in sheet.columns if '"' in text else ():
        for code, label in enumerate(cells.labels):
            if "\n" in label and _holds_rows(label, separator, width):
                raise ValueError(_UNCLOSED.format(sheet.numbers[cells.codes == code][0]))
    return sheet


def _head(text: str, separator: str, rows: int) -> list[list[str]]:
    lines = io.StringIO(text[:HEAD_CHARACTERS])
    return list(islice(csv.reader(lines, delimiter=separator, skipinitialspace=True), rows))


def _plausibility(text: str, separator: str) -> float:
    """High when the separator gives rows of one length, full of cells that read as bits."""
    rows = [row for row in _head(text, separator, 40) if row] or [[""]]
    width, agreeing = Counter(map(len, rows)).most_common(1)[0]
    values = [meaning(cell) for row in rows[-10:] for cell in row[:50]]
    bits = sum(value in BIT_WORDS or is_bit_string(value) for value in values)
    regularity = agreeing / len(rows) if width > 1 else 0.3
    return regularity + bits / len(values) - (0.6 if separator == " " else 0)


def _dtype(rows: list[list[str]], i: int) -> str:
    """Categories are quickest, but would turn 01 into 1, so they are for columns of bits only."""
    values = {meaning(cell) for row in rows for cell in row[i : i + 1]} - {""}
    return "category" if values and values <= BIT_WORDS.keys() else "object"


def _in_plain_words(complaint: str, above: int) -> str:
    if match := re.search(r"fields in line (\d+)", complaint):
        return TOO_LONG.format(above + int(match[1]))
    if match := re.search(r"EOF inside string starting at row (\d+)", complaint):
        return _UNCLOSED.format(above + int(match[1]) + 1)
    return f"the file cannot be read as a table: {complaint}"


def _holds_rows(cell: str, separator: str, width: int) -> bool:
    """Two stray quotes make one cell of all the rows between them."""
    lines, pieces = cell.count("\n"), cell.split(separator)
    bits = sum(meaning(piece) in BIT_WORDS for piece in pieces)
    return len(pieces) > max(width - 1, 1) * lines and 2 * bits >= lines

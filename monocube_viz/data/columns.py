"""The kind of each column, and its cells as bits."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np

from monocube_viz.core.cube import Table
from monocube_viz.data.grid import Cells, check_shape
from monocube_viz.data.profile import Profile
from monocube_viz.data.values import (
    BIT_WORDS,
    TICKS,
    folded,
    is_bit_string,
    listed,
    meaning,
    plural,
    quoted,
)

MISSING, STRAY = 2, 3  # what a cell can be, beside 0 and 1
BLANK = "(blank)"

COUNT_NAME = re.compile(r"counts?|freqs?\.?|frequency|frequencies|occurrences|tally|anzahl|n")
NEVER_COUNT_NAME = re.compile(
    r"(.*[\W_])?(id|age|year|index|score|zip|code|date|time|timestamp)([\W_].*)?|unnamed: \d+"
    r"|(respondent|user|subject|participant|student|patient|case|record|row)(id| number| no\.?)?"
    r"|rownames|no\.|nr\.?"
)

Kind = Literal["binary", "count", "other"]


@dataclass(frozen=True)
class Coding:
    """The values that are read as 0 and as 1. One that never occurs is empty."""

    zero: str
    one: str

    def __str__(self) -> str:
        sides = enumerate((self.zero, self.one))
        return ", ".join(f"{quoted(value)} = {bit}" for bit, value in sides if value)


@dataclass(frozen=True, eq=False)
class Column:
    """A column with its kind: "binary", "count" (it could hold counts) or "other", and why.

    Each position of a column of bit strings is a binary column, with `source` naming the whole.
    """

    name: str
    kind: Kind
    reason: str
    coding: Coding | None
    source: str
    cells: Cells = field(repr=False)
    label_bits: Table | None = field(default=None, repr=False)
    width: int = 0  # the length of the bit strings, if it is one of their positions

    @cached_property
    def bits(self) -> Table:
        """Each cell as 0, 1, MISSING or STRAY."""
        if self.label_bits is None:
            raise ValueError(f"column {quoted(self.name)} cannot be read as bits: {self.reason}")
        return self.label_bits.take(self.cells.codes)

    def reverses(self, one: object) -> bool:
        """Whether reading this value as 1 reverses the coding."""
        coding = self.coding or Coding("", "")
        wanted = meaning(str(one))
        for reverse, value in ((False, coding.one), (True, coding.zero)):
            if wanted and wanted == meaning(value):
                return reverse
        if wanted in BIT_WORDS and meaning(coding.one or coding.zero) in BIT_WORDS:
            return not BIT_WORDS[wanted]
        raise ValueError(
            f"column {quoted(self.name)} has no value {one!r} to read as 1; its coding is {coding}"
        )


def describe_columns(names: list[str], body: list[Cells]) -> tuple[Column, ...]:
    """The columns of a table. Those with neither a name nor a value are no columns at all."""
    present = [
        (name, cells) for name, cells in zip(names, body, strict=True) if name or cells.filled.any()
    ]
    profiles = [Profile.of(cells) for _, cells in present]
    # In a table that never writes a 0, a blank cell is how it says no.
    ticked = not any(0 in profile.words.values() for profile in profiles)
    taken: set[str] = set()
    columns: list[Column] = []
    for (name, cells), profile in zip(present, profiles, strict=True):
        if (width := profile.bit_width) and _holds_bit_strings(name, profile, first=not columns):
            check_shape(len(cells.codes), len(columns) + width)
            for i, bits in enumerate(_positions(cells, width)):
                own = _unique(f"{name}[{i + 1}]" if name else f"x{len(columns) + 1}", taken)
                reason, coding = f"one position of strings of {width} bits", Coding("0", "1")
                columns.append(Column(own, "binary", reason, coding, name, cells, bits, width))
        else:
            own = _unique(name or f"x{len(columns) + 1}", taken)
            columns.append(_column(own, name, cells, profile, ticked))
    return tuple(columns)


def _unique(name: str, taken: set[str]) -> str:
    own, copy = name, 1
    while own in taken:
        own = f"{name} ({(copy := copy + 1)})"
    taken.add(own)
    return own


def _holds_bit_strings(name: str, profile: Profile, first: bool) -> bool:
    """Counts and ids such as 10 and 11 are made of zeros and ones too."""
    if any(len(value) > 1 and value[0] == "0" for value in profile.tallies):
        return True
    named = COUNT_NAME.fullmatch(folded(name)) or NEVER_COUNT_NAME.fullmatch(folded(name))
    return not named and (first or profile.bit_width > 4)


def _positions(cells: Cells, width: int) -> Table:
    """For each position of the bit strings, the bit that each label has there."""
    labels = cells.labels
    check_shape(len(labels), width)
    fits = np.array([len(label) == width and is_bit_string(label) for label in labels])
    digits = "".join([labels[code] for code in np.flatnonzero(fits).tolist()]).encode()
    positions = np.empty((width, len(labels)), np.uint8)
    positions[:, fits] = np.frombuffer(digits, np.uint8).reshape(-1, width).T & 1
    odd = np.flatnonzero(~fits).tolist()
    positions[:, odd] = [STRAY if meaning(labels[code]) else MISSING for code in odd]
    return positions


def _column(name: str, source: str, cells: Cells, profile: Profile, ticked: bool) -> Column:
    values = list(profile.tallies)
    if len(values) == 1 and (values[0] in TICKS or (ticked and values[0] in profile.words)):
        blanks = bool(values[0] in TICKS or not cells.filled.all())
        bit_of, zero = {values[0]: 1}, BLANK if blanks else ""
        kind, reason = _kind(source, cells, profile, bit_of, worded=True)
    else:
        in_words = profile.cells_of(profile.words)
        slips = profile.few(profile.filled - in_words) and len(values) < 3
        worded = bool(profile.words) and (slips or in_words >= profile.cells_of(profile.pair))
        worded = worded or (len(set(profile.words.values())) == 2 and 2 * in_words > profile.filled)
        bit_of = profile.words if worded else {value: i for i, value in enumerate(profile.pair)}
        zero = ""
        kind, reason = _kind(source, cells, profile, bit_of, worded)
        if profile.unread > profile.filled // 2 or not (worded or len(bit_of) == 2):
            return Column(name, kind, reason, None, source, cells)
    spelt = {bit: profile.spellings[value] for value, bit in reversed(bit_of.items())}
    bit_of = bit_of | {"": MISSING}
    label_bits = np.array(
        [0 if zero and not text else bit_of.get(meaning(text), STRAY) for text in cells.labels],
        np.uint8,
    )
    coding = Coding(spelt.get(0, zero), spelt.get(1, ""))
    return Column(name, kind, reason, coding, source, cells, label_bits)


def _kind(
    name: str, cells: Cells, profile: Profile, bit_of: dict[str, int], worded: bool
) -> tuple[Kind, str]:
    name, rows = folded(name), len(cells.codes)
    strays = profile.filled - profile.cells_of(bit_of)
    with_strays = f", and {plural(strays, 'stray value')}" if strays else ""
    if not profile.filled:
        if name != "n" and COUNT_NAME.fullmatch(name):
            return "count", "it is named like a count, but is empty"
        return "other", "it is empty"
    if _numbers_the_rows(name, cells):
        return "other", "it numbers the rows"
    if COUNT_NAME.fullmatch(name) and profile.is_numeric and (name != "n" or not worded or strays):
        return "count", "it is named like a count"
    typos = strays == len(profile.tallies) - len(bit_of) and 5 * strays <= profile.filled
    if worded and (profile.few(strays) or typos):
        return "binary", f"it holds {listed(profile.spellings[v] for v in bit_of)}{with_strays}"
    if not worded and len(bit_of) == 2 and profile.filled > 2 and profile.few(strays):
        if 2 * profile.filled <= rows:
            return "other", "it has two values, but is mostly empty"
        if min(profile.tallies[value] for value in bit_of) > 2 * strays:
            return "binary", f"it has two values{with_strays}"
    if profile.is_numeric and not NEVER_COUNT_NAME.fullmatch(name):
        return "count", "it holds numbers other than 0 and 1"
    if len(profile.tallies) == 1:
        return "other", f"its only value is {listed(profile.spellings.values())}"
    examples = listed(list(profile.spellings.values())[:3])
    return "other", f"it is not binary: its values include {examples}"


def _numbers_the_rows(name: str, cells: Cells) -> bool:
    """Whether the column counts up by one. A few counts can do that by chance."""
    start = [meaning(cells[row]) for row in range(min(len(cells.codes), 50))]
    least = 2 if NEVER_COUNT_NAME.fullmatch(name) else 8 if name else 5
    if len(start) < least or (name != "n" and COUNT_NAME.fullmatch(name)):
        return False
    first = int(start[0]) if re.fullmatch(r"\d{1,18}", start[0]) else 0
    return start == [str(first + i) for i in range(len(start))]

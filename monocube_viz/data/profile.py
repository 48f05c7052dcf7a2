"""What a column mostly holds, judged without reading every distinct value."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from monocube_viz.data.grid import Cells
from monocube_viz.data.values import BIT_WORDS, is_bit_string, is_numeric, meaning, number

COMMONEST = 64
STRAY_SHARE = 0.05


@dataclass(frozen=True)
class Profile:
    """The commonest values of a column by meaning, and how many filled cells hold others."""

    tallies: Counter[str]
    spellings: dict[str, str]
    unread: int

    @staticmethod
    def of(cells: Cells) -> Profile:
        """The profile of a column."""
        used = np.flatnonzero(cells.tallies)
        common = used[np.argsort(-cells.tallies[used], kind="stable")[:COMMONEST]]
        tallies: Counter[str] = Counter()
        spellings: dict[str, str] = {}
        for code in common.tolist():
            if value := meaning(cells.labels[code]):
                tallies[value] += int(cells.tallies[code])
                spellings.setdefault(value, cells.labels[code])
        return Profile(tallies, spellings, len(cells.codes) - int(cells.tallies[common].sum()))

    @property
    def filled(self) -> int:
        """How many cells hold a value."""
        return self.tallies.total() + self.unread

    @cached_property
    def words(self) -> dict[str, int]:
        """The values that are words for 0 or 1, each with its bit."""
        words = {value: BIT_WORDS[value] for value in self.tallies if value in BIT_WORDS}
        letters = {value for value in self.tallies if len(value) == 1 and value.isalpha()}
        # F beside M is not "false", nor N beside S "no".
        return {} if len(words) == 1 and set(words) < letters else words

    @property
    def pair(self) -> list[str]:
        """The two commonest values, the smaller number or the earlier word first."""
        pair = sorted(value for value, _ in self.tallies.most_common(2))
        if all(number(value) is not None for value in pair):
            pair.sort(key=lambda value: number(value) or 0)
        return pair

    def cells_of(self, values: list[str] | dict[str, int]) -> int:
        """How many cells hold one of these values."""
        return sum(self.tallies[value] for value in values)

    def few(self, strays: int) -> bool:
        """Whether so many odd cells are slips rather than values of their own."""
        return strays <= max(1, STRAY_SHARE * self.filled) and 2 * strays <= self.filled

    @property
    def is_numeric(self) -> bool:
        """Whether most cells are numbers."""
        numeric = [value for value in self.tallies if is_numeric(value)]
        return 2 * self.cells_of(numeric) > self.tallies.total()

    @cached_property
    def bit_width(self) -> int:
        """The usual length of the cells if nearly all are bit strings, or else 0."""
        strings = [value for value in self.tallies if is_bit_string(value)]
        long = [value for value in strings if len(value) > 1]
        others = self.tallies.total() - self.cells_of(strings)
        if not long or others > max(1, self.tallies.total() // 4):
            return 0
        if len(long) < len(strings) and self.few(self.cells_of(long)):
            return 0  # a column of bits, with a slip such as 11
        if others and not any(value[0] == "0" or len(value) > 3 for value in long):
            return 0  # numbers such as 10, 11 and 12
        lengths = Counter[int]()
        for value in long:
            lengths[len(value)] += self.tallies[value]
        return max(lengths, key=lambda length: (lengths[length], length))

"""What the text of one cell means."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

TICKS = frozenset({"x", "✓", "✔"})
BIT_WORDS = {
    **dict.fromkeys(("0", "no", "n", "false", "f", "nein", "falsch", "non", "faux"), 0),
    **dict.fromkeys(("1", "yes", "y", "true", "t", "ja", "wahr", "oui", "vrai", "si", "sí"), 1),
}
MISSING_WORDS = frozenset(
    {"", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "null", "missing", "-", "–", "—", ".", "?"}
)

_NUMBER = re.compile(r"[-+]?\d{1,30}([.,]\d{1,30})?(e[-+]?\d{1,2})?", re.ASCII)
_GROUPED = re.compile(r"[1-9]\d{0,2}([, '’.])\d{3}(\1\d{3}){0,5}", re.ASCII)
_GROUPED_WITH_POINT = re.compile(r"([1-9]\d{0,2}(,\d{3}){1,5})\.0+", re.ASCII)


def folded(text: str) -> str:
    """The text without its letter case, spacing or character width."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def number(text: str) -> Decimal | None:
    """The number written with a decimal point or comma, if that is what the text is."""
    return Decimal(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


def meaning(text: str) -> str:
    """One spelling for all the ways to write a value; empty for a missing one.

    >>> [meaning(text) for text in ("YES", "1.0", "0,00", "N/A", "01")]
    ['yes', '1', '0', '', '01']
    """
    text = folded(text)
    if not text.isdigit() and (value := number(text)) is not None and value == int(value):
        return str(int(value))
    return "" if text in MISSING_WORDS else text


def is_numeric(text: str) -> bool:
    """Whether the text is a number of any sort: grouped, fractional or a percentage."""
    text = folded(text).rstrip("% ")
    return any(form.fullmatch(text) for form in (_NUMBER, _GROUPED, _GROUPED_WITH_POINT))


def whole_count(text: str) -> int | None:
    """The count written in a cell. 1.234 has two readings, so it is none.

    >>> [whole_count(text) for text in ("12.0", "1,234", "1 234", "1.2e3", "1.234", "-1")]
    [12, 1234, 1234, 1200, None, None]
    """
    text = folded(text)
    if match := _GROUPED_WITH_POINT.fullmatch(text):
        text = match[1]
    if _GROUPED.fullmatch(text):
        return None if text.count(".") == 1 else int(re.sub(r"\D", "", text))
    value = number(text)
    return int(value) if value is not None and value >= 0 and value == int(value) else None


def is_bit_string(text: str) -> bool:
    """Whether the text is made of zeros and ones."""
    return bool(text) and not text.strip("01")


def quoted(text: str) -> str:
    """A name or a value as a message shows it: in quotes, on one line, not too long."""
    text = " ".join(text[:200].split())
    return f"'{text}'" if len(text) <= 70 else f"'{text[:69]}…'"


def listed(texts: Iterable[str], most: int = 8) -> str:
    """Some names or values as a message shows them."""
    every = list(texts)
    rest = f" and {len(every) - most:,} more" if len(every) > most else ""
    return ", ".join(map(quoted, every[:most])) + rest


def plural(amount: int, noun: str) -> str:
    """An amount with its noun."""
    return f"{amount:,} {noun}{'' if amount == 1 else 's'}"

"""How the reader words its messages, and the error that asks for a choice."""

from collections.abc import Iterable


class ChoiceError(ValueError):
    """The table has several readings. `argument` settles it; a page words that in its own way."""

    def __init__(self, cause: str, argument: str, remedy: str) -> None:
        super().__init__(f"{cause}: {remedy}")
        self.cause, self.argument = cause, argument


def quoted(text: str) -> str:
    """A name or a value on one line. A long one keeps its end, where a grid's questions differ."""
    text = " ".join(text.split())
    return f"'{text}'" if len(text) <= 160 else f"'{text[:60]}…{text[-99:]}'"


def listed(texts: Iterable[str], most: int = 8) -> str:
    """Some names or values as a message shows them."""
    every = list(texts)
    rest = f" and {len(every) - most:,} more" if len(every) > most else ""
    return ", ".join(map(quoted, every[:most])) + rest


def plural(amount: int, noun: str) -> str:
    """An amount with its noun."""
    return f"{amount:,} {noun}{'' if amount == 1 else 's'}"

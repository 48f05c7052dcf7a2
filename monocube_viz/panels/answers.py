"""Typed answers, read as students write them. Arithmetic is exact, bounded and never `eval`ed."""

import ast
import math
import operator
import re
import unicodedata
from collections.abc import Callable
from enum import IntEnum
from fractions import Fraction

PRECISION = "Give it exactly, or to three significant digits."

_MOST_CHARACTERS = 200
_MOST_BITS = 4096  # of any power, so that 9^9^9 is refused and not worked out
_OPERATORS: dict[type, Callable[..., Fraction]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
}
_NUMERAL = r"(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,3})?"
_DECIMAL = re.compile(rf"[-+]?({_NUMERAL})( ?/100)?")
_GROUPED = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:[, ]\d{3})+(?!\d)")
_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
# Only words that cannot change a value are dropped: "2 thirds" must not be read as 2.
_FILLER = (
    r"\b(the|it|they|there|is|are|answer|about|approx(imately)?\.?|roughly|exactly|only|bad|covered"
    r"|(unit|point|level|minterm|observation|sample|depth|slack|cutoff|distance)s?)(?!\w)"
)
_ARITHMETIC: dict[str, str | Callable[[re.Match[str]], str]] = {
    r"[×·⋅∗]|(?<=[\d )])x(?=[\d (])|\btimes\b": "*",
    r"[÷⁄∕]|\b(out of|over|in)\b": "/",
    r"%|\bper ?cent\b": "/100",
    r"[{\[]": "(",
    r"[}\]]": ")",
    r"\^": "**",
    r"^([-+]?[\d.,]+) ?\* ?10 ?\*\* ?(\()?([-+]?\d{1,3})(?(2)\))$": r"\1e\3",  # it may be rounded
    r"(\d+) (\d+ ?/ ?\d+)": r"(\1+\2)",
    r"\bc ?\((\d{1,3}), ?(\d{1,3})\)": lambda found: str(math.comb(*map(int, found.groups()))),
}


class Match(IntEnum):
    """How well a typed number matches another."""

    WRONG = 0
    COARSE = 1  # rounded so far that other answers would look the same
    ROUNDED = 2
    EXACT = 3


def match(typed: str, answer: float) -> Match:
    """How well the text matches the answer. A decimal may be rounded or cut off.

    >>> [match(typed, 25 / 6).name for typed in ("μ = 4 1/6 units", "4,166", "4", "4.3")]
    ['EXACT', 'ROUNDED', 'COARSE', 'WRONG']
    """
    text = _plain(typed)
    for pattern, replacement in _ARITHMETIC.items():
        text = re.sub(pattern, replacement, text)
    # The comma of 1,024 groups digits or is a decimal point; the student has the benefit of both.
    readings = {_GROUPED.sub(lambda found: re.sub(r"\D", "", found[0]), text), text}
    values = {
        reading: value
        for reading in (reading.replace(",", ".").strip() for reading in readings)
        if (value := _value(reading)) is not None
    }
    if not values:
        raise ValueError("Write a number, such as 3, 0.25, 1/4 or 5/2^4.")
    truth = Fraction(f"{answer:.12e}")  # without the noise of floating point
    return max(_compare(reading, value, truth) for reading, value in values.items())


def read_levels(typed: str) -> set[int]:
    """A set of whole numbers, with ranges in signs or words, or "none".

    >>> sorted(read_levels("levels {2, 6 to 4 and 0}")), read_levels("None")
    ([0, 2, 4, 5, 6], set())
    """
    text = re.sub(r"between (\d+) and", r"\1 to", _plain(typed))
    if text in ("none", "no", "empty", "{}", "[]", "()", "∅"):
        return set()
    text = re.sub(r"[, ]*(-+|\.{2,}|\b(up to|to|through|thru|until)\b)[, ]*", "-", text)
    words = re.sub(r"[,;&∪{}\[\]()]|\b(and|from|inclusive)\b", " ", text).split()
    if not words or not all(re.fullmatch(r"\d{1,3}(-\d{1,3})?", word) for word in words):
        raise ValueError("Write level numbers, such as 2, 4, 5, or the word none.")
    runs = [sorted(map(int, word.split("-"))) for word in words]
    return {level for run in runs for level in range(run[0], run[-1] + 1)}


def _plain(typed: str) -> str:
    """The last side of any equation, in ordinary characters and without the words around it."""
    text = re.split(r"[=≈≃~∈]", typed if len(typed) <= _MOST_CHARACTERS else "")[-1]
    text = re.sub(r"[⁻⁰¹²³⁴-⁹]+", r"^\g<0>", re.sub(r"[¼-¾⅐-⅞]", r" \g<0>", text))
    text = re.sub(r"[−–—]", "-", unicodedata.normalize("NFKC", text).casefold())
    text = re.sub("|".join(rf"\b{w}\b" for w in _WORDS), lambda w: str(_WORDS.index(w[0])), text)
    return " ".join(re.sub(_FILLER, " ", text).split()).rstrip(". ").lstrip(": ")


def _value(text: str) -> Fraction | None:
    """The value of an arithmetic expression, if the text is one."""
    if re.sub(rf"{_NUMERAL}|[-+*/() ]", "", text):
        return None
    try:
        quoted = re.sub(_NUMERAL, r"('\g<0>')", text)  # so that 0.1 stays exact, and 05 is 5
        return _evaluated(ast.parse(quoted, mode="eval").body)
    except (SyntaxError, ValueError, ZeroDivisionError):
        return None


def _evaluated(node: ast.expr) -> Fraction:
    match node:
        case ast.Constant(str(numeral)):
            return Fraction(numeral)
        case ast.UnaryOp(sign, operand):
            return _OPERATORS[type(sign)](_evaluated(operand))
        case ast.BinOp(left, ast.Pow(), right):
            base, exponent = _evaluated(left), _evaluated(right)
            bits = max(abs(base.numerator), base.denominator).bit_length()
            if exponent.denominator == 1 and bits * abs(exponent) <= _MOST_BITS:
                return base**exponent.numerator
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_evaluated(left), _evaluated(right))
    raise ValueError("not arithmetic")


def _compare(text: str, value: Fraction, truth: Fraction) -> Match:
    if abs(value - truth) <= abs(truth) / 10**9:
        return Match.EXACT
    if not (decimal := _DECIMAL.fullmatch(text)) or value * truth <= 0:
        return Match.WRONG
    digits = int(decimal[1].partition("e")[0].replace(".", ""))
    last_place = abs(value) / digits
    if not -last_place / 2 <= abs(truth) - abs(value) < last_place:
        return Match.WRONG
    # A whole number such as 12 for 12.25 is more often another method's result than a rounding.
    return Match.ROUNDED if digits >= (10 if last_place < 1 else 100) else Match.COARSE

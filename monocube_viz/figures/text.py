"""Numbers and light markup for captions and labels."""

import html
import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

_RAISED = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_MARKUP = {"sub": r"_\{(.*?)\}", "sup": r"\^\{(.*?)\}", "b": r"\*\*(.+?)\*\*"}
_JOINER = "\N{WORD JOINER}"  # it has no width, and keeps two characters from forming markup


@lru_cache(maxsize=4096)  # most labels and tips are the same from frame to frame
def rich(text: str) -> str:
    """HTML in which only **bold**, _{subscripts} and ^{superscripts} are markup.

    >>> rich("q_{h} < **1**")
    'q<sub>h</sub> &lt; <b>1</b>'
    """
    marked = html.escape(text, quote=False)
    for tag, pattern in _MARKUP.items():
        marked = re.sub(pattern, rf"<{tag}>\1</{tag}>", marked)
    return marked.replace(_JOINER, "")


def unmarked(text: str) -> str:
    """The characters that `rich` would show.

    >>> unmarked("q_{h} < **1**")
    'qh < 1'
    """
    return html.unescape(re.sub("<.*?>", "", rich(text)))


def literal(words: str) -> str:
    """A user's own words, such as a name, made so that `rich` finds no markup in them.

    >>> rich(f"**{literal('a**b_{c}')}**")
    '<b>a**b_{c}</b>'
    """
    return re.sub(r"[*_^]", rf"\g<0>{_JOINER}", words)


def power(base: int, exponent: int) -> str:
    """A power in plain text.

    >>> power(10, -12)
    '10⁻¹²'
    """
    return f"{base}{str(exponent).translate(_RAISED)}"


def number(value: float, digits: int = 3) -> str:
    """A number as a reader would write it.

    >>> number(0.123456), number(65536), number(-2.5e-9)
    ('0.123', '65,536', '−2.5×10⁻⁹')
    """
    if value == 0:
        return "0"
    if not 1e-4 <= abs(value) < 1e9:
        mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
        written = f"{float(mantissa):.{digits}g}×{power(10, int(exponent))}".removeprefix("1×")
    elif abs(value) >= 10 ** (digits - 1):
        written = f"{value:,.0f}"
    else:
        written = f"{value:.{digits}g}"
    return written.replace("-", "−")


def roughly(value: float) -> str:
    """A number to two significant digits, even where `number` would write them all.

    >>> roughly(1_240_970), roughly(4.86e10)
    ('1,200,000', '4.9×10¹⁰')
    """
    return number(float(f"{value:.2g}"))


def rounded(values: NDArray[Any], digits: int = 3) -> NDArray[Any]:
    """Values that are not negative, to so many significant digits.

    >>> rounded(np.array([0, 0.12345, 9876])).tolist()
    [0.0, 0.123, 9880.0]
    """
    units = 10.0 ** (np.floor(np.log10(np.maximum(values, 1e-200))) + 1 - digits)
    return np.asarray(np.rint(values / units) * units)


def apart(first: float, second: float) -> tuple[str, str]:
    """Two numbers that a sentence compares, with the digits that it takes to tell them apart.

    >>> apart(0.06587, 0.06591), apart(0.1 + 0.2, 0.3)
    (('0.06587', '0.06591'), ('0.3', '0.3'))
    """
    written = [(number(first, digits), number(second, digits)) for digits in range(3, 13)]
    return next((pair for pair in written if pair[0] != pair[1]), written[0])


def percent(share: float) -> str:
    """A share as a percentage. Only the whole is 100%.

    >>> percent(0.4567), percent(0.99996)
    ('45.7%', '99.996%')
    """
    return f"{apart(100 * share, 100)[0]}%"


def counted(count: int, noun: str) -> str:
    """A count with its noun.

    >>> counted(1, "edge"), counted(1200, "edge")
    ('1 edge', '1,200 edges')
    """
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(levels: Iterable[int]) -> str:
    """Increasing whole numbers, with long runs shortened.

    >>> listed([0, 2, 3, 5, 6, 7]), listed([])
    ('0, 2, 3, 5–7', 'none')
    """
    parts: list[str] = []
    for _, pairs in groupby(enumerate(levels), lambda pair: pair[1] - pair[0]):
        run = [str(level) for _, level in pairs]
        parts += run if len(run) < 3 else [f"{run[0]}–{run[-1]}"]
    return ", ".join(parts) or "none"


def levels_named(levels: Iterable[int]) -> str:
    """Some levels, for the middle of a sentence.

    >>> levels_named([]), levels_named([2]), levels_named([2, 3])
    ('no level', 'level 2', 'levels 2, 3')
    """
    chosen = list(levels)
    return f"level{'s' * (len(chosen) > 1)} {listed(chosen)}" if chosen else "no level"


def greatest(values: ArrayLike) -> list[int]:
    """Every position of the greatest value, so that a sentence names all that tie.

    >>> greatest([0.1, 0.1 + 0.2, 0.3])
    [1, 2]
    """
    found = np.asarray(values, float)
    return [int(k) for k in np.flatnonzero(np.isclose(found, found.max(), 1e-9, 1e-14))]

"""What the library accepts, and the errors that say why it refuses the rest."""

import math
from collections.abc import Mapping, Sized
from numbers import Integral, Real
from typing import Any, TypeVar

import numpy as np

from monocube_viz.core.cube import Table, bits, dimension

MAX_TABLE_DIMENSION = 24
MAX_PROFILE_DIMENSION = 10**6

Seed = Any  # whatever numpy.random.default_rng takes
Choice = TypeVar("Choice")


def whole_number(value: object, name: str, low: int = 0, high: int | None = None) -> int:
    """The value as an int, if it is a whole number in range. A float such as 1e6 will do."""
    if isinstance(value, float | np.floating) and float(value).is_integer():
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise ValueError(f"{name} must be a whole number, not {value!r}")
    number = int(value)
    if number < low or (high is not None and number > high):
        allowed = f"at least {low}" if high is None else f"between {low} and {high:,}"
        raise ValueError(f"{name} must be {allowed}, not {number:,}")
    return number


def real_number(value: object, name: str, low: float = 0, high: float = math.inf) -> float:
    """The value as a float, if it is a finite number from low to high."""
    if not isinstance(value, Real) or not math.isfinite(value):
        raise ValueError(f"{name} must be a finite number, not {value!r}")
    if not low <= (number := float(value)) <= high:
        allowed = f"at least {low:g}" if high == math.inf else f"between {low:g} and {high:g}"
        raise ValueError(f"{name} must be {allowed}, not {number:g}")
    return number


def proper_fraction(value: object, name: str) -> float:
    """The value as a float, if it is above 0 and below 1."""
    if not 0 < (number := real_number(value, name, -math.inf)) < 1:
        raise ValueError(f"{name} must be above 0 and below 1, not {number:g}")
    return number


def one_each(values: object, count: int, name: str, each: str) -> Table:
    """`count` finite, non-negative numbers. A single number stands for all of them."""
    array = np.asarray(values)
    if array.dtype.kind not in "iuf" or array.shape not in [(), (count,)]:
        raise ValueError(f"{name} must be one number, or {count:,} numbers: one per {each}")
    if not (allowed := np.isfinite(array) & (array >= 0)).all():
        raise ValueError(f"{name} must be finite and at least 0, not {array[~allowed].flat[0]}")
    return np.broadcast_to(array, count)


def one_of(choices: Mapping[str, Choice], name: object, kind: str) -> Choice:
    """The choice with this name, or an error that lists the names."""
    if not isinstance(name, str) or name not in choices:
        raise ValueError(f"there is no {kind} called {name!r}: choose from {', '.join(choices)}")
    return choices[name]


def profile_dimension(n: object) -> int:
    """The dimension n, if one number per level is within the limit."""
    return whole_number(n, "n", 0, MAX_PROFILE_DIMENSION)


def table_dimension(n: object) -> int:
    """The dimension n, if a table of 2ⁿ entries is within the limit."""
    n = whole_number(n, "n")
    if n > MAX_TABLE_DIMENSION:
        raise ValueError(
            f"n = {n:,} is too large for a table of 2^n entries: "
            f"the limit is n = {MAX_TABLE_DIMENSION}"
        )
    return n


def as_table(values: object, name: str = "the table") -> Table:
    """A contiguous array of 2ⁿ finite, non-negative numbers, from an array or a Distribution."""
    values = getattr(values, "table", values)
    if not isinstance(values, Sized) or getattr(values, "ndim", 1) != 1:
        raise ValueError(f"{name} must be a flat sequence of 2^n numbers, one per point")
    length = len(values)
    if length == 0 or length & (length - 1):
        raise ValueError(f"the length of {name} must be a power of two, not {length:,}")
    table_dimension(length.bit_length() - 1)
    table = np.ascontiguousarray(values)
    if table.ndim != 1 or table.dtype.kind not in "biuf":
        raise ValueError(f"{name} must be a flat sequence of real numbers, one per point")
    if table.dtype.kind == "f" and not np.isfinite(table.max()):
        refuse_entries(table, ~np.isfinite(table), name, "NaN and infinity are not allowed")
    if table.min() < 0:
        refuse_entries(table, table < 0, name, "negative values are not allowed")
    return table


def refuse_entries(table: Table, faulty: Table, name: str, reason: str) -> None:
    """Raise an error that names the first faulty point, if there is one."""
    if faulty.any():
        point = int(faulty.argmax())
        where = f"point {point} ({bits(point, dimension(table))})"
        raise ValueError(f"{name} has {table[point]} at {where}: {reason}")


def read_only(array: Table) -> Table:
    """The same array, locked so that a frozen result stays frozen."""
    array.flags.writeable = False
    return array

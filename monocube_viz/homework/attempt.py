"""One call of a student's function, and what is wrong with its answer."""

import io
import reprlib
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from numbers import Real

import numpy as np

from monocube_viz.core.cube import Table
from monocube_viz.homework.report import Failure, differs

Function = Callable[..., object]


def attempt(function: Function, table: Table, depth: int | None, expected: Table) -> Failure | None:
    """The failure on this input, if there is one. Only NotImplementedError is let through."""
    argument, printed = table.copy(), io.StringIO()
    failure = partial(Failure, table, depth, expected)
    try:
        with redirect_stdout(printed), redirect_stderr(printed):  # there are hundreds of calls
            answer = function(argument) if depth is None else function(argument, depth)
    except NotImplementedError:
        raise
    except (Exception, SystemExit) as error:
        return failure(_raised(error, function), printed=printed.getvalue())
    if problem := _changed(table, argument) or _malformed(answer, len(table)):
        return failure(problem, printed=printed.getvalue())
    actual = np.array(answer, dtype=float)
    if wrong := differs(actual, expected).sum():
        return failure(f"is wrong at {wrong} of {len(table)} points.", actual, printed.getvalue())
    return None


def _raised(error: BaseException, function: Function) -> str:
    """The error, and the student's own line that it came through last."""
    home = getattr(getattr(function, "__code__", None), "co_filename", None)
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == home]
    place = f"\nat line {frames[-1].lineno}: {frames[-1].line}" if frames else ""
    return f"raised {type(error).__name__}: {error}{place}"


def _changed(table: Table, argument: Table) -> str | None:
    if np.array_equal(table, argument):
        return None
    return f"changed its argument to {argument.tolist()}. Work on a copy."


def _malformed(answer: object, points: int) -> str | None:
    wanted = f"It should return a flat array or list of {points} values, one per point."
    if answer is None:
        return "returned None. Is a return statement missing?"
    entries = answer if isinstance(answer, list | tuple) else np.asarray(answer, dtype=object)
    if isinstance(entries, np.ndarray) and entries.ndim > 1:
        return f"returned an array of shape {entries.shape}. {wanted}"
    if getattr(entries, "ndim", 1) == 0 or not all(isinstance(e, Real | np.bool) for e in entries):
        return f"returned the {type(answer).__name__} {reprlib.repr(answer)}. {wanted}"
    if len(entries) != points:
        return f"returned a table of length {len(entries)}. {wanted}"
    return None

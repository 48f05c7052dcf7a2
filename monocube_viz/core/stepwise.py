"""Long work, written once as a generator that yields the share done and returns the result."""

import inspect
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from math import inf
from typing import ParamSpec, Protocol, TypeVar, cast

Result = TypeVar("Result")
Returned = TypeVar("Returned", covariant=True)
Arguments = ParamSpec("Arguments")
Steps = Generator[float, None, Result]
Work = Generator[None, None, Result]  # it pauses often, and does not know how much is left

SILENT_SECONDS = 2.0
_quiet = ContextVar("quiet", default=False)


class Stepwise(Protocol[Arguments, Returned]):
    """A function whose `steps` takes the same arguments, and does the work as it is iterated."""

    def __call__(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Returned: ...
    def steps(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Steps[Returned]: ...


def stepwise(steps: Callable[Arguments, Steps[Result]]) -> Stepwise[Arguments, Result]:
    """Turn a generator of steps into a plain function, and keep the generator as its `steps`.

    >>> @stepwise
    ... def double(x):
    ...     yield 0.5
    ...     return 2 * x
    >>> double(4), list(double.steps(4))
    (8, [0.5])
    """

    @wraps(steps)
    def plain(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        return finish(steps(*args, **kwargs), steps.__name__)

    signature = inspect.signature(steps).replace(return_annotation=inspect.Signature.empty)
    vars(plain).update(steps=steps, __signature__=signature)
    return cast(Stepwise[Arguments, Result], plain)


def finish(steps: Steps[Result], label: str) -> Result:
    """Run the steps to their end. After two seconds a progress bar appears, unless `quiet`."""
    try:
        with _progress(label) as show, quiet():  # one bar is enough, however calls nest
            while True:
                show(next(steps))
    except StopIteration as stop:
        return cast(Result, stop.value)


def tracked(items: Sequence[Result], label: str) -> Iterator[Result]:
    """The items of a plain loop that can be long, with the same progress bar."""
    with _progress(label) as show:
        for done, item in enumerate(items):
            show(done / len(items))
            yield item


@contextmanager
def _progress(label: str) -> Iterator[Callable[[float], None]]:
    deadline, bar = inf if _quiet.get() else time.monotonic() + SILENT_SECONDS, None

    def show(share: float) -> None:
        nonlocal bar
        if bar is not None:
            bar.update(100 * share - bar.n)
        elif time.monotonic() > deadline:
            from tqdm import tqdm

            layout = "{l_bar}{bar}|"  # steps are uneven, so a forecast would mislead
            # Unless told otherwise, tqdm stops redrawing when progress slows down.
            bar = tqdm(None, label, 100, False, miniters=0, initial=100 * share, bar_format=layout)

    try:
        yield show
    finally:
        if bar is not None:
            bar.close()


@contextmanager
def quiet() -> Iterator[None]:
    """Show no progress bar within this block."""
    token = _quiet.set(True)
    try:
        yield
    finally:
        _quiet.reset(token)


def part(steps: Steps[Result], start: float, stop: float) -> Steps[Result]:
    """The same steps, as the stretch from `start` to `stop` of some longer work."""
    try:
        while True:
            yield start + (stop - start) * next(steps)
    except StopIteration as end:
        return cast(Result, end.value)


def at_share(work: Generator[object, None, Result], share: float) -> Steps[Result]:
    """The work as steps, all at one share of the whole."""
    try:
        while True:
            next(work)
            yield share
    except StopIteration as end:
        return cast(Result, end.value)

"""What a checker found, and how it reads in a notebook."""

from dataclasses import dataclass

import numpy as np

from monocube_viz.core.cube import Table, bits, dimension
from monocube_viz.figures.text import counted


def differs(actual: Table, expected: Table) -> Table:
    """Where two tables disagree by more than rounding. NaN agrees with nothing."""
    return ~np.isclose(actual, expected, rtol=1e-6, atol=1e-9)


@dataclass(frozen=True, eq=False)
class Failure:
    """One input, the right answer, and what the function did instead."""

    table: Table
    depth: int | None
    expected: Table
    problem: str
    actual: Table | None = None  # None unless the function returned one number per point
    printed: str = ""

    @property
    def n(self) -> int:
        return dimension(self.table)


@dataclass(frozen=True, repr=False)
class Report:
    """The verdict on one function. It is true if the function passed."""

    name: str
    table_name: str
    tried: int = 0
    failure: Failure | None = None
    written: bool = True

    def __bool__(self) -> bool:
        return self.written and self.failure is None

    def __repr__(self) -> str:
        if not self.written:
            return f"… {self.name} is not written yet."
        if not (failure := self.failure):
            return f"✓ {self.name} is right on all {counted(self.tried, 'input')} tried."
        depth = "" if failure.depth is None else f", depth={failure.depth}"
        lines = [
            f"✗ {self.name}({failure.table.tolist()}{depth}) {failure.problem}",
            f"This is the smallest failing input found, with n = {failure.n}.",
            "",
            *_aligned(_columns(failure, self.table_name)),
        ]
        if failure.printed:
            lines += ["", "On this input your function printed:", failure.printed.rstrip()]
        return "\n".join(lines)


def _columns(failure: Failure, table_name: str) -> dict[str, list[str]]:
    def written(values: Table) -> list[str]:
        truths = failure.expected.dtype == bool
        return [str(bool(v)) if truths and v in (0, 1) else f"{v:.7g}" for v in values.tolist()]

    points = range(len(failure.table))
    columns = {
        "x": [str(x) for x in points],
        "bits": [bits(x, failure.n) for x in points],
        table_name: [str(entry) for entry in failure.table],
        "expected": written(failure.expected),
    }
    if failure.actual is not None:
        columns["yours"] = written(failure.actual)
        columns[""] = ["← differs" * bool(d) for d in differs(failure.actual, failure.expected)]
    return columns


def _aligned(columns: dict[str, list[str]]) -> list[str]:
    padded = [
        [cell.rjust(max(map(len, [head, *cells]))) for cell in [head, *cells]]
        for head, cells in columns.items()
    ]
    return ["  ".join(row).rstrip() for row in zip(*padded, strict=True)]

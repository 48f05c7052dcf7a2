"""`plot`: the picture of a result, made of the figures that the lessons use."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import singledispatch
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from monocube_viz.core.cube import Table
from monocube_viz.core.distribution import Distribution
from monocube_viz.core.levels import level_masses, level_shares
from monocube_viz.core.profile import Profile
from monocube_viz.core.sample import Sample
from monocube_viz.core.structure import Zeroing
from monocube_viz.estimators.tester import MonotonicityCheck
from monocube_viz.experiments.compare import Comparison
from monocube_viz.figures import saving
from monocube_viz.figures.axes import Axis, level_axis
from monocube_viz.figures.chart import Chart, bars, dots, line
from monocube_viz.figures.hasse import Hasse, counts_cube
from monocube_viz.figures.layout import MAX_DRAWN_DIMENSION
from monocube_viz.figures.learning import convergence_chart, learner_styles
from monocube_viz.figures.style import GUIDE, HISTOGRAM, RHO, F, Role, spare_role
from monocube_viz.figures.testing import distances_bar, estimate_cube, evidence_cube
from monocube_viz.figures.text import counted, literal, percent
from monocube_viz.figures.zeroing import budget_chart, process_cube, slack_chart

_ALL_LEVELS_UP_TO = 40
_VISIBLE = 1e-4  # of the heaviest level's mass


@dataclass(frozen=True, repr=False)
class Plot:
    """Figures and a plain-text caption. It displays in a notebook, and saves from a script."""

    figures: Sequence[Chart | Hasse]
    caption: str

    def save(self, path: str | PathLike[str]) -> None:
        """Write a file that stands alone: `.html` for any plot, or `.svg` for its cube."""
        target = Path(path).expanduser()
        if target.suffix.lower() == ".html":
            text = saving.as_html(self.figures, self.caption)
        elif target.suffix.lower() == ".svg":
            text = saving.as_svg(self._first(Hasse, "cube to save as .svg; save it as .html"))
        else:
            raise ValueError(f"a plot is saved as .html or .svg, and {target.name!r} is neither")
        target.write_text(text, encoding="utf-8")

    def to_plotly(self) -> Any:
        """Its first chart as a stock plotly Figure, to restyle."""
        return saving.as_plotly(self._first(Chart, "chart for plotly; its cube saves as .svg"))

    def _first(self, kind: type[Any], lack: str) -> Any:
        for figure in self.figures:
            if isinstance(figure, kind):
                return figure
        raise ValueError(f"this plot has no {lack}")

    def __repr__(self) -> str:
        return self.caption


def plot(result: object) -> Plot:
    """The picture of a result. Up to n = 10 it shows the cube, and above that the levels.

    Args:
        result: A Distribution, Sample, Profile, Zeroing, or what `check_monotone` or `compare`
            returned.

    >>> [figure.title for figure in plot(Distribution([1, 2, 1, 4])).figures]
    ['Mass of each point', 'Mass of each level']
    """
    caption, columns = repr(result), getattr(getattr(result, "learned", result), "columns", ())
    if isinstance(result, Comparison):
        caption = " ".join(["Lines are means, and bands span the runs.", *result.failures.values()])
    if any(not re.fullmatch(r"x\d+", name) and name not in caption for name in columns):
        caption += f"\nBits, from the left: {'; '.join(columns)}."
    return Plot(figures_of(result), caption)


@singledispatch
def figures_of(result: object) -> list[Chart | Hasse]:
    """The figures of one kind of result. Each kind that is registered here displays itself."""
    raise TypeError(
        "plot draws a Distribution, Sample, Profile, Zeroing, or the result of check_monotone or "
        f"compare, and not this {type(result).__name__}; for a table, plot(Distribution(table))"
    )


@figures_of.register
def _distribution(rho: Distribution) -> list[Chart | Hasse]:
    levels = _levels_chart(level_masses(rho), RHO, "this distribution")
    if rho.n > MAX_DRAWN_DIMENSION:
        return [levels]
    return [estimate_cube("Mass of each point", rho.table, RHO), levels]


@figures_of.register
def _sample(sample: Sample) -> list[Chart | Hasse]:
    levels = _levels_chart(sample.level_counts / sample.size, HISTOGRAM, "the sample")
    return [levels] if sample.n > MAX_DRAWN_DIMENSION else [counts_cube(sample.counts), levels]


@figures_of.register
def _profile(profile: Profile) -> list[Chart | Hasse]:
    return [_levels_chart(profile.level_masses, RHO, "this profile")]


@figures_of.register(Zeroing)
def _zeroing(zeroing: Zeroing[Any]) -> list[Chart | Hasse]:
    done = zeroing.n + 1
    if zeroing.n > MAX_DRAWN_DIMENSION:
        before, after = level_masses(zeroing.rho), level_masses(zeroing.f)
        return [_levels_chart(before, RHO, "ρ", (after, zeroing.kept))]
    rho, f = (getattr(each, "table", each) for each in (zeroing.rho, zeroing.f))
    total = rho.sum() or 1  # the lessons' figures are scaled for a distribution
    scaled = replace(
        zeroing,
        rho=rho / total,
        f=f / total,
        zeta=zeroing.zeta / total,
        log_average_slack=zeroing.log_average_slack - np.log(total),
        log_thresholds=zeroing.log_thresholds - np.log(total),
    )
    cube = replace(process_cube(scaled, done), title="f")
    return [cube, slack_chart(scaled, done), *([budget_chart(scaled, done)] if scaled.zeta else [])]


@figures_of.register
def _check(check: MonotonicityCheck) -> list[Chart | Hasse]:
    if check.learned.n > MAX_DRAWN_DIMENSION:
        return [distances_bar(check)]
    cube = estimate_cube("Step 1: learn ρ̂", check.learned.table)
    suspects = evidence_cube(np.ones(len(check.learned.table), int), check).links
    return [replace(cube, links=suspects), distances_bar(check)]


@figures_of.register
def _comparison(result: Comparison) -> list[Chart | Hasse]:
    curves, built_in = {}, learner_styles()
    for k, (name, errors) in enumerate(result.errors.items()):
        learner = result.learners[name]
        role = built_in[learner][0] if isinstance(learner, str) else spare_role(k)
        curves[role, literal(name)] = errors[~np.isnan(errors)].tolist()
    return [convergence_chart(result.n, result.sizes, curves)]


def _levels_chart(
    masses: Table, role: Role, label: str, zeroed: tuple[Table, Table] | None = None
) -> Chart:
    """Level masses beside the uniform distribution's. A large cube shows only where they are."""
    n = len(masses) - 1
    uniform, levels = level_shares(n) * (masses.sum() or 1), np.arange(n + 1)
    if n <= _ALL_LEVELS_UP_TO:
        h, axis, layers = levels, level_axis(n), [bars(levels, masses, role, label)]
    else:
        ends = levels[(masses > _VISIBLE * masses.max()) | (uniform > _VISIBLE * uniform.max())]
        h = levels[ends[0] : ends[-1] + 1]
        axis, layers = Axis("level h", h[0] - 1, h[-1] + 1), [line(h, masses[h], role, label)]
    if zeroed:
        f, slacky = zeroed[0], h[zeroed[1][h]]
        slacky = slacky[:: 1 + len(slacky) // 400]
        layers += [line(h, f[h], F, "f"), dots(slacky, f[slacky], F, "slacky", size=6)]
    else:
        layers.append(line(h, uniform[h], GUIDE, "uniform"))
    heaviest = masses.max() / (masses.sum() or 1)
    return Chart(
        "Mass of each level",
        f"Of {counted(n + 1, 'level')}, none holds more than level {masses.argmax():,}, with "
        f"{percent(heaviest)} of the mass.",
        axis,
        Axis("mass", 0, 1.08 * max(masses.max(), uniform.max())),
        layers,
    )

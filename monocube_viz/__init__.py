"""Monotone distributions over the Boolean cube, after Rubinfeld and Vasilyan (ITCS 2020)."""

from monocube_viz.core.distribution import Distribution, total_variation
from monocube_viz.core.monotone import is_monotone, violating_edges
from monocube_viz.core.sample import Sample

__all__ = [
    "Distribution",
    "Sample",
    "is_monotone",
    "total_variation",
    "violating_edges",
]

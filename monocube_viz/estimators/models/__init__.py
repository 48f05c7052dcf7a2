"""The monotone models that the default learner blends. None of them is in the paper.

A model takes the counts, a monotone `base` table of expected counts and a random generator. It
yields guesses: each is the base times a monotone factor, at any scale, with its optimism.
"""

from dataclasses import dataclass

from monocube_viz.estimators.models.dnf import covered_set, dnf_support
from monocube_viz.estimators.models.fitting import Fitter
from monocube_viz.estimators.models.loglinear import gates, pairs, product
from monocube_viz.estimators.models.plateaus import dnf_layers, tallest_term
from monocube_viz.estimators.models.sigmoids import sigmoid_product, sigmoid_sum
from monocube_viz.estimators.models.steps import levels, sharpened
from monocube_viz.estimators.models.unrestricted import likeliest, sorted_counts


@dataclass(frozen=True)
class Model:
    """A way to fit, and the dimensions at which it is worth its cost.

    After `patience` guesses, a model that is far behind the best so far is stopped.
    """

    name: str
    fitter: Fitter
    dimensions: range
    patience: int = 2


# The cheap ones come first, and set the pace for the rest.
MODELS = (
    Model("monotone MLE", likeliest, range(1, 19)),
    Model("sorted counts", sorted_counts, range(19, 25)),
    Model("product", product, range(1, 25)),
    Model("levels", levels, range(1, 25)),
    Model("pairs", pairs, range(1, 25)),
    Model("covered set", covered_set, range(1, 25)),
    Model("DNF", dnf_support, range(1, 21)),
    Model("sum of sigmoids", sigmoid_sum, range(1, 17)),
    Model("product of sigmoids", sigmoid_product, range(1, 17)),
    Model("DNF layers", dnf_layers, range(1, 19), patience=1),
    Model("tallest term", tallest_term, range(1, 19), patience=1),
    Model("AND/OR factors", gates, range(1, 19), patience=1),
)

# Each of these is also fitted with each of the fits above as its base.
REFINEMENTS = (
    Model("sharpened", sharpened, range(1, 23)),
    Model("tilted", product, range(1, 23)),
)

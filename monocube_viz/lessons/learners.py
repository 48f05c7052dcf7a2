"""The learners that a panel offers or races: ours, and the user's own."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache, partial

from monocube_viz.core.distribution import Distribution
from monocube_viz.core.sample import Sample
from monocube_viz.estimators.learn import Method, learn
from monocube_viz.experiments.sweep import Trials
from monocube_viz.figures.learning import learner_styles
from monocube_viz.figures.style import Role
from monocube_viz.figures.text import literal
from monocube_viz.lessons.shared import own_names
from monocube_viz.panels.controls import Choice, State

FIXED = "fixed"  # the subcube estimator at the one depth `state.depth`


@dataclass(frozen=True)
class Entrant:
    """A learner with its look. It can be the key of a cache, whatever the user's function is."""

    role: Role
    label: str  # plain text
    learner: Method = field(hash=False)

    @property
    def look(self) -> tuple[Role, str]:
        """The role and the label, for a figure."""
        return self.role, literal(self.label)


def own_learners(state: State) -> dict[str, Callable[[Sample], object]]:
    return own_names(state.own.learners, learner_styles())


def entrant(state: State, name: str) -> Entrant:
    """The learner that a menu knows by this name."""
    own = own_learners(state)
    learner = _at_depth(state.depth) if name == FIXED else own.get(name, name)
    return Entrant(*learner_styles(own)[name], learner)


def entrants(state: State, names: Iterable[str]) -> list[Entrant]:
    """The field of a race: these learners, then the user's own."""
    return [entrant(state, name) for name in (*names, *own_learners(state))]


def learner_choice(label: str, default: str, without: str = FIXED) -> Choice:
    """The menu "method": every learner but one, the user's own included."""

    def options(state: State) -> dict[str, str]:
        looks = learner_styles(own_learners(state))
        return {name: label for name, (_, label) in looks.items() if name != without}

    return Choice("method", label, options, default=default)


def failures(all_trials: Iterable[Trials]) -> str:
    """For a caption, a sentence about each learner that failed."""
    reasons = dict.fromkeys(trials.failure for trials in all_trials if trials.failure)
    return "".join(f" **{literal(reason)}**" for reason in reasons)


@cache
def _at_depth(depth: int) -> Callable[[Sample], Distribution]:
    return partial(learn, method="subcube", depths=depth)

"""The binomial law of the levels, in logarithms, for all of them or for the middle ones."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from monocube_viz.core.checks import profile_dimension, proper_fraction, read_only
from monocube_viz.core.cube import Table
from monocube_viz.core.logarithms import exp, log_sum


@dataclass(frozen=True)
class Levels:
    """The levels from `lowest` to n − `lowest`. Those left out must hold next to nothing.

    Sizes are shares of 2ⁿ, so their logarithms are small, and precise, where the points are.
    """

    n: int
    lowest: int = 0

    @cached_property
    def log_shares(self) -> Table:
        """ln(C(n,h) / 2ⁿ)."""
        h = np.arange((self.n + 1) // 2, self.n - self.lowest, dtype=float)
        upper = np.append(0, np.log1p((self.n - 2 * h - 1) / (h + 1)).cumsum())
        logs = np.append(upper[::-1], upper[1 - self.n % 2 :])
        return read_only(logs - log_sum(logs))

    @cached_property
    def log_tails(self) -> Table:
        """ln(T_h / 2ⁿ), where T_h counts the points of weight h or more."""
        half = (len(self.log_shares) + 1) // 2
        upper = np.logaddexp.accumulate(self.log_shares[: half - 1 : -1])
        lower = np.log1p(-exp(upper[: half - 1]))  # by symmetry, T_h + T_{n+1−h} = 2ⁿ
        return read_only(np.concatenate([[0], lower, upper[::-1]]))

    @cached_property
    def ceilings(self) -> Table:
        """q_h = C(n,h) / T_h."""
        return read_only(exp(np.minimum(self.log_shares - self.log_tails, 0)))

    def cutoff(self, tail: float) -> int:
        """How many of these levels lie under the first with T_h / 2ⁿ at most `tail`."""
        limit = np.log(proper_fraction(tail, "the tail")) + 1e-12  # a tie must survive rounding
        return max(1, int(np.count_nonzero(self.log_tails > limit)))


@lru_cache(maxsize=2)
def all_levels(n: int) -> Levels:
    """The levels 0 to n."""
    return Levels(profile_dimension(n))

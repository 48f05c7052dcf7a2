"""The heaviest up-set of a partial order, which is a minimum cut.

Each point holds its weight. Surplus flows up the edges, or back down one that carried it, towards
the nearest shortfall. When none can move, the points that a surplus can still reach are the set.
This is the preflow method, one distance at a time. SciPy's maximum flow is about as quick, but it
has only 32 bits, and holds the interpreter for as long as a cut takes, which can be a minute.
"""

from dataclasses import dataclass

import numpy as np

from monocube_viz.core.cube import Points, Table, dimension
from monocube_viz.core.stepwise import Steps, Work, at_share, stepwise

MAX_CUT_DIMENSION = 20
UNCUTTABLE = 2**62


@stepwise
def heaviest_upset(weights: Points, lower: Points, upper: Points) -> Steps[Table]:
    """The smallest set of greatest weight that holds upper[e] whenever it holds lower[e].

    The weights are whole numbers whose absolute values sum to less than 2⁶¹.

    >>> heaviest_upset(np.array([-1, 3, -2]), np.array([0, 1]), np.array([1, 2])).tolist()
    [False, True, True]
    """
    gains = weights > 0
    if not (gains[lower] > gains[upper]).any():
        return gains
    held = weights.astype(np.int64)
    network = yield from at_share(_network(len(held), lower, upper), 0)
    stuck, done = np.zeros(len(held), bool), 0.0  # a point that can reach no shortfall never will
    while True:
        unreached = ~stuck
        layers = yield from at_share(network.search(held < 0, unreached, network.room), done)
        stuck |= unreached
        if not (moving := np.count_nonzero((held > 0) & ~stuck)):
            break
        done = max(done, 1 - (moving / len(held)) ** 0.25)  # the last few take most of the time
        for arcs in reversed(layers):
            network.pass_on(held, arcs)
            yield done
    unreached = np.ones(len(held), bool)
    yield from at_share(network.search(held > 0, unreached, network.room[network.twins]), done)
    return ~unreached


@dataclass(frozen=True)
class _Network:
    """Two arcs for each edge, in order of the points that they enter, and the room left on each."""

    degrees: Points
    ends: Points  # of each point's run of arcs
    tails: Points
    twins: Points
    room: Points
    _slots: Points  # scratch, one for each point

    def search(self, goals: Table, unreached: Table, room: Table) -> Work[list[Points]]:
        """The arcs of the shortest ways to the goals, by distance. Updates `unreached`."""
        frontier, layers = goals.nonzero()[0], []
        while len(frontier):
            unreached[frontier] = False
            degrees = self.degrees[frontier]
            ends = degrees.cumsum()
            arcs = (self.ends[frontier] - ends).repeat(degrees) + np.arange(ends[-1])
            arcs = arcs.compress(unreached[self.tails[arcs]])
            layers.append(arcs := arcs.compress(room[arcs]))
            tails = self.tails[arcs]
            self._slots[tails] = arcs
            frontier = tails.compress(self._slots[tails] == arcs)
            yield
        return layers

    def pass_on(self, held: Table, arcs: Points) -> None:
        """Share each point's surplus equally among its arcs, as far as they have room."""
        if not len(arcs := arcs.compress(held[self.tails[arcs]])):
            return
        tails, twins, places = self.tails[arcs], self.twins[arcs], np.arange(len(arcs))
        self._slots[tails] = places
        chosen = self._slots[tails]  # one arc of each point, which also takes the remainder
        share, remainder = np.divmod(held[tails], np.bincount(chosen)[chosen])
        sent = np.minimum(share + remainder * (chosen == places), self.room[arcs])
        np.subtract.at(held, tails, sent)
        np.add.at(held, self.tails[twins], sent)
        self.room[arcs] -= sent
        self.room[twins] += sent


def _network(size: int, lower: Points, upper: Points) -> Work[_Network]:
    heads = np.concatenate([upper, lower])
    yield
    degrees, order = np.bincount(heads, minlength=size), heads.argsort(kind="stable")
    yield
    opposite = order - len(lower)  # a negative index counts from the end, which is its twin's place
    tails, room = heads[opposite], (opposite < 0) * np.int64(UNCUTTABLE)
    yield
    heads[order] = np.arange(len(order))
    return _Network(degrees, degrees.cumsum(), tails, heads[opposite], room, np.empty_like(degrees))


def edges_among(chosen: Table, lower: Points, upper: Points) -> tuple[Points, Points]:
    """The edges with both ends chosen, with the chosen points renumbered from 0."""
    number = np.cumsum(chosen) - 1
    kept = np.flatnonzero(chosen[lower] & chosen[upper])
    return number[lower[kept]], number[upper[kept]]


def cut_dimension(n: int) -> int:
    """The dimension n, if minimum cuts on its cube are within the limit."""
    if n > MAX_CUT_DIMENSION:
        raise ValueError(
            f"an exact monotone fit at n = {n} would take too long: the limit is "
            f"n = {MAX_CUT_DIMENSION}. Use fewer coordinates, or the default learner"
        )
    return n


def edges_above(chosen: Table) -> tuple[Points, Points]:
    """The lower and the upper ends of the edges that go up from the chosen points."""
    points = np.flatnonzero(chosen)
    lowers = [points[:0]] + [points[points & 1 << i == 0] for i in range(dimension(chosen))]
    uppers = [points[:0]] + [lower | 1 << i for i, lower in enumerate(lowers[1:])]
    return np.concatenate(lowers), np.concatenate(uppers)

"""Drawing points, into a table of counts or into packed rows."""

from collections.abc import Callable

import numpy as np

from monocube_viz.core.checks import Seed, whole_number
from monocube_viz.core.cube import Table
from monocube_viz.core.sample import MAX_SAMPLE_SIZE, PackedRows, Sample, pack, row_dimension

MAX_SAMPLED_BITS = 2 * 10**9
BITS_AT_A_TIME = 1 << 20


def draw_counts(probabilities: Table, size: int, rng: np.random.Generator) -> Table:
    """How often each outcome comes up in `size` independent draws."""
    size = whole_number(size, "the sample size", 1, MAX_SAMPLE_SIZE)
    # NumPy hands its rounding error to the last category, which must be one with mass.
    last = len(probabilities) - int((probabilities[::-1] > 0).argmax())
    counts = np.zeros(len(probabilities), np.int64)
    counts[:last] = rng.multinomial(size, np.minimum(probabilities[:last], 1))
    return counts


def draw_from_table(table: Table, size: int, seed: Seed) -> Sample:
    """Independent draws from a table that sums to 1."""
    return Sample.from_counts(draw_counts(table, size, np.random.default_rng(seed)))


def row_count(size: object, n: int, name: str = "the sample size") -> int:
    """The number of rows, if that many rows of n bits are within the limit."""
    padded = max(row_dimension(n), 64)  # a short row still costs a word of bookkeeping
    return whole_number(size, f"{name} at n = {n:,}", 1, MAX_SAMPLED_BITS // padded)


def draw_rows(size: int, n: int, draw_bits: Callable[[int], Table]) -> PackedRows:
    """Packed rows from `draw_bits(count)`, which is asked for only a few rows at a time."""
    size, step = row_count(size, n), BITS_AT_A_TIME // n
    return np.concatenate([pack(draw_bits(min(step, size - i))) for i in range(0, size, step)])


def uniform_rows(size: int, n: int, rng: np.random.Generator) -> PackedRows:
    """Packed rows drawn uniformly from the cube."""
    every_bit = pack(np.ones(n, bool))
    return rng.integers(256, size=(size, len(every_bit)), dtype=np.uint8) & every_bit


def rows_of_weight(size: int, n: int, weight: int, rng: np.random.Generator) -> PackedRows:
    """Packed rows drawn uniformly from one level."""
    return draw_rows(size, n, lambda count: bits_of_weight(np.full(count, weight), n, rng))


def bits_of_weight(weights: Table, n: int, rng: np.random.Generator) -> Table:
    """For each weight, a row of n bits drawn uniformly from that level."""
    return rng.permuted(np.arange(n) < weights[:, None], axis=1)

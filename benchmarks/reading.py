"""Reading a file into a sample, beside pandas merely loading it and counting its rows."""

import io
from collections.abc import Callable, Iterator
from contextlib import suppress

import numpy as np
import pandas as pd

from benchmarks.report import Row, milliseconds, peak_bytes
from monocube_viz.data.reader import MAX_FILE_BYTES, read_sample, read_table

N = 12
NAMES = [f"q{i + 1}" for i in range(N)]


def bit_rows(size: int) -> np.ndarray:
    return np.random.default_rng(size).integers(0, 2, (size, N), np.uint8)


def digits(size: int) -> bytes:
    characters = np.full((size, 2 * N), ord(","), np.uint8)
    characters[:, ::2], characters[:, -1] = bit_rows(size) + ord("0"), ord("\n")
    return f"{','.join(NAMES)}\n".encode() + characters.tobytes()


def survey(size: int) -> bytes:
    header, *lines = digits(size).splitlines()
    words = b"\n".join(lines).replace(b"0", b"No").replace(b"1", b"Yes").splitlines()
    return b"\n".join([b"id," + header, *(b"%d,%s" % pair for pair in enumerate(words))])


def bit_strings(size: int) -> bytes:
    return b"pattern\n" + digits(size).partition(b"\n")[2].replace(b",", b"")


def sheet(size: int) -> bytes:
    pd.DataFrame(bit_rows(size), columns=NAMES).to_excel(content := io.BytesIO(), index=False)
    return content.getvalue()


FORMS: list[tuple[str, Callable[[int], bytes], tuple[int, ...], Callable[..., object]]] = [
    ("0/1 CSV", digits, (500, 200_000, 2_000_000), lambda f: pd.read_csv(f).value_counts()),
    (
        "Yes/No CSV with ids",
        survey,
        (500, 95_000, 950_000),
        lambda f: pd.read_csv(f).value_counts(NAMES),
    ),
    (
        "Bit strings",
        bit_strings,
        (500, 350_000, 3_500_000),
        lambda f: pd.read_csv(f, dtype=str).value_counts(),
    ),
    ("xlsx", sheet, (500, 2_000, 20_000), lambda f: pd.read_excel(f).value_counts()),
]


def form_rows(
    form: str, make: Callable[[int], bytes], sizes: tuple[int, ...], bare: Callable[..., object]
) -> Iterator[Row]:
    times = []
    for size in sizes:
        content = make(size)
        assert read_sample(content).size == size
        times.append(milliseconds(lambda content=content: read_sample(content)))
        baseline = milliseconds(lambda content=content: bare(io.BytesIO(content)))
        what = f"{form}, {size:,} rows ({len(content) / 1e6:.2g} MB)"
        yield Row(what, times[-1], "ms", baseline, "pandas")
    growth = times[-1] / times[-2]
    yield Row(f"{form}, time for ten times the rows", growth, "×", target="≤ 15", met=growth <= 15)


def refuse(content: bytes) -> None:
    with suppress(ValueError):
        read_sample(content)


def rows() -> Iterator[Row]:
    for form in FORMS:
        yield from form_rows(*form)
    for content in (digits(200_000), digits(2_000_000)):
        peak = peak_bytes(lambda content=content: read_sample(content)) / 1e6
        baseline = peak_bytes(lambda content=content: FORMS[0][3](io.BytesIO(content))) / 1e6
        yield Row(
            f"Peak memory, {len(content) / 1e6:.2g} MB of 0/1 CSV", peak, "MB", baseline, "pandas"
        )
    table = read_table(content)
    yield Row(
        "Another choice of columns from that file",
        milliseconds(lambda: table.sample(NAMES[:8])),
        "ms",
    )
    too_large = bytes(MAX_FILE_BYTES + 1)
    yield Row("Refusing a file over 50 MB", milliseconds(lambda: refuse(too_large)), "ms")

"""Reading a file, beside pandas merely loading it and counting its rows; and uploading one."""

import base64
import io
import json
import time
from collections.abc import Callable, Iterator
from contextlib import suppress

import numpy as np
import pandas as pd

from benchmarks.report import Row, at_most, is_quick, milliseconds, peak_bytes
from monocube_viz import lessons
from monocube_viz.data.reader import MAX_FILE_BYTES, read_sample, read_table

N = 12
NAMES = [f"q{i + 1}" for i in range(N)]


def bit_rows(size: int, n: int = N) -> np.ndarray:
    return np.random.default_rng(size).integers(0, 2, (size, n), np.uint8)


def digits(size: int, n: int = N) -> bytes:
    characters = np.full((size, 2 * n), ord(","), np.uint8)
    characters[:, ::2], characters[:, -1] = bit_rows(size, n) + ord("0"), ord("\n")
    return ",".join(f"q{i + 1}" for i in range(n)).encode() + b"\n" + characters.tobytes()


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
    for size in sizes[: 2 if is_quick() else 3]:
        content = make(size)
        assert read_sample(content).size == size
        times.append(milliseconds(lambda content=content: read_sample(content)))
        baseline = milliseconds(lambda content=content: bare(io.BytesIO(content)))
        what = f"{form}, {size:,} rows ({len(content) / 1e6:.2g} MB)"
        yield Row(what, times[-1], "ms", baseline, "pandas", detail=size != sizes[-1])
    if not is_quick():
        growth, what = times[-1] / times[-2], f"{form}, time for ten times the rows"
        yield Row(what, growth, "×", target="≤ 15", met=growth <= 15, detail=True)


def refuse(content: bytes) -> None:
    with suppress(ValueError):
        read_sample(content)


def longest_wait(content: bytes) -> float:
    """The playground's longest frame from an upload to its last result, in ms."""
    live = lessons.start("playground").live["playground"]
    live.go_to(live.panel.changed(live.state, {"source": "upload"}))
    offsets, longest, progress = list(range(0, len(content), 1 << 20)), 0.0, 0.0
    while offsets or progress < 1:
        moves = []
        if offsets:
            offset = offsets.pop(0)
            piece = base64.b64encode(content[offset : offset + (1 << 20)])
            sent = {"name": "a.csv", "size": len(content), "offset": offset, "piece": piece}
            moves = [{"control": "file", "value": sent}]
        start = time.perf_counter()
        progress = json.loads(live.frame(moves))["view"]["progress"]
        longest = max(longest, time.perf_counter() - start)
    return 1000 * longest


def rows() -> Iterator[Row]:
    for form in FORMS:
        yield from form_rows(*form)
    content = digits(200_000 if is_quick() else 2_000_000)
    peak = peak_bytes(lambda: read_sample(content)) / 1e6
    baseline = peak_bytes(lambda: FORMS[0][3](io.BytesIO(content))) / 1e6
    yield Row(
        f"Peak memory, {len(content) / 1e6:.2g} MB of 0/1 CSV", peak, "MB", baseline, "pandas"
    )
    table = read_table(content)
    again = milliseconds(lambda: table.sample(NAMES[:8]))
    yield Row("Another choice of columns from that file", again, "ms", detail=True)
    too_large = bytes(MAX_FILE_BYTES + 1)
    refusal = milliseconds(lambda: refuse(too_large))
    yield Row("Refusing a file over 50 MB", refusal, "ms", detail=True)
    longest_wait(digits(100, 4))  # it loads the solvers
    for size in (2_000,) if is_quick() else (2_000, 1_500_000):
        what = f"Longest wait of a move in the playground, 16 columns of {size:,} rows"
        yield at_most(what, longest_wait(digits(size, 16)), "ms", 200)

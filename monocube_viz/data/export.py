"""An estimate as CSV text."""

import csv
import io
import re
from collections.abc import Sequence

from monocube_viz.core.checks import as_table
from monocube_viz.core.cube import dimension

MAX_EXPORT_DIMENSION = 20

# A spreadsheet set to another separator starts a new cell after ; or a tab, even inside quotes.
FORMULA_START = re.compile(r"""(^|[,;\t\r\n])(?=[\s"]*[-=+@＝＋－＠])""")


def estimate_csv(estimate: object, columns: Sequence[str] | None = None) -> str:
    """One row per point: its bits, then its probability. No name can act as a formula.

    >>> print(estimate_csv([0.25, 0.75], ["=1+1"]), end="")
    '=1+1,probability
    0,0.25
    1,0.75
    """
    table = as_table(estimate, "the estimate")
    if (n := dimension(table)) > MAX_EXPORT_DIMENSION:
        raise ValueError(
            f"at n = {n} the file would have {len(table):,} rows, more than a spreadsheet holds; "
            f"the limit is n = {MAX_EXPORT_DIMENSION}"
        )
    if columns is None:
        columns = [f"x{i + 1}" for i in range(n)]
    if len(columns) != n:
        raise ValueError(f"the estimate has {n} coordinates, but there are {len(columns)} names")
    header = io.StringIO()
    names = [FORMULA_START.sub(r"\1'", str(name)) for name in columns]
    csv.writer(header).writerow([*names, "probability"])
    points = [""]
    for _ in range(n):
        points = [point + bit for bit in ("0,", "1,") for point in points]
    rows = [f"{point}{mass!r}\n" for point, mass in zip(points, table.tolist(), strict=True)]
    return header.getvalue().removesuffix("\r\n") + "\n" + "".join(rows)

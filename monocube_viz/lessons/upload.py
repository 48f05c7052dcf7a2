"""The playground's controls for a visitor's own file, and the sample that they describe."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

from monocube_viz.core.stepwise import Steps, finish
from monocube_viz.data.columns import Column
from monocube_viz.data.messages import ChoiceError
from monocube_viz.data.reader import MAX_FILE_BYTES, read_table
from monocube_viz.data.reading import TableSample
from monocube_viz.data.table import DataTable
from monocube_viz.figures.chart import Json
from monocube_viz.panels.controls import Button, Choice, Control, Memory, Picks, State, Toggle
from monocube_viz.panels.files import File, Upload
from monocube_viz.panels.jobs import Job
from monocube_viz.panels.progress import paced

_SMALL_BYTES = 20_000
_FILE_AND_CHOICES = ("file", "sheet", "count", "strays", "columns", "reversed")
# What the library asks for by an argument, the page asks for by a control.
_REMEDIES = {
    "count": "Under “Count column”, choose the column, or “none” if each row is one observation",
    "drop_strays": "Correct it, untick the column, or tick “Leave out rows with stray values”",
    "sheet": "Choose one under “Sheet”",
}


def is_uploading(state: State) -> bool:
    return bool(state.source == "upload")


def has_file(state: State) -> bool:
    return bool(state.file and state.file.complete)


def parsing(file: File, sheet: str) -> Job[DataTable]:
    """A small file is parsed at once. If that fails, the view meets the error again and says so."""
    job: Job[DataTable] | None = file.readings.get(sheet)
    if job is None:
        job = Job(partial(read_table.steps, file.content, file.name, sheet or None))
        file.readings[sheet] = job
        if file.size <= _SMALL_BYTES:
            with suppress(ValueError):
                list(job.steps())
    return job


def table_of(state: State, sheet: str | None = None) -> DataTable | None:
    """The table, once it is parsed. The controls are drawn without waiting for that."""
    sheet = state.sheet if sheet is None else sheet
    return parsing(state.file, sheet).result if has_file(state) else None


def sheets(state: State) -> dict[str, str]:
    table = table_of(state, "")
    return {"": "automatic"} | {name: name for name in (table.sheets if table else ())}


def columns_of(state: State) -> tuple[Column, ...]:
    return table.columns if (table := table_of(state)) else ()


def ticked(state: State) -> list[str]:
    """The names of the columns in use: every binary one, until the visitor chooses."""
    binary = [column.name for column in columns_of(state) if column.kind == "binary"]
    return binary if state.columns is None else list(state.columns)


def choosable(state: State) -> dict[str, str]:
    return {column.name: column.name for column in columns_of(state) if _is_choosable(column)}


def _is_choosable(column: Column) -> bool:
    """Whether it is binary, or would be but for a third answer or a doubt."""
    if column.coding is None:
        return False
    return column.kind == "binary" or column.coding.plain or len(column.cells.values) <= 3


def counters(state: State) -> dict[str, str]:
    named = {f"column {c.name}": c.name for c in columns_of(state) if c.kind == "count"}
    return {"automatic": "automatic", "none": "none: one row per observation"} | named


def codings(state: State) -> dict[str, str]:
    names = set(ticked(state))
    return {c.name: f"{c.name} ({c.coding})" for c in columns_of(state) if c.name in names}


def reading_steps(state: State) -> Iterator[float]:
    """The shares, all under 1, at which a view is due while the file is being read."""
    if not (parsed := parsing(state.file, state.sheet)).done:
        # The last of these brings a frame that has the table's controls.
        yield from (0.8 * share for share in paced(parsed.steps()))
    yield from (0.8 + 0.2 * share for share in paced(sampling(state).steps()) if share < 1)


def sampling(state: State) -> Job[TableSample]:
    """The sample that the file and the visitor's choices describe, before any reversal."""
    columns = None if state.columns is None else tuple(state.columns)
    return _sampling(parsing(state.file, state.sheet), columns, state.count, state.strays)


@lru_cache(maxsize=2)
def _sampling(
    parsed: Job[DataTable], columns: tuple[str, ...] | None, count: str, strays: bool
) -> Job[TableSample]:
    counter = None if count == "automatic" else count != "none" and count.removeprefix("column ")

    def steps() -> Steps[TableSample]:
        table = yield from parsed.steps()
        try:
            return (yield from table.sample_steps(columns, counter, {}, strays))
        except ChoiceError as doubt:
            raise ValueError(f"{doubt.cause}. {_REMEDIES[doubt.argument]}") from doubt

    return Job(steps)


def _check(file: File) -> None:
    """Raise what is known at once: all the faults of a small file, and the format of another."""
    job = parsing(file, "")
    if file.size > _SMALL_BYTES:
        next(job.steps(), None)
    elif not _is_usable(table := finish(job.steps(), "read_table")):
        table.sample()


def _is_usable(table: DataTable | None) -> bool:
    return bool(table and (len(table.sheets) > 1 or any(map(_is_choosable, table.columns))))


@dataclass(frozen=True)
class _TableFile(Upload):
    """A fault can lie at the end of a long file, so the last usable one is kept to go back to."""

    def move(self, sent: Any, state: State) -> Json:
        changes = super().move(sent, state)
        if (file := changes[self.name]).complete and not sent["offset"]:
            try:
                _check(file)
            except ValueError as fault:
                raise self.refusal(f"“{file.name}” was not taken, as {fault}", state) from fault
        if _is_usable(table_of(state, "")):
            changes["earlier"] = {name: getattr(state, name) for name in _FILE_AND_CHOICES}
        return changes


def _can_go_back(state: State) -> bool:
    return is_uploading(state) and bool(state.earlier) and not _is_usable(table_of(state, ""))


@dataclass(frozen=True)
class _Columns(Picks):
    """None until the visitor chooses, since the file is parsed after the state is made."""

    def allows(self, value: Any, state: State) -> bool:
        return value is None or super().allows(value, state)

    def spec(self, state: State) -> Json:
        return super().spec(State(**vars(state) | {self.name: ticked(state)}))


# None of these is saved: a link must not carry a file's column names.
_READING: dict[str, Any] = {
    "follows": ["file", "sheet"],
    "when": lambda state: is_uploading(state) and table_of(state) is not None,
    "saved": False,
}
UPLOAD_CONTROLS: list[Control] = [
    _TableFile(
        "file", "CSV, TSV or xlsx file", MAX_FILE_BYTES, ".csv,.tsv,.txt,.xlsx", when=is_uploading
    ),
    Memory("earlier", "", lambda _: True, saved=False, lasting=True),
    Button(
        "back",
        "Go back to the last good file",
        lambda state: state.earlier,
        enabled=_can_go_back,
        when=_can_go_back,
    ),
    Choice(
        "sheet",
        "Sheet",
        sheets,
        default="",
        follows=["file"],
        when=lambda state: is_uploading(state) and len(sheets(state)) > 2,
        saved=False,
    ),
    Choice("count", "Count column", counters, default="automatic", **_READING),
    Toggle("strays", "Leave out rows with stray values", default=False, **_READING),
]
COLUMN_CONTROLS: list[Control] = [
    _Columns("columns", "Columns to use", choosable, **_READING),
    Picks("reversed", "Reverse the coding of", codings, default=[], **_READING),
]

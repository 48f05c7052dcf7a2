"""Controls that move files between the browser and this visitor's kernel."""

import base64
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from monocube_viz.figures.chart import Json
from monocube_viz.panels.controls import Control, State, is_whole


@dataclass(frozen=True, eq=False)
class File:
    """An upload. It arrives in pieces, since one large message would drop the websocket."""

    name: str
    size: int
    pieces: tuple[bytes, ...] = field(repr=False)
    readings: dict[str, Any] = field(default_factory=dict, repr=False)  # a cache, freed with it

    @property
    def received(self) -> int:
        return sum(map(len, self.pieces))

    @property
    def complete(self) -> bool:
        return self.received == self.size

    @property
    def content(self) -> bytes:
        return b"".join(self.pieces)


@dataclass(frozen=True)
class Upload(Control):
    """A File, or None. It stays in the kernel's memory and never enters a link."""

    most_bytes: int
    accept: str
    saved: bool = field(default=False, kw_only=True)
    lasting: bool = field(default=True, kw_only=True)

    kind = "upload"

    def allows(self, value: Any, state: State) -> bool:
        return value is None or isinstance(value, File)

    def move(self, sent: Any, state: State) -> Json:
        if not is_whole(sent["size"], 0, self.most_bytes):
            limit = f"the limit is {self.most_bytes / 1e6:,.0f} MB"
            raise self.refusal(f"“{sent['name']}” has {sent['size']:,} bytes, and {limit}", state)
        held: File | None = getattr(state, self.name)
        before = held if sent["offset"] and held and not held.complete else None
        pieces = (*(before.pieces if before else ()), base64.b64decode(sent["piece"]))
        file = File(str(sent["name"]), sent["size"], pieces)
        if sent["offset"] != (before.received if before else 0) or file.received > file.size:
            raise ValueError("the upload was interrupted; choose the file again")
        return {self.name: replace(file, pieces=(file.content,)) if file.complete else file}

    def refusal(self, why: str, state: State) -> ValueError:
        """The error for a file that is turned away, which says that the one before it stays."""
        held = getattr(state, self.name)
        return ValueError(f"{why}. The page still shows “{held.name}”" if held else why)

    def spec(self, state: State) -> Json:
        file = getattr(state, self.name)
        return {"value": file.name if file else "", "most": self.most_bytes, "accept": self.accept}


@dataclass(frozen=True)
class Download(Control):
    """A button that hands the visitor a text file."""

    filename: str
    text: Callable[[State], str]
    saved: bool = field(default=False, kw_only=True)

    kind = "button"

    def spec(self, state: State) -> Json:
        return {"enabled": True, "primary": False}

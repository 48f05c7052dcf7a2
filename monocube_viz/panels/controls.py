"""Controls. Each owns one named value of a panel's state and knows which values are valid."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from numbers import Real
from types import SimpleNamespace
from typing import Any, ClassVar, TypeVar

import numpy as np

from monocube_viz.figures.chart import Json
from monocube_viz.figures.text import number, rich
from monocube_viz.panels.own import YOURS

State = SimpleNamespace
Options = Mapping[str, str] | Sequence[str]
T = TypeVar("T")

MAX_SEED = 999_999
MAX_TEXT = 80
_NO_TEXT = re.compile(r"[\ud800-\udfff]")  # JSON can spell these halves of characters


def given(setting: T | Callable[[State], T], state: State) -> T:
    """A setting that is either fixed or a function of the controls listed before it."""
    return setting(state) if callable(setting) else setting


def is_whole(value: object, low: int, high: int) -> bool:
    return type(value) is int and low <= value <= high


@dataclass(frozen=True)
class Control:
    """A value with a default, to which it returns when a control that it `follows` changes."""

    name: str
    label: str
    _: KW_ONLY
    default: Any = None
    follows: Sequence[str] = ()
    when: bool | Callable[[State], bool] = True  # whether it is on show
    saved: bool = True  # whether it goes into links and files
    lasting: bool = False  # whether Undo, Reset and presets leave it alone

    kind: ClassVar[str] = ""  # which input the browser draws; none if empty

    def allows(self, value: Any, state: State) -> bool:
        return value is None

    def tidied(self, value: Any, state: State) -> Any:
        """A value that a program gave, in the form that a state holds."""
        return value.tolist() if isinstance(value, np.ndarray | np.generic) else value

    def nearest(self, value: Any, state: State) -> Any:
        """What to use once another control has made this value invalid."""
        return self.tidied(given(self.default, state), state)

    def move(self, sent: Any, state: State) -> Json:
        """The changes of state that the browser's input asks for."""
        return {self.name: sent}

    def on_cube(self, event: int | str, state: State) -> Json:
        """The changes of state that a clicked point or a key on the cube asks for."""
        return {}

    def spec(self, state: State) -> Json:
        return {"value": getattr(state, self.name)}

    def payload(self, state: State) -> Json:
        return {"kind": self.kind, "name": self.name, "label": rich(self.label)} | self.spec(state)


def option_at(options: Sequence[T], index: object) -> T:
    """The option the browser means. Its list may be a moment out of date, hence the clamp."""
    if type(index) is not int or index < 0 or not options:
        raise ValueError(f"{index!r} is not a position of this control")
    return options[min(index, len(options) - 1)]


@dataclass(frozen=True)
class Slider(Control):
    """One of an increasing list of numbers, by default the first. `text` writes each out."""

    values: Sequence[float] | Callable[[State], Sequence[float]]
    text: Callable[[Any], str] = number

    kind = "slider"

    def allows(self, value: Any, state: State) -> bool:
        return any(value == v and type(value) is type(v) for v in self._values(state))

    def tidied(self, value: Any, state: State) -> Any:
        if not isinstance(value, Real) or isinstance(value, bool):
            return value
        stop = self.nearest(value, state)
        return stop if math.isclose(stop, value) else value

    def nearest(self, value: Any, state: State) -> Any:
        stops = self._values(state)
        return stops[0] if value is None else min(stops, key=lambda stop: abs(stop - value))

    def move(self, sent: Any, state: State) -> Json:
        return {self.name: option_at(self._values(state), sent)}

    def spec(self, state: State) -> Json:
        values = self._values(state)
        position = values.index(getattr(state, self.name))
        return {"options": [self.text(value) for value in values], "value": position}

    def _values(self, state: State) -> Sequence[float]:
        stops = self.values(state) if callable(self.values) else self.values
        return super().tidied(stops, state)  # type: ignore[no-any-return]


@dataclass(frozen=True)
class Stepper(Slider):
    """A slider through the steps of a process, with rewind, back, play and forward."""

    kind = "stepper"


@dataclass(frozen=True)
class Choice(Control):
    """One of some names, by default the first. A mapping gives each name a plain-text label."""

    options: Options | Callable[[State], Options]

    kind = "choice"

    def allows(self, value: Any, state: State) -> bool:
        return isinstance(value, str) and value in self._options(state)

    def nearest(self, value: Any, state: State) -> Any:
        default = super().nearest(value, state)
        return default if self.allows(default, state) else next(iter(self._options(state)), "")

    def move(self, sent: Any, state: State) -> Json:
        return {self.name: option_at(list(self._options(state)), sent)}

    def spec(self, state: State) -> Json:
        options = self._options(state)
        value = getattr(state, self.name)
        position = list(options).index(value) if value in options else -1
        return {"options": list(options.values()), "value": position, "editable": value == YOURS}

    def _options(self, state: State) -> Mapping[str, str]:
        options = self.options(state) if callable(self.options) else self.options
        return options if isinstance(options, Mapping) else {name: name for name in options}


@dataclass(frozen=True)
class Radio(Choice):
    """A choice with every option on show, and "" while none is chosen."""

    kind = "radio"

    def allows(self, value: Any, state: State) -> bool:
        return value == "" or super().allows(value, state)


@dataclass(frozen=True)
class Picks(Choice):
    """A list of any number of the keys."""

    kind = "picks"

    def allows(self, value: Any, state: State) -> bool:
        options = self._options(state)
        return isinstance(value, list) and value == [key for key in options if key in value]

    def nearest(self, value: Any, state: State) -> Any:
        kept = given(self.default, state) if value is None else value
        return [key for key in self._options(state) if key in (kept or ())]

    def move(self, sent: Any, state: State) -> Json:
        return {self.name: [key for i, key in enumerate(self._options(state)) if i in sent]}

    def spec(self, state: State) -> Json:
        options, picked = self._options(state), getattr(state, self.name)
        chosen = [i for i, key in enumerate(options) if key in picked]
        return {"options": list(options.values()), "value": chosen}


@dataclass(frozen=True)
class Toggle(Control):
    """On or off."""

    default: Any = field(default=False, kw_only=True)

    kind = "toggle"

    def allows(self, value: Any, state: State) -> bool:
        return isinstance(value, bool)


@dataclass(frozen=True)
class Seed(Control):
    """The random seed, with a button for the next one."""

    default: Any = field(default=0, kw_only=True)

    kind = "seed"

    def allows(self, value: Any, state: State) -> bool:
        return is_whole(value, 0, MAX_SEED)

    def move(self, sent: Any, state: State) -> Json:
        if sent == "next":
            sent = (getattr(state, self.name) + 1) % (MAX_SEED + 1)
        if not self.allows(sent, state):
            raise ValueError(f"a seed is a whole number from 0 to {MAX_SEED:,}")
        return {self.name: sent}


@dataclass(frozen=True)
class Text(Control):
    """A short typed answer. Enter presses the button named `submits`."""

    submits: str = ""
    most: int = MAX_TEXT
    default: Any = field(default="", kw_only=True)

    kind = "text"

    def allows(self, value: Any, state: State) -> bool:
        return isinstance(value, str) and len(value) <= self.most and not _NO_TEXT.search(value)

    def spec(self, state: State) -> Json:
        return super().spec(state) | {"submits": self.submits, "most": self.most}


@dataclass(frozen=True)
class Memory(Control):
    """A value that only buttons change, such as a score."""

    valid: Callable[[Any], bool]

    def allows(self, value: Any, state: State) -> bool:
        return self.valid(value)


@dataclass(frozen=True)
class Button(Control):
    """Applies the changes of state that `press` returns."""

    press: Callable[[State], Json]
    enabled: bool | Callable[[State], bool] = True
    primary: bool = False
    saved: bool = field(default=False, kw_only=True)

    kind = "button"

    def move(self, sent: Any, state: State) -> Json:
        return self.press(state) if given(self.enabled, state) else {}

    def spec(self, state: State) -> Json:
        return {"enabled": given(self.enabled, state), "primary": self.primary}

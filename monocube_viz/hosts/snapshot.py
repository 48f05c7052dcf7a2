"""A panel's `state`, as a notebook's code reads it and assigns to it under any host."""

import copy
from collections.abc import Mapping
from typing import Any, NoReturn

from monocube_viz.panels.live import LivePanel


class Snapshot(dict[str, Any]):
    """A panel's values at one moment. Changing them in place would move no control."""

    def __init__(self, values: Mapping[str, Any]) -> None:
        super().__init__(copy.deepcopy(dict(values)))

    def __setitem__(self, name: str, value: Any) -> NoReturn:
        raise TypeError(f"assign to the state instead: panel.state = {{{name!r}: {value!r}}}")

    def update(self, *values: Any, **named: Any) -> NoReturn:
        raise TypeError(f"assign to the state instead: panel.state = {dict(*values, **named)}")

    def __ior__(self, values: Any) -> Any:  # type: ignore[misc]
        return dict(values)

    def __reduce__(self) -> tuple[Any, ...]:
        return Snapshot, (dict(self),)


def assign(live: LivePanel, values: Mapping[str, Any]) -> None:
    """A snapshot is restored whole. Other values move their controls, and the rest follow."""
    values, present = copy.deepcopy(values), live.values
    if isinstance(values, Snapshot):
        if values != present:
            live.go_to(live.recalled(values))
        return
    if values.keys() == present.keys():  # as from `state | {...}`
        values = {name: new for name, new in values.items() if new != present[name]}
    live.go_to(live.panel.changed(live.state, values))

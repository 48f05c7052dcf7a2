"""The stand-in for Jupyter that runs in the browser, run here in native Python."""

import json

import pytest

from monocube_viz import lessons
from monocube_viz.hosts.web.browser.host import Host
from monocube_viz.hosts.web.frames import freeze
from monocube_viz.panels import Panel, Slider, View


def test_a_view_that_the_page_holds_is_not_computed_again():
    computed = []

    def view(state):
        computed.append((state.a, state.b))
        return View([], f"{state.a} and {state.b}")

    sliders = [Slider(name, name, range(3), default=0) for name in "ab"]
    with Host(print).standing_in():
        shown = Panel("p", "P", sliders, view, lead=True).widget()
    frozen = [state["fingerprint"] for state in freeze(shown.page.live["p"])["states"]]
    computed.clear()

    def after(**move):
        return shown.answer({"frozen": frozen, "moves": [move]})

    answer = after(control="a", value=1)
    assert answer["fingerprint"] == frozen[1]
    assert json.loads(answer["frame"])["canUndo"]
    answer = after(control="b", value=2)
    assert json.loads(answer["frame"])["view"]["caption"] == "1 and 2"
    assert after(undo=True)["fingerprint"] == frozen[1]
    assert computed == [(1, 2)]


def test_assigning_to_state_does_what_it_does_in_jupyter():
    def states(panel):
        masses = list(range(8))
        panel.state = {"n": 3, "masses": masses}
        earlier = panel.state
        for values in [{"seed": 1, "masses": masses}, earlier, earlier | {"n": 4}]:
            panel.state = values
            yield dict(panel.state)
        with pytest.raises(TypeError, match="assign to the state"):
            panel.state["n"] = 4

    with Host(print).standing_in():
        here = lessons.start("slack")["slack"]
    assert list(states(here)) == list(states(lessons.start("slack")["slack"]))

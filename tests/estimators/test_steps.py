import numpy as np
import pytest

import monocube_viz as mc
from monocube_viz.core import stepwise
from monocube_viz.estimators.learn import LEARNERS

SAMPLE = mc.Sample.from_counts(mc.families.tribes(11).sample(300, 0).counts, list("abcdefghijk"))
CALLS = [
    *((mc.learn, (SAMPLE, method)) for method in ("auto", "paper", "subcube", "mle")),
    (mc.subcube_estimate, (mc.families.tribes(15).sample(10**9, 0), 6)),
    (mc.paper_distance, (SAMPLE,)),
    (mc.break_even, (mc.support_guarantee,)),
    (mc.check_monotone, (SAMPLE, 0.3)),
    (mc.distance_to_uniform, (SAMPLE,)),
    (mc.distance_to_monotone, (SAMPLE,)),
    (mc.best_flips, (mc.families.parity(4).sample(50, 0),)),
    (mc.support_size, (mc.large_families.majority(30).sample(100, 0),)),
]


@pytest.mark.parametrize(("function", "arguments"), CALLS)
def test_steps_rise_and_end_in_the_plain_result(function, arguments):
    results = []

    def keep():
        results.append((yield from function.steps(*arguments)))

    shares = list(keep())
    assert shares
    assert np.diff([0, *shares, 1]).min() >= -1e-12
    assert repr(results) == repr([function(*arguments)])


def test_a_long_call_shows_one_bar_unless_told_not_to(monkeypatch, capsys):
    mc.check_monotone(SAMPLE, 0.3)
    monkeypatch.setattr(stepwise, "SILENT_SECONDS", 0)
    with stepwise.quiet():
        mc.check_monotone(SAMPLE, 0.3)
    assert not capsys.readouterr().err
    mc.check_monotone(SAMPLE, 0.3, method=lambda sample: mc.learn(sample, "mle"))
    shown = capsys.readouterr().err
    assert "check_monotone:" in shown
    assert "learn:" not in shown


@pytest.mark.parametrize(
    "call",
    [
        lambda: mc.phi(SAMPLE.counts, 2),
        lambda: mc.phi(mc.large_families.majority(100), 2),
        lambda: mc.threshold_biases(100, 2),
        lambda: mc.Distribution.from_function(sum, 3),
        lambda: mc.Sample.from_bits([[0, 1]]),
        lambda: mc.Close(100, 5).sample(3),
        lambda: mc.Far(100, 5).sample(3),
    ],
)
def test_whatever_can_take_seconds_has_a_bar(call, monkeypatch, capsys):
    monkeypatch.setattr(stepwise, "SILENT_SECONDS", -1)
    call()
    assert "%|" in capsys.readouterr().err


@pytest.mark.parametrize("method", [*LEARNERS, lambda sample: sample.counts + 1])
def test_what_is_learned_keeps_the_column_names(method):
    assert mc.learn(SAMPLE, method).columns == mc.nearest_monotone(SAMPLE).columns == SAMPLE.columns


@pytest.mark.parametrize(("result", "cause"), [(None, "NoneType"), ([1, 1], "1 bits, not on 11")])
def test_nonsense_from_a_learner_is_refused(result, cause):
    with pytest.raises(ValueError, match=cause):
        mc.learn(SAMPLE, lambda sample: result)

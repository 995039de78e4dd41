from dataclasses import replace

import pytest

from trfkit.conformance.folder import CHECKPOINT, Checkpoint
from trfkit.conformance.run import Run
from trfkit.conformance.tally import CASES_KEPT, Direction
from trfkit.generator.settings import Span
from trfkit.model.errors import InvalidInputError, UsageError

SMALL = {"players": Span(6, 12), "rounds": Span.of(4), "half_byes": 0.1}


def test_a_resumed_run_ends_as_one_that_was_never_stopped(planted, tmp_path):
    trial = replace(planted(("H", "Z"), **SMALL), count_criteria=True)
    whole, stopped = Run(trial, jobs=1), Run(trial, tmp_path, jobs=1)
    whole.examine(8)

    def interrupt():
        if stopped.tally.done == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        stopped.examine(8, interrupt)
    resumed, steps = Run(trial, tmp_path, jobs=1), []
    resumed.resume(Checkpoint.read(tmp_path))
    resumed.examine(8, lambda: steps.append(1))
    assert len(steps) == 5
    assert resumed.tally == whole.tally
    assert whole.tally.groups and whole.tally.criteria


def test_a_run_with_other_settings_is_not_resumed(planted, tmp_path):
    Run(planted(**SMALL), tmp_path, jobs=1).examine(1)
    with pytest.raises(UsageError, match=r"differs in its half byes: it had 0\.1, not 0\.2"):
        Run(planted(**SMALL | {"half_byes": 0.2})).resume(Checkpoint.read(tmp_path))


@pytest.mark.parametrize(
    "text",
    [
        "",
        '{"seed": 1}',
        '{"seed": 1, "terms": {}, "tally": {"groups":'
        ' {"a": {"direction": "pairer", "count": 1, "cases": []}}}}',
    ],
)
def test_a_damaged_checkpoint_is_refused(tmp_path, text):
    (tmp_path / CHECKPOINT).write_text(text)
    with pytest.raises(InvalidInputError, match="not the checkpoint of a run"):
        Checkpoint.read(tmp_path)


def test_all_are_counted_and_the_smallest_are_kept(planted):
    run = Run(planted(tamper=lambda boards, _: [], **SMALL), jobs=1)
    run.examine(8)
    (group,) = run.conclude(calls=0).groups
    totals = run.tally.totals[Direction.PAIRER]
    assert (group.count, totals.discrepancies, totals.differing_events) == (32, 32, 8)
    assert not totals.within_limit
    assert len(group.cases) == CASES_KEPT
    assert group.smallest.size == (min(run.trial(n)[0].cases[0].entrants for n in range(1, 9)), 1)

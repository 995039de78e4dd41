"""Whatever an arbiter does by the rules, in any system, the file reads back and conforms."""

import random
from contextlib import suppress

import pytest

from trfkit.api.event_rounds import enter_result
from trfkit.checker.event_check import check
from trfkit.event import absences, keeping_apart, roster
from trfkit.event.games import games_of
from trfkit.event.rounds import take_back_round
from trfkit.event.store import create, editing
from trfkit.model.errors import InvalidInputError
from trfkit.model.result import Result
from trfkit.sheets.entry import Entry

RESULTS = ["1-0", "0-1", "1/2"] * 4 + ["+/-", "-/+", "-/-", "1/2-0", "1-0U", "adjourned"]
SWISSES = ["dutch-2026", "dutch-2017", "dubov", "burstein", "casual", "monrad", "us-chess"]
SCHEDULES = ["berger", "rutsch", "crenshaw", "quads"]


def something_happens(event, lots):
    first, second = lots.sample(list(event.by_number), 2)
    bye = lots.choice([Result.HALF_BYE, Result.ZERO_BYE])
    past, result = lots.randint(1, event.rounds_paired or 1), lots.choice(RESULTS)
    late = Entry(f"Late {lots.random()}", lots.randint(2000, 2500))
    edits = [
        lambda: absences.request_bye(event, first, bye, lots.choice([None, past, 5])),
        lambda: absences.withdraw(event, first),
        lambda: absences.bring_back(event, first),
        lambda: keeping_apart.forbid(event, (first, second)),
        lambda: roster.add_player(event, late, bye)[0],
        lambda: roster.remove_player(event, first),
        lambda: enter_result(event, 1, result, round=past, correct=True),
    ]
    with suppress(InvalidInputError):
        edited = lots.choice(edits)()
        if not any("by hand" in note for note in edited.notes):
            return edited
    return event


@pytest.mark.parametrize(
    ("system", "baku"), [*((name, False) for name in SWISSES + SCHEDULES), ("dutch", True)]
)
def test_the_file_conforms(tmp_path, start, pair, finish, system, baku, seed=0):
    lots, file = random.Random(f"{system}{seed}"), tmp_path / "event.trf"
    size = (lots.randint(19, 22), 6) if system not in SCHEDULES else (lots.randint(5, 9), None)
    event = create(file, start(*size, system=system, baku=baku))

    def one_round(event):
        for _ in range(4):
            event = something_happens(event, lots)
        event = pair(event)
        published = list(map(str, games_of(event)))
        event = something_happens(event, lots)
        assert list(map(str, games_of(event))) == published
        if lots.random() < 0.2:
            event = pair(take_back_round(event))
        return finish(event, lambda game: lots.choice(RESULTS))

    while event.rounds_paired < event.total_rounds:
        with editing(file) as draft:
            draft.update(one_round(draft.event))
        event = draft.event
    report = check(event)
    assert (report.exit_code, report.rounds_checked) == (0, event.total_rounds), report.findings

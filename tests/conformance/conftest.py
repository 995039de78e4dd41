"""Engines that run in this process, so that a test can afford hundreds of calls."""

from dataclasses import dataclass, replace

import pytest

from trfkit.conformance.engine import Engine
from trfkit.conformance.program import Said
from trfkit.conformance.trial import Trial
from trfkit.explain.recorded import prescribed_boards
from trfkit.generator.settings import Settings
from trfkit.model.result import Result
from trfkit.pairing import registry
from trfkit.pairing.replay import position_before
from trfkit.trf import loads


@dataclass(frozen=True)
class Planted(Engine):
    """trfkit, but it misreads some past results, and may tamper with its answer."""

    misread: tuple[str, str] = ("", "")
    tamper: object = None

    def pair(self, trf, effort):
        event = loads(trf)
        system, past = registry.resolve(event), event.rounds_paired
        wrong = str.maketrans(*self.misread)

        def misread(player):
            cells = [c._replace(result=Result(c.result.translate(wrong))) for c in player.cells]
            return replace(player, cells=(*cells[:past], *player.cells[past:]))

        view = system.entrants(replace(event, players=tuple(map(misread, event.players))))
        position = position_before(view, view.rounds_paired + 1)
        boards = prescribed_boards(position, system) or []
        return Said(self.tamper(boards, position) if self.tamper else boards)


@pytest.fixture
def planted():
    """A trial of such an engine, with these settings of the generator."""

    def trial(misread=("", ""), tamper=None, **settings):
        engine = Planted(("planted",), misread=misread, tamper=tamper)
        return Trial(engine, Settings(**settings), seed=1, count_criteria=False)

    return trial

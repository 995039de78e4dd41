"""The verdict on a round that is not the prescribed one."""

from collections.abc import Sequence
from dataclasses import replace

from trfkit.explain.kinds import ILLEGAL, SCHEDULE, verdict
from trfkit.explain.legality import broken_rules
from trfkit.explain.narrators import narrator_for
from trfkit.model.finding import Finding
from trfkit.model.result import Board
from trfkit.pairing.position import Position
from trfkit.pairing.system import System


def judge(
    position: Position,
    system: System,
    recorded: Sequence[Board],
    prescribed: Sequence[Board] | None,
) -> list[Finding]:
    """Findings of the gravest kind that applies; none if the two rounds are the same.

    `prescribed` is None if the round has no legal pairing.
    """
    system = system.for_round(position)
    broken = broken_rules(position, system, recorded)
    if prescribed is None:
        return _without_pairing(position, system, broken)
    if broken or set(recorded) == set(prescribed):
        return broken
    return narrator_for(position, system).differences(recorded, prescribed)


def _without_pairing(position: Position, system: System, broken: list[Finding]) -> list[Finding]:
    round = position.round
    if round > (system.fixed_rounds(len(position.cards)) or round):
        message = f"Round {round}: illegal: the schedule of {system.name} has no such round."
        return [*broken, verdict(ILLEGAL, SCHEDULE, round, message, ())]
    remark = "No legal pairing exists for this round, so it is the chief arbiter's to decide."
    if not broken:
        return [verdict(ILLEGAL, "no-pairing", round, f"Round {round}: {remark}", ())]
    return [*broken[:-1], replace(broken[-1], message=f"{broken[-1].message} {remark}")]

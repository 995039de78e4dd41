"""Explanations as text and as JSON."""

from collections.abc import Iterable
from typing import Literal, TypedDict

from trfkit.explain.reason import Explanation, Topic
from trfkit.model.result import Board
from trfkit.reports.check import board_text
from trfkit.reports.data import BoardJson, FindingJson, boards_json, findings_json
from trfkit.reports.terminal import wrap


class ReasonJson(TypedDict):
    """A few sentences, with the rule that decided and the players concerned, the subject first."""

    topic: Literal[
        "group", "float", "opponent", "colour", "bye", "versus", "bracket", "pairing", "tiebreak",
        "obstacle", "relaxation",
    ]  # fmt: skip
    rule: str | None
    players: list[int]
    boards: list[BoardJson]
    message: str


class ExplanationJson(TypedDict):
    """One answer.

    `boards` are as the rules give them, and `recorded` those of the file, or the
    published ones, that differ. `system` is null for a tie-break in a system that trfkit lacks.
    """

    file: str
    system: str | None
    round: int
    player: int | None
    versus: int | None
    headline: str
    boards: list[BoardJson]
    reasons: list[ReasonJson]
    recorded: list[BoardJson]
    findings: list[FindingJson]
    warnings: list[FindingJson]


def as_table(explanation: Explanation) -> str:
    """The headline, a paragraph for each reason, and what the file has instead."""

    def with_boards(text: str, boards: Iterable[Board]) -> str:
        return "\n".join([text, *(f"  {board_text(b, explanation.names)}" for b in boards)])

    reasons = explanation.reasons
    said = [with_boards(_paragraph(reason.message), reason.boards) for reason in reasons]
    if all(reason.topic in (Topic.PAIRING, Topic.TIEBREAK) for reason in reasons):
        said = ["\n".join(said)]  # lines, not paragraphs
    blocks = [wrap(explanation.headline), *said]
    if explanation.recorded:
        heading = "Published instead:" if explanation.published else "The file has instead:"
        blocks.append(with_boards(heading, explanation.recorded))
        blocks += [wrap(verdict.message) for verdict in explanation.verdicts]
    return "\n\n".join(filter(None, blocks))


def as_json(explanation: Explanation) -> ExplanationJson:
    """What `explain --format json` prints."""
    return {
        "file": explanation.file,
        "system": explanation.system,
        "round": explanation.round,
        "player": explanation.player,
        "versus": explanation.versus,
        "headline": explanation.headline,
        "boards": boards_json(explanation.boards),
        "reasons": [
            {
                "topic": reason.topic.value,
                "rule": reason.rule or None,
                "players": list(reason.players),
                "boards": boards_json(reason.boards),
                "message": reason.message,
            }
            for reason in explanation.reasons
        ],
        "recorded": boards_json(explanation.recorded),
        "findings": findings_json(explanation.verdicts),
        "warnings": findings_json(explanation.warnings),
    }


def _paragraph(line: str) -> str:
    text = line.lstrip(" ")
    return wrap(text, " " * (len(line) - len(text)))

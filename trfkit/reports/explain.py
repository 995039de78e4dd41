"""Explanations as text and as JSON."""

from collections.abc import Iterable

from trfkit.explain.reason import Explanation, Topic
from trfkit.model.result import Board
from trfkit.reports.check import board_text, boards_json
from trfkit.reports.data import finding_json
from trfkit.reports.terminal import wrap


def explanation_text(explanation: Explanation) -> str:
    """The headline, a paragraph for each reason, and what the file has instead."""

    def with_boards(text: str, boards: Iterable[Board]) -> str:
        return "\n".join([text, *(f"  {board_text(b, explanation.names)}" for b in boards)])

    reasons = explanation.reasons
    said = [with_boards(_paragraph(reason.message), reason.boards) for reason in reasons]
    if all(reason.topic in (Topic.PAIRING, Topic.TIEBREAK) for reason in reasons):
        said = ["\n".join(said)]  # lines, not paragraphs
    blocks = [wrap(explanation.headline), *said]
    if explanation.recorded:
        blocks.append(with_boards("The file has instead:", explanation.recorded))
        blocks += [wrap(verdict.message) for verdict in explanation.verdicts]
    return "\n\n".join(filter(None, blocks))


def explanation_json(explanation: Explanation) -> dict[str, object]:
    """What `explain --format json` prints."""
    return {
        "system": explanation.system,
        "round": explanation.round,
        "player": explanation.player,
        "versus": explanation.versus,
        "headline": explanation.headline,
        "boards": boards_json(explanation.boards),
        "reasons": [
            {
                "topic": reason.topic,
                "rule": reason.rule or None,
                "players": list(reason.players),
                "boards": boards_json(reason.boards),
                "message": reason.message,
            }
            for reason in explanation.reasons
        ],
        "recorded": boards_json(explanation.recorded),
        "findings": [finding_json(verdict) for verdict in explanation.verdicts],
        "warnings": [finding_json(warning) for warning in explanation.warnings],
    }


def _paragraph(line: str) -> str:
    text = line.lstrip(" ")
    return wrap(text, " " * (len(line) - len(text)))

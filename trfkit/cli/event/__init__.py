"""`trfkit event`: the commands that run an event, by job."""

from typing import Any

import typer

from trfkit.cli import standings
from trfkit.cli.event import absences, overview, points, results, roster, rounds, setup, teams

app = typer.Typer(
    no_args_is_help=True,
    help="""Run an event: entries, pairings, results, byes and the rating report.

The TRF file is the only store. `status` says what to do next, and `undo` takes back the last
change. Give a player by any part of the name, or by starting number.

```
trfkit event new open.trf entries.csv --rounds 7
trfkit event pair open.trf
trfkit event result open.trf 1 1-0 2 1/2 Okafor win
```
""",
)

# A forfeit begins with a dash, and must not be taken for an option.
_TAKES_RESULTS = ("result", "correct")
_JOBS: dict[str, dict[str, Any]] = {
    "Start": {"new": setup.new, "set": setup.set_, "renumber": roster.renumber},
    "Each round": {
        "pair": rounds.pair,
        "pairings": rounds.pairings,
        "result": results.result,
        "status": overview.status,
        "standings": standings.command,
    },
    "Players": {
        "players": roster.players,
        "add": roster.add,
        "bye": absences.bye,
        "withdraw": absences.withdraw,
        "return": absences.return_,
        "forbid": absences.forbid,
        "move": roster.move,
        "penalty": points.penalty,
        "bonus": points.bonus,
    },
    "Teams": {"lineup": teams.lineup, "forfeit": teams.forfeit},
    "Put right": {
        "undo": overview.undo,
        "history": overview.history,
        "correct": results.correct,
        "unpair": rounds.unpair,
        "board": rounds.board,
        "edit": roster.edit,
        "remove": roster.remove,
    },
    "Finish": {"report": overview.report},
}
for _job, _commands in _JOBS.items():
    for _name, _function in _commands.items():
        _settings = {"ignore_unknown_options": _name in _TAKES_RESULTS}
        app.command(_name, rich_help_panel=_job, context_settings=_settings)(_function)

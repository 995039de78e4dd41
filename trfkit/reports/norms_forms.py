"""The figures for FIDE's forms IT1 and IT3. What a TRF lacks is left blank."""

from collections.abc import Iterator

from trfkit.model.declaration import Declaration
from trfkit.model.points import short_points
from trfkit.model.result import Result
from trfkit.model.tournament import Tournament
from trfkit.ratings.norms.circumstances import Circumstances, is_open
from trfkit.ratings.norms.forms import headcounts, opposition
from trfkit.ratings.norms.requirements import Tally
from trfkit.ratings.norms.search import CONCESSIONS
from trfkit.ratings.norms.verdicts import Norm, Norms
from trfkit.ratings.rules import clocks_of
from trfkit.ratings.tables import SCORES
from trfkit.reports.document import Block, Column, Facts, Heading, Paragraph, Table

_UNPLAYED = {
    **dict.fromkeys([Result.FORFEIT_WIN, Result.PAIRING_BYE, Result.FULL_BYE], "+"),
    Result.HALF_BYE: "=",
}


def certificate(norm: Norm, norms: Norms) -> Iterator[Block]:
    """IT1, for a norm whose requirements are met."""
    tally, player, event = norm.tally, norm.player, norms.event
    assert tally, "a norm that is met has games"
    counts, needed = opposition(tally, norms.circumstances), tally.score_needed or 0
    yield Heading(f"Figures for the certificate (IT1): {player.name}, {norm.title}", new_sheet=True)
    about = [
        ("Title sought", norm.title),
        ("Player", player.name),
        ("FIDE ID", player.fide_id),
        ("Federation", player.federation),
        ("Event", event.name),
        ("Dates", _dates(event)),
        ("Rate of play", event.time_control or event.time_code),
        ("Chief arbiter, with ID", event.chief_arbiter),
        ("Games", len(tally.games)),
        ("Federations", counts.federations),
        ("Opponents of other federations", counts.foreign),
        ("Opponents of the host", counts.host),
        ("Rated opponents", counts.rated),
        ("Titled opponents", counts.titled),
        ("By title", ", ".join(f"{title} {count}" for title, count in counts.by_title.items())),
    ]
    if norm.exemption == "1.4.3d" and (guests := norms.circumstances.foreigners):
        words = f"{guests.players} from {guests.federations} federations, {guests.titled} titled"
        about.append(("Rated foreign players (1.4.3d)", words))
    yield Facts(about)
    yield _rounds(norm, tally, event)
    remarks = [f"{article}: {CONCESSIONS[article]}" for article in norm.concessions]
    if norm.exemption:
        remarks.append(f"exempt under {norm.exemption}")
    yield Facts(
        [
            ("Average of the opponents", tally.average),
            ("Score required", short_points(needed)),
            ("Score achieved", short_points(tally.score)),
            ("Excess", short_points(tally.score - needed)),
            ("Remarks", "; ".join(remarks) or "none"),
            ("Signed, chief arbiter", ""),
            ("Signed, for the federation", ""),
        ]
    )
    yield Paragraph("These figures meet the requirements. Only FIDE awards a norm.", quiet=True)


def _rounds(norm: Norm, tally: Tally, event: Tournament) -> Table:
    columns = [Column("Rd", "num"), Column("Opponent", "name"), Column("ID"), Column("Fed", "text")]
    columns += [Column("Rtg"), Column("Counted"), Column("Title", "text"), Column("Score", "score")]
    used = {game.round: game for game in tally.games}
    rows: list[list[object]] = []
    for round in range(1, event.rounds_paired + 1):
        cell, game = norm.player.cell(round), used.get(round)
        if cell.result in SCORES:
            score = short_points(SCORES[cell.result])
        else:
            score = "*" if is_open(cell) else _UNPLAYED.get(cell.result, "-")
        if not cell.opponent:
            rows.append([round, "no opponent", None, None, None, "no", None, score])
            continue
        rival = event.by_number[cell.opponent]
        counted = "no" if not game else tally.title.floor if game == tally.raised else game.rating
        details = rival.fide_id, rival.federation, rival.rating or None, counted, rival.title
        rows.append([round, rival.name, *details, score])
    return Table(columns, rows)


def event_report(circumstances: Circumstances) -> Iterator[Block]:
    """IT3."""
    event, declaration = circumstances.event, Declaration.of(circumstances.event)
    clocks = clocks_of(event)
    accelerated = "Baku" if declaration.baku else "yes" if event.accelerations else "none"
    yield Heading("Figures for the report on the event (IT3)", new_sheet=True)
    yield Facts(
        [
            ("Federation", event.federation),
            ("FIDE's event ID", ""),
            ("Name", event.name),
            ("Place", event.city),
            ("Dates", _dates(event)),
            ("Organiser, with ID and e-mail", ""),
            ("Rounds", circumstances.rounds),
            ("Rounds a day", "-".join(map(str, circumstances.rounds_a_day))),
            ("Rate of play", event.time_control or event.time_code),
            ("Speed", clocks[0].pace if clocks else ""),
            ("Type", "team" if event.is_team_event else "individual"),
            ("System", circumstances.structure.replace("-", " ").capitalize()),
            ("Declared as", declaration.text),
            ("Acceleration", accelerated),
            ("Pairing program", event.program),
            ("Responsible for pairings", ""),
            ("Chief arbiter, with ID and e-mail", event.chief_arbiter),
            ("Deputy arbiters, with IDs", "; ".join(event.deputy_arbiters)),
            ("Remarks", ""),
        ]
    )
    columns = [Column("Who played", "name"), Column("Players", "score"), Column("Federations")]
    yield Table([*columns, Column("Host"), Column("Others")], headcounts(circumstances))


def _dates(event: Tournament) -> str:
    return " to ".join(filter(None, (event.start_date, event.end_date)))

"""Every row, in the order in which a file is written."""

from trfkit.trf.records import comments, header, roster, rulings, scoring, settings, teams

ROWS = (
    header.NAME,
    header.CITY,
    header.FEDERATION,
    header.START_DATE,
    header.END_DATE,
    *header.COUNTS,
    header.DESCRIPTION,
    header.CHIEF_ARBITER,
    header.DEPUTIES,
    header.TIME_CONTROL,
    header.ROUND_DATES,
    settings.ROUNDS,
    settings.COLOUR,
    scoring.SCORING,
    settings.RANKING_METHOD,
    header.PROGRAM,
    settings.SYSTEM,
    settings.TIEBREAKS,
    header.TIME_CODE,
    teams.BOARD_COLOURS,
    teams.MATCH_SCORING,
    roster.PLAYERS,
    roster.NATIONAL_RATINGS,
    teams.TEAMS,
    rulings.BYES,
    rulings.ACCELERATIONS,
    rulings.FORBIDDEN,
    rulings.ADJUSTMENTS,
    teams.LINE_UPS,
    teams.TEAM_BYES,
    teams.FORFEITED_MATCHES,
    header.NOTES,
    *comments.ROWS,
)
KINDS = {kind.code: kind for row in ROWS for kind in row.kinds}
FACTS = {fact.attribute: fact for row in ROWS for fact in row.facts}

"""The checker's report and the check lists, laid out as bbpPairings and JaVaFo write them."""

from collections.abc import Callable, Sequence
from itertools import groupby, zip_longest

from trfkit.api.stand_in import CheckedRound
from trfkit.explain.recorded import opponents
from trfkit.model.points import format_points
from trfkit.model.result import Board
from trfkit.pairing.colours import Strength
from trfkit.pairing.position import DOWN, UP, Card, Position, rank_key
from trfkit.pairing.registry import counting_floats
from trfkit.pairing.system import System
from trfkit.reports.terminal import safe

Row = Callable[[Card], list[str]]

_WISHES = {Strength.ABSOLUTE: "{upper} ", Strength.STRONG: "({upper})", Strength.MILD: "{lower} "}


def checker_report(name: str, rounds: Sequence[CheckedRound], javafo: bool) -> str:
    """Each round by name, followed by what differs in it."""
    parts = []
    for round, recorded, prescribed in rounds:
        parts.append(f"{safe(name)}: Round #{round}\n")
        if prescribed is None:
            parts.append(f"    No valid pairing exists for round {round}.\n\n")
        else:
            parts.append(differing_pairs(prescribed, recorded, javafo))
    return "".join(parts) if javafo else "".join([*parts, "\n"])


def differing_pairs(prescribed: Sequence[Board], recorded: Sequence[Board], javafo: bool) -> str:
    """The boards that only one of two pairings has, side by side; '' if there are none."""

    def only_in(boards: Sequence[Board], others: set[Board]) -> list[str]:
        return [
            f"PAB: {b.white:4}" if javafo and not b.black else f"{b.white:3} - {b.black:3}"
            for b in boards
            if b not in others
        ]

    columns = only_in(prescribed, set(recorded)), only_in(recorded, set(prescribed))
    rows = [f"    {a:9}{'':16}{b}".rstrip() + "\n" for a, b in zip_longest(*columns, fillvalue="")]
    heading = "  Checker pairings        Tournament pairings \n"
    return "".join([heading, *rows, "\n"]) if rows else ""


def bbp_check_list(position: Position, system: System, boards: Sequence[Board]) -> str:
    """Score, colours, preference, right to the bye, floats, this round, and past opponents."""
    current, counting = _current(boards, "(bye)"), counting_floats(system)
    floats = counting.float_rules
    past = [f"R{round}" for round in range(1, position.round)]

    def row(card: Card) -> list[str]:
        return [
            *_card_cells(card),
            _bbp_wish(card),
            "Y" if system.may_take_bye(card) else "N",
            *({DOWN: "D", UP: "U"}.get(mark, "") for mark in counting.past_floats(card)),
            current.get(card.number, ""),
            "",
            *(str(cell.opponent) if cell.played else "" for cell in card.cells),
        ]

    header = ["ID", "Pts", "-" * position.round, "Pref", "C2", *floats, "Cur", "", *past]
    return "\n" + _tabbed(header, row, position)


def javafo_check_list(position: Position, system: System, boards: Sequence[Board]) -> str:
    """As bbpPairings', but `[X]` marks who may not have the bye, and games count backwards."""
    current, counting = _current(boards, "(pab)"), counting_floats(system)
    games = [f"G-{back}" for back in range(position.round - 1, 0, -1)]

    def row(card: Card) -> list[str]:
        met = [str(cell.opponent) for cell in card.cells if cell.played]
        barred = [] if system.may_take_bye(card) else ["[X]"]
        return [
            *_card_cells(card),
            _javafo_wish(card),
            *({DOWN: "▼ ", UP: "▲ "}.get(mark, "") for mark in counting.past_floats(card)),
            current.get(card.number, ""),
            *barred,
            *[""] * (len(games) - len(barred) - len(met)),
            *met,
        ]

    colours = " " + "-" * max(1, len(games))
    header = ["ID", "Pts", colours, "Pref", "-1R", "-2R", "Cur", *games]
    return _tabbed(header, row, position)


def _card_cells(card: Card) -> list[str]:
    return [str(card.number), format_points(card.score), card.colours.upper()]


def _bbp_wish(card: Card) -> str:
    colour = card.preference.colour or ""
    return _WISHES.get(card.preference.strength, "A ").format(upper=colour.upper(), lower=colour)


def _javafo_wish(card: Card) -> str:
    """An absolute preference also shows the imbalance, and whether the last colour repeats."""
    colour, strength = card.preference.colour, card.preference.strength
    if not colour:
        return "A"
    if strength != Strength.ABSOLUTE:
        return f"({colour.upper() if strength == Strength.STRONG else colour})"
    excess = abs(card.preference.difference)
    repeats = card.preference.last_two in ("ww", "bb")
    return colour.upper() + {0: "", 1: "1"}.get(excess, colour.upper() * (1 + repeats))


def _current(boards: Sequence[Board], bye: str) -> dict[int, str]:
    whites = {board.white for board in boards}
    return {
        number: f"({opponent}{'W' if number in whites else 'B'})" if opponent else bye
        for number, opponent in opponents(boards).items()
    }


def _tabbed(header: list[str], row: Row, position: Position) -> str:
    """Right-aligned cells that each end with a tab, and a blank line before each score group."""
    ranked = sorted(position.taking_part(), key=rank_key)
    groups = [[*map(row, cards)] for _, cards in groupby(ranked, lambda card: card.score)]
    rows = [header, *(cells for group in groups for cells in group)]
    widths = [max(map(len, column)) for column in zip(*rows)]

    def line(cells: list[str]) -> str:
        return "".join(f"{cell:>{width}}\t" for cell, width in zip(cells, widths)) + "\n"

    return "\n".join([line(header), *("".join(map(line, group)) for group in groups), "\n"])

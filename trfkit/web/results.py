"""What follows from the results: the next round, and the standings."""

from trfkit.api.explain import explain_tiebreak, tiebreak_choices
from trfkit.api.pairing import pair
from trfkit.api.standings import EDITIONS, standings_of
from trfkit.reports.boards import not_paired
from trfkit.reports.pairings import line_ups_of
from trfkit.reports.standings import page_view
from trfkit.web.address import Address
from trfkit.web.opened import Opened
from trfkit.web.rendering import Saved, Shown, fill, saved_as

_FEWEST_CHOICES = 5  # of tie-breaks, one after another


def next_round(opened: Opened, at: Address) -> Shown | Saved:
    """The pairing, which is not recorded in the file."""
    paired = pair(opened.event(at), at.get("system"))
    cards = line_ups_of(paired) if paired.system.teams else None
    values = {"paired": paired, "away": not_paired(paired), "cards": cards}
    name = f"round-{paired.round}"
    if at.get("save") == "html":
        title = f"{paired.event.name or opened.file(at)}: round {paired.round}"
        page = fill(Shown("next_round_page", title=title, **values))
        return Saved.beside(opened.file(at), f"{name}.html", page.encode())
    return saved_as(at, paired, name) or Shown("next_round", **values)


def standings(opened: Opened, at: Address) -> Shown | Saved:
    """By the `tiebreaks` chosen, after a round."""
    event = opened.event(at)
    table = standings_of(
        event, at.get("tiebreaks"), round=at.number("round"), edition=at.get("edition"),
        system=at.get("system"),
    )  # fmt: skip
    used = [each.text for each in table.tiebreaks]
    return saved_as(at, table, "standings") or Shown(
        "standings_view",
        view=page_view(table),
        table=table,
        chosen=[*used, *[""] * max(_FEWEST_CHOICES - len(used), 1)],
        choices=dict.fromkeys(used, "") | tiebreak_choices(event),
        editions=EDITIONS,
    )


def tiebreak(opened: Opened, at: Address) -> Shown:
    """The sum behind one value of the standings."""
    explanation = explain_tiebreak(
        opened.event(at), at.number("player") or 0, at.get("of") or "",
        tiebreaks=at.get("tiebreaks"), edition=at.get("edition"), round=at.number("round"),
        system=at.get("system"),
    )  # fmt: skip
    return Shown("tiebreak", explanation=explanation)

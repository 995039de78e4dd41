"""Title norms, for the terminal or as a page. Nothing here says that a result is a norm."""

from collections.abc import Iterator

from trfkit import text
from trfkit.model.errors import UsageError
from trfkit.model.player import Player
from trfkit.model.points import HALF, POINT, short_points
from trfkit.ratings.norms.circumstances import FOREIGNERS_NEEDED, Circumstances
from trfkit.ratings.norms.prospects import Prospect
from trfkit.ratings.norms.search import CONCESSIONS
from trfkit.ratings.norms.verdicts import Norm, Norms
from trfkit.reports.document import Block, Heading, Items, Paragraph, as_page, as_text
from trfkit.reports.norms_forms import certificate, event_report
from trfkit.reports.norms_json import as_json

__all__ = ["as_html", "as_json", "as_table"]

FORMS = "it1", "it3"
_ONE_GAME = {POINT: "a win over the board", HALF: "a draw", 0: "only to play, even to lose,"}
_MOST_NEEDS = 3


def as_table(norms: Norms, form: str | None = None) -> str:
    """The verdicts; or with a `form`, the figures of IT1 for each norm that is met, or of IT3."""
    return as_text(norms.event.name, _form(norms, form) if form else list(_verdicts(norms)))


def as_html(norms: Norms, form: str | None = None) -> str:
    """The verdicts, and then each form on a sheet of its own; or only the `form` named."""
    return as_page(norms.event.name or "Norms", blocks(norms, form), norms.findings)


def blocks(norms: Norms, form: str | None = None) -> list[Block]:
    """What the page shows."""
    first, *rest = _form(norms, form) if form else [*_verdicts(norms), *_form(norms, *FORMS)]
    return [first._replace(new_sheet=False) if isinstance(first, Heading) else first, *rest]


def _form(norms: Norms, *forms: str) -> list[Block]:
    if unknown := set(forms) - set(FORMS):
        raise UsageError(f"there is no form '{unknown.pop()}'", f"Give {text.listed(FORMS, 'or')}.")
    met = [norm for norm in norms.norms if norm.met and "it1" in forms]
    parts = [block for norm in met for block in certificate(norm, norms)]
    if "it3" in forms:
        parts += event_report(norms.circumstances)
    return parts or [Paragraph("Nobody meets the requirements of a norm.")]


def _verdicts(norms: Norms) -> Iterator[Block]:
    circumstances = norms.circumstances
    played, rounds = norms.event.rounds_paired, circumstances.rounds
    stage = f"after round {rounds}" if circumstances.finished else f"at round {played} of {rounds}"
    yield Heading(f"Title norms {stage}")
    if circumstances.bars:
        reasons = [f"{bar.text} ({bar.article})" for bar in circumstances.bars]
        yield Paragraph(f"This event can give no norm: {'; '.join(reasons)}.")
    elif not any(norm.met for norm in norms.norms):
        so_far = "" if circumstances.finished else " so far"
        yield Paragraph(f"Nobody meets the requirements of a norm{so_far}.")
    for heading, group in (
        ("Requirements met", [norm for norm in norms.norms if norm.met]),
        ("Within reach", [norm for norm in norms.norms if norm.prospect]),
        ("Not met", [norm for norm in norms.norms if not norm.met and not norm.prospect]),
    ):
        if group:
            yield Heading(heading, 3)
            yield Items([f"{_named(norm.player)}, {norm.title}: {summary(norm)}" for norm in group])
    if norms.norms:
        yield from _event_facts(circumstances)
    if any(norm.met or norm.prospect for norm in norms.norms):
        yield Heading("Only FIDE awards a norm. It also needs what the file cannot tell", 3)
        yield Items(norms.conditions)


def summary(norm: Norm) -> str:
    """A norm's figures with its concessions, what it still needs, or what it lacks."""
    sentences = []
    if tally := norm.tally:
        sentences.append(
            f"{short_points(tally.score)} of {len(tally.games)} against an average of "
            f"{tally.average}, a performance of {tally.performance}."
        )
    if norm.met and tally:
        rounds = text.rounds([game.round for game in tally.games])
        needed = short_points(tally.score_needed or 0)
        sentences.append(f"Uses {rounds}; {needed} were needed. Counts as {norm.length} games.")
    if norm.prospect:
        sentences += _needs(norm.prospect, tally.average if tally else norm.player.rating)
    reliefs = [f"{CONCESSIONS[article]} ({article})" for article in norm.concessions]
    if norm.exemption:
        reliefs.append(f"the exemption of {norm.exemption}")
    if reliefs:
        sentences.append(f"With {text.listed(reliefs)}.")
    sentences += (text.sentence(f"{each.text} ({each.article})") for each in norm.shortfalls)
    sentences += (f"To confirm: {condition}" for condition in norm.conditions)
    return " ".join(sentences)


def _named(player: Player) -> str:
    return f"{player.name} ({player.number})" if player.name else f"Player {player.number}"


def _needs(prospect: Prospect, usual_average: int) -> Iterator[str]:
    first = prospect.needs[0]
    if first.average is None and prospect.games == 1:
        yield f"Needs {_ONE_GAME[first.points]} against {_named(prospect.opponents[0])}."
        return
    games = text.count(prospect.games, "game")
    if first.average is None:
        yield f"Needs {short_points(first.points)} from the {games} left."
        return
    likeliest = sorted(prospect.needs, key=lambda need: abs((need.average or 0) - usual_average))
    lowest, *others = sorted(likeliest[:_MOST_NEEDS])
    ways = [
        f"{short_points(lowest.points)} from the {games} left if the opponents not yet paired "
        f"average {lowest.average}",
        *(f"{short_points(need.points)} if {need.average}" for need in others),
    ]
    yield f"Needs {', or '.join(ways)}."
    if prospect.mix:
        yield f"Among those it takes {text.listed(prospect.mix)}."


def _event_facts(circumstances: Circumstances) -> Iterator[Block]:
    facts = []
    if count := circumstances.foreigners:
        players, federations, titled = FOREIGNERS_NEEDED
        facts.append(
            f"The exemption of 1.4.3d {'holds' if count.enough else 'does not hold'}: every round "
            f"has {count.players} rated foreign players from {count.federations} federations, "
            f"{count.titled} of them GM, IM, WGM or WIM. It takes {players}, {federations} and "
            f"{titled}."
        )
    elif not circumstances.host and not circumstances.fixed_pairings:
        facts.append("The exemption of 1.4.3d is not counted: record 032 gives no host federation.")
    if circumstances.large_swiss:
        facts.append("This is a Swiss of 40 players who average 2000, as 1.5.6 asks of one norm.")
    if facts:
        yield Paragraph(" ".join(facts), quiet=True)

"""What the reports of a conformance run say, in every format."""

from collections.abc import Iterator, Sequence
from dataclasses import fields
from platform import python_version

from trfkit import __version__
from trfkit.conformance.command_line import filled, joined
from trfkit.conformance.coverage import tiebreak_articles
from trfkit.conformance.folder import SMALLEST
from trfkit.conformance.run import Conclusion
from trfkit.conformance.tally import FIDE_EVENTS, FIDE_LIMIT, Case, Class, Direction, Group
from trfkit.conformance.trial import DOSSIER_SAMPLE
from trfkit.explain.deciding import criteria_of
from trfkit.generator.plan import system_of
from trfkit.generator.settings import Settings
from trfkit.model.points import Scoring, format_points
from trfkit.model.result import Board
from trfkit.reports.terminal import safe, wrap
from trfkit.rulebook.articles import article
from trfkit.text import count, sentence

TESTED = {
    Direction.PAIRER: "its pairer",
    Direction.CHECKER: "our generator, its checker",
    Direction.GENERATOR: "its generator, our checker",
    Direction.STANDINGS: "its standings",
    Direction.FILES: "its files",
}
CLASSES: dict[Class, str] = {
    "input": "Faults in a file",
    "program": "Faults of the program",
    "reading": "Differing readings",
}
MEASURE = (
    f"FIDE allows {FIDE_LIMIT} discrepancies in {FIDE_EVENTS:,} events. The verdict judges that "
    "rate, and passes nobody on fewer events. Differing readings do not count against it."
)
_BOARDS_SHOWN = 12
_ERROR_LINES_SHOWN = 5


def engine_line(conclusion: Conclusion) -> str:
    """The engine's first command in the run, with its placeholders."""
    return joined(conclusion.trial.engine.command(conclusion.trial.directions[0]))


def terms(conclusion: Conclusion) -> Iterator[tuple[str, str]]:
    """All that is needed to repeat the run."""
    trial, usual = conclusion.trial, Settings()
    if conclusion.version:
        yield "Program", conclusion.version
    for command in dict.fromkeys(map(trial.engine.command, trial.directions)):
        yield "Command", joined(command)
    yield "Tested with", f"trfkit {__version__}, Python {python_version()}"
    yield "System", system_of(trial.settings).title or conclusion.system
    yield "Dialect", trial.dialect
    yield "Seed", str(trial.seed)
    values = {each.name: getattr(trial.settings, each.name) for each in fields(usual)}
    chosen = [
        f"{name.replace('_', ' ')} {_setting(value)}"
        for name, value in values.items()
        if name == "preset" or (name != "system" and value != getattr(usual, name))
    ]
    yield "Events", ", ".join(chosen)


def remarks(conclusion: Conclusion) -> list[str]:
    """What limits the worth of the run."""
    said = [sentence(finding.message) for finding in conclusion.findings]
    said += [f"{message}." for message in conclusion.tally.left_out]
    for totals in conclusion.tally.totals.values():
        if totals.repeats:
            events = count(totals.repeats + 1, "event")
            said.append(f"The generator's ranks could not be compared in {events}.")
    return said


def outcome(conclusion: Conclusion) -> str:
    """The run in a sentence or two."""
    if conclusion.faults:
        found = count(conclusion.discrepancies, "discrepancy", "discrepancies")
        text = f"The engine differs: {found} in {count(len(conclusion.faults), 'group')}."
        common = ", ".join(conclusion.common_irregularities)
        if common and len(conclusion.faults) > 1:
            text += f" Every shrunk case still has {common}: look there first."
        return text
    events = count(conclusion.tally.done, "event")
    paired = any(totals.rounds for totals in conclusion.tally.totals.values())
    if paired and system_of(conclusion.trial.settings).discretionary:
        return (
            f"No rule is broken in {events}. {conclusion.system} leaves the director a choice, so "
            "any legal answer passes, however unlike trfkit's."
        )
    text = f"Nothing differs in {events}{' but readings' if conclusion.groups else ''}."
    if conclusion.tally.done < FIDE_EVENTS:
        text += f" FIDE's volume test takes {FIDE_EVENTS:,}."
    return text


def group_heading(conclusion: Conclusion, group: Group) -> str:
    """`worse (C12): 3 discrepancies`, with the direction if the run has several."""
    where = f", {TESTED[group.direction]}" if len(conclusion.trial.directions) > 1 else ""
    found = count(group.count, "discrepancy", "discrepancies")
    return f"{group.kind} ({group.rule}){where}: {found}"


def cause_line(group: Group) -> str:
    """What the discrepancies of a group have in common, and their other verdicts."""
    others = ", ".join(f"{times:,} {kind} ({rule})" for kind, rule, times in group.merged)
    parts = group.cause and f"Probably {group.cause}.", others and f"Counted here: {others}."
    return " ".join(filter(None, parts))


def places_line(group: Group) -> str:
    """Where each discrepancy was found."""
    places = [f"{event}/{round}" if round else str(event) for event, round in group.places]
    more = f", and {group.count - len(places):,} more" if group.count > len(places) else ""
    unit = "Event/round" if any(round for _, round in group.places) else "Events"
    return f"{unit}: {', '.join(places)}{more}."


def origin(conclusion: Conclusion, group: Group) -> str:
    """Where the case shown comes from."""
    first, shrunk = group.cases[0], group.shrunk
    noun = "team" if system_of(conclusion.trial.settings).teams else "player"
    text = f"Event {first.event}" + (f" ({_extent(first, noun)})" if first.entrants else "")
    if shrunk and shrunk.size < first.size:
        return f"{text}, shrunk to {_extent(shrunk, noun)}:"
    return f"{text}:"


def group_text(conclusion: Conclusion, group: Group, whole: bool = False) -> str:
    """A group's smallest case: the verdict, both answers, and the commands that repeat it."""
    case, most = group.smallest, None if whole else _BOARDS_SHOWN
    said = cause_line(group), origin(conclusion, group), case.verdict.message
    lines = [wrap(group_heading(conclusion, group)), *(wrap(text, "  ") for text in said if text)]
    for who, own, other in (
        ("engine", case.answer, case.prescribed),
        ("trfkit", case.prescribed, case.answer),
    ):
        if own is not None:
            lines.append(wrap(_boards_line(own, other, most), f"  {who}: ", " " * 10))
    lines += [wrap(line, "    ", "      ") for line in case.sums]
    errors = case.stderr.strip().splitlines()[-_ERROR_LINES_SHOWN:]
    lines += [wrap(line[:200], "  stderr: ", " " * 10) for line in errors if line.strip()]
    if group.irregularities:
        lines.append(wrap(f"Still in it: {', '.join(group.irregularities)}.", "  "))
    lines += [f"  $ {safe(line)}" for line in commands(conclusion, group)]
    return "\n".join(lines)


def commands(conclusion: Conclusion, group: Group) -> list[str]:
    """The engine's command for the saved case, if one repeats it, and trfkit's."""
    if not conclusion.folder or not group.smallest.trf:
        return []
    trial, place, direction = conclusion.trial, conclusion.folder / group.name, group.direction
    if group.shrunk and group.shrunk.verdict.round:
        direction = Direction.PAIRER  # it was shrunk as a round to pair
    files = {"trf": str(place / SMALLEST), "out": str(place / "answer.txt")}
    found = []
    if trial.engine.repeatable and direction is not Direction.GENERATOR:
        found.append(filled(trial.engine.command(direction), files))
    if direction is not Direction.FILES:
        job = {Direction.PAIRER: "pair", Direction.STANDINGS: "standings"}.get(direction, "check")
        ours = ["trfkit", job, files["trf"], "--system", conclusion.system]
        for key, value in () if direction is Direction.STANDINGS else trial.settings.options:
            ours += ["--option", f"{key}={str(value).lower()}"]
        found.append(ours)
    return [joined(words) for words in found]


def articles_covered(conclusion: Conclusion) -> dict[str, int]:
    """How often each colour rule and tie-break decided; tie-breaks that never did are there too."""
    ranked = Direction.STANDINGS in conclusion.tally.totals
    unused = tiebreak_articles(system_of(conclusion.trial.settings)) if ranked else ()
    counts = dict.fromkeys(unused, 0) | conclusion.tally.articles
    return {citation: counts[citation] for citation in sorted(counts, key=_in_order)}


def coverage_rows(conclusion: Conclusion) -> list[tuple[str, int, str]]:
    """Each rule, how often it decided, and what it is about."""
    system, rows = system_of(conclusion.trial.settings), []
    about = criteria_of(system)
    for name, times in conclusion.criteria.items():
        known = article(system.rulebook, name)
        cited = f"{known.citation} ({name})" if known and known.number != name else name
        rows.append((cited, times, about.get(name, "")))
    for citation, times in articles_covered(conclusion).items():
        known = article(*citation.split(" ", 1))
        rows.append((citation, times, known.gist if known else ""))
    return rows


def coverage_line(conclusion: Conclusion) -> str:
    """What the figures of `coverage_rows` count."""
    text = "A criterion counts brackets, a colour rule boards, and a tie-break events."
    if conclusion.trial.dossier and conclusion.tally.done > DOSSIER_SAMPLE:
        text += f" Brackets and boards are those of the first {DOSSIER_SAMPLE:,} events."
    return text


def _setting(value: object) -> str:
    if isinstance(value, Scoring):
        return ",".join(map(format_points, (value.win, value.draw, value.loss, value.pairing_bye)))
    return ",".join(map(_setting, value)) if type(value) is tuple else str(value)


def _in_order(citation: str) -> list[str]:
    return [part.rjust(4) for part in citation.replace(" ", ".").split(".")]


def _boards_line(boards: Sequence[Board], other: Sequence[Board] | None, most: int | None) -> str:
    """`1-4 5-2 3-0`. Of a long list, only the boards that the other answer lacks."""
    if not boards:
        return "no legal pairing"
    shown = boards
    if most is not None and len(boards) > most:
        common = set(other or ())
        shown = [board for board in boards if board not in common][:most]
    rest = [f"and {len(boards) - len(shown)} more"] if len(shown) < len(boards) else []
    return " ".join([*(f"{white}-{black}" for white, black in shown), *rest])


def _extent(case: Case, noun: str) -> str:
    if case.verdict.round:
        return f"{count(case.entrants, noun)}, round {case.verdict.round}"
    return count(case.entrants, noun) + (f", {count(case.rounds, 'round')}" if case.rounds else "")

"""The three jobs of `trfkit-engine`: pair, check and generate."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from trfkit.cli.console import emit_document
from trfkit.cli.engine import BANNER
from trfkit.cli.engine.arguments import ArgumentError, Arguments, is_number
from trfkit.model.errors import InvalidInputError, NoPairingError
from trfkit.model.result import Board
from trfkit.model.tournament import Tournament
from trfkit.model.virtual import accelerations_of
from trfkit.pairing import registry
from trfkit.pairing.position import Position
from trfkit.pairing.replay import replay
from trfkit.pairing.rounds import prepare_round
from trfkit.pairing.system import System
from trfkit.reports.boards import pairs_text
from trfkit.reports.terminal import safe
from trfkit.trf import dumps, read


def pair(arguments: Arguments) -> None:
    """`-p`. With no legal pairing the output file is left empty, as callers expect."""
    out = arguments.output("-p")
    event, system = _load(arguments)
    if event.total_rounds is None and not system.round_robin:
        cause = "the total number of rounds must be given"
        raise InvalidInputError(cause, "Add record 142 or XXR.", event.file)
    position, _ = prepare_round(event, system)
    boards: list[Board] = []
    try:
        boards = system.pair(position)
        _write(pairs_text(boards), out)
    except NoPairingError:
        _write("", out)
        raise
    finally:
        if "-l" in arguments.flags:
            _write_list(arguments, _check_list(arguments, position, system, boards))


def check(arguments: Arguments) -> None:
    """`-c`. Differences are the result, not an error."""
    from trfkit.checker.comparison import mismatches
    from trfkit.pairing.boards import in_board_order
    from trfkit.reports.engine import differing_pairs

    only = arguments.number("-c")
    event, system = _load(arguments)
    view = system.entrants(event)
    if only is not None and not 1 <= only <= view.rounds_paired:
        raise InvalidInputError(f"round {only} is not recorded", file=event.file)
    found = {}
    for position, recorded, prescribed, _ in mismatches(view, system, [only] if only else None):
        if prescribed is None:
            found[position.round] = f"    No valid pairing exists for round {position.round}.\n\n"
        else:
            boards = in_board_order(recorded, position)
            found[position.round] = differing_pairs(prescribed, boards, javafo=not arguments.system)
    name = safe(Path(arguments.file).stem)
    for round in [only] if only else range(1, view.rounds_paired + 1):
        sys.stdout.write(f"{name}: Round #{round}\n{found.get(round, '')}")
    if arguments.system:
        print()
    _write_check_lists(arguments, view, system, "Round #{}\n", only)


def generate(arguments: Arguments) -> None:
    """`-g`, from a model event, a configuration file or nothing. Line 1 names the seed."""
    from trfkit.generator import config, play

    out = arguments.output("-o")
    seeds = [arguments.number("-s"), arguments.number("-g") if _has_seed(arguments) else None]
    if None not in seeds:
        raise ArgumentError("the seed is given twice")
    seed = next((seed for seed in seeds if seed is not None), play.new_seed())
    style = config.Style.BBP if arguments.system else config.Style.JAVAFO
    model = read(arguments.file) if arguments.file else Tournament()
    if arguments.file:
        settings = config.settings_like(model)
    elif arguments.source:
        settings = config.read_settings(arguments.source, style)
    else:
        settings = config.default_settings(style)
    name = _system_name(arguments, model)
    event = play.generate(replace(settings, system=name, baku="-b" in arguments.flags), seed).event
    event = replace(event, name=f"AutoTest {'Tournament ' * bool(arguments.system)}{seed}")
    system = registry.resolve(event, name)
    dialect = "trf26" if system.teams else "xx" if arguments.system else "javafo"
    emit_document(dumps(event, dialect), Path(out))
    _write_check_lists(arguments, system.entrants(event), system, "Round #{}.\n")


JOBS = {"-p": pair, "-c": check, "-g": generate}


def _has_seed(arguments: Arguments) -> bool:
    return is_number(arguments.flags["-g"])


def _load(arguments: Arguments) -> tuple[Tournament, System]:
    event = read(arguments.file)
    if "-b" in arguments.flags:
        event = _with_baku(event)
    return event, registry.resolve(event, _system_name(arguments, event))


def _system_name(arguments: Arguments, event: Tournament) -> str:
    """Only the command line and record 192 count, as with the programs that this stands in for."""
    code = event.code.upper().replace("-", "_")
    if arguments.system not in ("", "dutch"):
        return arguments.system
    if code.startswith("FIDE_DUTCH_20") or (not arguments.system and _names_another_system(code)):
        return registry.resolve(event).name
    return "dutch-2026" if arguments.system else "dutch-2017"


def _names_another_system(code: str) -> bool:
    return code.startswith(("FIDE_", "BERGER_")) and not code.startswith("FIDE_DUTCH")


def _with_baku(event: Tournament) -> Tournament:
    """Past rounds keep the virtual points that the file records, if it records any."""
    total = event.total_rounds or event.rounds_paired or None
    named = replace(event, code="BAKU", accelerations=(), total_rounds=total)
    first = event.rounds_paired + 1 if event.accelerations else 1
    spans = [replace(s, first_round=max(first, s.first_round)) for s in accelerations_of(named)]
    return replace(event, accelerations=(*event.accelerations, *spans))


def _check_list(
    arguments: Arguments, position: Position, system: System, boards: Sequence[Board]
) -> str:
    from trfkit.reports.engine import bbp_check_list, javafo_check_list

    return (bbp_check_list if arguments.system else javafo_check_list)(position, system, boards)


def _write_check_lists(
    arguments: Arguments, view: Tournament, system: System, heading: str, only: int | None = None
) -> None:
    from trfkit.explain.recorded import prescribed_boards

    def lists() -> Iterator[str]:
        for position, _ in replay(view):
            if only in (None, position.round):
                boards = prescribed_boards(position, system) or []
                yield heading.format(position.round)
                yield _check_list(arguments, position, system, boards)

    if "-l" in arguments.flags:
        _write_list(arguments, "".join(lists()))


def _write_list(arguments: Arguments, text: str) -> None:
    mark = "" if arguments.system else "\N{BYTE ORDER MARK}"  # as JaVaFo, for its arrows
    _write(mark + text + BANNER, arguments.output("-l"))


def _write(text: str, name: str) -> None:
    emit_document(text, Path(name) if name else None)

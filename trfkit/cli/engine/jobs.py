"""The three jobs of `trfkit-engine`: pair, check and generate."""

import sys

from trfkit.api import stand_in
from trfkit.api.stand_in import Attempt, Job, Terms
from trfkit.cli.console import emit_document
from trfkit.cli.engine.arguments import BANNER, ArgumentError, Arguments, is_number
from trfkit.reports.pairs import pairs_text
from trfkit.reports.terminal import safe


def pair(arguments: Arguments) -> None:
    """`-p`. With no legal pairing the output file is left empty, as callers expect."""
    out = arguments.output("-p")
    job = stand_in.open_job(arguments.file, _terms(arguments))
    attempt = stand_in.pair_next(job)
    _write("" if attempt.failure else pairs_text(attempt.boards), out)
    if "-l" in arguments.flags:
        _write_list(arguments, _check_list(arguments, job, attempt))
    if attempt.failure:
        raise attempt.failure
    _warn(job)


def check(arguments: Arguments) -> None:
    """`-c`. Differences are the result, not an error."""
    from pathlib import Path

    from trfkit.reports.engine import checker_report

    only, terms = arguments.number("-c"), _terms(arguments)
    job = stand_in.open_job(arguments.file, terms)
    rounds = stand_in.check_rounds(job, only)
    sys.stdout.write(checker_report(Path(arguments.file).stem, rounds, terms.javafo))
    _write_check_lists(arguments, job, "Round #{}\n", only)
    _warn(job)


def generate(arguments: Arguments) -> None:
    """`-g`, from a model event, a configuration file or nothing."""
    out, seed = arguments.output("-o"), arguments.number("-s")
    if is_number(arguments.flags["-g"]):
        if seed is not None:
            raise ArgumentError("the seed is given twice")
        seed = arguments.number("-g")
    job, content = stand_in.generate_job(_terms(arguments), seed, arguments.file, arguments.source)
    emit_document(content, out)
    _write_check_lists(arguments, job, "Round #{}.\n")


JOBS = {"-p": pair, "-c": check, "-g": generate}


def _terms(arguments: Arguments) -> Terms:
    return Terms(arguments.system, baku="-b" in arguments.flags)


def _warn(job: Job) -> None:
    for finding in job.warnings:
        print(safe(f"Warning: {finding}. {finding.remedy}".rstrip()), file=sys.stderr)


def _check_list(arguments: Arguments, job: Job, attempt: Attempt) -> str:
    from trfkit.reports.engine import bbp_check_list, javafo_check_list

    layout = bbp_check_list if arguments.system else javafo_check_list
    return layout(attempt.position, job.system, attempt.boards)


def _write_check_lists(
    arguments: Arguments, job: Job, heading: str, only: int | None = None
) -> None:
    if "-l" in arguments.flags:
        lists = (
            heading.format(attempt.position.round) + _check_list(arguments, job, attempt)
            for attempt in stand_in.pair_again(job, only)
        )
        _write_list(arguments, "".join(lists))


def _write_list(arguments: Arguments, text: str) -> None:
    mark = "" if arguments.system else "\N{BYTE ORDER MARK}"  # as JaVaFo, for its arrows
    _write(mark + text + BANNER, arguments.output("-l"))


def _write(text: str, name: str) -> None:
    emit_document(text, name or None)

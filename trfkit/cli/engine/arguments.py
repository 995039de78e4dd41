"""The command lines of bbpPairings and JaVaFo, read as one grammar in any order."""

import os
from collections.abc import Sequence

from trfkit import __version__
from trfkit.model.errors import UsageError

BANNER = f"trfkit-engine - v{__version__}"
USAGE = """\
Usage:
  trfkit-engine [-r]
  trfkit-engine [-r] [SYSTEM] FILE [-b] -p [OUT] [-l [LIST]]
  trfkit-engine [-r] [SYSTEM] FILE [-b] -c [ROUND] [-l [LIST]]
  trfkit-engine [-r] [SYSTEM] (MODEL -g | -g [CONFIG | SEED]) [-b] -o OUT
                [-s SEED] [-l [LIST]]

  -p  pair the next round     -l  write a check list    -r  show the version
  -c  check the rounds        -b  Baku acceleration     -s  the seed
  -g  generate an event       -o  the file to generate

SYSTEM is --dutch, --burstein, --dubov or --team. Unless record 192 names an
edition, --dutch pairs by the 2026 rules, and no SYSTEM by the 2017 rules.
"""

# Lichess asks for --fast in its largest events. The exact pairing is quick enough.
SYSTEMS = {
    "--dutch": "dutch",
    "--fast": "dutch",
    "--burstein": "burstein",
    "--dubov": "dubov",
    "--team": "team-swiss",
}
JOBS = ("-p", "-c", "-g")
_SWITCHES = ("-r", "-b", "-h", "--help", "--version")
_NEED_A_VALUE = ("-o", "-s")
_TAKE_A_VALUE = (*JOBS, "-l", *_NEED_A_VALUE)


class ArgumentError(UsageError):
    """The command line fits none of the forms."""


class Arguments:
    """`flags` holds each flag given, with its value or ''. `system` is '' in JaVaFo's form."""

    def __init__(self, words: Sequence[str]) -> None:
        self.flags: dict[str, str] = {}
        self.file = self.system = ""
        waiting = ""
        for word in words:
            if word in SYSTEMS and not self.system:
                self.system, waiting = SYSTEMS[word], ""
            elif word in (*_SWITCHES, *_TAKE_A_VALUE) and word not in self.flags:
                self.flags[word], waiting = "", word if word in _TAKE_A_VALUE else ""
            elif word.startswith("-") and word != "-":
                raise ArgumentError(f"'{word}' is not known, or is given twice")
            elif waiting:
                self.flags[waiting], waiting = word, ""
            elif self.file:
                raise ArgumentError(f"'{word}' is one file name too many")
            else:
                self.file = word
        self.job = self._job()

    def _job(self) -> str:
        jobs = [flag for flag in JOBS if flag in self.flags]
        if "-h" in self.flags or "--help" in self.flags:
            return "help"
        if not (self.file or self.system or self.flags.keys() - {"-r", "--version"}):
            return "version"
        if len(jobs) != 1:
            raise ArgumentError("give exactly one of -p, -c and -g")
        for flag in _NEED_A_VALUE:
            if flag in self.flags and (jobs != ["-g"] or not self.flags[flag]):
                raise ArgumentError(f"{flag} goes with -g, and needs a value")
        if jobs == ["-g"] and "-o" not in self.flags:
            raise ArgumentError("-g needs -o and the file to write")
        if jobs == ["-g"] and self.file and self.flags["-g"] and not is_number(self.flags["-g"]):
            raise ArgumentError("give a model file or a configuration file, not both")
        if jobs != ["-g"] and not self.file:
            raise ArgumentError(f"{jobs[0]} needs an input file before it")
        return jobs[0]

    def number(self, flag: str) -> int | None:
        """The whole number given with a flag, if any."""
        text = self.flags.get(flag)
        if text and not is_number(text):
            raise ArgumentError(f"{flag} needs a whole number, not '{text}'")
        return int(text) if text else None

    @property
    def source(self) -> str:
        """The file that is read: the event, the model or the configuration; '' for none."""
        config = self.flags.get("-g", "")
        return self.file or ("" if is_number(config) else config)

    def output(self, flag: str) -> str:
        """Where a flag's file goes. A bare name lands beside the input, which is never replaced."""
        name = self.flags[flag]
        if flag == "-l" and not name:
            described = self.output("-o") if self.job == "-g" else self.file
            name = os.path.splitext(described)[0] + ".list"
        elif name and name != "-" and not os.path.dirname(name):
            name = os.path.join(os.path.dirname(self.source), name)
        both_exist = os.path.isfile(name) and os.path.isfile(self.source)
        if both_exist and os.path.samefile(name, self.source):
            raise ArgumentError(f"{flag} names the input file")
        return name


def is_number(text: str) -> bool:
    """Whether a word is a round or a seed."""
    return text.isascii() and text.isdigit() and len(text) <= 20

"""The result of a game, and the ways in which people write it."""

import re
from typing import NamedTuple

from trfkit.model.errors import UsageError
from trfkit.model.result import Colour, Result


class Outcome(NamedTuple):
    """White's result and Black's."""

    white: Result
    black: Result

    def __str__(self) -> str:
        return _SPELLINGS.get(self) or f"{self.white}-{self.black}"

    @property
    def reversed(self) -> "Outcome":
        """The same results with the colours exchanged."""
        return Outcome(self.black, self.white)


def _outcome(letters: str) -> Outcome:
    return Outcome(Result(letters[0]), Result(letters[1]))


# Every result that FIDE's check list for pairing programs allows, as trfkit prints it.
_SPELLINGS = {
    _outcome("10"): "1-0",
    _outcome("01"): "0-1",
    _outcome("=="): "1/2-1/2",
    _outcome("+-"): "+/-",
    _outcome("-+"): "-/+",
    _outcome("--"): "-/-",
    _outcome("=0"): "1/2-0",
    _outcome("0="): "0-1/2",
    _outcome("00"): "0-0",
    _outcome("WL"): "1-0U",
    _outcome("LW"): "0-1U",
    _outcome("DD"): "1/2-1/2U",
    _outcome("??"): "adjourned",
    _outcome("  "): "none",
    _outcome(" ?"): "postponed",
}
POSTPONED = _outcome(" ?")  # in no file: its cells stay open, and a note says why
OPEN, ADJOURNED = _outcome("  "), _outcome("??")

_WORDS = {
    **dict.fromkeys(("=", "draw", "drawn", "drew", "remis", "nulle", "tablas"), "=="),
    **dict.fromkeys(("?", "adj", "adjourned"), "??"),
    **dict.fromkeys(("*", "none"), "  "),
    "=u": "DD",
}
# Said of one player: that player's result, then the opponent's.
_PERSONAL = {
    **dict.fromkeys(("win", "wins", "won"), "10"),
    **dict.fromkeys(("loss", "loses", "lost"), "01"),
    **dict.fromkeys(("no-show", "noshow", "absent"), "-+"),
}
_POSTPONED = "postponed", "pp"
_MATCHES = {
    "2-0": ("10", "01"),
    "1=-=": ("10", "=="),
    "1-1": ("==", "=="),
    "=-1=": ("01", "=="),
    "0-2": ("01", "10"),
}
_SCORES = {"1": "10", "0": "01"}
_HALF = re.compile(r"½|1[/⁄]2|0?[.,]50?")
_SIDES = re.compile(r"([10=wdl])([fu]?)[-:/]([10=wdl])\(?([fu]|ff|)\)?|([-+])[-:/]?([-+])")
_MARKED = {"f": str.maketrans("10", "+-"), "u": str.maketrans("1=0", "WDL")}
_HELP = (
    "Write 1-0, 0-1 or 1/2; for a forfeit +/-, -/+ or -/-; rarely 1/2-0, 0-1/2, 0-0 or adjourned."
)


def parse_outcome(text: str, side: Colour | None = None) -> Outcome:
    """Read a result, White's score first. `side` is the colour of the player of whom it is said.

    `Okafor 0-1` is refused if Okafor has Black: some mean by it a win, and some a loss.
    """
    plain = _plain(text)
    if plain in _WORDS:
        return _outcome(_WORDS[plain])
    if plain in _PERSONAL and side is None:
        raise UsageError(f"'{text}' does not say who", "Give a name with it, or write 1-0 or 0-1.")
    if own := _PERSONAL.get(plain) or _SCORES.get(plain):
        return _outcome(own).reversed if side is Colour.BLACK else _outcome(own)
    outcome = _two_sided(plain)
    if outcome not in _SPELLINGS:
        raise UsageError(f"'{text}' is not a result that a game can have", _HELP)
    assert outcome is not None
    if side is Colour.BLACK and outcome != outcome.reversed:
        raise UsageError(
            f"'{text}' can be read two ways after the name of the player with Black",
            "Write win, loss or no-show after that name, or give the board's number.",
        )
    return outcome


def read_outcome(text: str, side: Colour | None = None) -> Outcome:
    """As `parse_outcome`, for an event in which a game can also be postponed."""
    return POSTPONED if _plain(text) in _POSTPONED else parse_outcome(text, side)


def match_outcomes(text: str, side: Colour | None = None) -> tuple[Outcome, Outcome] | None:
    """The two games that give a match's score, such as `1.5-0.5`; None for any other text.

    The score of the player with White in game 1 comes first. It does not tell the games apart, so
    a win is put before a draw, and `1-1` is two draws.
    """
    games = _MATCHES.get(_plain(text).replace(":", "-"))
    if games and side is Colour.BLACK and games != _MATCHES["1-1"]:
        cause = f"'{text}' can be read two ways after the name of the player with Black in game 1"
        raise UsageError(cause, "Give the board's number, or the other player's name.")
    return (_outcome(games[0]), _outcome(games[1])) if games else None


def is_result(text: str) -> bool:
    """Whether a word is meant as a result, right or wrong, and not as part of a name."""
    plain = _plain(text)
    is_word = plain in _WORDS or plain in _PERSONAL or plain in _POSTPONED
    return is_word or not plain[:1].isalpha() or bool(_two_sided(plain))


def _plain(text: str) -> str:
    plain = re.sub(r"[\u2010-\u2015\u2212]", "-", "".join(text.lower().split()))
    return _HALF.sub("=", re.sub(r"(?<=[012])[.,]0\b", "", plain))


def _two_sided(plain: str) -> Outcome | None:
    match = _SIDES.fullmatch(plain)
    if not match:
        return None
    if match[5]:
        return _outcome(match[5] + match[6])
    letters = (match[1] + match[3]).upper()
    mark = (match[2] + match[4])[:1]
    if mark == "f" and letters.strip("10"):
        return None
    return _outcome(letters.translate(_MARKED[mark]) if mark else letters)

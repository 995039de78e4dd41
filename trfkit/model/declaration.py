"""What records 192 and 092 declare about the way an event is paired.

Record 192 holds a code from FIDE's table, and 092 free wording. Where both speak, 192 decides.
Which of trfkit's systems a declaration names is for the registry to say.
"""

import re
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple, Protocol

from trfkit.model.acceleration import BAKU, Method
from trfkit.model.points import STANDARD, Scoring

_BAKU = "_BAKU"
_FIDE_CODES = (
    r"FIDE_(DUTCH(_2017|_2026)?|DUBOV|BURSTEIN|DOUBLESWISS)(_BAKU)?"
    r"|(BERGER|FIDE)(_TEAM)?_(DOUBLE)?ROUNDROBIN|BERGER(_TEAM)?_ROUNDROBIN_G[1-9][0-9]*"
    r"|FIDE_(SCHILLER(_[0-9]+X[0-9]+)?|SCHEVENINGEN(_G[1-9][0-9]*)?|DOUBLESCHEVENINGEN)"
    r"|FIDE_TEAM(_BAKU|(_TYPE[AB])?(_MP(_GP)?(_BAKU)?|_GP(_MP)?))?"
    r"|CUSTOM_((DOUBLE)?SWISS|SCHILLER|SCHEVENINGEN|(TEAM_)?(ROUNDROBIN|KNOCKOUT))"
    r"|CUSTOM_TEAM_SWISS(_[MG]P)?"
)
# An earlier table of FIDE's had this spelling for the Dutch rules of 2026, and programs write it.
_EARLIER_CODES = r"FIDE_DUTCH_2025(_BAKU)?"
_CYCLES_IN_CODE = r"(?:BERGER|FIDE)_(?:TEAM_)?(DOUBLE)?(?:ROUNDROBIN|SCHEVENINGEN)(?:_G(\d{1,3}))?"
_CYCLES_IN_WORDS = ((r"\b(double|doppel)", 2), (r"\btriple", 3), (r"\bquadruple", 4))


class Structure(StrEnum):
    """The kind of event, whether or not trfkit has rules to pair it by."""

    SCHEVENINGEN = "scheveningen"
    SCHILLER = "schiller"
    KNOCKOUT = "knockout"
    ROUND_ROBIN = "round-robin"
    DOUBLE_SWISS = "double-swiss"
    OTHER = "other"  # such as Keizer or an arena, where players may meet again
    SWISS = "swiss"


# The first that fits decides. A league is a round robin, though seldom by the Berger tables.
_STRUCTURES = (
    (r"scheveningen", Structure.SCHEVENINGEN),
    (r"schiller", Structure.SCHILLER),
    (r"knock", Structure.KNOCKOUT),
    (r"robin|berger|all play all|rundenturnier|toutes rondes|league", Structure.ROUND_ROBIN),
    (r"double ?swiss", Structure.DOUBLE_SWISS),
    (r"double|keizer|arena|match", Structure.OTHER),
)


class _Declaring(Protocol):
    @property
    def code(self) -> str: ...

    @property
    def description(self) -> str: ...


class Declaration(NamedTuple):
    """Records 192 and 092, by the names that they have in a `Tournament`.

    To put one into an event: `replace(event, **declaration._asdict())`.
    """

    code: str = ""
    description: str = ""

    @classmethod
    def of(cls, event: _Declaring) -> "Declaration":
        """What an event declares."""
        return cls(event.code, event.description)

    @property
    def text(self) -> str:
        """The record that decides, as it is written."""
        return self.code or self.description

    @property
    def words(self) -> str:
        """That record in lower case, with one space between its words."""
        return re.sub(r"[\W_]+", " ", self.text.lower()).strip()

    @property
    def plain_code(self) -> str:
        """That record spelt as a code, without the acceleration. Some programs put one in 092."""
        return self.text.strip().upper().replace("-", "_").removesuffix(_BAKU)

    @property
    def tag(self) -> str:
        """The name in brackets with which trfkit ends its own 092, if there is one."""
        found = re.search(r"\[([a-z][a-z0-9_-]*)\]\s*$", self.description)
        return found[1] if found else ""

    @property
    def has_fide_code(self) -> bool:
        """Whether 192 is in FIDE's table of codes, or was in its earlier one."""
        return bool(re.fullmatch(f"{_FIDE_CODES}|{_EARLIER_CODES}", self.code.upper()))

    @property
    def baku(self) -> bool:
        """Whether FIDE's Baku acceleration is named."""
        return self.acceleration == BAKU

    @property
    def acceleration(self) -> Method | None:
        """The method that is named. Only Baku has a code, so the others stand in 092."""
        if "BAKU" in self.code.upper():
            return BAKU
        if method := Method.stated_in(self.description):
            return method
        has_say = not self.code or (self.tag and not self.code.upper().startswith("FIDE_"))
        return BAKU if has_say and "BAKU" in self.description.upper() else None

    @property
    def acceleration_words(self) -> str:
        """A 092 that names the acceleration, if there is one, and nothing else."""
        method = self.acceleration
        return method.words if method else ""

    @property
    def teams(self) -> bool | None:
        """Whether 192 is the code of a team event. None without 192, where 092 is only a hint."""
        return "TEAM" in self.code.upper() if self.code else None

    @property
    def mentions_teams(self) -> bool:
        """Whether 092 speaks of teams, and does not begin by calling the event individual."""
        wording = self.description.lower()
        return "team" in wording and not wording.startswith("individual")

    @property
    def opens_with_teams(self) -> bool:
        """Whether 092 begins by calling the event one of teams."""
        return self.description.lower().startswith("team")

    @property
    def structure(self) -> Structure:
        """The kind of event. One that does not say is a Swiss."""
        words = self.words
        return next((kind for sign, kind in _STRUCTURES if re.search(sign, words)), Structure.SWISS)

    @property
    def double_swiss(self) -> bool:
        """Whether it is FIDE's Double-Swiss, whose matches fill two rounds each: see `per_game`."""
        return bool(re.search(r"\bfide double ?swiss\b", self.words))

    @property
    def usual_scoring(self) -> Scoring:
        """The scoring of a file that states none."""
        return per_game(STANDARD) if self.double_swiss else STANDARD

    @property
    def has_schedule(self) -> bool:
        """Whether the pairings of all rounds were fixed beforehand."""
        return self.structure in (Structure.ROUND_ROBIN, Structure.SCHEVENINGEN, Structure.SCHILLER)

    @property
    def primary_score(self) -> str:
        """`MP` or `GP`: the score by which 192 says that teams are paired and ranked."""
        stated = re.search(r"_(MP|GP)(_|$)", self.code.upper())
        return stated[1] if stated else "MP"

    @property
    def cycles_in_code(self) -> int | None:
        """How often each pair meets, if that is said by a code."""
        found = re.fullmatch(_CYCLES_IN_CODE, self.words.upper().replace(" ", "_"))
        if not found:
            return None
        return int(found[2] or 0) or (2 if found[1] else 1)

    @property
    def cycles(self) -> int | None:
        """How often each pair meets: by a code, or by wording such as `double` or `3 cycles`."""
        for record in Declaration(self.code), Declaration("", self.description):
            if cycles := record.cycles_in_code or _cycles_in_words(record.words):
                return cycles
        return None

    def without_baku(self) -> "Declaration":
        """The same system, not accelerated by Baku or any other method."""
        description = self.description
        if method := Method.stated_in(description):
            description = description.replace(f", {method.words}", "").replace(method.words, "")
        mention = re.compile(r"(, |_)?baku( acceleration)?", re.IGNORECASE)
        return Declaration(mention.sub("", self.code), mention.sub("", description))

    def in_092_only(self) -> "Declaration":
        """For a dialect without 192. The code takes the place of any wording but trfkit's own."""
        return Declaration("", self.description if self.tag else self.text)


def declaration(
    name: str, title: str, code: str, teams: bool, method: Method | None
) -> Declaration:
    """trfkit's own records for a system. FIDE's table has `_BAKU` only for FIDE's systems."""
    if method:
        title += f", {method.words}"
        if method == BAKU and code.startswith("FIDE_"):
            code += _BAKU
    return Declaration(code, f"{'Team' if teams else 'Individual'}: {title} [{name}]")


def per_game(scoring: Scoring, bye_is_stated: bool = False) -> Scoring:
    """A Double-Swiss's scoring as the model holds it: each of a bye's two cells has half of it.

    Records state the bye for a match. By default it is a win and a draw (C.04.5 art. 1.4).
    """
    is_default = scoring.pairing_bye == scoring.win and not bye_is_stated
    for_match = scoring.win + scoring.draw if is_default else scoring.pairing_bye
    return replace(scoring, pairing_bye=for_match // 2)


def per_match(scoring: Scoring) -> Scoring:
    """A Double-Swiss's scoring as its records state it."""
    return replace(scoring, pairing_bye=2 * scoring.pairing_bye)


def single_games(scoring: Scoring) -> Scoring:
    """The scoring of an event that ceases to be a Double-Swiss. A default bye is a win again."""
    usual = replace(scoring, pairing_bye=scoring.win)
    return usual if per_game(usual) == scoring else per_match(scoring)


def _cycles_in_words(words: str) -> int | None:
    if counted := re.search(r"\b([0-9]{1,3}) cycles?\b", words):
        return int(counted[1])
    return next((cycles for word, cycles in _CYCLES_IN_WORDS if re.search(word, words)), None)

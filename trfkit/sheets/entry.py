"""An entrant who has no starting number yet, and what a TRF can hold of one."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from trfkit.model.errors import InvalidInputError
from trfkit.model.player import TITLES, NationalRating, Player
from trfkit.text import one_line, words_of

NAME_WIDTH = 33
NAME_CUT = "name-cut"  # the warning for a longer one
MAX_RATING = 9_999
UNNAMED_FEDERATION = "NAT"  # heads the records of national ratings until it is known whose they are
_CLUB_WIDTH = 80


@dataclass(frozen=True, slots=True)
class Entry:
    """A name, best as `Surname, Given`. A rating of 0 means unrated; `sex` is `m` or `w`.

    `rating` is FIDE's. `team` is for a team event, or for a system that keeps team-mates apart.
    `byes` are those requested, each as a round and `H`, `Z` or `F`.
    """

    name: str
    rating: int = 0
    title: str = ""
    sex: str = ""
    federation: str = ""
    fide_id: str = ""
    birth_date: str = ""
    team: str = ""
    club: str = ""
    national_rating: int = 0
    national_id: str = ""
    byes: tuple[tuple[int, str], ...] = ()
    section: str = ""

    def numbered(self, number: int, rating_federation: str = UNNAMED_FEDERATION) -> Player:
        """The player that this entry becomes. A name is cut to the width of its field."""
        name = one_line(self.name)[:NAME_WIDTH].rstrip()
        fields = {
            "name": bool(name),
            "rating": isinstance(self.rating, int) and 0 <= self.rating <= MAX_RATING,
            "national_rating": isinstance(self.national_rating, int)
            and 0 <= self.national_rating <= MAX_RATING,
            "national_id": re.fullmatch(r"[!-~]{0,11}", str(self.national_id)),
            "title": self.title in ("", *TITLES),
            "sex": self.sex in ("", "m", "w"),
            "federation": re.fullmatch(r"([A-Z]{3})?", self.federation),
            "fide_id": re.fullmatch(r"[0-9]{0,11}", str(self.fide_id)),
            "birth_date": re.fullmatch(r"[0-9/.-]{0,10}", self.birth_date),
        }
        for field in (field for field, valid in fields.items() if not valid):
            whose = f"{name}: " if name else ""
            cause = f"{whose}{getattr(self, field)!r} is not a valid {field.replace('_', ' ')}"
            raise InvalidInputError(cause)
        national = NationalRating(
            rating_federation, self.national_rating, member_id=str(self.national_id)
        )
        return Player(
            number,
            name,
            self.rating,
            title=self.title,
            sex=self.sex,
            federation=self.federation,
            fide_id=str(self.fide_id).lstrip("0"),
            birth_date=self.birth_date,
            club=one_line(self.club)[:_CLUB_WIDTH].rstrip(),
            national=(national,) if self.national_rating or self.national_id else (),
        )


def is_name(text: str) -> bool:
    """Whether a text can be somebody's name, and is not just a number or punctuation."""
    return bool(words_of(text)) and not text.isdigit()


def require_distinct_ids(players: Iterable[Player]) -> None:
    """A FIDE ID belongs to one person."""
    owners: dict[str, Player] = {}
    for player in players:
        if player.fide_id.strip("0") and owners.setdefault(player.fide_id, player) is not player:
            names = f"{owners[player.fide_id].name} and {player.name}"
            cause = f"the FIDE ID {player.fide_id} is given to two entries: {names}"
            raise InvalidInputError(cause, "Correct one of them.")

"""The rules of an event: its rounds, the initial colour, the seeding, the system, tie-breaks."""

import re

from trfkit.model.errors import LimitError
from trfkit.model.finding import Severity
from trfkit.model.limits import MAX_ROUNDS
from trfkit.model.result import Colour
from trfkit.model.tournament import Tournament
from trfkit.trf.grammar import layout
from trfkit.trf.kind import Fields, Kind, free_text
from trfkit.trf.records.header import text_line
from trfkit.trf.records.row import BBP, GACRUX, JAVAFO, TRF16, Attributes, Codes, Fact, Row, agreed
from trfkit.trf.source import TrfSource

# ---- 142, XXR and TNR


def _read_round_count(fields: Fields, _: Fields) -> int:
    digits = fields[1].lstrip("0")
    if len(digits) > len(str(MAX_ROUNDS)) or int(digits or 0) > MAX_ROUNDS:
        cause = f"{digits[:20]} rounds are past the limit of {MAX_ROUNDS}"
        raise LimitError(cause, "Correct the number of rounds.")
    return int(digits or 0)


def _rounds(source: TrfSource) -> Attributes:
    return {"total_rounds": agreed(source, "the number of rounds", source.stated(*_ROUND_COUNTS))}


def _round_count_lines(event: Tournament, preferred: Codes) -> list[str]:
    if not event.total_rounds:
        return []
    codes = [code for code in ROUNDS.codes if code in preferred] or ["142"]
    return [layout("round_count").write(code, event.total_rounds) for code in codes]


_ROUND_COUNTS = (
    Kind("142", "round_count", _read_round_count, "142 9", lenient=True),
    Kind("XXR", "round_count", _read_round_count, "XXR 9"),
    Kind("TNR", "round_count", _read_round_count, "TNR 9", lenient=True),
)
ROUNDS = Row(
    _ROUND_COUNTS,
    _rounds,
    _round_count_lines,
    (Fact("total_rounds", "the number of rounds", (TRF16,)),),
)

# ---- 152 and XXC


def _read_colour(fields: Fields, _: Fields) -> Colour:
    return Colour(fields[0][0].lower())


def _read_configuration(_: Fields, items: Fields) -> list[str]:
    words = [word.lower() for word in items]
    for word in words:
        if word not in ("rank", "white1", "black1"):
            raise ValueError(f"'{word[:12]}' is none of rank, white1 and black1")
    return words


def _colour(source: TrfSource) -> Attributes:
    words = [(line, word) for line, value in source.stated(_CONFIGURATION) for word in value]
    stated = source.stated(_COLOUR)
    stated += ((line, Colour(word[0])) for line, word in words if word != "rank")
    return {
        "initial_colour": agreed(source, "the initial colour", sorted(stated)),
        "pair_by_position": any(word == "rank" for _, word in words),
    }


def _colour_lines(event: Tournament, preferred: Codes) -> list[str]:
    colour, lines = event.initial_colour, []
    words = ["rank"] if event.pair_by_position else []
    if colour and "XXC" in preferred:
        words.append(f"{colour.name.lower()}1")
    if colour and ("152" in preferred or "XXC" not in preferred):
        lines.append(layout("initial_colour").write(colour.upper()))
    return [*lines, layout("configuration").write(items=words)] if words else lines


_COLOUR = Kind("152", "initial_colour", _read_colour, "152 W", lenient=True)
_CONFIGURATION = Kind("XXC", "configuration", _read_configuration, "XXC white1")
COLOUR = Row(
    (_COLOUR, _CONFIGURATION),
    _colour,
    _colour_lines,
    (
        Fact("initial_colour", "the initial colour", (TRF16,)),
        Fact("pair_by_position", "pairing by the order of the lines", (TRF16, GACRUX)),
    ),
)

# ---- 172


def _read_method(fields: Fields, _: Fields) -> tuple[str, str]:
    return fields[0].strip().upper(), fields[1].strip().upper()


def _method(source: TrfSource) -> Attributes:
    federation, method = agreed(source, "the ranking method", source.stated(METHOD)) or ("", "")
    return {"rating_federation": federation, "ranking_method": method}


def _method_lines(event: Tournament, _: Codes) -> list[str]:
    if not event.ranking_method:
        return []
    return [layout("ranking_method").write(event.rating_federation, event.ranking_method)]


METHOD = Kind("172", "ranking_method", _read_method, "172 SWE FIDON", lenient=True)
RANKING_METHOD = Row(
    (METHOD,),
    _method,
    _method_lines,
    (Fact("ranking_method", "the ranking method (172)", (TRF16, BBP, JAVAFO)),),
)

# ---- 192


def _code(source: TrfSource) -> Attributes:
    stated = []
    for line, text in source.stated(_CODE):
        if re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]*", text):
            stated.append((line, text.upper()))
        else:
            source.other_lines.append(line)
            message = "record 192 is no code of a pairing system, and has no effect"
            remedy = "Write it like this: 192 FIDE_DUTCH_2026"
            source.report("ignored-record", Severity.WARNING, message, remedy, line)
    return {"code": agreed(source, "the pairing system", stated) or ""}


_CODE = free_text("192")
SYSTEM = Row((_CODE,), _code, lambda event, _: [text_line("192", event.code)] if event.code else [])

# ---- 202 and 212


def _tiebreaks(source: TrfSource) -> Attributes:
    stated = []
    for kind in _AFTER_POINTS, _WHOLE_ORDER:
        for line, text in source.stated(kind):
            order = tuple(filter(None, re.split(r"[,; ]+", text)))
            if order and kind is _AFTER_POINTS and order[0].upper() != "PTS":
                order = ("PTS", *order)
            if order:
                stated.append((line, order))
    stated.sort()
    agreed(source, "the tie-breaks", ((line, ",".join(order).upper()) for line, order in stated))
    return {"tiebreaks": stated[0][1] if stated else ()}


def _tiebreak_lines(event: Tournament, preferred: Codes) -> list[str]:
    order = event.tiebreaks
    if len(order) > 1 and order[0] == "PTS" and "212" not in preferred:
        return [text_line("202", ",".join(order[1:]))]
    return [text_line("212", ",".join(order))] if order else []


_AFTER_POINTS, _WHOLE_ORDER = free_text("202"), free_text("212")
TIEBREAKS = Row(
    (_AFTER_POINTS, _WHOLE_ORDER),
    _tiebreaks,
    _tiebreak_lines,
    (Fact("tiebreaks", "the tie-breaks", (TRF16,)),),
)

"""The command lines of the well-known engines, as the words that follow the program."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace

from trfkit.generator.config import POINT_KEYS, Style
from trfkit.generator.plan import Plan
from trfkit.model.points import STANDARD, format_points

_ONLY_TRF16 = "it passes over the records that TRF26 adds"
_NEVER = 10**9  # as "one in so many"
_DUTCH = "dutch-2026", "dutch-2017"  # the command line does not tell the editions apart


@dataclass(frozen=True, slots=True)
class Preset:
    """How to start each part of a program; '' for one that it lacks.

    `system` and `dialect` are the defaults of a run. `switches` fills `{system}` for each system
    that the program has. `config` names the keys of the generator's `{config}` file. `about`
    makes it print its version. `limits` says why it does not get plain TRF26, and `omitted`
    has the records of its dialect that it cannot read.
    """

    program: str
    system: str
    dialect: str
    pairer: str
    checker: str = ""
    generator: str = ""
    ranker: str = ""
    rewriter: str = ""
    about: str | None = None
    config: str = "bbp"
    limits: str = ""
    omitted: tuple[str, ...] = ()
    switches: Mapping[str, str] = field(default_factory=dict)


_BBP = Preset(
    program="bbpPairings.exe",
    system="dutch-2026",
    dialect="bbp",
    pairer="{system} {trf} -p {out}",
    checker="{system} {trf} -c",
    generator="{system} -g {config} -o {out} -s {seed}",
    about="",
    limits="it rejects the code FIDE_DUTCH_2026, the symbols A and X in record 162, and teams",
    switches=dict.fromkeys(_DUTCH, "--dutch"),  # its --burstein is an earlier edition
)

PRESETS = {
    "bbp": _BBP,
    "bbp5": replace(_BBP, system="dutch-2017", dialect="xx", limits=_ONLY_TRF16),
    "javafo": Preset(
        program="java -ea -jar javafo.jar",
        system="dutch-2017",
        dialect="javafo",
        pairer="{trf} -p {out}",
        checker="{trf} -c",
        generator="-g {config} -o {out}",
        about="-r",
        config="javafo",
        limits=_ONLY_TRF16,
        switches=dict.fromkeys(_DUTCH, ""),
    ),
    "gacrux": Preset(
        program="python",
        system="dutch-2026",
        dialect="gacrux",
        pairer="-m gacrux.pairingchecker -i {trf} -b utf-8 -m {system} -p -d T",
        checker="-m gacrux.pairingchecker -i {trf} -b utf-8 -m {system} -c -d T",
        generator="-m gacrux.tournamentgenerator -g {seed} 1 -p {players} -n {rounds}"
        " -m {system} -o {out}",
        ranker="-m gacrux.tiebreakchecker -i {trf} -b utf-8 -d T",
        rewriter="-m gacrux.tiebreakchecker -i {trf} -b utf-8 -F TRF -o {out}",
        about="-m gacrux.tiebreakchecker -V",
        limits="it needs Baku's virtual points written out, and counts columns in bytes",
        switches=dict.fromkeys(_DUTCH, "dutch")
        | {"berger": "berger", "team-berger": "berger", "team-swiss": "fideteam"},
    ),
    "py4swiss": Preset(
        program="py4swiss",
        system="dutch-2017",
        dialect="javafo",
        pairer="-t {trf} -e {system} -p {out}",
        limits=f"{_ONLY_TRF16}, and fails on the round dates of record 132, which are left out",
        omitted=("132",),
        switches=dict.fromkeys(_DUTCH, "dutch") | {"dubov": "dubov", "burstein": "burstein"},
    ),
}


def without_records(trf: bytes, codes: Collection[str]) -> bytes:
    """A file without the lines of some records."""
    starts = tuple(f"{code} ".encode() for code in codes)
    return b"".join(line for line in trf.splitlines(keepends=True) if not line.startswith(starts))


def _bbp_config(plan: Plan) -> str:
    """bbpPairings counts its rates as one game, or one player, in so many."""

    def one_in(chance: float) -> int:
        return max(2, round(1 / chance)) if chance * _NEVER > 1 else _NEVER

    rates = plan.rates
    values = {
        "DrawPercentage": round(100 * rates.draws),
        "ForfeitRate": one_in(rates.forfeits),
        "RetiredRate": one_in(rates.withdrawals),
        "HalfPointByeRate": one_in(rates.half_byes * plan.rounds),
    }
    return _config(plan, values, Style.BBP)


def _javafo_config(plan: Plan) -> str:
    """JaVaFo counts its rates per thousand."""
    rates = plan.rates
    chances = {
        "ForfeitRate": rates.forfeits,
        "QuickgameRate": rates.unrated_games,
        "ZPBRate": rates.zero_byes,
        "HPBRate": rates.half_byes,
        "FPBRate": rates.full_byes,
    }
    per_thousand = {key: round(1000 * chance) for key, chance in chances.items()}
    return _config(plan, per_thousand, Style.JAVAFO)


def _config(plan: Plan, rates: Mapping[str, int], style: Style) -> str:
    values: dict[str, object] = {
        "PlayersNumber": plan.entrants,
        "RoundsNumber": plan.rounds,
        "HighestRating": plan.rating_range.high,
        "LowestRating": plan.rating_range.low,
        **rates,
    }
    if plan.scoring != STANDARD:
        for key, fields in POINT_KEYS[style].items():
            values[key] = format_points(getattr(plan.scoring, fields[0]))
    return "".join(f"{key}={value}\n" for key, value in values.items())


CONFIGS: Mapping[str, Callable[[Plan], str]] = {"bbp": _bbp_config, "javafo": _javafo_config}

"""The grammar has the columns of the specification, and both ways of reading it agree."""

import random
import subprocess
import sys

import pytest

from trfkit.trf.grammar import definitions, layout
from trfkit.trf.players import read_plain_player, read_player
from trfkit.trf.reading.parser import parse
from trfkit.trf.records.table import KINDS


@pytest.mark.parametrize(
    ("rule", "field", "first", "last"),
    [
        ("player", "STARTING_NUMBER", 5, 8),
        ("player", "TITLE", 11, 13),
        ("player", "NAME", 15, 47),
        ("player", "RATING", 49, 52),
        ("player", "FEDERATION", 54, 56),
        ("player", "ID", 58, 68),
        ("player", "BIRTH_DATE", 70, 79),
        ("player", "RANK", 86, 89),
        ("old_team", "TEAM_NAME", 5, 36),
        ("team", "NICKNAME", 42, 46),
        ("team", "TEAM_RANK", 69, 71),
        ("acceleration", "VALUE", 10, 13),
        ("adjustment", "VALUE", 14, 17),
        ("adjustment", "ROUND", 20, 22),
    ],
)
def test_columns(rule, field, first, last):
    assert layout(rule).span(field) == slice(first - 1, last)


def lines_of(fixtures):
    own = [kind.example for kind in KINDS.values() if kind.example]
    for name in "report", "engine", "teams":
        own += (fixtures / "trf" / f"{name}.trf").read_text(encoding="utf-8").splitlines()
    return [line for line in own if line[:3] in KINDS and KINDS[line[:3]].rule != "header"]


def by_lark(shape, line):
    try:
        fields, items = parse(shape, line)
    except ValueError:
        return None
    return list(fields), list(items)


def test_lark_and_the_expressions_agree(fixtures):
    rng, outcomes = random.Random(1), set()
    for original in lines_of(fixtures):
        shape = layout(KINDS[original[:3]].rule)
        assert shape.match(original), original
        for _ in range(40):
            at = rng.randrange(3, len(original))
            line = original[:at] + rng.choice(" 01.,w=-xé") + original[at + rng.randrange(3) :]
            quick = shape.match(line)
            assert (quick and (list(quick[0]), list(quick[1]))) == by_lark(shape, line), line
            if original.startswith("001") and (player := read_plain_player(line)):
                assert read_player(*by_lark(shape, line)) == (player, [])
            outcomes.add(bool(quick))
    assert outcomes == {True, False}


def test_every_rule_keeps_to_the_shape_that_is_read_without_lark():
    for rule in filter(str.islower, definitions()):
        assert layout(rule).head


def test_a_clean_file_needs_no_lark(fixtures):
    program = (
        "import sys; from trfkit.trf import read, dumps\n"
        "for path in sys.argv[1:]: dumps(read(path), 'trf26')\n"
        "assert 'lark' not in sys.modules"
    )
    paths = [fixtures / "trf" / f"{name}.trf" for name in ("report", "engine", "teams", "old")]
    subprocess.run([sys.executable, "-c", program, *paths], check=True)

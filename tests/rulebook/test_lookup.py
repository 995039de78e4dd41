"""Whoever meets a rule in a verdict can look it up."""

import json
import random
import re

import jsonschema
import pytest

from tests.explain.facts import generated
from trfkit import json_schema
from trfkit.api.rules import cited_article, rules
from trfkit.explain.answers import Answers
from trfkit.explain.deciding import criteria_of
from trfkit.explain.narrator import FIRST_CANDIDATE
from trfkit.explain.verdict import judge
from trfkit.model.errors import UsageError
from trfkit.model.result import Board
from trfkit.pairing import registry
from trfkit.reports.formats import render
from trfkit.rulebook.articles import texts

CITED = re.compile(r"\((?:art\.|rule) ([^ )]+)\)|\b(C\d+)\b")


def citations(query, system=None):
    return [each.citation for each in rules(query, system).articles]


@pytest.mark.parametrize(
    ("query", "system", "found"),
    [
        ("C12", "dutch-2026", ["C.04.3 2.4.7"]),
        ("(c12)", "dutch-2017", ["C.04.3-2017 C.12"]),
        ("art. 5.2.4", "dutch", ["C.04.3 5.2.4"]),
        ("C.04.3 art. 5.2.4.", None, ["C.04.3 5.2.4"]),
        ("C.04.3 1.7.2", None, ["C.04.3 1.7"]),
        ("rule 29E5b", None, ["USCF 29E5"]),
        ("29D", None, ["USCF 29D1", "USCF 29D2"]),
        ("BH/C1", "dutch", ["C.07 8.1"]),
        ("extra-bye", None, ["trfkit extra-bye"]),
    ],
)
def test_a_citation_as_verdicts_write_it(query, system, found):
    assert citations(query, system) == found


def test_a_number_that_several_texts_have_is_shown_in_each():
    assert citations("C12")[:2] == ["C.04.3 2.4.7", "C.04.3-2017 C.12"]


def test_words_are_found_by_their_beginnings():
    assert "C.04.3 1.8" in citations("Topscor LAST round")


@pytest.mark.parametrize("query", ["C99", "C.04.3 1.77", "zugzwang", "", "art.", "C.07 C12"])
def test_nothing_found_is_said(query):
    with pytest.raises(UsageError, match="no article"):
        rules(query)


def said_of(answers):
    """All that is said of a round: of its players, of other games, and of other pairings."""
    numbers = [side for board in answers.prescribed for side in board if side]
    chance, boards = random.Random(answers.position.round), answers.prescribed
    for number in numbers:
        yield from answers.player(number).reasons
        yield from answers.versus(number, chance.choice([*{*numbers} - {number}])).reasons
    yield from answers.round().reasons
    for _ in range(8):
        seats = [side for board in boards for side in board]
        one, other = chance.sample([place for place, side in enumerate(seats) if side], 2)
        seats[one], seats[other] = seats[other], seats[one]
        changed = list(map(Board, seats[::2], seats[1::2]))
        yield from judge(answers.position, answers.system, changed, boards)


@pytest.mark.parametrize("name", registry.names())
def test_every_rule_that_is_cited_can_be_looked_up(name):
    system = registry.get(name)
    rounds = 3 if name == "quads" else 9 if system.round_robin else 5
    event = generated(name, 2, (9, 9), (rounds, rounds))
    own = *criteria_of(system), system.bye_rule, system.rematch_rule, system.colour_rule
    cited = {(name, rule) for rule in own}
    for round in range(1, min(rounds, 5) + 1):
        answers = Answers.of(event, None, round)
        for said in said_of(answers):
            quoted = map("".join, CITED.findall(said.message))
            cited |= {(answers.system.name, rule) for rule in (said.rule, *quoted)}
    articles = (each for each in cited if each[1] not in ("", FIRST_CANDIDATE))
    assert sorted(each for each in articles if not cited_article(*each)) == []


def test_the_command_shows_an_article_with_its_example(cli):
    outcome = cli("rules", "art.", "5.2.4", "--system", "dutch")
    assert outcome.out == render(rules("5.2.4", "dutch")) + "\n"
    assert "Example:" in outcome.out
    assert "Implemented in trfkit.pairing.colours" in outcome.out
    assert max(map(len, outcome.out.splitlines())) <= 80


def test_the_command_lists_the_texts(cli):
    assert [line.split()[0] for line in cli("rules").out.splitlines()[2:-2]] == list(texts())


def test_the_whole_table_as_json(cli):
    articles = json.loads(cli("rules", "--format", "json").out)
    jsonschema.validate(articles, json_schema("rules"))
    assert len(articles) == sum(len(text.articles) for text in texts().values())

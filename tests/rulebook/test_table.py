"""The table is whole, true to the code, and held by tests."""

import subprocess
import sys
from collections import Counter
from functools import reduce
from importlib import import_module
from pathlib import Path

import pytest

from scripts import rules_page
from trfkit.pairing import registry
from trfkit.rulebook.articles import State, article, texts

ARTICLES = [each for text in texts().values() for each in text.articles]


@pytest.fixture(scope="module")
def marked():
    """The citations in the marks of all tests that run without the corpus."""
    collected = subprocess.run(
        [sys.executable, "-m", "pytest", "--collect-only", "-qq", "-p", "tests.rulebook.marks"],
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
    )
    assert collected.returncode == 0, collected.stdout
    rows = (line.split("\t") for line in collected.stdout.splitlines())
    return {row[1] for row in rows if row[0] == "article"}


def test_every_implemented_article_has_a_test_and_every_mark_an_article(marked):
    by_citation = {f"{a.text} {handle}": a for a in ARTICLES for handle in (*a.names, a.number)}
    unknown = sorted(marked - by_citation.keys())
    held = {by_citation.get(citation) for citation in marked}
    untested = [a.citation for a in ARTICLES if a.state is State.IMPLEMENTED and a not in held]
    assert (untested, unknown) == ([], [])


def test_an_implemented_article_names_code_that_exists():
    def exists(where):
        module, _, name = where.partition(":")
        try:
            return reduce(getattr, filter(None, name.split(".")), import_module(f"trfkit.{module}"))
        except (ImportError, AttributeError):
            return None

    named = [each for each in ARTICLES if each.where or each.state is State.IMPLEMENTED]
    assert [each.citation for each in named if not each.where or exists(each.where) is None] == []


def test_no_number_stands_twice():
    assert [name for name, n in Counter(a.citation for a in ARTICLES).items() if n > 1] == []


@pytest.mark.parametrize("name", ["dutch-2026", "dutch-2017"])
def test_each_dutch_criterion_and_colour_rule_has_an_example(name):
    system = registry.get(name)
    criteria = [f"C{n}" for n in range(1, int(system.edition.criteria[-1].name[1:]) + 1)]
    rules = [*criteria, *system.edition.colour_articles]
    assert [rule for rule in rules if not article(system.rulebook, rule).example] == []


def test_the_docs_page_is_that_of_the_table():
    assert rules_page.PAGE.read_text("utf-8") == rules_page.page(), "run scripts/rules_page.py"

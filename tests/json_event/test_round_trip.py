"""From a TRF to JSON and back, nothing changes."""

import json
import re
from dataclasses import fields, replace

import jsonschema
import pytest

import trfkit
from tests.conftest import CORPUS, ROOT
from trfkit import event_file
from trfkit.json_event import shape
from trfkit.model.player import Player
from trfkit.model.result import EMPTY
from trfkit.model.team import Team

SETS = [archive.name.removesuffix(".tar.xz") for archive in sorted(CORPUS.glob("*.tar.xz"))]


def events(files):
    for file in files:
        try:
            yield trfkit.read(file)
        except trfkit.TrfkitError:
            continue


def trimmed(event):
    """Empty cells at the end of a line say nothing."""

    def without_padding(player):
        cells = list(player.cells)
        while cells and cells[-1] == EMPTY:
            cells.pop()
        return replace(player, cells=tuple(cells))

    return replace(event, players=tuple(map(without_padding, event.players)), source=None)


def outcomes(event):
    def attempt(job):
        try:
            # JSON has no lines for a finding to name.
            return re.sub(r'"line": \w+', "", trfkit.render(job(event), "json"))
        except trfkit.TrfkitError as error:
            return [finding.message for finding in error.findings]

    return [attempt(job) for job in (trfkit.pair, trfkit.standings_of, trfkit.check, trfkit.lint)]


def assert_survives(event, with_outcomes):
    event = trimmed(event)
    again = event_file.loads(event_file.dumps(event, "json"))
    assert again == event, event.name
    if with_outcomes:
        assert trfkit.dumps(again, "trf26") == trfkit.dumps(event, "trf26")
        assert outcomes(again) == outcomes(event)


def test_every_fixture_survives():
    read = list(events(sorted((ROOT / "fixtures").rglob("*.trf"))))
    assert len(read) > 50
    for place, event in enumerate(read):
        assert_survives(event, with_outcomes=place % 8 == 0 and len(event.players) < 30)


@pytest.mark.corpus
@pytest.mark.parametrize("name", [*SETS, "real", "cases", "faults"])
def test_the_corpus_survives(corpus, name):
    files = sorted(file for file in corpus(name).rglob("*") if file.is_file())
    read = list(events(files[:: 1 + len(files) // 150]))
    assert read
    for place, event in enumerate(read):
        assert_survives(event, with_outcomes=place % 30 == 0 and len(event.players) < 70)


def test_what_is_written_fits_the_schema(fixtures):
    validator = jsonschema.Draft202012Validator(trfkit.json_schema("event"))
    for event in events(sorted((fixtures / "trf").glob("*.trf"))):
        validator.validate(json.loads(event_file.dumps(event, "json")))


@pytest.mark.parametrize(
    ("model", "form", "apart"),
    [
        (trfkit.Tournament, shape.Event, {"accelerations", "source", "findings"}),
        (Player, shape.Player, {"number", "cells", "stated_points"}),
        (Team, shape.Team, {"number", "members"}),
    ],
)
def test_every_attribute_of_the_model_has_a_key(model, form, apart):
    assert {field.name for field in fields(model)} - set(form.__struct_fields__) == apart

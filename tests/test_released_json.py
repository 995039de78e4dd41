"""Every output still fits the schema that 0.1.0 published for it, apart from new keys."""

import json
from importlib.resources import files

import jsonschema
import pytest

import trfkit

CLUB, MISPAIRED = "library/club.trf", "explain/mispaired.trf"


def open_to_new_keys(part):
    if isinstance(part, list):
        return [open_to_new_keys(item) for item in part]
    if isinstance(part, dict):
        kept = {key: value for key, value in part.items() if value is not False}
        return {key: open_to_new_keys(value) for key, value in kept.items()}
    return part


@pytest.mark.parametrize(
    ("name", "words"),
    [
        *((name, f"{name} {CLUB}") for name in ("pair", "cards", "standings", "lint")),
        ("explain", f"explain {MISPAIRED} --round 5 --player 3"),
        ("check", f"check {MISPAIRED}"),
        ("event-status", f"event status {CLUB}"),
        ("event-pairings", f"event pairings {CLUB}"),
        ("schedule", "schedule --players 5"),
        ("systems", "systems"),
        ("rtg", "rtg --players 6 --rounds 3 --seed 1 --out OUT"),
        ("simulate", "simulate --players 6 --rounds 3 --runs 2 --seed 1 --jobs 1"),
        ("conform", "conform --engine false --players 4 --rounds 2 -n 1 --seed 1 --jobs 1"),
    ],
)
def test_an_output_fits_both_schemas(cli, fixtures, tmp_path, monkeypatch, name, words):
    monkeypatch.chdir(fixtures)
    arguments = [{"OUT": tmp_path, "false": "false {trf}"}.get(w, w) for w in words.split()]
    printed = json.loads(cli(*arguments, "--format", "json").out)
    released = json.loads((fixtures / f"released/0.1.0/schemas/{name}.json").read_bytes())
    jsonschema.validate(printed, open_to_new_keys(released))
    jsonschema.validate(printed, trfkit.json_schema(name))


def test_the_file_of_the_answers_schema_is_current():
    """To renew it: trfkit json --schema json > trfkit/stateless/schemas/json.json"""
    shipped = files("trfkit") / "stateless" / "schemas" / "json.json"
    assert json.loads(shipped.read_bytes()) == trfkit.engine_output_schema()

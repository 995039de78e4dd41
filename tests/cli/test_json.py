import json
import subprocess
import sys

import jsonschema
import pytest
import typer

import trfkit
from trfkit.cli import app
from trfkit.protocol import requests
from trfkit.reports.schemas import schema_names

# The leaders 71 and 33 cannot meet: 12 and 95 have met, and C5 wants the bye for 40.
ANSWER = [
    {"white_id": 12, "black_id": 71, "table": 1},
    {"white_id": 33, "black_id": 95, "table": 2},
    {"white_id": 40, "black_id": None, "table": 3, "bye": True, "bye_type": "U"},
]
TWO = {"players": [{"id": 5}, {"id": 6}], "round_number": 1, "total_rounds": 3}
GAME = [{"white_id": 5, "black_id": 6, "table": 1}]
MET = TWO | {"previous_pairings": [[5, 6]]}


def test_a_request_gets_its_answer(cli, fixtures):
    request = (fixtures / "library" / "request.json").read_bytes()
    jsonschema.validate(json.loads(request), trfkit.json_schema("json-request"))
    done = cli("json", stdin=b"\xef\xbb\xbf" + request)
    assert (done.code, json.loads(done.out), done.err) == (0, ANSWER, "")


def test_the_request_may_be_in_a_file(cli, fixtures, tmp_path):
    assert json.loads(cli("json", fixtures / "library" / "request.json").out) == ANSWER
    (tmp_path / "two").write_text(f"{json.dumps(TWO)}\n" * 2)
    assert cli("json", tmp_path / "two", "--lines").out.splitlines() == [json.dumps(GAME)] * 2
    assert cli("json", tmp_path / "missing").code == 5


@pytest.mark.parametrize(
    ("data", "code", "said"),
    [
        (b"", 3, "empty"),
        (b"{", 3, "cannot be read"),
        (b'{"players": "\xff"}', 3, "cannot be read"),
        (b"[" * 100_000, 3, "nested too deeply"),
        (b'{"round_number": 1e999}', 3, "cannot be read"),
        (b"[]", 3, "object"),
        (b"{}", 3, "players"),
        (json.dumps(TWO | {"colour": "white"}), 3, "'colour'"),
        (json.dumps(TWO | {"total_rounds": 10**30}), 4, "total_rounds"),
        (json.dumps(MET), 1, "no legal pairing"),
    ],
    ids=lambda value: value if isinstance(value, int) else str(value[:20]),
)
def test_a_refusal_goes_to_standard_error(cli, data, code, said):
    done = cli("json", stdin=data)
    assert (done.code, done.out) == (code, "") and said in done.err


def test_the_warning_does_not_spoil_the_answer(cli):
    players = [{"id": id, "score": 0} for id in (5, 6)]
    request = TWO | {"players": players, "round_number": 2, "previous_pairings": [[5, 7]]}
    done = cli("json", stdin=json.dumps(request))
    assert (done.code, json.loads(done.out)) == (0, GAME) and "float_history" in done.err


def test_after_a_bad_line_the_next_is_served(cli, monkeypatch):
    monkeypatch.setattr(requests, "MAX_FILE_BYTES", 200)
    lines = [json.dumps(TWO), "{oops", "", json.dumps(MET), "x" * 1000, json.dumps(TWO)]
    done = cli("json", "--lines", stdin="\r\n".join(lines))
    first, *errors, last = map(json.loads, done.out.splitlines())
    assert first == last == GAME
    assert [error["exit_code"] for error in errors] == [3, 1, 4] and done.code == 4
    for error in errors:
        jsonschema.validate(error, trfkit.json_schema("json-error"))


def test_each_line_is_answered_before_the_next_is_sent():
    arguments = [sys.executable, "-m", "trfkit", "json", "--lines"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(arguments, text=True, **pipes) as server:
        for _ in range(2):
            print(json.dumps(TWO), file=server.stdin, flush=True)
            assert json.loads(server.stdout.readline()) == GAME
    assert server.returncode == 0


def test_a_schema_by_name(cli):
    assert json.loads(cli("json", "--schema", "json").out) == trfkit.engine_output_schema()
    unknown = cli("json", "--schema", "../contract")
    assert unknown.code == 2 and "json-request" in unknown.err


def test_every_command_that_prints_json_has_a_schema_and_no_other_has():
    def printing_json(group, prefix=""):
        for name, each in group.commands.items():
            if hasattr(each, "commands"):
                yield from printing_json(each, f"{name}-")
            elif any("json" in flag.type.choices for flag in each.params if flag.name == "format"):
                yield prefix + name

    names = {*printing_json(typer.main.get_command(app.build()))}
    others = {"event", "json", "json-job", "json-request", "json-error"}
    by_a_flag = {"team-totals", "board-prizes", "conform-suite"}
    assert names | others == set(schema_names()) - by_a_flag

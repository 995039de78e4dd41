import os
import random
import shlex
import shutil
import stat
from pathlib import Path

import pytest

from trfkit import read
from trfkit.api.event_file import undo

COMMANDS = [
    *["pair", "result 1 1-0 2 1/2", "result 3 0-1 4 1-0", "undo"] * 2,
    *["correct 1 0-1", "unpair --force", "bye 3", "withdraw 5", "return 5", "forbid 1 2"],
    *["add Late --rating 2345", "remove Late", "edit 2 --rating 2000", "renumber", "board 1 4"],
    *["penalty 2 0.5", "set --rounds 5", "set --city Lund", "undo --steps 2", "undo --steps 5"],
]


@pytest.mark.parametrize("seed", range(3))
def test_going_back_n_steps_gives_the_bytes_of_that_moment(cli, run, start, seed):
    start(8)
    lots, file = random.Random(seed), Path("open.trf")
    moments = [file.read_bytes()]
    for line in lots.choices(COMMANDS, k=30):
        command, *rest = shlex.split(line)
        code = cli("event", command, file, *rest).code
        if code == 0 and command == "undo":
            assert file.read_bytes() == moments[-1 - int(rest[-1] if rest else 1)]
        if file.read_bytes() != moments[-1]:
            assert code == 0
            moments.append(file.read_bytes())
    listed = cli("event", "history", file).out.splitlines()
    assert [int(line[:3]) for line in listed if line[:3].strip()] == [*range(1, len(moments))]
    for steps in range(1, len(moments)):
        shutil.copytree("open.trf.history", f"{steps}.trf.history")
        shutil.copy(file, f"{steps}.trf")
        undo(f"{steps}.trf", steps)
        assert Path(f"{steps}.trf").read_bytes() == moments[-1 - steps]
    assert "the history has" in run(f"undo --steps {len(moments)}", 3)


def test_the_history_says_what_each_step_did(run, start):
    start(4, "--rounds 3")
    assert "no change" in run("history")
    for line in "set --city Lund", "add Late", "bye Bb", "pair", "result 1 1-0", "undo", "undo":
        said = run(line)
    assert "The change that was undone is back." in said
    assert "Undone." in run("undo")
    steps = run("history --last 7")
    for told in (
        "Undo: Round 1, board 1 (Aa - Dd): no result. 2",
        "Redo: Round 1, board 1 (Aa - Dd): 1-0. 3",
        "Round 1 is paired. 6",
        "Bb (2): half-point bye in round 1. 7",
        "Late is entered.",
    ):
        assert told in steps
    assert "place" not in steps and "The place changed." in run("history")


def test_the_undo_file_of_0_1_0_is_honoured_and_kept(run, fixtures):
    released = fixtures / "released" / "0.1.0" / "event"
    shutil.copytree(released, ".", dirs_exist_ok=True)
    event = read("club.trf")
    assert (len(event.corrections), len(event.forbidden), event.players[0].name) == (
        2,
        1,
        "Åberg, Anna",
    )
    run("undo", file="club.trf")
    assert Path("club.trf").read_bytes() == (released / "club.trf.undo").read_bytes()
    assert Path("club.trf.undo").read_bytes() == (released / "club.trf").read_bytes()
    run("undo", file="club.trf")
    run("result 2 0-1", file="club.trf")
    run("undo --steps 4", file="club.trf")
    assert Path("club.trf").read_bytes() == (released / "club.trf.undo").read_bytes()


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
def test_the_versions_of_a_private_event_are_private(run, start):
    start(4, "--rounds 3")
    Path("open.trf").chmod(0o600)
    run("pair")
    run("undo")
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in Path().rglob("[!.]*")}
    assert modes.pop("open.trf.history") == 0o700
    assert set(modes.values()) == {0o600} and len(modes) == 4


def test_a_change_that_cannot_be_saved_costs_no_step(run, start, monkeypatch):
    start(4, "--rounds 3")
    first = Path("open.trf").read_bytes()
    run("pair")
    replace = os.replace

    def held_open(source, target):
        if Path(target).name == "open.trf":
            raise PermissionError(13, "Access is denied")
        replace(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", held_open)
        run("result 1 1-0", 5)
    run("undo")
    assert Path("open.trf").read_bytes() == first


def test_a_damaged_version_does_not_stop_the_event(run, start):
    start(4, "--rounds 3")
    run("pair")
    Path("open.trf.history/0001-change.gz").write_bytes(b"damaged")
    run("result 1 1-0")
    run("undo")

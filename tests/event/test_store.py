import os
import subprocess
import sys
from dataclasses import replace

import pytest

from trfkit.api.event_rounds import enter_result
from trfkit.event import store
from trfkit.event.absences import withdraw
from trfkit.event.games import games_of
from trfkit.event.history import undo_path, versions
from trfkit.event.keeping_apart import forbid
from trfkit.event.roster import add_player
from trfkit.files import locked
from trfkit.model.errors import FileAccessError, InvalidInputError, UsageError
from trfkit.model.result import WHITE, Cell, Result
from trfkit.sheets.entry import Entry
from trfkit.trf import dumps, read

# Enters a result in a child process for each step of the writing in turn, and kills it there.
KILLED_AT_EACH_STEP = """
import itertools, os, shutil, signal, sys
from trfkit.event import store
from trfkit.api.event_rounds import enter_result

def killer(step):
    steps = itertools.count()
    def profile(frame, event, argument):
        in_store = os.path.basename(frame.f_code.co_filename) == "files.py"
        if in_store and event in ("call", "c_return") and next(steps) == step:
            os.kill(os.getpid(), signal.SIGKILL)
    return profile

def change(file):
    with store.editing(file) as draft:
        draft.update(enter_result(draft.event, 2, "0-1"))

shutil.copytree("start", "whole")
change("whole/event.trf")
for step in itertools.count():
    shutil.copytree("start", f"killed{step}")
    if not os.fork():
        sys.setprofile(killer(step))
        change(f"killed{step}/event.trf")
        os._exit(0)
    if not os.WIFSIGNALED(os.wait()[1]):
        break
"""
SLOW_RESULT = """
import sys, time
from trfkit.event import store
from trfkit.api.event_rounds import enter_result

print("ready", flush=True)
sys.stdin.read()
with store.editing(sys.argv[1]) as draft:
    time.sleep(0.1)
    draft.update(enter_result(draft.event, int(sys.argv[2]), "1-0"))
"""


@pytest.fixture
def file(tmp_path, start, pair):
    (tmp_path / "start").mkdir()
    store.create(tmp_path / "start" / "event.trf", pair(start()))
    return tmp_path / "start" / "event.trf"


def change(file, edit):
    with store.editing(file) as draft:
        draft.update(edit(draft.event))


def win(board):
    return lambda event: enter_result(event, board, "1-0")


def test_the_last_change_is_undone_and_redone(file):
    with pytest.raises(InvalidInputError, match="no change to undo"):
        store.undo(file)
    old = file.read_bytes()
    change(file, win(1))
    new = file.read_bytes()
    change(file, win(1))  # changes nothing, and so does not use up the undo
    store.undo(file)
    assert file.read_bytes() == old != new
    store.undo(file)
    assert file.read_bytes() == new


def test_undo_mends_a_damaged_file(file):
    old = file.read_bytes()
    change(file, win(1))
    file.write_bytes(b"001 nonsense\n")
    assert store.undo(file).before is None
    assert file.read_bytes() == old


def test_an_event_is_never_overwritten(file, start):
    with pytest.raises(UsageError, match="exists already"):
        store.create(file, start(4, 3))
    change(file, win(1))
    file.unlink()
    store.create(file, start(4, 3))
    assert not undo_path(file).exists()


@pytest.mark.parametrize(
    "edit",
    [
        lambda event: event.with_cells(1, {1: Cell(2, WHITE, Result.WIN)}),
        lambda event: replace(event, players=(*event.players, replace(event.players[0], cells=()))),
        lambda event: replace(
            event, players=(replace(event.players[0], name="x" * 40), *event.players[1:])
        ),
    ],
)
def test_a_change_that_would_not_read_back_is_not_written(file, edit):
    old = file.read_bytes()
    with pytest.raises(InvalidInputError):
        change(file, edit)
    assert file.read_bytes() == old


def test_ranks_are_kept_up_to_date(file, finish):
    change(file, lambda event: finish(event, lambda game: "0-1"))
    assert [player.rank for player in read(file).players] == [5, 1, 5, 1, 1, 5, 1, 5]


def test_another_programs_file_keeps_its_lines_and_encoding(tmp_path, start, play, pair):
    file = tmp_path / "theirs.trf"
    lines = dumps(play(start()), "javafo").replace(b"\r\n", b"\n").replace(b"Aa", b"\xc5a")
    file.write_bytes(b"ZZZ their own record\n" + lines)
    for edit in (
        lambda event: withdraw(event, 4),
        lambda event: forbid(event, (1, 2)),
        lambda event: add_player(event, Entry("Late", 2390))[0],
        pair,
    ):
        change(file, edit)
    data, event = file.read_bytes(), read(file)
    assert b"ZZZ their own record\n" in data and b"\xc5a" in data and b"\r" not in data
    assert (event.by_number[5].cell(2).result, event.by_number[2].name) == ("Z", "Late")
    assert event.by_number[1].cell(2).opponent not in (0, 3)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_kill_at_any_step_leaves_the_old_file_or_the_new(file, tmp_path):
    older = file.read_bytes()
    change(file, win(1))
    old = file.read_bytes()
    subprocess.run([sys.executable, "-c", KILLED_AT_EACH_STEP], cwd=tmp_path, check=True)
    new, seen = (tmp_path / "whole" / "event.trf").read_bytes(), set()
    for killed in tmp_path.glob("killed*/event.trf"):
        seen.add((killed.read_bytes(), undo_path(killed).read_bytes()))
        with locked(killed, patience=0):
            pass
        kept = [version.content() for version in versions(killed, killed.read_bytes())]
        assert [*kept, killed.read_bytes()] in ([older, old], [older, old, new])
    assert seen == {(old, older), (old, old), (new, old)}


def test_commands_at_once_lose_no_result(file):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    commands = [
        subprocess.Popen([sys.executable, "-c", SLOW_RESULT, file, board], **pipes)
        for board in "123"
    ]
    for command in commands:
        command.stdout.readline()
    for command in commands:
        command.stdin.close()
    assert [command.wait() for command in commands] == [0, 0, 0]
    assert [str(game.outcome) for game in games_of(read(file))] == ["1-0", "1-0", "1-0", "none"]
    assert len(versions(file, file.read_bytes())) == 3


def test_waiting_for_the_lock_has_an_end(file):
    with locked(file), pytest.raises(FileAccessError, match="still changing"), locked(file, 0.05):
        pass

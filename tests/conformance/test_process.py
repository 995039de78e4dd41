import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from trfkit.conformance import process

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="looks for processes in /proc")


def is_gone(pid):
    for _ in range(500):
        try:
            if Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].startswith("Z"):
                return True
        except OSError:
            return True
        time.sleep(0.01)
    return False


def written_pid(path):
    while not (path.exists() and path.read_text().strip()):
        time.sleep(0.01)
    return int(path.read_text())


def test_both_streams_and_the_exit_code_come_back(tmp_path):
    finished = process.run(["sh", "-c", r"printf 'a\377'; echo b >&2; exit 7"], tmp_path, 30)
    assert finished == (7, b"a\xff", b"b\n", None)


def test_a_program_that_reads_its_input_gets_none(tmp_path):
    assert process.run(["cat"], tmp_path, 30) == (0, b"", b"", None)


@pytest.mark.parametrize("child", ["sleep 300", "setsid sleep 300"])
def test_a_hang_is_ended_with_its_children(tmp_path, child):
    script = f"trap '' TERM; {child} & echo $! > {tmp_path}/pid; wait"
    assert process.run(["sh", "-c", script], tmp_path, 1).stopped == "hang"
    assert is_gone(written_pid(tmp_path / "pid"))


def test_a_child_left_behind_neither_delays_the_answer_nor_survives(tmp_path):
    finished = process.run(["sh", "-c", "sleep 300 & echo $!"], tmp_path, 30)
    assert finished.stopped is None
    assert is_gone(int(finished.out))


@pytest.mark.parametrize("script", ["yes", "yes >&2", "yes > {}/answer", "seq 100000"])
def test_a_flood_is_ended_wherever_it_goes(tmp_path, monkeypatch, script):
    monkeypatch.setattr(process, "MAX_OUTPUT_BYTES", 10_000)
    finished = process.run(["sh", "-c", script.format(tmp_path)], tmp_path, 30)
    assert (finished.stopped, finished.out) == ("flood", b"")


@pytest.mark.parametrize("name", ["missing", "not-executable", "."])
def test_a_program_that_cannot_start_is_an_error(tmp_path, name):
    (tmp_path / "not-executable").write_text("")
    with pytest.raises(process.StartError, match="cannot be started"):
        process.run([str(tmp_path / name)], tmp_path, 30)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_the_program_does_not_outlive_trfkit(tmp_path, ending):
    script = f"sleep 0.2; echo $$ > {tmp_path}/pid; exec sleep 300"
    code = (
        "import pathlib, signal, sys; from trfkit.conformance import process;"
        "signal.signal(signal.SIGINT, signal.default_int_handler);"
        "process.run(['sh', '-c', sys.argv[1]], pathlib.Path(sys.argv[2]), 300)"
    )
    words = [sys.executable, "-c", code, script, tmp_path]
    with subprocess.Popen(words, stderr=subprocess.DEVNULL) as driver:
        engine = written_pid(tmp_path / "pid")
        os.kill(driver.pid, ending)
    assert driver.returncode == -ending
    assert is_gone(engine)

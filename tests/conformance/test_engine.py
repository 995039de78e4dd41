import shlex
import tracemalloc

import pytest

from trfkit.conformance import command_line
from trfkit.conformance.answers import Failure
from trfkit.conformance.command_line import joined, split
from trfkit.conformance.engine import Engine, reading_command
from trfkit.conformance.presets import PRESETS
from trfkit.conformance.program import Effort
from trfkit.model.errors import UsageError

TWO = Effort(players=2)


def shell(script, files="{trf}", timeout=None):
    return Engine(reading_command(f"sh -c {shlex.quote(script)} sh {files}"), timeout=timeout)


def test_the_answer_is_on_standard_output_unless_the_command_has_out():
    assert shell('cat "$1"').pair(b"1\n2 1\n", TWO).answer == [(2, 1)]
    assert shell('echo chatter; cp "$1" "$2"', "{trf} {out}").pair(b"1\n2 1\n", TWO).answer == [
        (2, 1)
    ]


def test_a_placeholder_may_be_part_of_a_word():
    assert shell('cat "${1#--in=}"', "--in={trf}").pair(b"1\n2 1\n", TWO).answer == [(2, 1)]


def test_no_shell_reads_the_command(tmp_path):
    with pytest.raises(Failure):
        Engine(split(f"echo {{trf}} ; touch {tmp_path}/a $(touch {tmp_path}/b)")).pair(b"", TWO)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "script",
    [
        "echo 'Error while pairing f: No valid pairing exists: ...' >&2; exit 1",
        "echo 'java.lang.Exception: Pairing impossible under the current rules' >&2; exit 1",
        "echo 'PairingError: Round can not be paired' >&2; exit 1",
        "printf '0\n\n'",
    ],
)
def test_each_known_way_to_say_that_no_pairing_exists(script):
    assert shell(script).pair(b"", TWO).answer == []


@pytest.mark.parametrize(
    ("script", "files", "rule", "words"),
    [
        ("sleep 300", "{trf}", "hang", "timed out after 0.5 seconds"),
        ("kill -SEGV $$", "{trf}", "crash", "signal 11"),
        ('echo "cannot read $1" >&2; exit 3', "{trf}", "crash", "code 3.*'cannot read event.trf'"),
        ("printf '1\n1 2\n'; exit 1", "{trf}", "crash", "exit code 1"),
        ("printf '1\n1 2\n'", "{trf} {out}", "nonsense", "wrote no file"),
        ('mkfifo "$2"', "{trf} {out}", "nonsense", "wrote no file"),
        ("echo hello", "{trf}", "nonsense", "'hello'"),
    ],
)
def test_each_failure_has_its_own_message(script, files, rule, words):
    with pytest.raises(Failure, match=words) as caught:
        shell(script, files, 0.5 if rule == "hang" else None).pair(b"", TWO)
    assert caught.value.rule == rule


@pytest.mark.parametrize("command", ["", "pairer", "{trf}", "pairer '{trf}"])
def test_a_command_that_cannot_work_is_refused(command):
    with pytest.raises(UsageError):
        reading_command(command)


@pytest.mark.parametrize(
    ("name", "start", "system", "pairer"),
    [
        ("bbp", "'my dir/bbp'", "dutch-2026", "'my dir/bbp' --dutch {trf} -p {out}"),
        ("javafo", None, "dutch-2017", "java -ea -jar javafo.jar {trf} -p {out}"),
        ("py4swiss", None, "dubov", "py4swiss -t {trf} -e dubov -p {out}"),
    ],
)
def test_a_preset_follows_the_words_that_start_the_program(name, start, system, pairer):
    assert list(Engine.of_preset(PRESETS[name], start, system).pairer) == shlex.split(pairer)


@pytest.mark.parametrize(
    ("system", "word"), [("team-berger", "berger"), ("team-swiss", "fideteam")]
)
def test_gacrux_is_told_which_kind_of_team_event_it_is(system, word):
    assert f"-m {word} -p" in " ".join(Engine.of_preset(PRESETS["gacrux"], None, system).pairer)


@pytest.mark.parametrize(("name", "system"), [("javafo", "dubov"), ("bbp", "burstein")])
def test_a_preset_refuses_a_system_that_its_program_lacks(name, system):
    with pytest.raises(UsageError, match=f"no word for the system {system}"):
        Engine.of_preset(PRESETS[name], None, system)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_answer_may_begin_with_a_byte_order_mark(encoding):
    assert shell('cat "$1"').pair("1\r\n2 1\r\n".encode(encoding), TWO).answer == [(2, 1)]


def test_an_endless_answer_is_refused_without_taking_it_apart():
    tracemalloc.start()
    with pytest.raises(Failure, match="8,000,000 bytes"):
        shell("yes 1 2 | head -c 8000000").pair(b"", TWO)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 12_000_000


def test_the_end_of_standard_error_is_kept_with_an_answer_and_with_a_failure():
    assert shell("echo careful >&2; printf '1\n1 2'").pair(b"", TWO).stderr == "careful\n"
    for script in "seq 9999 >&2; exit 3", "seq 9999 >&2; echo no", "seq 9999 >&2; sleep 300":
        with pytest.raises(Failure) as caught:
            shell(script, timeout=0.5).pair(b"", TWO)
        assert caught.value.stderr.endswith("9998\n9999\n") and len(caught.value.stderr) <= 4000


def test_windows_has_its_own_quoting(monkeypatch):
    monkeypatch.setattr(command_line, "ON_WINDOWS", True)
    typed = r"""C:\Users\O'Neil\bbp.exe "C:\My Events\a.trf" {trf}"""
    assert split(typed) == (r"C:\Users\O'Neil\bbp.exe", r"C:\My Events\a.trf", "{trf}")
    assert joined(split(typed)) == typed

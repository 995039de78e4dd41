import shlex
import shutil
import sys

import psutil
import pytest

from trfkit.api.conform import conform

TINY = {"players": 4, "rounds": 2, "preset": "plain", "seed": 1, "protocol": "lines", "jobs": 1}


def shell(script):
    return shlex.join(["sh", "-c", script])


@pytest.mark.parametrize("jobs", [1, 2])
def test_one_process_answers_every_request_of_a_worker_and_then_ends(fixtures, tmp_path, jobs):
    adapter = shlex.join([sys.executable, str(fixtures / "conform/adapters/pairer.py")])
    engine = shell(f"echo $$ >> {tmp_path}/pids; exec {adapter}")
    assert conform(engine, events=6, **TINY | {"jobs": jobs}).conforms
    started = (tmp_path / "pids").read_text().split()
    assert 1 <= len(started) <= jobs
    assert not any(psutil.pid_exists(int(pid)) for pid in started)


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_an_adapter_needs_no_parser(fixtures):
    adapter = shlex.join(["node", str(fixtures / "conform/adapters/ranker.js")])
    assert conform(adapter, direction="standings", tiebreaks="PTS", events=5, **TINY).conforms
    assert not conform(adapter, direction="standings", tiebreaks="SB", events=5, **TINY).conforms


@pytest.mark.parametrize(
    ("script", "rule", "words"),
    [
        ("sleep 300", "hang", "timed out"),
        ("exit 7", "crash", "exit code 7"),
        ("echo hello", "nonsense", "not JSON"),
        ("echo {}", "nonsense", "no object with 'pairs'"),
        ("""echo '{"error": "too hard"}'""", "crash", "too hard"),
        ("yes | tr -d '\\n'", "flood", "more output"),
    ],
)
def test_a_process_that_fails_is_started_again(script, rule, words):
    engine = shell(f"while read line; do echo oops >&2; {script}; done")
    timeout = 0.3 if rule == "hang" else None
    (group,) = conform(engine, events=2, shrink_calls=0, timeout=timeout, **TINY).groups
    assert (group.rule, group.count >= 2) == (rule, True)
    assert all(words in case.verdict.message and case.stderr == "oops\n" for case in group.cases)

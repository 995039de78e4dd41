"""Running `trfkit event` on a file in an empty folder."""

import shlex

import pytest

from trfkit import read, round_sheet


@pytest.fixture
def run(cli, tmp_path, monkeypatch):
    """`run("result 1 1-0")` is `trfkit event result open.trf 1 1-0`. Gives all that it printed."""
    monkeypatch.chdir(tmp_path)

    def command(line, code=0, file="open.trf", stdin=""):
        name, *rest = shlex.split(line)
        done = cli("event", name, file, *rest, stdin=stdin)
        assert done.code == code, (line, done.err)
        return " ".join((done.out + done.err).split())

    return command


@pytest.fixture
def start(run):
    """A new event of players `Aa`, `Bb`, ... rated 2400, 2380, ..."""

    def new(players=8, flags="--rounds 4"):
        rows = (f"{chr(65 + n)}{chr(97 + n)};{2400 - 20 * n}" for n in range(players))
        entries = "\n".join(["Name;Rating", *rows])
        return run(f"new - --initial-colour white {flags}", stdin=entries)

    return new


@pytest.fixture
def play(run):
    """Pair so many rounds, in which the lower starting number always wins."""

    def rounds(count=1, file="open.trf"):
        for _ in range(count):
            run("pair", file=file)
            slips = (
                f"{game.place} {'1-0' if game.white.number < game.black.number else '0-1'}"
                for game in round_sheet(read(file)).games
                if str(game.outcome) == "none"
            )
            said = run(f"result {' '.join(slips)}", file=file)
        return said

    return rounds

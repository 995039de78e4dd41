"""The congress of docs/arbiter.md: 120 entries in three sections, to prizes, site and reports."""

import csv
import json
import random
import shlex
from pathlib import Path

from trfkit import read

SECTIONS = "congress-open.trf", "congress-major.trf", "congress-minor.trf"
DETAILS = (
    "--name Wexcombe --city Wexcombe --federation ENG --arbiter 'Quill, Ada' --time-control 90+30"
    " --round-dates 2026-11-06,2026-11-07x2,2026-11-08x2"
)


def fill_in(sheet, lots):
    rows = list(csv.DictReader(sheet.read_text("utf-8").splitlines()))
    with sheet.open("w", newline="", encoding="utf-8") as stream:
        writer = csv.DictWriter(stream, rows[0])
        writer.writeheader()
        writer.writerows(row | {"result": lots.choice(["1-0", "0-1", "1/2"])} for row in rows)
    return [int(row["board"]) for row in rows]


def test_a_congress_from_one_sheet(run, cli, fixtures):
    entries, lots = fixtures / "event" / "congress.csv", random.Random(1)
    flags = f"--sections --rounds 5 --first-board 1 --seed 1 {DETAILS}"
    run(f"new {shlex.quote(str(entries))} {flags}", file="congress.trf")
    events = [read(file) for file in SECTIONS]
    assert [(len(each.players), each.first_board) for each in events] == [
        (36, 1),
        (44, 19),
        (40, 41),
    ]
    assert sum(len(each.requested_byes) for each in events) == 28
    run("move 'Thackery, Ian' congress-open.trf", file="congress-major.trf")
    run("forbid --same family", file="congress-minor.trf")

    for round in range(1, 6):
        boards = []
        for file in SECTIONS:
            run("pair", file=file)
            run(f"pairings --out {file}.{round}.csv", file=file)
            boards += fill_in(Path(f"{file}.{round}.csv"), lots)
            run(f"result --sheet {file}.{round}.csv", file=file)
        assert boards == sorted(set(boards))
        if round == 2:
            run("add 'Late, Lo' --national-rating 1550 --fide-id 990009999", file=SECTIONS[2])
            run("withdraw 7", file=SECTIONS[0])
            run("penalty 3 0.5 --reason 'Telephone rang'", file=SECTIONS[1])

    minor = read(SECTIONS[2])
    surnames = {player.number: player.name.split(",")[0] for player in minor.players}
    for player in minor.players:
        assert surnames[player.number] not in [surnames.get(cell.opponent) for cell in player.cells]
    everyone = {player.name: player for file in SECTIONS for player in read(file).players}
    for row in list(csv.reader(entries.read_text("utf-8").splitlines()))[3:-2]:
        player = everyone[f"{row[0]}, {row[1]}"]
        assert (player.rating, player.national[0].rating) == (int(row[3] or 0), int(row[4]))
        assert not row[10] or player.cell(int(row[10][-1])).result in "HZ"

    for file in SECTIONS:
        prizes = cli("prizes", file, "300,200,100", "women=50", "--format", "json")
        assert json.loads(prizes.out)["paid"] == 650
        assert "passes" in run(f"report --out report-{file}", file=file)
        assert cli("check", f"report-{file}").code == 0
    assert cli("publish", *SECTIONS, "--out", "site").code == 0
    pages = [page.read_text("utf-8") for page in Path("site").rglob("*.html")]
    assert len(pages) > len(everyone) == 121
    assert any("Thackery, Ian" in page and "Wexcombe Open" in page for page in pages)

"""The event of docs/arbiter.md, from its entry list to its rating report."""

import shlex

from trfkit.trf import read

STORY = """
new open.trf {f}/entries.csv --rounds 7 --name "Harbour Open" --initial-colour white
pair open.trf
result open.trf 1 1-0 2 0-1 3 1-0 4 1/2 5 1-0 6 0-1 7 1-0 8 0-1 9 1-0
result open.trf garcia win holm no-show
add open.trf --fide-id 990000261 --rating-list {f}/players_list.txt --missed half
bye open.trf Lindqvist --round 3
pair open.trf
result open.trf --sheet {f}/round2.csv
correct open.trf 2 1/2
pair open.trf
result open.trf --sheet {f}/round3.csv
withdraw open.trf Nilsson
pair open.trf
result open.trf --sheet {f}/round4.csv
pair open.trf
result open.trf --sheet {f}/round5.csv
pair open.trf
result open.trf --sheet {f}/round6.csv
pair open.trf
result open.trf --sheet {f}/round7.csv
set open.trf --city Malmö --federation SWE --arbiter "Ek, Pia" --time-control 25+10
set open.trf --round-dates 2026-03-07x4,2026-03-08x3
report open.trf --out report.trf
"""


def test_a_weekend_open(cli, fixtures, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    warnings = []
    for line in STORY.strip().splitlines():
        words = [word.format(f=fixtures / "event") for word in shlex.split(line)]
        done = cli("event", *words)
        assert done.code == 0, (line, done.err)
        warnings += [text for text in done.err.splitlines() if "warning" in text]
    assert [text[:44] for text in warnings] == ["warning: Holm, Viktor (23) forfeited round 1"]

    event = read("report.trf")
    results = {p.name: "".join(cell.result for cell in p.cells) for p in event.players}
    assert (len(event.players), event.rounds_paired) == (23, 7)
    assert (event.by_number[10].name, results["Novak, Petra"][0]) == ("Novak, Petra", "H")
    assert results["Lindqvist, Maja"][2] == "H"
    assert results["Nilsson, Olle"][3:] == "ZZZZ"
    assert (results["O'Neill, Siobhan"][0], results["Holm, Viktor"][0]) == ("+", "-")
    assert (results["Okafor, Chidi"][1], event.corrections) == ("=", ())

    for file in "open.trf", "report.trf":
        assert cli("lint", file, "--strict").code == 0
        assert cli("check", file).code == 0

    # bbpPairings 6.0.0 confirms every round of harbour-bbp.trf: --dutch FILE -c
    assert cli("convert", "report.trf", "--to", "bbp", "--out", "bbp.trf").code == 0
    confirmed = read(fixtures / "event" / "harbour-bbp.trf")
    assert [p.cells for p in read("bbp.trf").players] == [p.cells for p in confirmed.players]

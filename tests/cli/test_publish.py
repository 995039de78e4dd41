"""The static site."""

import re
import shutil
from dataclasses import replace

import pytest

import trfkit

HOSTILE = "<img src=x onerror=alert(1)>../x"
HIDDEN = """() => [...document.querySelectorAll('td, li, h2, p')].filter(cell => {
    const box = cell.getBoundingClientRect();
    return box.width && (box.right > innerWidth + 1 || cell.scrollWidth > cell.clientWidth + 1);
}).map(cell => cell.textContent)"""


@pytest.fixture
def congress(fixtures, tmp_path):
    """An open with long names, a round robin and a league."""
    event = trfkit.generate(24, 11, seed=3)
    names = {1: HOSTILE, 2: "Łada, Żaneta", 3: "Wolfeschlegelsteinhausen, Hubertu"}
    players = [
        replace(
            player,
            name=names.get(player.number, player.name),
            birth_date="1987/06/05",
            federation="POL",
            club=f"Chess Club of the Valley {player.number % 3}",
        )
        for player in event.players
    ]
    trfkit.write(replace(event, players=tuple(players), name="Open"), tmp_path / "open.trf")
    trfkit.write(trfkit.generate(10, system="berger", seed=1), tmp_path / "Masters ..trf")
    trfkit.write(trfkit.generate(5, 3, system="team-swiss", seed=1), tmp_path / "league.trf")
    return sorted(tmp_path.glob("*.trf"))


@pytest.fixture
def site(cli, congress, tmp_path):
    done = cli("publish", *congress, "--out", tmp_path / "site", "--team-totals", 3)
    assert done.code == 0, done.err
    return tmp_path / "site"


def test_every_link_leads_to_a_page_and_nothing_private_is_on_any(site):
    pages = list(site.rglob("*.html"))
    assert {page.parent.name for page in pages} == {"site", "open", "masters", "league"}
    for page in pages:
        text = page.read_text("utf-8")
        assert not re.search("1987|dutch-2026|team-swiss|<img", text), page
        for address in re.findall('href="([^"]+)"', text):
            assert (page.parent / address).is_file(), (page, address)


def test_a_players_page_has_games_reasons_sums_and_rating(cli, fixtures, tmp_path):
    cli("publish", fixtures / "explain" / "club.trf", "--out", tmp_path)
    event = trfkit.read(fixtures / "explain" / "club.trf")
    page = (tmp_path / "club" / "player-2.html").read_text("utf-8").replace("&#39;", "'")
    for round in range(1, event.rounds_paired + 1):
        for reason in trfkit.explain_pairing(event, round=round, player=2).reasons:
            assert reason.message in page
    tiebreak = trfkit.standings_of(event).tiebreaks[1].text
    assert trfkit.explain_tiebreak(event, 2, tiebreak).reasons[-1].message in page
    assert "FIDE standard ratings" in page


def test_a_board_that_the_rules_do_not_give_is_not_explained_as_if_they_did(
    cli, fixtures, tmp_path
):
    file = fixtures / "explain" / "mispaired.trf"
    assert "trfkit check" in cli("publish", file, "--out", tmp_path).err
    (difference,) = trfkit.check(trfkit.read(file)).differences
    moved = {side for board in difference.recorded for side in board}
    for page in (tmp_path / "mispaired").glob("player-*.html"):
        assert ("not the board" in page.read_text("utf-8")) == (int(page.stem[7:]) in moved)


def test_publishing_again_removes_only_its_own_old_pages(cli, congress, site):
    (site / "open" / "photo.jpg").write_bytes(b"mine")
    assert cli("publish", congress[0], "--out", site).code == 0
    assert [file.name for file in (site / "open").iterdir()] == ["photo.jpg"]
    assert not (site / "league").exists() and (site / "masters" / "round-9.html").is_file()


def test_the_clubs_own_page_is_replaced_only_with_force(cli, fixtures, tmp_path):
    file = shutil.copy(fixtures / "library" / "club.trf", tmp_path)
    (tmp_path / "index.html").write_text("ours")
    refused = cli("publish", file, "--out", tmp_path)
    assert refused.code == 2 and "--force" in refused.err
    assert (tmp_path / "index.html").read_text() == "ours" and not (tmp_path / "club").exists()
    assert cli("publish", file, "--out", tmp_path, "--force").code == 0


def test_an_event_before_round_1_has_its_start_list():
    event = trfkit.new_event([trfkit.Entry("Aho, Anna"), trfkit.Entry("Berg, Bo")], rounds=1)
    files = trfkit.site_files(trfkit.site_of([event]))
    assert b"Berg, Bo" in files["event/players.html"] and "event/standings.html" not in files


def test_in_a_browser_nothing_is_hidden_and_names_are_found(site, browser_page):
    pages = [site / "index.html", site / "league" / "team-1.html", site / "open" / "teams.html"]
    for name in "players", "round-2", "standings", "crosstable", "player-3":
        pages += sorted(site.glob(f"*/{name}.html"))
    for page in pages:
        browser_page.goto(page.as_uri())
        assert browser_page.evaluate("getComputedStyle(document.body).overflowWrap") == "anywhere"
        for media, width in ("screen", 375), ("screen", 800), ("screen", 1280), ("print", 703):
            browser_page.emulate_media(media=media)
            browser_page.set_viewport_size({"width": width, "height": 800})
            assert browser_page.evaluate(HIDDEN) == [], (page, media, width)
    browser_page.emulate_media(media="screen")
    browser_page.goto(pages[0].as_uri())
    for typed, found in ("zaneta lada", "Łada, Żaneta"), ("ŁAD", "Łada, Żaneta"), ("<img", HOSTILE):
        browser_page.get_by_role("searchbox").fill(typed)
        assert browser_page.locator(".found li:visible a").all_inner_texts() == [found]


def test_a_national_rating_is_shown_as_one(cli, tmp_path):
    entries = "Team;Name;Rating;ECF\nRooks;Aa;;1990\nPawns;Bb;1900;"
    file, flags = tmp_path / "cup.trf", ["--system", "team-swiss", "--rounds", 1]
    assert cli("event", "new", file, "-", *flags, stdin=entries).code == 0
    assert re.search(r"Aa +1990", cli("event", "pair", file).out)
    assert cli("publish", file, "--out", tmp_path / "site").code == 0
    page = (tmp_path / "site/cup/round-1.html").read_text("utf-8")
    assert page.count("nat. ") == page.count("nat. 1990") == 1

"""The page's answers, without a browser."""

from dataclasses import replace

import pytest

import trfkit
from tests.explain.facts import generated
from trfkit.api.explain import round_picture
from trfkit.pairing import registry
from trfkit.web.address import Address

ATTACK = "<img src=x onerror=alert(1)>"


@pytest.fixture
def mispaired(fixtures):
    return fixtures / "explain/mispaired.trf"


def follow_every_kind_of_link(visit):
    """One link for each view and set of fields, and all that those lead to. Returns their HTML."""
    seen, waiting, pages = set(), [*visit.links], [visit.html]
    for href, _ in waiting:
        address = Address.parse(href)
        kind = address.view, *address.fields, address.get("save")
        if kind not in seen:
            seen.add(kind)
            visit.go(href)
            pages.append(visit.html)
            waiting += visit.links
    return pages


@pytest.mark.parametrize("system", registry.names())
def test_every_link_of_every_system_is_answered(visit, system):
    rounds = 3 if system == "quads" else 9 if registry.get(system).round_robin else 5
    event = generated(system, 2, (9, 9), (rounds, rounds))
    assert "Conforms" in visit.drop(event=trfkit.dumps(event))
    pages = follow_every_kind_of_link(visit)
    assert any('class="halves"' in page for page in pages)
    assert any("Why not against" in page for page in pages)


def test_users_text_stays_text_in_every_view(visit, mispaired):
    content = mispaired.read_text().replace("Gupta, Gita".ljust(len(ATTACK)), ATTACK)
    visit.drop(**{ATTACK: content.replace("Spring Club Swiss", ATTACK).encode()})
    pages = follow_every_kind_of_link(visit)
    assert len(pages) > 15
    assert not any("<img" in page for page in pages)


def test_the_differing_games_are_marked(visit, mispaired):
    assert "Round 5 differs from the rules" in visit.drop(mispaired)
    assert visit.html.count('class="marked"') == 4


def test_a_rule_opens_in_the_edition_that_cites_it(visit, mispaired):
    visit.drop(mispaired)
    rule = "#rule?file=mispaired.trf&round=2&rule=C12&system="
    assert "C.04.3, 2.4.7 (C12)" in visit.go(rule + "dutch-2026")
    assert "C.04.3-2017, C.12" in visit.go(rule + "dutch-2017")


def test_a_seeding_round_of_burstein_cites_the_dutch_rules(visit):
    visit.drop(event=trfkit.dumps(generated("burstein", 2, (9, 9), (5, 5))))
    rule = "#rule?file=event.trf&system=burstein&rule=C5&round="
    assert visit.go(rule + "1").startswith("C.04.3,")
    assert visit.go(rule + "5").startswith("C.04.4.2,")


def test_a_tie_break_is_no_criterion(visit, mispaired):
    visit.drop(mispaired)
    assert "BH/C1 is" in visit.go("#tiebreak?file=mispaired.trf&player=1&of=BH/C1")
    assert [label for _, label in visit.links] == ["C.07 art. 8.1"]
    assert visit.click("8.1").startswith("C.07, 8.1")


def test_the_picture_has_the_halves_before_an_exchange(fixtures):
    picture = round_picture(trfkit.read(fixtures / "explain/exchange.trf"), round=6)
    (halves,) = next(group for group in picture.groups if group.title == "3-point bracket").halves
    assert [(seat.number, seat.opponent) for seat in halves.left] == [(1, 8), (7, 13), (8, 1)]
    assert [seat.number for seat in halves.right] == [10, 12, 13, 16]


def test_settings_take_the_place_of_the_files(visit, mispaired):
    polish = mispaired.read_text().replace("Aho, Anna", "Łoś, Anna").encode("cp1250")
    assert "Łoś" not in visit.drop(polish=polish)
    assert "Łoś, Anna" in visit.go(
        "#verdict?file=polish.trf&encoding=windows-1250&system=dutch-2017"
    )
    assert "Dutch 2017" in visit.text
    assert "Łoś, Anna" in visit.click("Standings")
    assert "the event is over" in visit.go("#next_round?file=polish.trf&rounds=5")


def test_a_refused_file_shows_the_line_the_cause_and_the_remedy(visit, mispaired):
    broken = mispaired.read_bytes().replace(b"   7 b 1 ", b"   7 w 1 ")
    said = visit.drop(broken=broken)
    assert "This file cannot be checked" in said
    assert "line 7: players 1 and 7 both have White in round 1. Correct one colour." in said
    assert "001 1 Aho, Anna" in said


def test_a_fault_of_ours_is_told_without_a_traceback(visit, mispaired, monkeypatch):
    visit.drop(mispaired)
    monkeypatch.setattr("trfkit.web.results.pair", lambda *_: 1 / 0)
    answer = visit.session.answer("#next_round?file=mispaired.trf")["html"]
    assert "unexpected ZeroDivisionError" in answer
    assert "Traceback" not in answer


@pytest.mark.parametrize(
    "address", ["#nothing", "#verdict?file=/etc/passwd", "#why?file=mispaired.trf&player=x"]
)
def test_a_wrong_address_gets_a_plain_answer(visit, mispaired, address):
    visit.drop(mispaired)
    assert "This cannot be shown" in visit.go(address)


def test_a_rating_list_stays_for_the_reports_that_follow(visit, fixtures, mispaired):
    assert "Now open the reports" in visit.drop(fixtures / "event/players_list.xml")
    assert "were compared with FIDE's list" in visit.drop(mispaired, fixtures / "explain/club.trf")
    assert visit.progress == [(1, 2), (2, 2)]


def test_the_next_round_of_teams_has_the_line_ups(visit):
    event = generated("team-swiss", 2, (8, 8), (3, 3))
    event = replace(event, total_rounds=event.rounds_paired + 1)
    visit.drop(event=trfkit.dumps(event))
    text = visit.click("Next round")
    assert "White on board 1" in text and "0 : 0" not in text
    assert event.by_number[event.teams[0].members[0]].name in text.partition("Line-ups")[2]


def test_the_list_of_files_says_whose_pairings_differ(visit, fixtures, mispaired):
    text = visit.drop(mispaired, fixtures / "explain/club.trf")
    assert text.count("pairing differs in round 5") == 1

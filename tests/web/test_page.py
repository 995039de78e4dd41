"""The built page, driven in Chromium from a file. No test may see it make a request."""

import json
import shutil

import pytest
from filelock import FileLock

import trfkit
from scripts import build_web
from tests.explain.facts import generated

pytestmark = pytest.mark.skipif(not shutil.which("npm"), reason="npm is not installed")

ATTACK = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    file = tmp_path_factory.mktemp("web") / "trfkit.html"
    build_web.WORK.mkdir(parents=True, exist_ok=True)
    with FileLock(build_web.WORK / "tests.lock"):
        build_web.install_tools()
        file.write_text(build_web.build(), encoding="utf-8", newline="\n")
    return file


@pytest.fixture
def page(built, browser_page):
    unwanted = []
    browser_page.context.on(
        "request",
        lambda r: r.url.startswith(("data:", "blob:", built.as_uri())) or unwanted.append(r.url),
    )
    browser_page.on("pageerror", lambda error: unwanted.append(str(error)))
    browser_page.on("dialog", lambda dialog: unwanted.append(dialog.message))
    browser_page.set_default_timeout(90_000)
    browser_page.goto(built.as_uri())
    yield browser_page
    assert unwanted == []


def drop(page, **contents):
    files = [
        {"name": name.replace("_", "."), "mimeType": "text/plain", "buffer": data}
        for name, data in contents.items()
    ]
    page.set_input_files("#files", files)


def see(page, words, where="#view"):
    page.locator(where).get_by_text(words).first.wait_for()


def follow(page, name, where="#view"):
    page.locator(where).get_by_role("link", name=name).first.click()


def saved(page, name):
    with page.expect_download() as download:
        follow(page, name)
    return download.value.path().read_bytes()


def fits_a_phone(page):
    page.set_viewport_size({"width": 375, "height": 700})
    return page.evaluate("document.documentElement.scrollWidth") <= 375


def test_it_is_small_licensed_linted_and_shut_off_from_the_network(built):
    text = built.read_text("utf-8")
    assert built.stat().st_size <= 16_000_000
    policy = text.partition('Content-Security-Policy" content="')[2].partition('"')[0]
    sources = {
        word for rule in policy.replace("&#39;", "'").split(";") for word in rule.split()[1:]
    }
    local = {"'none'", "'unsafe-inline'", "'wasm-unsafe-eval'", "data:", "blob:"}
    assert policy.startswith("default-src &#39;none&#39;")
    assert [source[:8] for source in sources - local] == ["'sha256-"]
    for licence in "Mozilla Public License", "PYTHON SOFTWARE FOUNDATION", "jinja2 ", "msgspec ":
        assert licence in text
    build_web.lint()


def test_an_arbiters_jobs(page):
    page.get_by_role("button", name="Try a sample event").press("Enter")
    see(page, "Round 5 differs from the rules")
    see(page, "may have changed places")
    assert fits_a_phone(page)

    page.locator(".crosstable .marked").first.press("Enter")
    see(page, "The file has instead", "#why")
    page.get_by_label("Why not against").select_option(label="Ito, Isao (9)")
    page.get_by_role("button", name="Ask").click()
    see(page, "Why not Costa (3) against Ito (9)?", "#why")
    follow(page, "C1", "#why")
    see(page, "Example.", "#rule")
    page.keyboard.press("Escape")
    page.keyboard.press("Escape")

    follow(page, "Rounds")
    see(page, "Moved down from above")
    assert fits_a_phone(page)
    follow(page, "Next round")
    sample = trfkit.read(build_web.PAGE / "sample.trf")
    assert saved(page, "as numbers").decode() == trfkit.render(trfkit.pair(sample), "pairs")
    assert b"Berg, Bo" in saved(page, "as a page")
    page.emulate_media(media="print")
    assert not page.get_by_role("link", name="as a page").is_visible()
    page.emulate_media(media="screen")

    follow(page, "Standings")
    page.get_by_text("Choose others").click()
    page.get_by_label("2nd").select_option("ARO")
    page.get_by_role("button", name="Rank").click()
    page.locator("td[data-label=ARO] a").first.click()
    see(page, "ARO is", "#why")
    page.keyboard.press("Escape")
    page.go_back()
    see(page, "Tie-breaks: PTS, BH/C1")

    follow(page, "Ratings")
    follow(page, "Aho, Anna")
    see(page, "All players")
    follow(page, "Norms")
    see(page, "Exempt from")
    follow(page, "Settings")
    page.get_by_label("Pairing system").select_option("dutch-2017")
    page.get_by_role("button", name="Check again").click()
    see(page, "Dutch 2017")


def test_an_officers_jobs_and_files_that_are_no_reports(page, fixtures):
    club = (fixtures / "explain/club.trf").read_bytes()
    for name, data, cause in (
        ("empty_trf", b"", "empty"),
        ("paper_pdf", b"%PDF-1.7\n\xe2\xe3\xcf\xd3\n1 0 obj\n<<>>\x00\x01", "this is no TRF"),
        ("huge_trf", b"x" * 40_000_000, "larger than the limit"),
    ):
        drop(page, **{name: data})
        see(page, name.replace("_", "."))
        assert cause in page.inner_text(".finding")
    drop(page, attack_trf=club.replace(b"Aho, Anna".ljust(len(ATTACK)), ATTACK.encode()))
    see(page, ATTACK)
    assert page.locator("img").count() == 0

    miscounted = club.replace(b"072 13", b"072 12")
    listed = (fixtures / "event/players_list.xml").read_bytes()
    drop(page, club_trf=miscounted, empty_trf=b"", list_xml=listed)
    see(page, "Audit of 2 reports")
    see(page, "were compared with FIDE's list")
    assert fits_a_phone(page)
    assert b"club.trf" in saved(page, "the whole report")
    follow(page, "club.trf")
    follow(page, "safe repairs")
    assert b"072 13" in saved(page, "Save the repaired file")
    follow(page, "Convert")
    assert saved(page, "Save as TRF26") == trfkit.convert(trfkit.loads(miscounted), "trf26").data
    page.get_by_label("Form").select_option("json")
    page.get_by_role("button", name="See what it keeps").click()
    drop(page, club_json=saved(page, "Save as JSON"))
    see(page, "club.json")
    follow(page, "Verdict")
    see(page, "Conforms")


def test_a_thousand_players_and_cancelling(page):
    large = trfkit.dumps(generated("dutch-2026", 1, (1000, 1000), (5, 5)))
    page.reload()
    drop(page, large_trf=large)
    page.get_by_role("button", name="Cancel").click()  # the page answers while Python starts
    see(page, "Cancelled", "#problem")
    page.get_by_role("link", name="Try again").click()
    see(page, "Conforms: 5 rounds")
    page.get_by_label("Name or number").fill("987")
    page.keyboard.press("Enter")
    page.wait_for_selector(".crosstable tbody tr:only-child")
    page.locator(".crosstable .name a").click()
    see(page, "(987) has", "#why")


@pytest.mark.corpus
def test_the_verdict_on_every_real_file_is_the_commands(page, corpus, cli):
    for file in sorted(corpus("real").glob("*.trf")):
        report = json.loads(cli("check", file, "--format", "json", "--jobs", 1).out)
        page.set_input_files("#files", file)
        page.wait_for_selector(f'.outcome[data-file="{file.name}"]')
        shown = " ".join(page.text_content("#view").split())
        assert page.get_attribute(".outcome", "data-status") == report["status"], file.name
        rounds = page.locator("h3[data-round]").evaluate_all(
            "all => all.map(h => +h.dataset.round)"
        )
        assert sorted(rounds) == [each["round"] for each in report["differences"]], file.name
        firsts = {each["round"]: each["message"] for each in reversed(report["findings"])}
        for message in firsts.values():
            assert " ".join(message.split()) in shown, file.name

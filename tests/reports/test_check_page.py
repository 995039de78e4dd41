import pytest

from trfkit.checker.report import CheckReport, Status
from trfkit.reports import check_page

FILES = "club", "corrected", "mispaired", "stuck"
HOSTILE = "<script>alert(1)</script>"


@pytest.fixture
def page_of(cli, fixtures, tmp_path):
    """The page for an event in which a mispaired player's name, and the event's, are markup."""
    text = (fixtures / "explain/mispaired.trf").read_text()
    text = text.replace("Gupta, Gita".ljust(len(HOSTILE)), HOSTILE)
    (tmp_path / "event.trf").write_text(text.replace("Spring Club Swiss", HOSTILE))

    def make(*more):
        page = tmp_path / "page.html"
        outcome = cli("check", tmp_path / "event.trf", *more, "--format", "html", "--out", page)
        assert outcome.code == 1
        return page

    return make


def test_the_page_in_a_browser(page_of, browser_page):
    page, requests = browser_page, []
    page.on("request", lambda request: requests.append(request.url))
    url = page_of().as_uri()
    page.goto(url)
    assert requests == [url]
    assert page.locator("script").count() == 0
    assert HOSTILE in page.title()
    assert HOSTILE in page.locator(".round > p").inner_text()
    assert page.locator(".marked").all_inner_texts() == ["10b1", "7b1", "6w0", "3w0"]
    recorded, prescribed = page.locator(".boards tbody tr").first.locator("td").all()
    assert recorded.inner_text() == "10 Jung, Jana\n3 Costa, Carla"
    assert prescribed.inner_text() == f"7 {HOSTILE}\n3 Costa, Carla"

    for media, width in ("screen", 360), ("print", 700):
        page.emulate_media(media=media)
        page.set_viewport_size({"width": width, "height": 700})
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert recorded.bounding_box()["y"] == prescribed.bounding_box()["y"]


def test_many_files_are_listed_and_those_with_findings_are_detailed(page_of, fixtures):
    html = page_of(*(fixtures / f"explain/{name}.trf" for name in FILES)).read_text(
        encoding="utf-8"
    )
    assert "5 files: 2 conform, 3 differ." in html
    assert html.count("<section") == html.count('<a href="#file-') == 3
    assert "Possible cause: the result of Costa (3) - Fischer (6)" in html


def test_the_page_does_not_grow_without_bound(monkeypatch):
    monkeypatch.setattr(check_page, "MOST_LISTED", 3)
    html = check_page.check_page(CheckReport(f"{n}.trf", Status.CONFORMS) for n in range(10))
    assert (html.count(".trf"), "7 more files" in html) == (3, True)

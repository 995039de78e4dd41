"""A visit without a browser, and the built page in one."""

import html
import re
import shutil

import pytest

from trfkit.web.session import Session


class Visit:
    """Follows the page's addresses as its script would."""

    def __init__(self, folder):
        self.folder, self.progress = folder, []
        self.session = Session(lambda done, total: self.progress.append((done, total)))

    def drop(self, *paths, **contents):
        drop = self.folder / str(len(list(self.folder.iterdir())))
        drop.mkdir()
        for path in paths:
            shutil.copy(path, drop)
        for name, data in contents.items():
            (drop / f"{name}.trf").write_bytes(data)
        return self.go(self.session.take(str(drop)))

    def go(self, address):
        self.reply = self.session.answer(address)
        self.html = self.reply.get("html", "")
        assert "unexpected" not in self.html, self.text
        return self.text

    def click(self, words):
        (address, *_) = (href for href, label in self.links if words in label)
        return self.go(address)

    @property
    def links(self):
        found = re.findall(r'<a [^>]*href="(#[^"]*)"[^>]*>(.*?)</a>', self.html, re.DOTALL)
        return [(html.unescape(href), _text(label)) for href, label in found]

    @property
    def text(self):
        return _text(self.html)


def _text(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", markup)).split())


@pytest.fixture
def visit(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Visit(tmp_path)

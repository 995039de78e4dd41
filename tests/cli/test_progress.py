"""A single item of work shows on a terminal only once it has taken a while."""

import io
import sys
import time

from trfkit.cli import console


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_a_slow_item_shows_its_label(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    monkeypatch.setattr(console, "_SLOW_SECONDS", 0)
    with console.progress("Generating", 1):
        deadline = time.monotonic() + 30
        while "Generating" not in terminal.getvalue() and time.monotonic() < deadline:
            time.sleep(0.01)
    assert "Generating" in terminal.getvalue()


def test_a_quick_item_shows_nothing(monkeypatch):
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    monkeypatch.setattr(console, "_SLOW_SECONDS", 600)
    with console.progress("Generating", 1):
        pass
    assert terminal.getvalue() == ""

"""Replacing files. Windows is not run here: its refusals are mocked."""

import os
import stat
from types import SimpleNamespace

import pytest

from trfkit import files
from trfkit.model.errors import FileAccessError


@pytest.fixture
def scanner(monkeypatch):
    """On Windows, a virus scanner that has the file open for so many tries. Gives the pauses."""

    def hold(tries):
        pauses, replace = [], os.replace

        def refusing(source, target):
            if len(pauses) < tries:
                raise PermissionError(13, "Access is denied")
            replace(source, target)

        monkeypatch.setattr(files, "sys", SimpleNamespace(platform="win32"))
        monkeypatch.setattr(files, "time", SimpleNamespace(sleep=pauses.append))
        monkeypatch.setattr(os, "replace", refusing)
        return pauses

    return hold


def test_windows_is_asked_again_while_the_file_is_open(tmp_path, scanner):
    pauses = scanner(3)
    files.replace_file(tmp_path / "a.trf", b"new")
    assert ((tmp_path / "a.trf").read_bytes(), len(pauses)) == (b"new", 3)


def test_a_file_that_stays_open_is_left_as_it_was(tmp_path, scanner):
    (tmp_path / "a.trf").write_bytes(b"old")
    scanner(99)
    with pytest.raises(FileAccessError, match="Access is denied"):
        files.replace_file(tmp_path / "a.trf", b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


@pytest.mark.skipif(not hasattr(os, "chown"), reason="needs owners")
def test_the_permissions_and_the_owner_are_kept(tmp_path, monkeypatch):
    file, asked = tmp_path / "a.trf", []
    file.write_bytes(b"old")
    file.chmod(0o640)
    monkeypatch.setattr(os, "chown", lambda path, user, group: asked.append((user, group)))
    files.replace_file(file, b"new")
    assert stat.S_IMODE(file.stat().st_mode) == 0o640
    assert asked == [(-1, file.stat().st_gid), (file.stat().st_uid, -1)]

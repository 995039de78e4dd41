import os
import time
from contextlib import closing
from functools import partial
from itertools import count, islice
from multiprocessing import active_children

import pytest

from trfkit.batch.pool import BatchFile, run_batch, trf_files
from trfkit.model.errors import FileAccessError, LimitError, UsageError
from trfkit.model.points import parse_points
from trfkit.pairing import registry


def call(function, _):
    return function()


def wait_then_tidy(folder, item):
    if item:
        try:
            (folder / "started").touch()
            time.sleep(600)
        finally:
            (folder / "tidied").touch()


@pytest.mark.parametrize("jobs", [None, 1, 3])
def test_results_come_in_order(jobs):
    texts = map(str, range(3000))
    assert list(run_batch(parse_points, texts, jobs=jobs)) == list(range(0, 300_000, 100))


def test_an_endless_input_is_read_only_a_little_ahead():
    items = count()
    with closing(run_batch(abs, items, jobs=2)) as batch:
        assert list(islice(batch, 5000)) == list(range(5000))
    assert next(items) < 7000
    assert not active_children()


def test_one_item_starts_no_process():
    assert list(run_batch(partial(call, os.getpid), [0], jobs=4)) == [os.getpid()]


def test_an_error_comes_after_the_results_before_it():
    names = []
    with pytest.raises(UsageError, match="no system 'nonsense'"):
        for system in run_batch(registry.get, ["berger"] * 40 + ["nonsense", "berger"], jobs=2):
            names.append(system.name)
    assert names == ["berger"] * 40


def test_closing_interrupts_a_worker_and_lets_it_tidy_up(tmp_path):
    with closing(run_batch(partial(wait_then_tidy, tmp_path), [0, 1], jobs=2)) as batch:
        next(batch)
        while not (tmp_path / "started").exists():
            time.sleep(0.01)
    assert (tmp_path / "tidied").exists()
    assert not active_children()


def test_a_worker_that_dies_is_reported():
    with pytest.raises(LimitError, match="worker process was stopped"):
        list(run_batch(os._exit, [1, 1], jobs=2))


def test_folders_are_searched_by_name_and_other_paths_are_passed_on(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in" / "sub").mkdir(parents=True)
    for name in "b.TRF", "a.trf", "notes.txt", ".hidden.trf", "sub/c.trfx":
        (tmp_path / "in" / name).touch()
    (tmp_path / "in" / "loop").symlink_to(tmp_path)
    found = list(trf_files(["in", "missing.txt", "-"]))
    assert found == ["in/a.trf", "in/b.TRF", "in/sub/c.trfx", "missing.txt", "-"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_text_file_is_taken_if_it_has_a_players_record(tmp_path, encoding):
    (tmp_path / "open.TXT").write_bytes("012 Open\r001    1      Berg".encode(encoding))
    (tmp_path / "notes.txt").write_bytes("Ask about\n001 in the report".encode(encoding))
    assert list(trf_files([tmp_path])) == [str(tmp_path / "open.TXT")]


def test_a_file_for_a_remote_worker_carries_its_content_or_its_error(tmp_path):
    file = tmp_path / "a.trf"
    missing = BatchFile.of(str(file), remote=True)
    file.write_bytes(b"012")
    carried = BatchFile.of(str(file), remote=True)
    with pytest.raises(FileAccessError):
        missing.read()
    file.unlink()
    assert carried.read() == b"012"

import errno
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from game.formats import writing
from game.formats.locking import amending
from game.formats.writing import WriteError, new_folder, write_atomically, write_new
from tests.paths import TOP

COUNTER = """
import pathlib, sys
from game.formats.locking import amending
for _ in range(25):
    with amending(pathlib.Path(sys.argv[1])) as stored:
        stored["count"] = stored.get("count", 0) + 1
"""


def refuse_to_rename(monkeypatch, times):
    replace, refusals = Path.replace, iter(range(times))

    def busy(path, target):
        if next(refusals, None) is not None:
            raise PermissionError(errno.EACCES, "The file is in use")
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", busy)
    monkeypatch.setattr(writing.time, "sleep", lambda _: None)


def test_a_rename_that_meets_an_open_file_is_tried_again(tmp_path, monkeypatch):
    refuse_to_rename(monkeypatch, 3)
    write_atomically(path := tmp_path / "file", b"new")
    assert path.read_bytes() == b"new"


def test_a_file_that_stays_open_is_left_as_it_was(tmp_path, monkeypatch):
    (path := tmp_path / "file").write_bytes(b"old")
    refuse_to_rename(monkeypatch, 100)
    for write in (write_atomically, write_new):
        with pytest.raises(WriteError, match="in use"):
            write(path, b"new")
    assert ([*tmp_path.iterdir()], path.read_bytes()) == ([path], b"old")


def test_a_link_to_a_file_yet_to_be_made_stays_a_link(tmp_path):
    (link := tmp_path / "link").symlink_to("far/target")
    write_atomically(link, b"new")
    assert (link.is_symlink(), (tmp_path / "far/target").read_bytes()) == (True, b"new")


def test_a_loop_of_links_is_refused(tmp_path):
    (link := tmp_path / "link").symlink_to("link")
    with pytest.raises(WriteError, match="could not be written"):
        write_atomically(link, b"new")


def test_a_read_only_file_is_not_replaced(tmp_path, monkeypatch):
    (path := tmp_path / "file").write_bytes(b"old")
    monkeypatch.setattr(os, "access", lambda each, _: each != path)  # Root may write anything.
    with pytest.raises(WriteError, match="read-only"):
        write_atomically(path, b"new")


def test_rivals_for_one_name_get_one_each(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        files = list(pool.map(lambda n: write_new(tmp_path / "a.txt", b"%d" % n), range(24)))
        folders = set(pool.map(new_folder, [tmp_path / "b"] * 24))
    assert ([int(each.read_bytes()) for each in files], len(folders)) == ([*range(24)], 24)


def test_processes_that_amend_one_file_lose_no_change(saves_folder):
    path, top = saves_folder / "settings" / "count.json", TOP
    runs = [subprocess.Popen([sys.executable, "-c", COUNTER, path], cwd=top) for _ in range(2)]
    assert [each.wait() for each in runs] == [0, 0]
    with amending(path) as stored:
        assert stored == {"count": 50}


def test_every_settings_file_that_cannot_be_read_is_kept(tmp_path):
    for text in ("{first", "[2]"):
        (tmp_path / "a.json").write_text(text)
        with amending(tmp_path / "a.json") as stored:
            assert stored == {}
    assert {each.read_text() for each in tmp_path.glob("*.unread")} == {"{first", "[2]"}

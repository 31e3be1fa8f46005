"""Whatever stops a save, the last good one survives, and the message says what happened."""

import errno
import json
import os
import subprocess
import sys

import pytest

from game.engine.errors import InvalidInputError
from game.formats.writing import WriteError
from game.match import saves
from tests.paths import TOP
from tests.samples import firefight_test, hotseat, paused_move

KILLED_AT = """
import os, sys, pathlib
from game.formats.writing import write_atomically
{step} = lambda *_: os._exit(9)
write_atomically(pathlib.Path(sys.argv[1]), b"half a save")
"""
SHORT_OF_ROOM = """
import resource, signal, sys, pathlib
from game.formats.writing import WriteError, write_atomically
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
try:
    write_atomically(pathlib.Path(sys.argv[1]), bytes(5000))
except WriteError as error:
    print(error)
"""


@pytest.fixture
def good(tmp_path):
    """A good save, which must still be there afterwards."""
    path = tmp_path / "shelf" / "game.json"
    saves.save(hotseat(paused_move()), path)
    yield path
    assert saves.load(path).game.state == paused_move().state
    assert list(path.parent.glob("*.json")) == [path]


def run(script, path):
    command, top = [sys.executable, "-c", script, path], TOP
    return subprocess.run(command, cwd=top, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("step", ["os.fsync", "pathlib.Path.replace"])
def test_killed_in_the_middle_of_a_save(good, step):
    assert run(KILLED_AT.format(step=step), good).returncode == 9


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot limit the size of a file")
def test_a_write_that_the_system_cuts_short(good):
    assert run(SHORT_OF_ROOM, good).stdout == f"{good}: could not be written: File too large\n"
    assert list(good.parent.iterdir()) == [good]


@pytest.mark.parametrize(
    ("step", "code"),
    [
        ("os.fsync", errno.ENOSPC),
        ("pathlib.Path.replace", errno.ENOSPC),
        ("pathlib.Path.open", errno.EROFS),
        ("pathlib.Path.open", errno.EACCES),
    ],
)
def test_a_full_disk_or_a_read_only_folder(good, step, code, monkeypatch):
    def refuse(*_):
        raise OSError(code, os.strerror(code))

    match = hotseat(firefight_test())
    with monkeypatch.context() as patched:
        patched.setattr(step, refuse)
        with pytest.raises(WriteError) as refusal:
            saves.save(match, good)
    assert str(refusal.value) == f"{good}: could not be written: {os.strerror(code)}"
    assert list(good.parent.iterdir()) == [good]


@pytest.mark.parametrize("share", [0.001, 0.3, 0.999])
def test_a_save_that_was_cut_off(good, share, tmp_path):
    text, cut = good.read_bytes(), tmp_path / "cut.json"
    cut.write_bytes(text[: int(len(text) * share)])
    with pytest.raises(InvalidInputError, match=r"cut\.json.*cut off.*try an earlier one"):
        saves.load(cut)


def test_a_save_from_a_newer_version(good, tmp_path):
    newer = json.loads(good.read_bytes()) | {"format": saves.FORMAT + 1, "snapfire": "9.9"}
    (path := tmp_path / "newer.json").write_text(json.dumps(newer))
    with pytest.raises(InvalidInputError, match=r"by Snapfire 9\.9.*open it with the newer"):
        saves.load(path)

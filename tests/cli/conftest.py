import json
from typing import NamedTuple

import pytest

from game.cli import main


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def snapfire(capsys):
    """Run a command. Any exception that would have been a traceback fails the test."""

    def run(*words):
        with pytest.raises(SystemExit) as stopped:
            main([str(word) for word in words])
        return Ran(stopped.value.code, *capsys.readouterr())

    return run

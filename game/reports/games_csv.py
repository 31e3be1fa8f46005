"""A CSV file with a row for each game. The rows wait on disk, so a long batch needs no memory."""

import csv
import re
from tempfile import SpooledTemporaryFile

from game.engine.sides import Side
from game.formats.anonymising import Anonymiser
from game.lab.study import SeedOutcomes, Study

_SPOOL = 2**16  # Characters that are kept in memory before the rows go to disk.
# Where the decimal mark is a comma, a spreadsheet begins a new cell at each semicolon.
_FORMULA_AFTER_SEMICOLON = re.compile(r'(?<=;)(?=[\s"]*[-+=@])')


def as_text(words: str) -> str:
    """A spreadsheet would read what does not begin with a letter as a formula, date or number.

    >>> as_text("Rifles"), as_text("=1+1"), as_text("3-4"), as_text("a;@b")
    ('Rifles', "'=1+1", "'3-4", "a;'@b")
    """
    words = "".join(each if each.isprintable() else " " for each in words)
    words = _FORMULA_AFTER_SEMICOLON.sub("'", words)
    return words if not words or words[0].isalpha() else f"'{words}"


class GamesCsv:
    def __init__(self, study: Study) -> None:
        self._study = study
        bots = (study.seats.players[side].name for side in Side)
        self.anonymise = Anonymiser([*bots, *(each.label for each in study.variants)])
        """Shortens the paths in bots' and variants' names, for the rows and the report's page."""
        self._file = SpooledTemporaryFile(_SPOOL, "w+", encoding="utf-8", newline="")  # noqa: SIM115
        columns = dict.fromkeys(each for maker in study.row_makers for each in maker.columns)
        self._writer = csv.DictWriter(self._file, columns)
        self._writer.writeheader()

    def add(self, outcomes: SeedOutcomes) -> None:
        for maker, outcome in zip(self._study.row_makers, outcomes, strict=True):
            cells = maker.row(outcome).items()
            self._writer.writerow({key: self._escaped(each) for key, each in cells})

    def _escaped(self, cell: object) -> object:
        return as_text(self.anonymise(cell)) if isinstance(cell, str) else cell

    def read(self) -> bytes:
        """The byte-order mark tells Excel that it is UTF-8."""
        self._file.seek(0)
        return self._file.read().encode("utf-8-sig")

    def close(self) -> None:
        self._file.close()

"""The few words by which a save is found among hundreds, read without setting its game up."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from pydantic import AliasPath, BaseModel, Field

from game.engine.errors import InvalidInputError
from game.engine.sides import BySide, Side
from game.formats.reading import read_text
from game.match.saves import SaveSummary
from game.match.seating import Seating

_FORCES = ("state", "mission", "forces")


class SaveIndexEntry(BaseModel):
    """A part of a save's keys. The rest are passed over."""

    ruleset: str
    summary: SaveSummary
    players: BySide[str]
    red_force: str = Field(validation_alias=AliasPath(*_FORCES, "red", "name"))
    blue_force: str = Field(validation_alias=AliasPath(*_FORCES, "blue", "name"))
    result: object = Field(default=None, validation_alias=AliasPath("state", "result"))
    seating: Seating = Seating()

    @property
    def is_over(self) -> bool:
        return self.result is not None

    @property
    def words(self) -> str:
        forces = self.red_force, self.blue_force
        people = (each[side] for each in (self.players, self.seating.names) for side in Side)
        return " ".join((self.summary.title, self.ruleset.replace("-", " "), *forces, *people))


def index_of(paths: Iterable[Path]) -> dict[Path, SaveIndexEntry]:
    """A file that cannot be read has none."""
    entries = {}
    for path in paths:
        with suppress(OSError, ValueError, InvalidInputError):
            entries[path] = _read(path, path.stat().st_mtime_ns)
    return entries


@lru_cache(maxsize=4096)
def _read(path: Path, _changed: int) -> SaveIndexEntry:
    return SaveIndexEntry.model_validate_json(read_text(path))

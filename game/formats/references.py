"""The places where one file names another."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from game.engine.sides import Side
from game.formats.folders import ARMIES, BOARDS, DOCTRINES, SCENARIOS
from game.formats.key_paths import Data, get, unit_entries
from game.formats.limits import DEEPEST
from game.formats.problems import KeyPath


class Reference(NamedTuple):
    where: KeyPath
    name: str
    """A path from the file's folder, or the name of a file in the library."""
    folder: Path | None
    """The bundled folder of that kind of file. A picture has none."""


def references(data: Data) -> Iterator[Reference]:
    """Of a scenario, an army, a map, a situation or a save. The data need not be valid."""
    sides: list[KeyPath] = [(side.value,) for side in Side]
    keys: dict[KeyPath, Path | None] = {("map",): BOARDS, ("start",): SCENARIOS}
    keys |= {(*side, "army"): ARMIES for side in sides}
    keys |= {(*owner, "doctrine"): DOCTRINES for owner in (*sides, *dict(unit_entries(data)))}
    keys |= dict.fromkeys(_picture_keys(data))
    for where, folder in keys.items():
        name = get(data, where)
        is_a_save = folder == SCENARIOS and str(name).lstrip().startswith("{")
        if isinstance(name, str) and name.strip() and not is_a_save:
            yield Reference(where, name.strip(), folder)


def _picture_keys(value: Any, where: KeyPath = ()) -> Iterator[KeyPath]:
    """A profile has a `picture`, and a map a `picture.file`, wherever they stand."""
    if isinstance(value, dict) and value.get("picture"):
        yield from ((*where, "picture"), (*where, "picture", "file"))
    for key, each in value.items() if isinstance(value, dict) else enumerate(value):
        if each and isinstance(each, dict | list) and len(where) < DEEPEST:
            yield from _picture_keys(each, (*where, key))

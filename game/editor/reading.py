"""Reading a map or a scenario to edit. Its keys must be valid, but it need not be playable."""

import json
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any, NamedTuple

from game.bots.doctrine.files import is_doctrine
from game.editor.schema import game_unit_fields
from game.engine.errors import InvalidInputError
from game.engine.sides import Side
from game.formats.documents import Document, read_toml
from game.formats.key_paths import Data, get, plain, put, unit_entries, without
from game.formats.paths import path_from
from game.importers.detection import refuse_foreign
from game.match import saves
from game.scenarios.file_kinds import is_army, is_scenario, ruleset_in
from game.scenarios.forces import UnitEntry
from game.scenarios.maps import MapFile
from game.scenarios.scenario_file import ScenarioFile

PICTURE_FILE = ("map", "picture", "file")


class SourceText(NamedTuple):
    """A file's text with its own line ends, and the encoding to write it back in."""

    text: str = ""
    encoding: str = "utf-8"
    bom: str = ""

    @classmethod
    def of(cls, path: Path) -> "SourceText":
        cleaned, raw = read_toml(path), path.read_bytes()
        bom = raw[: len("".encode(json.detect_encoding(raw)))]
        encoding = json.detect_encoding(raw.removeprefix(bom))  # This one names the byte order.
        text = raw.removeprefix(bom).decode(encoding, "replace")
        round_trips = text.replace("\r\n", "\n") == cleaned
        return cls(text, encoding, "\ufeff" * bool(bom)) if round_trips else cls(cleaned)

    def encoded(self) -> bytes:
        return (self.bom + self.text).encode(self.encoding, "replace")


def read_data(path: Path) -> Data:
    """Only the keys that the file has, with their values normalised: `"12in"` becomes 12."""
    refuse_foreign(path)
    if saves.is_save(path):
        raise InvalidInputError(f"{path}: is a saved game; the editor opens maps and scenarios")
    document = Document.read(path)
    if is_doctrine(document):
        raise InvalidInputError(f"{path}: is a doctrine; the editor opens maps and scenarios")
    if is_army(document.data):
        raise InvalidInputError(f"{path}: is an army; the editor opens maps and scenarios")
    version = {key: value for key, value in document.data.items() if key == "format"}
    document.check_format()
    if not is_scenario(document.data):
        return {**version, **_normalised(document.data, document.as_record(MapFile, document.data))}
    data = _normalised(document.data, scenario_file(document))
    own = game_unit_fields(ruleset_in(document))
    if not isinstance(table := data["map"], str):
        data["map"] = _normalised(table, document.as_record(MapFile, table, ("map",)))
    for where, unit in unit_entries(data):
        shared = without(unit, *own)
        unit.update(_normalised(shared, document.as_record(UnitEntry, shared, where)))
    return {**version, **data}


def scenario_file(document: Document) -> ScenarioFile:
    """Validate it as a scenario, but allow a side that has no units yet."""
    data = without(document.data, "format")
    for side in Side:
        if isinstance(data.get(side), dict) and not get(data, (side.value, "units")):
            data = put(data, (side.value, "units"), [{}])
    return document.as_record(ScenarioFile, data)


def read_table(path: Path) -> Data:
    table = read_data(path)
    if is_scenario(table):
        raise InvalidInputError(f"{path}: is a scenario, not a map")
    return portable_table({"map": without(table, "format")}, path.parent)


def portable_table(data: Data, folder: Path) -> Data:
    """A draft's table with its picture's path made absolute, for use from any folder."""
    if picture := picture_path(data, folder):
        data = put(data, PICTURE_FILE, str(picture))
    return dict(data["map"])


def picture_path(data: Data, folder: Path) -> Path | None:
    file = get(data, PICTURE_FILE, "")
    return path_from(folder, file).absolute() if file.strip() else None


def _normalised(given: Any, read: Any) -> Any:
    if isinstance(given, dict) and is_dataclass(read):
        known = {each.name for each in fields(read)} - {"colour"}  # A colour keeps its name.
        return {
            key: _normalised(value, getattr(read, key)) if key in known else plain(value)
            for key, value in given.items()
        }
    if isinstance(given, str) and isinstance(read, tuple):  # One phrase stands for a list.
        return given
    if isinstance(given, list) and isinstance(read, tuple):
        return [_normalised(*pair) for pair in zip(given, read, strict=False)]
    return plain(read)

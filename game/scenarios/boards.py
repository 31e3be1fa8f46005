"""Loading a map by itself, or the one that a scenario holds or names."""

from pathlib import Path

from game.engine.options import Rules
from game.engine.state import table_under
from game.formats.assets import rules_data
from game.formats.documents import Document
from game.formats.folders import ASSETS, BOARDS, SCENARIOS
from game.formats.library import bundled, find
from game.formats.overrides import Settings, overlaid
from game.formats.problem_collector import ProblemCollector
from game.formats.problems import KeyPath, Problem
from game.geometry.board import Board
from game.geometry.table import Table
from game.scenarios.file_kinds import is_army, ruleset_in
from game.scenarios.maps import board_from, valid_part
from game.scenarios.settings import rules_with


def load_board(name: str | Path) -> Board:
    """A map, or the map of a scenario."""
    return board_in(Document.read(find(name, "map", BOARDS, SCENARIOS)))


def board_in(document: Document) -> Board:
    document.check_format()
    if is_army(document.data):
        raise document.error([Problem((), "is an army, not a map")])
    if "ruleset" in document.data:
        return board_from(*_map_source(document, document.data.get("map")))
    return board_from(document, document.data)


def load_table(name: str, settings: Settings) -> tuple[Board, Table]:
    """A map to measure on, under its scenario's rules or, if it is bare, those of every game."""
    board = load_board(path := find(name, "map", BOARDS, SCENARIOS))
    document, kind = Document.read(path), Rules
    data = Document.read(ASSETS / "common.toml").data | {"turns": 1}  # Only a game has a length.
    if "ruleset" in document.data:
        ruleset = ruleset_in(document)
        kind, data = ruleset.rules_type, rules_data(ruleset)
    rules = document.as_record(kind, overlaid(data, document.data.get("rules", {})), ("rules",))
    return board, table_under(board, rules_with(rules, settings))


def read_board(collector: ProblemCollector, entry: object) -> Board | None:
    with collector.catching():
        written = _map_source(collector.document, entry)
        with collector.catching():
            return board_from(*written)
        return valid_part(*written)
    return None


def linked_map(name: str, scenario: Path) -> Path:
    """The map file that a scenario names. It may share its own name with a bundled one."""
    path = find(name, "map", BOARDS, beside=scenario.parent)
    is_itself = path.resolve() == scenario.resolve()
    return bundled(BOARDS).get(name.lower(), path) if is_itself else path


def _map_source(document: Document, entry: object) -> tuple[Document, object, KeyPath]:
    """The file that holds a scenario's map, the map's data, and its place there."""
    if not isinstance(entry, str):
        return document, entry, ("map",)
    with document.errors_at("map"):
        path = linked_map(entry, Path(document.name))
    board = Document.read(path)
    board.check_format()
    return board, board.data, ()

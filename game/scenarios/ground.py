"""Loading just the table of a map or a scenario, to measure on it. No forces are set up."""

from game.engine.options import Rules
from game.engine.state import table_under
from game.formats.assets import rules_data
from game.formats.documents import Document
from game.formats.folders import ASSETS, BOARDS, SCENARIOS
from game.formats.library import find
from game.formats.overrides import Settings, overlaid, with_settings
from game.formats.problems import Problem
from game.formats.validation import validated
from game.geometry.board import Board
from game.geometry.table import Table
from game.scenarios.loading import load_board, ruleset_in


def load_table(name: str, settings: Settings) -> tuple[Board, Table]:
    """A bare map has the rules that every game begins from."""
    board = load_board(path := find(name, "map", BOARDS, SCENARIOS))
    rules = with_settings({"rules": _rules_in(Document.read(path))}, settings)["rules"]
    return board, table_under(board, rules)


def _rules_in(document: Document) -> Rules:
    kind, problems = Rules, list[Problem]()
    data = Document.read(ASSETS / "common.toml").data | {"turns": 1}  # Only a game has a length.
    if "ruleset" in document.data:
        ruleset = ruleset_in(document)
        kind, data = ruleset.rules_type, rules_data(ruleset)
    rules = validated(kind, overlaid(data, document.data.get("rules", {})), ("rules",), problems)
    if rules is None:
        raise document.error(problems)
    return rules

"""Opening whatever the user names: a scenario or a save to play, or any file to check."""

from pathlib import Path

from game.bots import HUMAN
from game.engine.controller import Game
from game.engine.errors import InvalidInputError
from game.engine.position import Position
from game.engine.records import evolve
from game.engine.sides import BySide
from game.files import saves
from game.files.documents import Document
from game.files.folders import BOARDS, SCENARIOS, find, saves_folder
from game.files.overrides import Settings, with_settings
from game.files.saves import Match
from game.files.scenarios import Scenario, load_board, load_scenario
from game.files.skirmish import skirmish
from game.rules import ruleset_named


def locate(name: str, what: str = "scenario or save") -> Path:
    """A path, a bundled name, or the name of a save in the saves folder."""
    for path in (saves_folder() / name, saves_folder() / f"{name}{saves.SUFFIX}"):
        if len(name) < 200 and path.is_file() and not Path(name).is_file():
            return path
    return find(name, what, SCENARIOS, BOARDS)


def is_map(path: Path) -> bool:
    return not saves.is_save(path) and not {"ruleset", "red", "blue"} & {*Document.read(path).data}


def open_match(name: str, seed: int, settings: Settings, ruleset: str | None = None) -> Match:
    """A save where it stands, or a new hotseat game."""
    if ruleset or not saves.is_save(path := locate(name)):
        return Match(open_scenario(name, settings, ruleset).begin(seed), BySide(HUMAN, HUMAN))
    match = saves.load(path)
    if settings:
        match.game.position = Position.of(_scenario_at(match.game, settings).state)
    return match


def open_scenario(name: str, settings: Settings, ruleset: str | None = None) -> Scenario:
    """A scenario; a save, as one that begins where it stands; or a map, under a rule set."""
    if ruleset:
        return skirmish(load_board(name), ruleset_named(ruleset), settings)
    path = locate(name)
    if saves.is_save(path):
        return _scenario_at(saves.load(path).game, settings)
    if is_map(path):
        raise InvalidInputError(
            f"{path}: is a map, not a scenario; add --ruleset NAME for a quick battle on it"
        )
    return load_scenario(path, settings)


def check(name: str) -> str:
    """Read a file in full, and say what it is."""
    path = locate(name, "file")
    if saves.is_save(path):
        state = saves.load(path).game.state
        return f"a save of {state.mission.title}, in turn {state.turn}"
    if is_map(path):
        board = load_board(path)
        return f"a {board.size[0]:g} by {board.size[1]:g} map with {len(board.terrain)} pieces"
    scenario = load_scenario(path)
    return f"a scenario for {scenario.ruleset.title} with {scenario.models} models"


def _scenario_at(game: Game, settings: Settings) -> Scenario:
    rules = with_settings({"rules": game.state.rules}, settings)["rules"]
    return Scenario(game.ruleset, evolve(game.state, rules=rules))

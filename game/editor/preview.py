"""Loading as much of a draft as possible into a game state, so that it can be drawn."""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from game.bots.doctrine.schema import NO_PLAYBOOK, Playbook
from game.editor.reading import scenario_file
from game.editor.side_armies import named_armies
from game.engine.mission import Force, Mission
from game.engine.profiles import Profile
from game.engine.records import evolve
from game.engine.ruleset import Ruleset
from game.engine.sides import BySide
from game.engine.state import State
from game.engine.units import Unit
from game.formats.assets import default_rules, profiles_data, rules_data
from game.formats.documents import Document
from game.formats.key_paths import Data
from game.formats.overrides import overlaid
from game.formats.problems import KeyPath, Problem
from game.formats.validation import validated
from game.games import rulesets
from game.geometry.board import Board, Edge
from game.geometry.plane import Point
from game.scenarios.armies import Armies
from game.scenarios.definitions import Definitions
from game.scenarios.drill import Drill
from game.scenarios.enlisting import enlist
from game.scenarios.fielding import under_army_colours
from game.scenarios.file_kinds import is_scenario, ruleset_in
from game.scenarios.force_lists import read_force_list
from game.scenarios.forces import UnitEntry
from game.scenarios.maps import read_board
from game.scenarios.placement import place_unit, places_round, with_unit_at
from game.scenarios.reserves import on_call
from game.scenarios.scenario_file import mission_of

stock_rules, stock_profiles = cache(rules_data), cache(profiles_data)
_default_rules = cache(default_rules)


@dataclass(frozen=True, eq=False)
class DraftPreview:
    data: Data
    home: Path
    ruleset: Ruleset
    """For a map, any game that could be played on it."""
    state: State
    definitions: Definitions | None
    """None for a map."""
    units: dict[KeyPath, Unit]
    """Those that the draft lists. The state also has those of its sides' armies."""
    problems: list[Problem]
    playbook: Playbook = NO_PLAYBOOK
    """Its places and routes. The doctrines are not read."""
    drill: Drill | None = None
    armies: Armies = field(default_factory=dict)

    @property
    def profiles(self) -> dict[str, Profile]:
        return self.definitions.profiles if self.definitions else {}

    def where_is(self, unit_id: str) -> KeyPath:
        """A unit's entry, or else the key that names its army."""
        listed = (where for where, unit in self.units.items() if unit.id == unit_id)
        enlisted = ((unit.side.value, "army") for unit in self.state.units if unit.id == unit_id)
        return next(listed, None) or next(enlisted, ())

    @property
    def size(self) -> Point:
        return self.state.board.size


def build_preview(data: Data, home: Path) -> DraftPreview:
    """It collects the problems, and raises only if a key or a value is not valid in a file."""
    document = Document(str(home), data)
    board, problems = read_board(document, data["map"], ("map",))
    board = _without_invalid_pieces(board, problems)
    if not is_scenario(data):
        is_space, nobody = board.mat == "space", Force("", Edge.NORTH, ())
        ruleset = max(rulesets().values(), key=lambda game: (game.setting == "space") == is_space)
        mission = Mission(home.stem, board.name, "", BySide(nobody, nobody))
        state = ruleset.state_type(board, mission, _default_rules(ruleset), ())
        return DraftPreview(data, home, ruleset, state, None, {}, problems)

    ruleset, file = ruleset_in(document), scenario_file(document)
    given = overlaid(stock_rules(ruleset), file.rules or {})
    rules = validated(ruleset.rules_type, given, ("rules",), problems) or _default_rules(ruleset)
    _, definitions, own = read_force_list(ruleset, rules, data, home.parent, problems)
    armies = named_armies(data, home, ruleset)
    rules, enlisted, _ = enlist(armies, rules, own)
    specs = [each._replace(where=(each.side.value, "army")) for each in enlisted] + own
    built = [
        (spec, on_call(unit, spec, file.effects, rules.turns))
        for spec in specs
        if (unit := spec.to_unit(ruleset, file.side(spec.side).edge, problems))
    ]
    units = tuple(unit for _, unit in built)
    named = {side: file.side(side).naming(army) for side, army in armies.items()}
    mission = under_army_colours(mission_of(document, file, board), named)
    state = ruleset.state_type(board, mission, rules, units)
    for spec, unit in built:
        state = place_unit(state, unit, spec.entry, spec.where, problems)
        if not state.unit(unit.id).on_table:
            state = _placed_anyway(state, unit, spec.entry)
    placed = {spec.where: state.unit(unit.id) for spec, unit in built if "army" not in spec.where}
    playbook = Playbook(places=file.places, routes=file.routes)
    return DraftPreview(
        data, home, ruleset, state, definitions, placed, problems, playbook, file.drill, armies
    )


def _without_invalid_pieces(board: Board, problems: list[Problem]) -> Board:
    broken = {each.where[2] for each in problems if each.where[-1] == "points"}
    kept = tuple(piece for index, piece in enumerate(board.terrain) if index not in broken)
    return evolve(board, terrain=kept)


def _placed_anyway(state: State, unit: Unit, entry: UnitEntry) -> State:
    """A unit that cannot stand where it is must still be shown, so that it can be dragged out."""
    places = list(entry.positions)
    if len(places) != len(unit.models):
        if not (at := entry.at or next(iter(places), None)):
            return state
        places = places_round(state, unit, at, entry.formation)
    return with_unit_at(state, unit, places)

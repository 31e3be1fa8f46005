"""A quick battle on any map under any game of its setting, between identical forces."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace
from functools import cache, lru_cache
from itertools import cycle, islice
from typing import Any, NamedTuple

from game.engine.errors import InvalidInputError
from game.engine.mission import Objective
from game.engine.records import as_data, evolve
from game.engine.ruleset import Ruleset
from game.engine.sides import BySide, Side
from game.engine.state import State
from game.formats.assets import profiles_data
from game.formats.documents import Document
from game.formats.key_paths import get
from game.formats.overrides import SettingError, Settings
from game.formats.problems import Problem
from game.formats.text import slug
from game.geometry.battlefields import Battlefield, battlefields
from game.geometry.board import Board, Edge
from game.geometry.plane import USUAL_RADIUS, Point
from game.geometry.table import table_for
from game.scenarios.armies import Armies
from game.scenarios.bundled import bundled_of_kind
from game.scenarios.loading import Scenario, load_scenario, scenario_from
from game.scenarios.quick_layout import LayoutPlanner
from game.scenarios.stand_ins import StandIns
from game.scenarios.substitution import Substitution
from game.scenarios.takeover import taken_over

GROUND = "ground"
"""The setting that picks one of a map's `grounds`, counted from 1."""

_GROUNDS_TRIED = 3
_DEFAULT_UNITS = 4  # For a game with no battle of its own, taken from its profiles in turn.
_UNIT_KEYS = ("profile", "members", "models", "stats")
_MISSION_RULES = ("turns", "extra_turn_chance", "wipe_out", "sight_range", "fog")
_AIMS = {0: "to the last", 1: "for one objective", 3: "for three objectives"}


class _StockForce(NamedTuple):
    entries: list[dict[str, Any]]
    definitions: dict[str, Any]
    """The `profiles` and `abilities` of its file."""
    has_secrets: bool


def skirmish(
    board: Board, ruleset: Ruleset, settings: Settings | None = None, armies: Armies | None = None
) -> Scenario:
    """A side with no army gets Red's units from the game's smallest bundled battle."""
    if setting_of(board) != ruleset.setting:
        raise InvalidInputError(
            f"{board.name} is a {setting_of(board)} map, and {ruleset.title} is a "
            f"{ruleset.setting} game; choose another map or game"
        )
    settings, is_ground = dict(settings or {}), ruleset.setting == "ground"
    refusal = InvalidInputError(
        f"{board.name}: no open ground has room for two forces and an objective;"
        " enlarge the map, or open a way across it"
    )
    for field in _grounds_to_try(board, settings.pop(GROUND, None)):
        force = _stock_force(ruleset, field if is_ground else None)
        for layout in LayoutPlanner(table_for(board), field).layouts():
            objectives = [Objective(*each) for each in layout.objectives.items()] * is_ground
            aim, forces = _AIMS[len(objectives)], "Two forces" if armies else "Like forces"
            data = _scenario_data(board, ruleset, force, layout.edges, layout.zones, objectives) | {
                "name": f"Skirmish: {board.name}",
                "about": f"{forces} start from opposite ends, and fight {aim}.",
            }
            try:
                document = Document(f"{slug(board.name)}-skirmish", data)
                return scenario_from(document, settings, armies)
            except InvalidInputError as error:
                refusal = error  # Most likely a zone is too crowded, and the next may not be.
    raise refusal


@lru_cache(maxsize=8)
def grounds(board: Board) -> Sequence[Battlefield]:
    """The stretches of a map that a quick battle could be fought on, the best first."""
    return battlefields(table_for(board))


def _grounds_to_try(board: Board, number: object) -> Sequence[Battlefield]:
    fields = grounds(board)
    if number is None or not fields:
        return fields[:_GROUNDS_TRIED]
    if type(number) is not int or not 1 <= number <= len(fields):
        cause = f"must be from 1 to {len(fields)}, the stretches of ground on {board.name}"
        raise SettingError(GROUND, [Problem((), f"{cause}, not {number!r}")])
    return [fields[number - 1]]


def setting_of(board: Board) -> str:
    return "space" if board.mat == "space" else "ground"


def mat_warning(board: Board, ruleset: Ruleset) -> str | None:
    """No rule reads the mat, so ships can be played on grass, but that is probably a mistake."""
    if setting_of(board) == ruleset.setting:
        return None
    fought = "in space" if ruleset.setting == "space" else "on the ground"
    return f"{ruleset.title} is fought {fought}, but the mat is {board.mat}"


def under_ruleset(
    scenario: Scenario,
    ruleset: Ruleset,
    settings: Settings | None = None,
    armies: Armies | None = None,
) -> Scenario:
    """A scenario's map, zones, objectives and first player, with a game's stock forces.

    A mission keeps its goals, events and tasks too, and the stock forces take over its parts.
    """
    board, mission = scenario.state.board, scenario.state.mission
    if scenario.ruleset.setting != "ground":
        raise InvalidInputError(f"{mission.title} is not a ground battle; leave out --ruleset")
    if ruleset.setting != "ground":
        raise InvalidInputError(f"{ruleset.title} is not a ground game; choose one of its own")
    edges = BySide(*(mission.forces[side].edge for side in Side))
    zones = BySide(*(mission.forces[side].zone for side in Side))
    force = _stock_force(ruleset)
    data = _scenario_data(board, ruleset, force, edges, zones, mission.objectives)
    data |= {"name": mission.title} | ({"first": mission.first} if mission.first else {})
    for side in Side:
        goals = (goal for goal in mission.forces[side].goals if not goal.unit)
        data[side.value]["goals"] = [as_data(goal) for goal in goals]
    document = Document(f"{slug(mission.name)}-{ruleset.name}", data)
    if not scenario.is_mission:
        return scenario_from(document, settings or {}, armies)
    data["rules"] = {key: getattr(scenario.state.rules, key) for key in _MISSION_RULES}
    for side in Side:
        del data[side.value]["goals"]
    return _on_mission(scenario_from(document, settings or {}, armies), scenario.state)


def _on_mission(battle: Scenario, written: State) -> Scenario:
    mission, old = battle.state.mission, written.mission
    forces = BySide(
        *(
            evolve(mission.forces[s], goals=old.forces[s].goals, briefing=old.forces[s].briefing)
            for s in Side
        )
    )
    mission = evolve(mission, forces=forces, places=old.places, events=old.events, tasks=old.tasks)
    state, notes = evolve(battle.state, mission=mission), list(battle.notes)
    stand_ins = StandIns(written.units, state.units)
    state = taken_over(battle.ruleset, written, state, stand_ins, notes)
    state = Substitution(battle.ruleset, stand_ins, notes).in_goals(state)
    return replace(battle, state=state, notes=tuple(notes))


def _stock_force(ruleset: Ruleset, field: Battlefield | None = None) -> _StockForce:
    """Models that are too large for the doors of a battlefield are put on the usual base."""
    if not (smallest := _smallest_battle(ruleset)):
        profiles = islice(cycle(profiles_data(ruleset)), _DEFAULT_UNITS)
        return _StockForce([{"profile": each} for each in profiles], {}, has_secrets=False)
    battle, source = smallest
    units = [unit for unit in battle.state.units if unit.side is Side.RED]
    entries = [
        {key: entry[key] for key in _UNIT_KEYS if key in entry}
        | ({"models": unit.strength} if "positions" in entry and "profile" in entry else {})
        for entry, unit in zip(source["red"]["units"], units, strict=True)
    ]
    for entry, unit in zip(entries, units, strict=True):
        if field and unit.radius > USUAL_RADIUS and not field.admits(unit.radius):
            entry["stats"] = entry.get("stats", {}) | {"base": 2 * USUAL_RADIUS}
    has_secrets = bool(battle.state.mission.forces[Side.RED].secret_goals)
    definitions = {key: value for key, value in source.items() if key in ("profiles", "abilities")}
    return _StockForce(entries, definitions, has_secrets)


@cache
def _smallest_battle(ruleset: Ruleset) -> tuple[Scenario, dict[str, Any]] | None:
    """The bundled battle with the fewest models, of those in plain view with no army; its data."""
    sources = {p: Document.read(p).data for p in bundled_of_kind("battle").get(ruleset.name, ())}
    plain = (p for p, data in sources.items() if not any(get(data, (s, "army")) for s in Side))
    battles = ((load_scenario(path), sources[path]) for path in plain)
    clear = (
        each for each in battles if not (each[0].state.has_fog or each[0].state.rules.sight_range)
    )
    return min(clear, key=lambda each: each[0].models, default=None)


def _scenario_data(
    board: Board,
    ruleset: Ruleset,
    force: _StockForce,
    edges: BySide[Edge],
    zones: BySide[tuple[Point, ...]],
    objectives: Sequence[Objective],
) -> dict[str, Any]:
    """What a scenario's file would hold."""
    data: dict[str, Any] = {
        "ruleset": ruleset.name,
        "map": as_data(board),
        **deepcopy(force.definitions),
        "objectives": [{"name": each.name, "at": each.at} for each in objectives],
    }
    holds = [{"aim": "hold", "at": o.at, "name": f"hold {o.name} at the end"} for o in objectives]
    for side in Side:
        theirs = zones[side.other]
        reach = {"aim": "reach", "zone": theirs, "name": "be in the enemy's zone at the end"}
        data[side.value] = {
            "edge": edges[side],
            "zone": zones[side],
            "units": force.entries,
            "secret_goals": [*holds, reach] * force.has_secrets,
        }
    return data

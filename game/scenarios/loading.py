"""Loading a scenario file: a rule set, a map, two forces and what they fight for."""

from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

from annotated_types import MinLen

from game.bots.doctrine.files import is_doctrine, read_entry
from game.bots.doctrine.schema import (
    NO_PLAYBOOK,
    Doctrine,
    Landmark,
    Playbook,
    Route,
    SideDoctrines,
)
from game.bots.doctrine.validation import KnownNames
from game.engine.controller import Game
from game.engine.errors import SnapfireError
from game.engine.mission import Force, Goal, Mission, Objective
from game.engine.options import Rules
from game.engine.records import as_key, evolve, record
from game.engine.ruleset import Ruleset
from game.engine.sides import BySide, Side
from game.engine.state import State, table_under
from game.formats.assets import profiles_data, rules_data
from game.formats.documents import Document
from game.formats.folders import ASSETS, BOARDS, SCENARIOS
from game.formats.key_paths import Data, unit_entries
from game.formats.library import bundled, clash_message, find, own_files
from game.formats.limits import LONGEST_SIDE, MOST_MODELS
from game.formats.overrides import EditedData, Settings, overlaid
from game.formats.problem_collector import ProblemCollector
from game.formats.problems import KeyPath, Problem, ProblemsError
from game.formats.text import slug
from game.games import ruleset_named
from game.geometry.board import Board, Edge
from game.geometry.table import Table
from game.rules.wording import count
from game.scenarios.checks import drill_problems, game_problems, mission_problems
from game.scenarios.doctrine_names import standard_names
from game.scenarios.drill import Drill
from game.scenarios.forces import UnitSpec, read_units
from game.scenarios.maps import Position, board_from, clipped_to_table, outline, valid_part
from game.scenarios.placement import place_unit, room_problems
from game.scenarios.profiles import resolve_profiles
from game.scenarios.settings import apply_settings, rules_with, settable_keys

_ZONE_DEPTH = 8.0  # Inches from its edge, for a side that gives no zone.
_FALLBACKS: dict[str, Any] = {"ruleset": "", "map": {}} | {
    side.value: {"edge": edge, "units": [{}]}
    for side, edge in zip(Side, ("west", "east"), strict=True)
}
"""For keys that are faulty or missing, so that the rest of the file can still be checked."""


@record
class _SideEntry:
    edge: Edge
    units: Annotated[tuple[dict[str, Any], ...], MinLen(1)]
    name: str = ""
    zone: tuple[Position, ...] = ()
    goals: tuple[Goal, ...] = ()
    secret_goals: tuple[Goal, ...] = ()
    doctrine: Any = None


@record
class _ObjectiveEntry:
    at: Position
    name: str = ""


@record
class ScenarioFile:
    ruleset: str
    map: Any
    red: _SideEntry
    blue: _SideEntry
    name: str = ""
    about: str = ""
    kind: Literal["battle", "tutorial", "drill"] = "battle"
    first: Side | None = None
    objectives: tuple[_ObjectiveEntry, ...] = ()
    places: tuple[Landmark, ...] = ()
    routes: tuple[Route, ...] = ()
    drill: Drill | None = None
    steps: tuple[dict[str, Any], ...] = ()
    """A tutorial's, which `training.tutorials` reads."""
    rules: dict[str, Any] | None = None
    profiles: dict[str, dict[str, Any]] | None = None

    def side(self, side: Side) -> _SideEntry:
        return self.red if side is Side.RED else self.blue


@dataclass(frozen=True)
class Scenario:
    ruleset: Ruleset
    state: State
    kind: str = "battle"
    notes: tuple[str, ...] = ()
    """What the user should be told about the settings that it was opened with."""
    playbook: Playbook = NO_PLAYBOOK
    drill: Drill | None = None

    @property
    def name(self) -> str:
        return self.state.mission.name

    @property
    def models(self) -> int:
        return sum(unit.strength for unit in self.state.units)

    def names(self, side: Side | None = None) -> KnownNames:
        """What a doctrine for that side, or for either, may name."""
        standard = standard_names()
        reactions = standard.reactions | {*self.ruleset.reactions(self.state)}
        return KnownNames(standard.profiles, reactions, self.state, self.playbook, side)

    def begin(self, seed: int | None, rolls_dice: bool = True) -> Game:
        return Game.begin(self.ruleset, self.state, seed, rolls_dice)


class Catalogue(NamedTuple):
    scenarios: list[Scenario]
    problems: list[str]
    """One for each file that was left out."""


def catalogue(kind: str = "") -> Catalogue:
    """The bundled scenarios and the user's, or one kind. A broken file spoils only itself."""
    ours, theirs, scenarios = bundled(SCENARIOS), own_files(SCENARIOS), []
    problems = [clash_message(theirs[n], "a bundled scenario") for n in theirs if n in ours]
    for path in (theirs | ours).values():
        try:
            document = Document.read(path)
            if kind in ("", as_key(str(document.data.get("kind", "battle")))):
                scenarios.append(scenario_from(document, {}))
        except SnapfireError as error:
            problems.append(str(error))
    scenarios.sort(key=lambda each: (each.ruleset.name, each.kind, each.models))
    return Catalogue(scenarios, problems)


def is_scenario(data: Data) -> bool:
    return bool({"ruleset", "red", "blue"} & data.keys())


def load_board(name: str | Path) -> Board:
    """A map, or the map of a scenario."""
    document = Document.read(find(name, "map", BOARDS, SCENARIOS))
    document.check_format()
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


def ruleset_in(document: Document) -> Ruleset:
    """The game that a file's `ruleset` key names, in any spelling."""
    with document.errors_at("ruleset"):
        return ruleset_named(as_key(str(document.data.get("ruleset", ""))).replace("_", "-"))


def load_scenario(name: str | Path, settings: Settings | None = None) -> Scenario:
    return scenario_from(Document.read(find(name, "scenario", SCENARIOS)), settings or {})


def scenario_from(document: Document, settings: Settings) -> Scenario:
    """Check the whole file, and raise all of its problems at once."""
    document.check_format()
    if "size" in document.data and "ruleset" not in document.data:
        raise document.error([Problem((), "is a map, not a scenario: it has no ruleset or forces")])
    if is_doctrine(document):
        raise document.error([Problem((), "is a doctrine, not a scenario; give it to --blue")])
    collector = ProblemCollector(document, (each.name for each in fields(ScenarioFile)))
    if not (file := collector.read(ScenarioFile, document.data, (), _FALLBACKS)):
        raise collector.error()
    if file.steps and file.kind != "tutorial" and not collector.has_problem_in("kind"):
        collector.add([Problem(("steps",), 'belong in a tutorial; add kind = "tutorial"')])
    board = _read_board(collector, file.map)
    try:
        ruleset = ruleset_in(document)
    except ProblemsError as error:
        collector.add(error.problems)
        raise collector.error() from None
    rules, specs, notes = _read_forces(collector, ruleset, file, settings)

    problems: list[Problem] = []
    units = tuple(filter(None, (each.to_unit(ruleset, problems) for each in specs)))
    ground = board or Board("", (LONGEST_SIDE, LONGEST_SIDE))
    state = ruleset.state_type(ground, mission_of(document, file, ground), rules, units)
    playbook = Playbook(places=file.places, routes=file.routes)
    collector.add([*problems, *mission_problems(state, playbook)])
    scenario = Scenario(ruleset, state, file.kind, tuple(notes), playbook, file.drill)
    sides = (_read_doctrines(scenario, s, collector, file.side(s).doctrine, specs) for s in Side)
    playbook = evolve(playbook, sides=BySide(*sides))
    is_drill_dropped = not file.drill and collector.has_problem_in("drill")
    if not (is_drill_dropped or collector.has_problem_in("kind")):
        collector.add(drill_problems(ruleset, state, file.kind, file.drill, playbook))
    if board and not collector.is_full:
        state = _with_units_placed(state, collector, specs)
    collector.add(game_problems(ruleset, state, specs, file.rules or {}))
    collector.raise_if_any()
    return replace(scenario, state=state, playbook=playbook)


def _read_forces(
    collector: ProblemCollector, ruleset: Ruleset, file: ScenarioFile, settings: Settings
) -> tuple[Rules, list[UnitSpec], list[str]]:
    stock, problems = rules_data(ruleset), list[Problem]()
    rules = collector.read(ruleset.rules_type, overlaid(stock, file.rules or {}), ("rules",), stock)
    written: Data = {"rules": file.rules or {}, "profiles": file.profiles or {}}
    written |= {side.value: {"units": list(file.side(side).units)} for side in Side}
    if (units := len(unit_entries(written))) > MOST_MODELS:
        collector.add([Problem((), f"has {units} units; the limit is {MOST_MODELS} models")])
    if not rules or units > MOST_MODELS:
        raise collector.error()
    data = overlaid(profiles_data(ruleset), file.profiles or {})
    profiles = resolve_profiles(ruleset, data, problems)
    specs = read_units(ruleset, written, profiles, problems)
    collector.add(problems, dropped=True)
    kept = {each.where for each in specs}
    for where, entry in unit_entries(written):
        if where not in kept:
            collector.excuse_names_in(entry)
    turns, notes = rules.turns, list[str]()
    if settings and not collector.problems:
        known = dict(settable_keys(ruleset, rules, profiles, specs))
        rules, specs, notes = apply_settings(ruleset, EditedData(written, known, settings))
    for each in specs:
        if each.entry.arrives <= rules.turns or collector.has_problem_in("rules", "turns"):
            continue
        lasts = f"the game lasts {count(rules.turns, 'turn')}"
        if each.entry.arrives <= turns:  # Any battle can be cut short with --set rules.turns.
            notes.append(f"{each.name} never arrives: {lasts}")
        else:
            collector.add([Problem((*each.where, "arrives"), f"is too late: {lasts}")])
    if (models := sum(each.profile.models for each in specs)) > MOST_MODELS:
        collector.add([Problem((), f"has {models} models; the limit is {MOST_MODELS}")])
        raise collector.error()
    return rules, specs, notes


def _with_units_placed(state: State, collector: ProblemCollector, specs: list[UnitSpec]) -> State:
    problems, entries = list[Problem](), {each.id: each for each in specs}
    for unit in state.units:
        state = place_unit(state, unit, entries[unit.id].entry, entries[unit.id].where, problems)
    collector.add(problems)
    for side in Side:
        if not any(collector.has_problem_in(side, key) for key in ("edge", "zone", "units")):
            collector.add(room_problems(state, side))
    return state


def _read_doctrines(
    scenario: Scenario,
    side: Side,
    collector: ProblemCollector,
    entry: object,
    specs: list[UnitSpec],
) -> SideDoctrines:
    """A side's doctrine and those of its units, read whole, so that a save needs no other file."""

    def read(entry: object, where: KeyPath, title: str) -> Doctrine:
        with collector.catching():
            written = read_entry(collector.document, entry, (*where, "doctrine"), title)
            written.check(scenario.names(side))
            return written.doctrine
        return Doctrine()

    force = scenario.state.mission.forces[side]
    own = tuple(
        (each.id, read(each.entry.doctrine, each.where, each.name))
        for each in specs
        if each.side is side and each.entry.doctrine is not None and not collector.is_full
    )
    shared = None if entry is None else read(entry, (side.value,), force.name)
    return SideDoctrines(shared, own)


def _read_board(collector: ProblemCollector, entry: object) -> Board | None:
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


def mission_of(document: Document, file: ScenarioFile, board: Board) -> Mission:
    def force(side: Side) -> Force:
        entry = file.side(side)
        given = outline(entry.zone) or entry.edge.band(_ZONE_DEPTH, board.size)
        zone = clipped_to_table(given, board.size)
        goals, secret = (
            tuple(evolve(goal, unit=slug(goal.unit), zone=outline(goal.zone)) for goal in listed)
            for listed in (entry.goals, entry.secret_goals)
        )
        must_meet_goal = bool(goals and file.drill and file.drill.side is side)
        return Force(entry.name or side.label, entry.edge, zone, goals, secret, must_meet_goal)

    name = document.stem
    objectives = tuple(
        Objective(each.name or f"objective {number}", each.at)
        for number, each in enumerate(file.objectives, start=1)
    )
    forces = BySide(force(Side.RED), force(Side.BLUE))
    title, about = file.name or name, file.about.strip()
    places = tuple(Objective(each.name, each.at) for each in file.places)
    return Mission(name, title, about, forces, objectives, file.first, places)

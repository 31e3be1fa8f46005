"""Loading a scenario file: a rule set, a map, two forces and what they fight for."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any, Literal, NamedTuple

from game.bots.doctrine.files import read_entry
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
from game.formats.assets import rules_data
from game.formats.colours import Colour
from game.formats.documents import Document
from game.formats.folders import ASSETS, BOARDS, SCENARIOS
from game.formats.key_paths import Data, get
from game.formats.library import bundled, clash_message, find, own_files
from game.formats.limits import LONGEST_SIDE
from game.formats.overrides import Settings, overlaid
from game.formats.problem_collector import ProblemCollector
from game.formats.problems import KeyPath, Problem, ProblemKind, ProblemsError
from game.formats.text import slug
from game.geometry.board import Board, Edge
from game.geometry.table import Table
from game.scenarios.armies import Armies, Army
from game.scenarios.checks import drill_problems, game_problems, mission_problems
from game.scenarios.doctrine_names import known_names
from game.scenarios.drill import Drill
from game.scenarios.fielding import fielded, under_army_colours
from game.scenarios.file_kinds import is_army, kind_of, ruleset_in
from game.scenarios.forces import UnitSpec
from game.scenarios.lineups import read_lineup
from game.scenarios.maps import Position, board_from, clipped_to_table, outline, valid_part
from game.scenarios.placement import place_unit, room_problems
from game.scenarios.profile_pictures import picture_notes, profiles_in
from game.scenarios.settings import rules_with

_ZONE_DEPTH = 8.0  # Inches from its edge, for a side that gives no zone.
_FALLBACKS: dict[str, Any] = {"ruleset": "", "map": {}} | {
    side.value: {"edge": edge, "units": [{}]}
    for side, edge in zip(Side, ("west", "east"), strict=True)
}
"""For keys that are faulty or missing, so that the rest of the file can still be checked."""
_NOT_A_SCENARIO = {
    "map": "is a map, not a scenario: it has no ruleset or forces",
    "doctrine": "is a doctrine, not a scenario; give it to --blue",
    "army": "is an army, not a scenario; name a battle, and give this to --red-army",
}


@record
class _SideEntry:
    edge: Edge
    units: tuple[dict[str, Any], ...] = ()
    army: str = ""
    name: str = ""
    colour: Colour = ""
    zone: tuple[Position, ...] = ()
    goals: tuple[Goal, ...] = ()
    secret_goals: tuple[Goal, ...] = ()
    doctrine: Any = None

    def naming(self, army: Army) -> Army:
        """Its army, under the side's own name and colour if it has them."""
        return replace(army, name=self.name or army.name, colour=self.colour or army.colour)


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
    abilities: dict[str, dict[str, Any]] | None = None

    def side(self, side: Side) -> _SideEntry:
        return self.red if side is Side.RED else self.blue

    def force_data(self) -> Data:
        """The keys that say who fights, and under what rules."""
        data: Data = {key: getattr(self, key) or {} for key in ("rules", "profiles", "abilities")}
        for side in Side:
            data[side.value] = {"units": list(self.side(side).units), "army": self.side(side).army}
        return data


@dataclass(frozen=True)
class Scenario:
    ruleset: Ruleset
    state: State
    kind: str = "battle"
    notes: tuple[str, ...] = ()
    """What the user should be told about its settings, its armies and its pictures."""
    playbook: Playbook = NO_PLAYBOOK
    drill: Drill | None = None
    armies: Mapping[Side, str] = field(default_factory=dict, hash=False)
    """The name of each side's army, if it comes from an army file."""

    @property
    def name(self) -> str:
        return self.state.mission.name

    @property
    def models(self) -> int:
        return sum(unit.strength for unit in self.state.units)

    def names(self, side: Side | None = None) -> KnownNames:
        """What a doctrine for that side, or for either, may name."""
        return known_names(self.ruleset, self.state, self.playbook, side)

    def with_armies(self, armies: Armies) -> "Scenario":
        """The same battle with armies in place of its forces (A12), and notes on what changed."""
        if not armies:
            return self
        state, playbook, changes = fielded(self.ruleset, self.state, self.playbook, armies)
        if self.kind != "battle":
            changes.append(f"with other forces, this {self.kind} is played as an ordinary battle")
        outdated = picture_notes(profiles_in(self.state.units))
        kept = (each for each in self.notes if each not in outdated)
        notes = (*kept, *changes, *picture_notes(profiles_in(state.units)))
        names = {**self.armies, **{side: army.name for side, army in armies.items()}}
        return Scenario(self.ruleset, state, "battle", notes, playbook, None, names)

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


def load_board(name: str | Path) -> Board:
    """A map, or the map of a scenario."""
    document = Document.read(find(name, "map", BOARDS, SCENARIOS))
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


def load_scenario(
    name: str | Path, settings: Settings | None = None, armies: Armies | None = None
) -> Scenario:
    return scenario_from(Document.read(find(name, "scenario", SCENARIOS)), settings or {}, armies)


def scenario_from(document: Document, settings: Settings, armies: Armies | None = None) -> Scenario:
    """Check the whole file, and raise all of its problems at once. `settings` reach `armies`."""
    document.check_format()
    if cause := _NOT_A_SCENARIO.get(kind_of(document)):
        raise document.error([Problem((), cause)])
    collector = ProblemCollector(document, (each.name for each in fields(ScenarioFile)))
    if not (file := collector.read(ScenarioFile, document.data, (), _FALLBACKS)):
        raise collector.error()
    collector.add(_missing_parts(collector, file))
    board = _read_board(collector, file.map)
    try:
        ruleset = ruleset_in(document)
    except ProblemsError as error:
        collector.add(error.problems)
        raise collector.error() from None
    lineup = read_lineup(collector, ruleset, file.force_data(), settings, armies or {})
    specs = lineup.specs

    problems: list[Problem] = []
    units = tuple(u for s in specs if (u := s.to_unit(ruleset, file.side(s.side).edge, problems)))
    ground = board or Board("", (LONGEST_SIDE, LONGEST_SIDE))
    named = {side: file.side(side).naming(army) for side, army in lineup.named.items()}
    mission = under_army_colours(mission_of(document, file, ground), named)
    state = ruleset.state_type(ground, mission, lineup.rules, units)
    playbook = Playbook(places=file.places, routes=file.routes)
    collector.add([*problems, *mission_problems(state, playbook)])
    collector.add(() if collector.has_problems else lineup.ability_problems(state))
    scenario = Scenario(ruleset, state, file.kind, (), playbook, file.drill)
    sides = (_read_doctrines(scenario, s, collector, file.side(s).doctrine, specs) for s in Side)
    playbook = evolve(playbook, sides=BySide(*sides))
    is_drill_dropped = not file.drill and collector.has_problem_in("drill")
    if not (is_drill_dropped or collector.has_problem_in("kind")):
        collector.add(drill_problems(ruleset, state, file.kind, file.drill, playbook))
    if board and not collector.is_full:
        state = _with_units_placed(state, collector, specs)
    collector.add(game_problems(ruleset, state, specs, file.rules or {}))
    collector.raise_if_any()
    notes = (*lineup.notes, *picture_notes(profiles_in(units)))
    names = {side: army.name for side, army in lineup.named.items()}
    scenario = replace(scenario, state=state, playbook=playbook, notes=notes, armies=names)
    return scenario.with_armies(lineup.chosen)


def _missing_parts(collector: ProblemCollector, file: ScenarioFile) -> Iterator[Problem]:
    if file.steps and file.kind != "tutorial" and not collector.has_problem_in("kind"):
        yield Problem(("steps",), 'belong in a tutorial; add kind = "tutorial"')
    for side in Side:
        if file.side(side).units or file.side(side).army or collector.has_problem_in(side, "army"):
            continue
        if get(collector.document.data, (side.value, "units")) is None:
            cause = "is missing; add it, or name an army"
            yield Problem((side.value, "units"), cause, ProblemKind.MISSING_KEY)
        else:
            yield Problem((side.value, "units"), "must have 1 or more entries")


def _with_units_placed(state: State, collector: ProblemCollector, specs: list[UnitSpec]) -> State:
    problems, entries = list[Problem](), {each.id: each for each in specs}
    for unit in state.units:
        state = place_unit(state, unit, entries[unit.id].entry, entries[unit.id].where, problems)
    collector.add(problems)
    for side in Side:
        if not any(
            collector.has_problem_in(side, key) for key in ("edge", "zone", "units", "army")
        ):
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
        name = entry.name or side.label
        return Force(name, entry.edge, zone, goals, secret, must_meet_goal, entry.colour)

    name = document.stem
    objectives = tuple(
        Objective(each.name or f"objective {number}", each.at)
        for number, each in enumerate(file.objectives, start=1)
    )
    forces = BySide(force(Side.RED), force(Side.BLUE))
    title, about = file.name or name, file.about.strip()
    places = tuple(Objective(each.name, each.at) for each in file.places)
    return Mission(name, title, about, forces, objectives, file.first, places)

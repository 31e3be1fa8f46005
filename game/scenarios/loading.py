"""Loading a scenario file: a rule set, a map, two forces and what they fight for."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any, NamedTuple

from game.bots.doctrine.files import read_entry
from game.bots.doctrine.schema import (
    NO_PLAYBOOK,
    Doctrine,
    Playbook,
    SideDoctrines,
)
from game.bots.doctrine.validation import KnownNames
from game.engine.controller import Game
from game.engine.errors import SnapfireError
from game.engine.records import as_key, evolve
from game.engine.ruleset import Ruleset
from game.engine.sides import BySide, Side
from game.engine.state import State
from game.engine.units import Unit
from game.formats.documents import Document
from game.formats.folders import SCENARIOS
from game.formats.key_paths import get
from game.formats.library import bundled, clash_message, find, own_files
from game.formats.limits import LONGEST_SIDE
from game.formats.overrides import Settings
from game.formats.problem_collector import ProblemCollector
from game.formats.problems import KeyPath, Problem, ProblemKind, ProblemsError
from game.geometry.board import Board
from game.rules.missions.checks import script_problems
from game.scenarios.armies import Armies
from game.scenarios.boards import read_board
from game.scenarios.checks import drill_problems, game_problems, mission_problems
from game.scenarios.doctrine_names import known_names
from game.scenarios.drill import Drill
from game.scenarios.fielding import fielded, under_army_colours
from game.scenarios.file_kinds import kind_of, ruleset_in
from game.scenarios.file_settings import EditedScenario
from game.scenarios.forces import UnitSpec
from game.scenarios.idle_abilities import idle_ability_notes
from game.scenarios.lineups import read_lineup
from game.scenarios.placement import place_unit, room_problems
from game.scenarios.profile_pictures import picture_notes, profiles_in
from game.scenarios.reserves import on_call, reserve_problems
from game.scenarios.scenario_file import ScenarioFile, mission_of, task_place_problems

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

    @property
    def is_mission(self) -> bool:
        """Whether it has events, tasks, or a goal for so many units (M1-M5)."""
        mission = self.state.mission
        goals = (goal for side in Side for goal in mission.forces[side].goals)
        return bool(mission.events or mission.tasks) or any(each.count for each in goals)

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
        outdated = _notes_on(self.state.units, self.ruleset)
        kept = (each for each in self.notes if each not in outdated)
        notes = (*kept, *changes, *_notes_on(state.units, self.ruleset))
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


def load_scenario(
    name: str | Path, settings: Settings | None = None, armies: Armies | None = None
) -> Scenario:
    return scenario_from(Document.read(find(name, "scenario", SCENARIOS)), settings or {}, armies)


def scenario_from(document: Document, settings: Settings, armies: Armies | None = None) -> Scenario:
    """Check the whole file, and raise all of its problems at once. `settings` reach `armies`."""
    document.check_format()
    if cause := _NOT_A_SCENARIO.get(kind_of(document)):
        raise document.error([Problem((), cause)])
    edited = EditedScenario(document, settings)
    with edited.blaming_settings():
        return _read_scenario(edited.document, edited.force_settings, armies)


def _read_scenario(document: Document, settings: Settings, armies: Armies | None) -> Scenario:
    collector = ProblemCollector(document, (each.name for each in fields(ScenarioFile)))
    if not (file := collector.read(ScenarioFile, document.data, (), _FALLBACKS)):
        raise collector.error()
    collector.add(_missing_parts(collector, file))
    board = read_board(collector, file.map)
    try:
        ruleset = ruleset_in(document)
    except ProblemsError as error:
        collector.add(error.problems)
        raise collector.error() from None
    lineup = read_lineup(
        collector, ruleset, file.force_data(), settings, armies or {}, file.effects
    )
    specs = lineup.specs

    problems: list[Problem] = []
    units = tuple(
        on_call(unit, spec, file.effects, lineup.rules.turns)
        for spec in specs
        if (unit := spec.to_unit(ruleset, file.side(spec.side).edge, problems))
    )
    ground = board or Board("", (LONGEST_SIDE, LONGEST_SIDE))
    named = {side: file.side(side).naming(army) for side, army in lineup.named.items()}
    mission = under_army_colours(mission_of(document, file, ground), named)
    state = ruleset.state_type(ground, mission, lineup.rules, units)
    playbook = Playbook(places=file.places, routes=file.routes)
    collector.add([*problems, *mission_problems(state, playbook)])
    collector.add(reserve_problems(specs, file.effects))
    if board:  # Otherwise each name of a piece would be blamed too.
        collector.add([*task_place_problems(file, mission, board), *script_problems(state)])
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
    notes = (*lineup.notes, *_notes_on(units, ruleset))
    names = {side: army.name for side, army in lineup.named.items()}
    scenario = replace(scenario, state=state, playbook=playbook, notes=notes, armies=names)
    return scenario.with_armies(lineup.chosen)


def _notes_on(units: Sequence[Unit], ruleset: Ruleset) -> list[str]:
    return [*picture_notes(profiles_in(units)), *idle_ability_notes(units, ruleset)]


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

"""Rosters, with which the set-up screen changes a battle's forces: plain lists of units."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import count

from game.bots.doctrine.schema import Playbook
from game.engine.abilities import Ability
from game.engine.errors import InvalidInputError, suggest
from game.engine.profiles import Profile
from game.engine.quantities import AtLeastOne
from game.engine.records import added_fields, evolve, record
from game.engine.sides import Side
from game.engine.spelling import as_name
from game.engine.state import State
from game.engine.units import Member, Unit
from game.formats.assets import profiles_data
from game.formats.documents import Document
from game.formats.limits import MOST_MODELS
from game.formats.problems import Problem
from game.formats.text import capitalised, slug
from game.rules.goals import units_of
from game.scenarios.abilities import read_abilities
from game.scenarios.definitions import abilities_of
from game.scenarios.forces import UnitEntry, UnitSpec
from game.scenarios.loading import Scenario
from game.scenarios.mentions import reworded, words_for
from game.scenarios.needed_units import needs_of
from game.scenarios.placement import place_unit, room_problems
from game.scenarios.profiles import resolve_profiles


@record
class RosterLine:
    """One unit. It keeps its id when it is renamed, so that goals still find the unit."""

    id: str
    side: Side
    kind: str
    name: str
    models: AtLeastOne
    """A mixed unit gains and loses the models of which it has most."""
    hidden: bool = False


Roster = tuple[RosterLine, ...]


class RosterBuilder:
    """Prices and checks rosters for one scenario, and makes the battle that a roster gives."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        ruleset, units = scenario.ruleset, scenario.state.units
        self._units: dict[str, Unit] = {unit.id: unit for unit in units}
        stock = resolve_profiles(ruleset, profiles_data(ruleset), [])
        own = {each.kind: each.profile for unit in units for each, _ in unit.makeup}
        self.profiles = stock | {kind: own[kind] for kind in own if kind not in stock}
        """The game's, and any that the scenario adds."""
        self.roster = tuple(
            RosterLine(u.id, u.side, u.kind, u.name, u.strength, u.hidden) for u in units
        )
        """The scenario's own forces."""
        self._game_fields = added_fields(ruleset.unit_type, Unit)
        self._needs = list(needs_of(scenario.state))
        self._crowded = lru_cache(maxsize=16)(self._crowded_sides)

    def profile(self, line: RosterLine) -> Profile:
        if unit := self._original(line):
            return unit.profile
        if line.kind not in self.profiles:
            hint = suggest(line.kind, self.profiles)
            raise InvalidInputError(f"there is no profile {line.kind!r}; {hint}")
        return self.profiles[line.kind]

    def points(self, roster: Roster, side: Side) -> float:
        return sum(self.cost(each) for each in roster if each.side is side)

    def cost(self, line: RosterLine) -> float:
        return sum(each.profile.cost * each.profile.models for each in self.members(line))

    def members(self, line: RosterLine) -> tuple[Member, ...]:
        """Each kind of model that it has, with their number as its profile's `models`."""
        if not ((unit := self._original(line)) and unit.members):
            return (Member(line.kind, evolve(self.profile(line), models=line.models)),)
        counts = [each.profile.models for each in unit.members]
        while change := (line.models > sum(counts)) - (line.models < sum(counts)):
            # Of kinds with as many, the last goes first, so that the leader stays.
            counts[max(range(len(counts)), key=lambda index: (counts[index], index))] += change
        kept = ((each, n) for each, n in zip(unit.members, counts, strict=True) if n)
        return tuple(evolve(each, profile=evolve(each.profile, models=n)) for each, n in kept)

    def new_line(self, roster: Roster, side: Side, kind: str) -> RosterLine:
        """A new unit, with a name and an id that no other has had."""
        profile, lines = self.profiles[kind], (*roster, *self.roster)
        taken = {word for each in lines for word in (each.id, slug(each.name))}
        names = (f"{side.label} {profile.name} {number}" for number in count(1))
        name = next(each for each in names if slug(each) not in taken)
        return RosterLine(slug(name), side, kind, name, profile.models)

    def unit(self, line: RosterLine) -> Unit:
        """As it would be before it is deployed."""
        original, problems = self._original(line), list[Problem]()
        entry = UnitEntry(line.kind, hidden=line.hidden)
        if original:
            kept = {key: getattr(original, key) for key in ("arrives", "edge", "group")}
            entry = evolve(entry, facing=original.models[0].facing, **kept)
        own = {name: getattr(original, name) for name in self._game_fields if original}
        members, state = self.members(line), self.scenario.state
        abilities = original.abilities if original else self._abilities_of(line.kind)
        spec = UnitSpec(line.id, line.name.strip(), line.side, entry, members, abilities, own, ())
        unit = spec.to_unit(self.scenario.ruleset, state.mission.forces[line.side].edge, problems)
        Document(line.name, {}).refuse(problems)
        assert unit
        return unit

    def is_single(self, line: RosterLine) -> bool:
        """Whether the game allows such a unit only one model, as with a ship."""
        ruleset, state = self.scenario.ruleset, self.scenario.state
        one, two = (
            ruleset.faults(evolve(state, units=(self.unit(replace(line, models=models)),)))
            for models in (1, 2)
        )
        return len(two) > len(one)

    def reason_to_keep(self, unit: str, roster: Roster) -> str:
        """Why the battle cannot do without one of its units, given the roster's others."""
        others = {each.id for each in roster} - {unit}
        unmet = (each for each in self._needs if unit in each.ids and not each.is_met_by(others))
        return next((each.reason for each in unmet), "")

    def scenario_with(self, roster: Roster) -> Scenario:
        """The battle with these forces. A unit that no longer fits where it stood must deploy."""
        units, resized = [], []
        for line in roster:
            original = self._original(line)
            if original and original.strength == line.models:
                units.append(evolve(original, name=line.name.strip(), hidden=line.hidden))
                continue
            units.append(self.unit(line))
            if original and original.on_table:
                resized.append((units[-1], UnitEntry(line.kind, at=original.centre)))
        state = evolve(self._with_new_names(units), units=tuple(units))
        for unit, entry in resized:
            state = place_unit(state, unit, entry, (), [])
        playbook = self.scenario.playbook
        for gone in self._units.keys() - {each.id for each in roster}:
            state = self._without_ties_to(state, self._units[gone])
            playbook = _without_doctrine_of(self._units[gone], playbook)
        return replace(self.scenario, state=state, playbook=playbook)

    def refusal(self, roster: Roster) -> str:
        """Why these forces cannot fight this battle; nothing if they can."""
        try:
            return next(self._refusals(roster), "")
        except InvalidInputError as error:
            return str(error)

    def _refusals(self, roster: Roster) -> Iterator[str]:
        ids, names = [each.id for each in roster], [each.name.strip() for each in roster]
        for side in Side:
            if all(each.side is not side for each in roster):
                yield f"{side.label} has no units. Add one."
        for each in self.roster:
            if each.id not in ids and (need := self.reason_to_keep(each.id, roster)):
                yield f"{each.name} is gone. {need}"
        if not all(names):
            yield "A unit has no name. Give it one."
        for each in roster:
            if ids.count(each.id) > 1 or names.count(each.name.strip()) > 1:
                yield f"Two units are called {each.name.strip()}. Rename one."
        if (models := sum(each.models for each in roster)) > MOST_MODELS:
            yield f"There are {models} models, and the limit is {MOST_MODELS}."
        state = self.scenario_with(roster).state
        yield from _counts_out_of_reach(state, self.scenario.state)
        for fault in self.scenario.ruleset.faults(state):
            yield f"{capitalised(fault.message)}."
        # Deploying is slow to try, and need not be tried again for a new name.
        for side in self._crowded(tuple(replace(each, name="") for each in roster)):
            yield f"{side.label}'s units do not all fit in its deployment zone. Take some away."

    def _with_new_names(self, units: list[Unit]) -> State:
        """The battle, with events and tasks that follow each unit that has been renamed."""
        state, was = self.scenario.state, self._units
        renamed = (each for each in units if each.id in was and each.name != was[each.id].name)
        if not (new := {as_name(was[each.id].name): words_for(each) for each in renamed}):
            return state
        state = reworded(
            state, lambda old: old._replace(words=new.get(as_name(old.words), old.words))
        )
        tasks = tuple(
            evolve(task, units=tuple(new.get(as_name(each), each) for each in task.units))
            for task in state.mission.tasks
        )
        return evolve(state, mission=evolve(state.mission, tasks=tasks))

    def _crowded_sides(self, roster: Roster) -> list[Side]:
        state = self.scenario_with(roster).state
        return [side for side in Side if any(room_problems(state, side))]

    def _abilities_of(self, kind: str) -> tuple[Ability, ...]:
        """As the units that have this profile define them, or else as they are bundled."""
        units = (u for u in self._units.values() if any(m.kind == kind for m, _ in u.makeup))
        known = read_abilities({}, []) | {each.key: each for u in units for each in u.abilities}
        return abilities_of([self.profiles[kind]], self.scenario.state.rules, known)

    def _original(self, line: RosterLine) -> Unit | None:
        unit = self._units.get(line.id)
        return unit if unit and (unit.side, unit.kind) == (line.side, line.kind) else None

    def _without_ties_to(self, state: State, gone: Unit) -> State:
        """Clear what others shared with a removed unit, if it is now illegal: a squadron of one."""
        faults = self.scenario.ruleset.faults
        for name, default in self._game_fields.items():
            if (tie := getattr(gone, name)) != default:
                mates = [u for u in state.units if u.side is gone.side and getattr(u, name) == tie]
                freed = state
                for mate in mates:
                    freed = freed.having(evolve(mate, **{name: default}))
                state = min(state, freed, key=lambda each: len(faults(each)))
        return state


def _counts_out_of_reach(state: State, written: State) -> Iterator[str]:
    for side in Side:
        for goal in state.mission.forces[side].goals:
            if len(units_of(state, side, goal)) < goal.count <= len(units_of(written, side, goal)):
                yield f"{side.label}'s goal ({goal.aim}) needs {goal.count} units. Add one."


def _without_doctrine_of(unit: Unit, playbook: Playbook) -> Playbook:
    doctrines = playbook.sides[unit.side]
    kept = tuple(each for each in doctrines.by_unit if each[0] != unit.id)
    return evolve(playbook, sides=playbook.sides.having(unit.side, evolve(doctrines, by_unit=kept)))

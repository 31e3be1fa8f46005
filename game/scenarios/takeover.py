"""Giving an army the parts that a mission's groups, tasks, events and reserves had (A12)."""

from collections.abc import Sequence
from functools import partial

from game.engine.mission import Aim, Goal, Task
from game.engine.records import evolve
from game.engine.ruleset import Ruleset
from game.engine.sides import Side
from game.engine.spelling import as_name, is_same_name
from game.engine.state import State
from game.engine.units import Unit
from game.formats.text import slug
from game.rules.conditions.context import is_named, names_of, side_named
from game.rules.goals import units_of
from game.rules.missions.checks import script_problems
from game.rules.missions.tasks import may_do, workers
from game.rules.wording import listed
from game.scenarios.journeys import destination, reach_of, share_of_time
from game.scenarios.mentions import Mention, mentions, reworded, words_for
from game.scenarios.reserve_stand_ins import with_reserves_held, with_their_edges
from game.scenarios.stand_ins import StandIns


def taken_over(
    ruleset: Ruleset, before: State, state: State, stand_ins: StandIns, notes: list[str]
) -> State:
    """`state` has the new units, and the mission as it was written for those in `before`.

    A goal that names one unit is left to `Substitution`.
    """
    _choose_travellers(ruleset, before, state, stand_ins)
    takeover = _Takeover(before, state, stand_ins)
    forces = (before.mission.forces[side] for side in Side)
    goals = [g for f in forces for g in (*f.goals, *f.secret_goals) if g.unit]
    allowed = (words for task in before.mission.tasks for words in task.units)
    named = mentions(before)
    for words in (*(g.unit for g in goals), *allowed, *(each.words for each in named)):
        takeover.fill(words)
    state, said = takeover.mended(), takeover.notes
    for call in (each for each in named if each.is_call):
        state = with_reserves_held(before, state, call, takeover.words(call.words), stand_ins, said)
    state = _without_misfits(with_their_edges(state, stand_ins, said), said)
    notes += dict.fromkeys(said)
    return state


def _choose_travellers(ruleset: Ruleset, before: State, state: State, stand_ins: StandIns) -> None:
    """Those that have somewhere to go are chosen first, whatever else names them."""
    journeys = [
        (units_of(before, side, goal), destination(state, goal))
        for side in Side
        for goal in (*state.mission.forces[side].goals, *state.mission.forces[side].secret_goals)
        if goal.unit
    ]
    for task in state.mission.tasks:
        own = (u for u in before.units if any(as_name(w) in names_of(u) for w in task.units))
        journeys.append(([*own], reach_of(task)))
    for units, area in journeys:
        for old in units:
            if area is not None and old in stand_ins.gone:
                stand_ins.of(old, partial(share_of_time, ruleset, state, area=area))


class _Takeover:
    def __init__(self, before: State, state: State, stand_ins: StandIns) -> None:
        self._before, self._state, self._stand_ins = before, state, stand_ins
        self._words: dict[str, str] = {}
        self._groups = {as_name(each.group) for each in before.units} - {""}
        """No unit leaves one of these for another."""
        self.notes: list[str] = []

    def words(self, old: str) -> str:
        """For whoever has the part now."""
        return self._words.get(as_name(old)) or old

    def fill(self, words: str) -> None:
        """Find units for words that no longer mean any."""
        before, name = self._before, as_name(words)
        if name in self._words:
            return
        self._words[name] = ""
        is_a_unit = any(name in names_of(each) for each in before.units)
        if old := self._stand_ins.replaced(words):
            self._words[name] = words_for(self._stand_ins.of(old))
        elif (side := side_named(before, words)) and not is_a_unit:
            self._words[name] = "" if side_named(self._state, words) is side else side.value
        elif old_units := [each for each in before.units if is_named(before, each, words)]:
            self._fill_group(words, old_units)

    def mended(self) -> State:
        mission = reworded(self._before, self._mention).mission
        tasks = tuple(map(self._task, mission.tasks))
        forces = self._state.mission.forces
        for side in Side:
            goals, secret = (
                tuple(self._goal(side, goal) for goal in each)
                for each in (forces[side].goals, forces[side].secret_goals)
            )
            forces = forces.having(side, evolve(forces[side], goals=goals, secret_goals=secret))
        changes = {"events": mission.events, "tasks": tasks, "forces": forces}
        return evolve(self._state, mission=evolve(self._state.mission, **changes))

    def _fill_group(self, words: str, old_units: Sequence[Unit]) -> None:
        """The words are a group, or else a profile or a type, whose stand-ins become a group."""
        group = next((each.group for each in old_units if is_same_name(each.group, words)), "")
        sides = {each.side for each in old_units}
        for unit in (self._state.unit(each.id) for each in self._stand_ins.new):
            if unit.side not in sides and is_same_name(unit.group, words):
                self._join([unit], f"{unit.side.label} {unit.group}")
        members = (u for u in self._state.units if is_same_name(u.group, group))
        filled = {each.side for each in (members if group else self._named(words))} & sides
        if filled == sides or (filled and not group):
            return
        lost = (each for each in old_units if each.side not in filled)
        chosen = {self._stand_ins.of(each).id for each in lost}
        heirs = [each for each in self._state.units if each.id in chosen]
        if free := [each for each in heirs if as_name(each.group) not in self._groups]:
            self._join(free, group or words)
            self._groups.add(as_name(words))
            who = listed([each.name for each in free])
        else:  # Each has a part already.
            is_whole = {each.id for each in self._named(heirs[0].group)} == chosen
            who = self._words[as_name(words)] = heirs[0].group if is_whole else words_for(heirs[0])
        hint = f' (to choose, give units group = "{group}")' * bool(group)
        self.notes.append(f"the part of {group or words} goes to {who}{hint}")

    def _join(self, units: Sequence[Unit], group: str) -> None:
        self._state = self._state.having(*(evolve(each, group=group) for each in units))

    def _named(self, words: str) -> list[Unit]:
        return [each for each in self._state.units if is_named(self._state, each, words)]

    def _mention(self, old: Mention) -> Mention:
        words = self.words(old.words)
        self._note_stand_in(old.owner, old.words)
        least = self._at_most(old.owner, old.least, len(self._named(words))) if old.least > 1 else 1
        is_same = is_same_name(words, old.words)
        return old._replace(words=old.words if is_same else words, least=min(least, old.least))

    def _task(self, task: Task) -> Task:
        """A side that could do it still can."""
        for words in task.units:
            self._note_stand_in(f"the task {task.name}", words)
        new = evolve(task, units=tuple(dict.fromkeys(map(self.words, task.units))))
        for old in (each for each in self._stand_ins.gone if may_do(self._before, each, task)):
            if not workers(self._state, new, old.side):
                heir = self._stand_ins.of(old)
                new = evolve(new, units=(*new.units, words_for(heir)))
                self.notes.append(f"{heir.name} may do the task {task.name}, as {old.name} could")
        if known := tuple(each for each in new.units if self._named(each)):
            return evolve(new, units=known)
        return new

    def _goal(self, side: Side, goal: Goal) -> Goal:
        owner = side.other if goal.aim is Aim.DESTROY else side
        if self._stand_ins.replaced(goal.unit) or all(
            u.side is not owner for u in self._stand_ins.new
        ):
            return goal
        if goal.unit and not units_of(self._state, side, goal):
            heir = self._named(words := self.words(goal.unit))[0]
            goal = evolve(goal, unit=slug(words) if is_same_name(heir.group, words) else heir.id)
        units = len(units_of(self._state, side, goal))
        return evolve(
            goal, count=self._at_most(f"{side.label}'s goal ({goal.aim})", goal.count, units)
        )

    def _at_most(self, owner: str, wanted: int, units: int) -> int:
        if wanted > units:
            self.notes.append(f"{owner} needed {wanted} units; it now needs {units}")
        return min(wanted, units)

    def _note_stand_in(self, owner: str, words: str) -> None:
        old = self._stand_ins.replaced(words)
        if old and (heir := self._stand_ins.of(old)).name != old.name:
            self.notes.append(f"{owner} named {old.name}; it now names {heir.name}")


def _without_misfits(state: State, notes: list[str]) -> State:
    """Leave out what still cannot be read, such as the setting of another game's rule."""
    while problem := next(script_problems(state), None):
        key, index, part, *place = problem.where
        entries = list(getattr(state.mission, str(key)))
        entry, cause = entries[int(index)], problem.cause.partition(";")[0]
        owner = f"the {str(key).removesuffix('s')} {entry.name}"
        if part == "when" or not (phrases := list(getattr(entry, str(part)))):
            del entries[int(index)]
            notes.append(f"{owner} is left out" + f": {cause}" * (part == "when"))
        else:
            notes.append(f"{owner} loses {phrases.pop(int(place[0]) if place else 0)!r}: {cause}")
            entries[int(index)] = evolve(entry, **{str(part): tuple(phrases)})
        state = evolve(state, mission=evolve(state.mission, **{str(key): tuple(entries)}))
    return state

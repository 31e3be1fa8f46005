"""Mending the goals, reactions and doctrines that name a unit which an army has replaced."""

from game.bots.doctrine.schema import RULE_LISTS, Doctrine, Playbook, Rule, SideDoctrines
from game.bots.doctrine.validation import KnownNames, doctrine_problems
from game.engine.mission import Goal
from game.engine.records import as_key, evolve
from game.engine.ruleset import Ruleset
from game.engine.sides import BySide, Side
from game.engine.spelling import as_name
from game.engine.state import State
from game.rules.wording import count
from game.scenarios.doctrine_names import known_names
from game.scenarios.stand_ins import StandIns


class Substitution:
    """Each replaced unit that is named gets a stand-in from the army. Every change is noted."""

    def __init__(self, ruleset: Ruleset, stand_ins: StandIns, notes: list[str]) -> None:
        self._ruleset, self._stand_ins, self._notes = ruleset, stand_ins, notes
        self._sides = {unit.side for unit in stand_ins.new}
        self._has_hinted = False

    def in_goals(self, state: State) -> State:
        forces, has_secrets = state.mission.forces, bool(self._ruleset.secret_draws(state))
        for side in Side:
            goals = tuple(self._goal(each, f"{side.label}'s goal") for each in forces[side].goals)
            whose = f"{side.label}'s secret goal" if has_secrets else ""
            secret = tuple(self._goal(each, whose) for each in forces[side].secret_goals)
            forces = forces.having(side, evolve(forces[side], goals=goals, secret_goals=secret))
        return evolve(state, mission=evolve(state.mission, forces=forces))

    def in_rules(self, state: State) -> State:
        """An entry of the rules, such as a reaction, may list the `units` that have it."""
        rules = state.rules
        for fault in self._ruleset.faults(state):
            if not (fault.rules_entry and fault.unknown_name):
                continue
            (table, name), lost = fault.rules_entry, fault.unknown_name
            entries = list(getattr(rules, table))
            index, entry = next(each for each in enumerate(entries) if each[1].name == name)
            heir = self._stand_ins.named(lost)
            heirs = [as_key(heir.id)] if heir else []
            units = (*(each for each in entry.units if each != lost), *heirs)
            entries[index] = evolve(entry, units=units)
            rules = evolve(rules, **{table: tuple(entries)})
            fate = f"{heir.name} has it now" if heir else "the army has none"
            self._note(f"{entry.label} was for {self._name_of(lost)}; {fate}")
        return evolve(state, rules=rules)

    def in_playbook(self, playbook: Playbook, state: State) -> Playbook:
        sides = (
            self._doctrines(
                playbook.sides[side], side, known_names(self._ruleset, state, playbook, side)
            )
            for side in Side
        )
        return evolve(playbook, sides=BySide(*sides))

    def _name_of(self, name: str) -> str:
        return unit.name if (unit := self._stand_ins.replaced(name)) else name

    def _goal(self, goal: Goal, whose: str) -> Goal:
        """`whose` is its title in the note. One that is not in play has none."""
        if not (goal.unit and (heir := self._stand_ins.named(goal.unit))):
            return goal
        if (old := self._name_of(goal.unit)) == heir.name:
            return evolve(goal, unit=heir.id)
        if whose:
            hint = "" if self._has_hinted else f" (to choose, call a unit {old})"
            self._note(f"{whose} ({goal.aim}) named {old}; it now names {heir.name}{hint}")
            self._has_hinted = True
        name = goal.name.replace(old, heir.name) if old in goal.name else ""
        return evolve(goal, unit=heir.id, name=name)

    def _doctrines(self, doctrines: SideDoctrines, side: Side, names: KnownNames) -> SideDoctrines:
        shared = doctrines.shared and self._doctrine(doctrines.shared, side, names)
        if side not in self._sides:
            own = tuple(
                (unit, self._doctrine(each, side, names)) for unit, each in doctrines.by_unit
            )
            return SideDoctrines(shared, own)
        if not doctrines.by_unit:
            return SideDoctrines(shared)
        # The side must still have a doctrine, for whoever has asked for the scenario's own player.
        shared = shared or Doctrine(side.label)
        units = ", ".join(self._name_of(unit) for unit, _ in doctrines.by_unit)
        self._note(f"{side.label}'s doctrines for {units} are left out with those units")
        return SideDoctrines(shared)

    def _doctrine(self, doctrine: Doctrine, side: Side, names: KnownNames) -> Doctrine:
        """Targets get their stand-ins. Orders that were written for other units are left out."""
        ours = names.units(side)

        def mended(rule: Rule) -> Rule:
            units = rule.units and tuple(each for each in rule.units if as_name(each) in ours)
            targets = self._targets(rule.targets, side, names)
            return evolve(rule, units=units or rule.units, targets=targets)

        lists = {key: tuple(map(mended, getattr(doctrine, key))) for key in RULE_LISTS}
        doctrine = evolve(doctrine, targets=self._targets(doctrine.targets, side, names), **lists)
        faulty = {each.where[:2] for each in doctrine_problems(doctrine, names)}
        kept = {
            key: tuple(rule for index, rule in enumerate(rules) if (key, index) not in faulty)
            for key, rules in lists.items()
        }
        if lost := sum(len(lists[key]) - len(kept[key]) for key in lists):
            whose = f"{side.label}'s doctrine, {doctrine.name},"
            self._note(f"{whose} loses {count(lost, 'rule')} that named a replaced unit")
        return evolve(doctrine, **kept)

    def _targets(self, targets: tuple[str, ...], side: Side, names: KnownNames) -> tuple[str, ...]:
        found = []
        for target in targets:
            if not any(doctrine_problems(Doctrine(targets=(target,)), names)):
                found.append(target)
            elif heir := self._stand_ins.named(target):
                found.append(heir.id)
                old = self._name_of(target)
                self._note(f"{side.label}'s doctrine aims at {heir.name} in place of {old}")
            else:
                self._note(f"{side.label}'s doctrine no longer aims at {target}")
        return tuple(found)

    def _note(self, text: str) -> None:
        if text not in self._notes:
            self._notes.append(text)

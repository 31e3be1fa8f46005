"""A volley: which weapon each model fires, and the dice that come of it (A2, A3, A8, A9)."""

from collections.abc import Callable, Sequence
from itertools import groupby
from math import prod
from typing import Any, NamedTuple

from game.engine.answers import WeaponChoice
from game.engine.dice import Check, modifiers
from game.engine.profiles import ModelType
from game.engine.records import evolve
from game.geometry.plane import EPSILON, Base
from game.rules.abilities import modified, modifiers_for, total
from game.rules.attack_building import AttackBuilder
from game.rules.attacks import Attack
from game.rules.blasts import blast_centre, under_blast
from game.rules.flanks import flank_penalty
from game.rules.hits import Blast, Effect, Hurdles, chance_to_wound
from game.rules.shooting import LineOfFire, Shot
from game.rules.volley_cover import is_in_area_cover

_DEFAULT = WeaponChoice()


class FireRules(NamedTuple):
    """A game's own rolls. Abilities, flanks, indirect fire and blasts are added to them."""

    rule: str
    to_hit: Callable[[Shot, Any, bool], Sequence[Check]]
    """Given a shot, the firer's profile and whether the target has cover: its dice."""
    hurdles: Callable[[Any, Any, bool], Hurdles]
    """Given the weapon, the victim's profile and whether it has cover."""
    has_reaction_test: bool = False
    """If not, an ability's `reaction` modifies a reaction's roll to hit."""


def build_volley(
    line: LineOfFire, rules: FireRules, choice: WeaponChoice | None = None
) -> Attack | None:
    """The dice that a unit would roll at a target from where both are, if it has a shot."""
    shots = _chosen(line, rules, choice or _DEFAULT) if line.shots else ()
    return _Volley(line.firing(shots), rules).attack() if shots else None


def _chosen(line: LineOfFire, rules: FireRules, choice: WeaponChoice) -> Sequence[Shot]:
    shots = [each for each in line.shots if each.weapon.name not in choice.hold]
    if not (choice.fire or any(each.ready.slot or each.weapon.loads for each in shots)):
        return shots
    every, chosen, limited = _Volley(line, rules), list[Shot](), list[Shot]()
    for _, group in groupby(shots, key=lambda each: each.ready.model):
        own = list(group)
        named = [each for name in choice.fire for each in own if each.weapon.name == name]
        profile = line.unit.profile_of(own[0].model)
        if profile.model_type is ModelType.VEHICLE:
            chosen += named if any(each.name in choice.fire for each in profile.armament) else own
        elif named:
            chosen.append(named[0])
        elif free := [each for each in own if not each.weapon.loads]:
            chosen.append(every.best_of(free))
        else:
            limited.append(every.best_of(own))
    # A load is spent unasked only if the unit has no other shot.
    return chosen or limited


class _Volley:
    def __init__(self, line: LineOfFire, rules: FireRules) -> None:
        self._line, self._rules, self._state = line, rules, line.state
        self._builder = AttackBuilder(
            line.state, line.unit, line.target, line.victims, is_reaction=line.is_reaction
        )
        self._effects: dict[tuple[int, bool], Effect] = {}

    def attack(self) -> Attack:
        line, unit = self._line, self._line.unit
        is_named = len(unit.weapon_names) > 1
        for shot in line.shots:
            self._builder.add(self._dice(shot), self._effect(shot), shot.weapon.name * is_named)
        loads = tuple((s.model.number, s.ready.slot) for s in line.shots if s.weapon.loads)
        at_flank = self._builder.has_flanks and any(
            flank_penalty(self._state, line.target, model, shot.model.at)
            for shot in line.shots
            for model in line.target.models
            if model.number in line.victims
        )
        rule, lines = self._rules.rule, line.lines
        return self._builder.attack(rule, lines=lines, loads=loads, at_flank=at_flank)

    def best_of(self, shots: Sequence[Shot]) -> Shot:
        """Of equals, the first that the profile lists."""
        return max(shots, key=self._worth) if shots[1:] else shots[0]

    def _worth(self, shot: Shot) -> float:
        """The wounds that a shot takes from the enemy on average, less those from friends."""
        effect, hits = self._effect(shot), [float(each.chance) for each in self._dice(shot)]
        each_hit = first_hit = chance_to_wound(effect.hurdles)
        if effect.blast:
            unit, enemy = self._state.unit, self._line.target.side
            first_hit = sum(
                chance_to_wound(each.hurdles) * (1 if unit(each.unit).side is enemy else -1)
                for each in effect.blast.victims
                if self._state.knows(enemy.other, each.unit)
            )
        any_hit = 1 - prod(1 - each for each in hits)
        return round(any_hit * first_hit + (sum(hits) - any_hit) * each_hit, 9)

    def _dice(self, shot: Shot) -> Sequence[Check]:
        line, model, keys = self._line, shot.model, shot.weapon.abilities
        dice = self._rules.to_hit(shot, line.unit.profile_of(model), line.has_cover_against(shot))
        if shot.is_indirect:
            penalty = modifiers(("indirect", -self._state.rules.indirect_penalty))
            dice = [evolve(each, modifiers=each.modifiers + penalty) for each in dice]
        if not self._state.has_abilities:
            return dice
        context = self._builder.context
        others = more = modifiers_for(context, "shots", model, keys)
        if line.is_reaction and not self._rules.has_reaction_test:
            others += modifiers_for(context, "reaction", model, keys)
        if self._needs_extra_range(shot):
            others += shot.ready.abilities
        check = modified(self._builder.to_hit(dice[0], model, keys), others)
        return [check] * max(len(dice) + int(total(more)), 1)

    def _needs_extra_range(self, shot: Shot) -> bool:
        """Whether an ability's `range` makes any difference to this shot."""
        if not shot.ready.abilities:
            return False
        plain = shot._replace(ready=shot.ready._replace(reach=shot.weapon.max_range))
        profile, to_hit = self._line.unit.profile_of(shot.model), self._rules.to_hit
        is_beyond: bool = shot.distance > shot.weapon.max_range + EPSILON
        return is_beyond or to_hit(plain, profile, False) != to_hit(shot, profile, False)

    def _effect(self, shot: Shot) -> Effect:
        weapon, has_cover = shot.weapon, self._line.has_cover_against(shot)
        key = id(weapon), has_cover
        if key not in self._effects or self._builder.has_flanks:
            self._effects[key] = self._builder.effect(
                lambda profile: self._rules.hurdles(weapon, profile, has_cover), shot.model.at
            )
        effect = self._effects[key]
        return evolve(effect, blast=self._blast(shot)) if weapon.blast else effect

    def _blast(self, shot: Shot) -> Blast:
        line, weapon, victims = self._line, shot.weapon, []
        at = blast_centre(line, shot)
        for unit, model, outline in under_blast(line, Base(at, weapon.blast / 2)):
            has_cover = line.has_cover_against(shot)
            if unit.id != line.target.id:
                has_cover = is_in_area_cover(self._state, outline)
            hurdles = self._rules.hurdles(weapon, unit.profile_of(model), has_cover)
            victims.append(self._builder.victim(unit, model, hurdles, shot.model.at))
        return Blast(at, weapon.blast, tuple(victims))

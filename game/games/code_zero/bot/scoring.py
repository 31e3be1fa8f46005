"""What things are worth in a Code Zero position: a shot, a place, an activation, a steal.

Declarations are weighed on centre lines and a few steps. Places are searched only on the move.
"""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from math import dist, inf
from typing import NamedTuple

from game.bots.candidate import Candidate
from game.bots.heuristics.destinations import Outlook, Spot, has_cover
from game.bots.heuristics.goals import (
    Errand,
    errands,
    has_arrived,
    middle_of,
    point_worth,
    wound_worth,
)
from game.engine.answers import Pick
from game.engine.mission import Aim
from game.engine.sides import Side
from game.games.code_zero.rules.activation import IDLE, Action
from game.games.code_zero.rules.combat_dice import Manner, in_melee_with, to_hit, to_save
from game.games.code_zero.rules.initiative import fatigue_for
from game.games.code_zero.rules.secret_objectives import with_secret_in_the_open
from game.games.code_zero.rules.snapfire import cannot_snapfire
from game.games.code_zero.rules.state import Battle, Team
from game.geometry.board import Cover
from game.geometry.plane import Base, Point, centroid, heading, lerp, shifted
from game.rules.attacks import Attack
from game.rules.shooting import distance_between

_CAUTION = 0.5  # The share of the fire that a place is open to which will really come.
_FATIGUE = 0.07  # A level costs a unit this share of its worth.
_HASTE = 0.9  # An activation spent on the way to an errand is worth this many points.
_WAITING_ENEMY = 1.4  # Harm counts for more against a unit that has yet to act in the chain.
_AP_IN_HAND = 0.12  # What a steal must gain, as a share of the harm of the unit's own volley.
_STEPS = ((1, 0), (0.5, 0.87), (-0.5, 0.87), (-1, 0), (-0.5, -0.87), (0.5, -0.87))

_chance = lru_cache(maxsize=256)(lambda check: float(check.chance))


class Prospect(NamedTuple):
    """The best shot that a unit has from some places."""

    worth: float = 0.0
    target: str = ""


class Judge:
    """One side's view of what its units might do."""

    def __init__(self, state: Battle, side: Side) -> None:
        self.state = with_secret_in_the_open(state, side)
        self.side = side
        self.enemies = state.on_table(side.other)
        self._harms: dict[tuple[str, str, Manner, bool], float] = {}

    @cached_property
    def errands(self) -> dict[str, Errand]:
        return errands(self.state, self.side)

    @property
    def has_the_drop(self) -> bool:
        """An enemy waits in the chain, which is a chance too good to spend on walking."""
        return any(enemy.actions for enemy in self.enemies)

    def outlook(self, unit: Team) -> Outlook[Team]:
        return Outlook(self.state, unit, self.harm, self.errands[unit.id])

    def wound(self, unit: Team) -> float:
        urgency = _WAITING_ENEMY if unit.actions and unit.side is not self.side else 1
        return wound_worth(self.state, unit) * urgency

    def damage(self, attack: Attack) -> float:
        return attack.spread(self.state).mean * self.wound(self.state.unit(attack.target))

    def harm(
        self, unit: Team, target: Team, distance: float, cover: bool, manner: Manner = Manner.PLAIN
    ) -> float:
        """`damage` for a whole unit in plain view, without working out who sees whom."""
        profile, key = unit.profile, (unit.id, target.id, manner, cover)
        if distance > profile.weapon.range:
            return 0.0
        if key not in self._harms:
            dice = profile.attacks if manner is Manner.MELEE else profile.weapon.shots
            hit = _chance(to_hit(self.state.rules, profile.skill, unit.fatigue, manner, cover))
            wounds = dice * len(unit.models) * hit * (1 - _chance(to_save(target.profile.armour)))
            self._harms[key] = min(wounds, target.wounds) * self.wound(target)
        return self._harms[key]

    def shot(self, unit: Team, places: list[Point], enemies: list[Team]) -> Prospect:
        reach = unit.profile.weapon.range + 2
        near = [each for each in enemies if places and dist(unit.centre, each.centre) <= reach + 6]
        if not near:
            return Prospect()
        marks = [base for each in near for base in (each.bases[0], each.bases[-1])]
        eyes = [Base(at, unit.radius) for at in places]
        rows = self.state.table.sight.centre_lines(eyes, marks).tolist()
        best = Prospect()
        for index, enemy in enumerate(near):
            views = (at for at, row in zip(places, rows, strict=True) if any(row[2 * index :][:2]))
            apart = min((dist(at, enemy.centre) for at in views), default=inf) - 2
            if apart <= unit.profile.weapon.range:
                harm = self.harm(unit, enemy, apart, has_cover(self.state, enemy.bases[0]))
                best = max(best, Prospect(harm, enemy.id))
        return best

    def shot_from_here(self, unit: Team, enemies: list[Team]) -> Prospect:
        return self.shot(unit, [model.at for model in unit.models], enemies)

    def shot_after_a_step(self, unit: Team, enemies: list[Team], jumps: bool = False) -> Prospect:
        rules, ground, start = self.state.rules, self.state.table.ground, unit.models[0].at
        reach = rules.jump * 0.85 if jumps else rules.short_move(unit) * 0.85
        places = [shifted(start, way, reach) for way in _STEPS]
        if jumps:
            places = [at for at in places if ground.can_stand(Base(at, unit.radius))]
        else:
            places = [at for at in places if not ground.leg(start, at, unit.radius).stop]
        return self.shot(unit, places, enemies)

    def prey(self, unit: Team, reach: float) -> tuple[float, Team] | None:
        """The enemy within reach that a unit made for melee would most like to fight."""
        if unit.profile.attacks <= unit.profile.weapon.shots:
            return None
        near = (each for each in self.enemies if distance_between(unit, each) < reach)
        fights = ((self.harm(unit, each, 0, False, Manner.MELEE), each) for each in near)
        return max(fights, key=lambda fight: fight[0], default=None)

    def price(self, unit: Team, steals: bool = False) -> float:
        """What the Fatigue of one more activation costs. A second level outlasts the turn."""
        levels = len(fatigue_for(self.state, unit, steals))
        return _FATIGUE * unit.value * levels * (levels + 2 * unit.fatigue)

    def is_on_its_way(self, unit: Team) -> bool:
        return not has_arrived(self.state.table, unit.bases, self.errands[unit.id])

    def actions(self, unit: Team) -> Iterator[Candidate]:
        """Each type of action that a unit might declare, with a guess at the whole activation."""

        def advice(action: str, worth: float, reason: str) -> Candidate:
            return Candidate(Pick(str(action), unit.id), worth, reason)

        is_first = unit.actions != 1
        yield advice(IDLE, 0, "it is where it should be, with nothing to shoot")
        if foes := in_melee_with(self.state, unit):
            blow = max(self.harm(unit, foe, 0, False, Manner.MELEE) for foe in foes)
            yield advice(Action.COMBAT, (1 + is_first) * blow, "it is in base contact")
            return
        shot = 0.0 if unit.has_shot else self.shot_from_here(unit, self.enemies).worth
        errand, haste = self.errands[unit.id], self._haste(unit)
        if shot:
            worth = max(1.4 * shot, shot + 0.6 * haste) if is_first else shot + 0.3 * haste
            yield advice(Action.COMBAT, worth, "it has a clear shot")
        for action in (Action.MOVE, Action.SPECIAL)[: 1 + unit.profile.jump_pack]:
            jumps, rules = action is Action.SPECIAL, self.state.rules
            if haste:
                worth = haste * (1.2 if jumps else 1) * (1 if is_first else 0.45)
                yield advice(action, worth, f"to close on {errand.name}")
            if is_first and (prey := self.prey(unit, rules.jump if jumps else unit.profile.move)):
                yield advice(action, prey[0] + 0.5 * haste, f"to fight {prey[1].name}")
            if is_first and not shot:
                then = self.shot_after_a_step(unit, self.enemies, jumps)
                yield advice(action, 0.6 * then.worth - 0.01, "to find a shot")

    def _haste(self, unit: Team) -> float:
        if not self.is_on_its_way(unit):
            return 0.0
        errand = self.errands[unit.id]
        mates = (each for each in self.state.on_table(self.side) if each.id != unit.id)
        is_held = any(
            has_arrived(self.state.table, [Base(middle_of(each), 1)], errand) for each in mates
        )
        worth = min(_HASTE * point_worth(self.state, self.side), 0.4 * unit.full_value)
        return worth * self._stakes(unit) * (0.35 if is_held or self.has_the_drop else 1)

    def _stakes(self, unit: Team) -> float:
        """A unit that scores by leaving is worth nothing for staying safe."""
        goals = self.state.mission.forces[self.side].goals
        exits = (g for g in goals if g.aim is Aim.LEAVE and g.unit in ("", unit.id))
        return 1 + sum(goal.points for goal in exits)

    def steal(self, unit: Team, enemy: Team, action: Action) -> float:
        """What shooting first gains over shooting later, less the price."""
        shot = self.shot_from_here(unit, [enemy]).worth
        shot = 1.4 * shot or 0.7 * self.shot_after_a_step(unit, [enemy], False).worth
        if not shot and unit.profile.jump_pack:
            shot = 0.7 * self.shot_after_a_step(unit, [enemy], True).worth
        share_lost = min(shot / (self.wound(enemy) * enemy.wounds or 1), 1)
        if action is Action.COMBAT:
            gain = 1.4 * share_lost * self.harm(enemy, unit, 0, False) + 0.1 * shot
        else:
            # It may be about to slip out of sight, which matters if it is in the open now.
            gain = shot * (0.03 if has_cover(self.state, enemy.bases[0]) else 0.1)
        in_hand = _AP_IN_HAND * self.harm(unit, enemy, 0, False)
        return gain - in_hand - 0.5 * self.price(unit, steals=True)

    def better_snapfire(self, unit: Team, enemy: Team) -> float:
        """The best snapfire that a unit has at some other enemy, should that one activate."""
        others = [each for each in self.enemies if each.id != enemy.id]
        if not (target := self.shot_from_here(unit, others).target):
            return 0.0
        other = self.state.unit(target)
        return self.harm(unit, other, 0, has_cover(self.state, other.bases[0]), Manner.SNAPFIRE)

    def watchers(self, outlook: Outlook[Team]) -> list[Team]:
        return [enemy for enemy in outlook.enemies if not cannot_snapfire(self.state, enemy)]

    def shelters(self, outlook: Outlook[Team], allowance: float) -> list[Point]:
        """Places within a straight move that are in woods or rubble, or behind a barricade."""
        table, start, radius = self.state.table, outlook.start, outlook.unit.radius
        places = []
        for piece in table.terrain.near(start, start, allowance) if outlook.enemies else ():
            middle = centroid(piece.piece.points)
            if piece.traits.cover is Cover.BEHIND:
                away = heading(outlook.enemies[0].centre, middle)
                places.append(shifted(middle, away, radius + 0.6))
            elif piece.traits.cover is Cover.TOUCHING:
                reached = table.ground.reach((start, middle), radius, allowance)
                places.append(lerp(start, middle, 0.99 * reached))
        return [
            at
            for at in places
            if table.ground.leg(start, at, radius).cost <= allowance
            and table.ground.can_stand(Base(at, radius))
        ]

    def gain_over(self, unit: Team, here: Spot, spot: Spot, shoots: bool) -> float:
        """What moving to a spot gains, with a shot from there if an action is left for one."""
        danger = _CAUTION * (spot.exposure - here.exposure) + 0.3 * spot.risk
        progress = (spot.gain - here.gain) * self._stakes(unit)
        return progress - danger + spot.shot * (1 if shoots else 0.25)

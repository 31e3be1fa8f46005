"""What things are worth in an Antares position: a volley, a pin, a place, an order."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import cache
from math import dist, prod, sqrt
from random import Random

from game.bots.candidate import Candidate
from game.bots.heuristics.destinations import Outlook, Spot, has_cover
from game.bots.heuristics.goals import errands, has_arrived, point_worth, wound_worth
from game.engine.answers import Pick
from game.games.antares.rules.assaults import assault_attack
from game.games.antares.rules.orders import ASSAULT, order_test
from game.games.antares.rules.shooting import to_hit, to_save
from game.games.antares.rules.stat_tests import unit_check
from game.games.antares.rules.state import Battle, Order, Squad
from game.games.antares.rules.turn import DrawOrderDie
from game.geometry.plane import Base, Point, point_at
from game.rules.attacks import Attack
from game.rules.shooting import distance_between

_PIN = 0.07  # A pin costs a unit this share of its worth.
_CAUTION = 0.3  # The share of the fire that a place is open to which will really come.
_GROUND = 0.8  # Ground is kept only by those who win the firefight, so that comes first.
_AIMED = 1.2  # What a Fire order makes of a volley.
_GLIMPSE = 0.2  # The share of a volley that finds a squad whose middle is out of sight.
_SPREAD = 1.5  # Inches from a squad's middle to its rim.
_ROUTES = 4  # The nearest enemies, whose ways an ambush is weighed against.
_PRESSES_ON = 0.85  # The chance that a unit moves, if it has somewhere to go.
_FIDGETS = 0.35  # And if it has not.
_HEAD_START = 0.3  # What it is worth to be watching before the next turn's first die is drawn.
_LURKING = 1.1  # Nobody can go Down against an ambush, and its unit passes every reaction test.
_PATIENCE = 0.15  # A shot must be this share of what the ambush hopes for, or it is held.
_ROUT = 0.45  # The share of a unit's worth that goes with clearly losing an assault.
ORDINARY_TURN = 0.25  # The share of its own worth that a unit gains by one.
_SUPPORT_RANGE = 25  # Weapons that are effective beyond this do their work from the rear.
_SUPPORT_HASTE = 0.3  # How much such units care for objectives.


class Judge:
    """It weighs one position, and remembers what it has worked out."""

    def __init__(self, state: Battle) -> None:
        self.state = state
        self._errands = cache(lambda side: errands(state, side))
        self._outlooks: dict[str, Outlook[Squad]] = {}
        self._orders: dict[str, list[Candidate]] = {}
        self._harms: dict[tuple[str, str, int, bool], float] = {}

    def outlook(self, unit: Squad) -> Outlook[Squad]:
        if unit.id not in self._outlooks:
            errand = self._errands(unit.side)[unit.id]
            self._outlooks[unit.id] = Outlook(self.state, unit, self.harm, errand)
        return self._outlooks[unit.id]

    def pin(self, unit: Squad) -> float:
        return _PIN * unit.value

    def wound(self, unit: Squad) -> float:
        return wound_worth(self.state, unit)

    def damage(self, attack: Attack | None) -> float:
        if attack is None:
            return 0.0
        target = self.state.unit(attack.target)
        pins = 1 - prod(1 - chance for chance in attack.hit_chances)
        return attack.spread(self.state).mean * self.wound(target) + pins * self.pin(target)

    def harm(self, unit: Squad, target: Squad, distance: float, cover: bool) -> float:
        """`damage` for a whole unit in plain view, without working out who sees whom."""
        weapon, rules = unit.profile.weapon, self.state.rules
        key = unit.id, target.id, bisect_left(weapon.ranges, distance), cover
        if key not in self._harms:
            hit = float(to_hit(rules, unit, distance, aimed=False).chance)
            hit = 0 if distance > weapon.reach else hit**2 if target.order is Order.DOWN else hit
            shots = weapon.shots * len(unit.models)
            saved = float(to_save(rules, target, weapon.strike, cover).chance)
            wounds, pins = min(shots * hit * (1 - saved), target.wounds), 1 - (1 - hit) ** shots
            self._harms[key] = wounds * self.wound(target) + pins * self.pin(target)
        return self._harms[key]

    def assault(self, unit: Squad, target: Squad) -> float:
        """What an assault would gain, less what it would cost."""
        kills = assault_attack(self.state, unit, target).spread(self.state).mean
        losses = assault_attack(self.state, target, unit).spread(self.state).mean
        lead = max(min((target.pins + kills - unit.pins - losses) / 2, 1), -1)
        rout = _ROUT * lead * (target.value if lead > 0 else unit.value)
        return kills * self.wound(target) - losses * self.wound(unit) + rout

    def beating(self, unit: Squad, enemy: Squad) -> float:
        """What being assaulted would cost a unit: its losses, and the ground that it holds."""
        loss = max(self.assault(enemy, unit), 0)
        return loss + min(loss / (unit.value or 1), 1) * 2 * point_worth(self.state, unit.side)

    def lying_down(self, unit: Squad) -> float:
        """What it costs that a unit may fail to get up for its next turn (AN20)."""
        if self.state.turn >= self.state.rules.turns:
            return 0.0
        stays_down = 1 - float(unit_check(self.state, unit, "command").chance)
        return ORDINARY_TURN * unit.value * stays_down

    def urgency(self, unit: Squad, random: Random) -> float:
        """Units that can strike act first; the rest wait to see what the enemy does."""
        enemies = self.state.on_table(unit.side.other)
        nearest = min((dist(unit.centre, enemy.centre) for enemy in enemies), default=0)
        can_charge = _would_rather_close(unit) and nearest <= self.state.rules.run + 2 * _SPREAD
        is_eager = can_charge or _is_support(unit) or self._is_bait(unit)
        return random.uniform(0, 14) - nearest + 20 * is_eager

    def _is_bait(self, unit: Squad) -> bool:
        """An ambush is sprung only once, so the cheapest unit goes first to draw it."""
        enemies, later = self.outlook(unit).enemies, self.state.without_orders(unit.side)
        values = [each.value for each in later if each.id != unit.id]
        is_cheapest = bool(values) and unit.value < min(values)
        return is_cheapest and any(each.order is Order.AMBUSH for each in enemies)

    def own_action(self, unit: Squad) -> float:
        """What a unit gives up by reacting."""
        if unit.order is Order.AMBUSH:
            return _PATIENCE * self.ambush(unit)[0]
        return max(0.0, *(each.worth for each in self.orders(unit)))

    def best_spot(
        self,
        unit: Squad,
        allowance: float,
        shoots: bool = False,
        fleeing: Squad | None = None,
        allowed: Callable[[Point], bool] = lambda _: True,
    ) -> tuple[float, Spot, str]:
        """The best place within a move, what it gains over staying, and why."""
        outlook = self.outlook(unit)
        watchers = [each for each in outlook.enemies if each.order is Order.AMBUSH]
        can_be_ambushed = not fleeing or self.state.rules.ambush_reaction_moves
        spots = outlook.spots(allowance, watchers if can_be_ambushed else ())
        spots = [spots[0], *(spot for spot in spots[1:] if allowed(spot.at))]
        dangers = self._dangers(unit, fleeing, spots) if fleeing else [0.0] * len(spots)
        worths = {
            spot: self._standing(unit, spot) - danger
            for spot, danger in zip(spots, dangers, strict=True)
        }
        here, best = spots[0], max(spots, key=lambda spot: worths[spot] + spot.shot * shoots)
        if fleeing:
            reason = f"to get away from {fleeing.name}"
        elif best.gain > here.gain:
            reason = f"to close on {outlook.errand.name}"
        else:
            reason = "to find a better shot" if best.shot > here.shot else "to face less fire"
        reason += ", in cover" if best.has_cover else ""
        if best.risk and self._is_bait(unit):
            reason += ", and to draw the ambush away from dearer units"
        return worths[best] + best.shot * shoots - worths[here], best, reason

    def orders(self, unit: Squad) -> list[Candidate]:
        if unit.id not in self._orders:
            self._orders[unit.id] = [
                Candidate(Pick(str(action), unit.id), worth * self._obeys(unit, action), reason)
                for action, worth, reason in self._actions(unit)
            ]
        return self._orders[unit.id]

    def _obeys(self, unit: Squad, action: str) -> float:
        test = order_test(self.state, unit, action)
        return float(test.chance) if test else 1.0

    def _actions(self, unit: Squad) -> Iterator[tuple[str, float, str]]:
        rules, outlook = self.state.rules, self.outlook(unit)
        here = outlook.here
        yield (
            Order.FIRE,
            _AIMED * here.shot,
            "it has a clear shot, and aims better at a halt",
        )
        for order, allowance in ((Order.ADVANCE, rules.advance), (Order.RUN, rules.run)):
            worth, _, reason = self.best_spot(unit, allowance, shoots=order is Order.ADVANCE)
            yield order, worth, reason
        for enemy in outlook.enemies:
            if distance_between(unit, enemy) <= rules.run:
                can_reply = enemy.order in (None, Order.AMBUSH) and rules.may_react(enemy.side)
                # Much of that fire would have come on the enemy's own die anyway.
                reply = _CAUTION * self.harm(enemy, unit, 0, False) * can_reply
                yield ASSAULT, self.assault(unit, enemy) - reply, f"it can beat {enemy.name}"
        if rules.may_react(unit.side):
            worth, prey = self.ambush(unit)
            yield Order.AMBUSH, _LURKING * worth, f"it overlooks the way that {prey} must take"
        if unit.pins > 1:
            relief = self.pin(unit) * min(unit.pins, 4) ** 1.4
            yield Order.RALLY, relief, "its pins are crippling it"
        yield Order.DOWN, 0.3 * _CAUTION * here.exposure - self.pin(unit), "it is under heavy fire"

    def _standing(self, unit: Squad, spot: Spot) -> float:
        """The worth of going to a place and being there when the enemy next acts."""
        worth = _GROUND * spot.gain * (_SUPPORT_HASTE if _is_support(unit) else 1)
        worth -= _CAUTION * spot.exposure
        if spot.risk:
            worth -= spot.risk * (0.25 if self._is_bait(unit) else 0.5)
        if _is_support(unit):
            return worth + 0.4 * spot.shot
        if _would_rather_close(unit) and (enemies := self.outlook(unit).enemies):
            apart = min(dist(spot.at, enemy.centre) for enemy in enemies[:2])
            return worth - 0.025 * unit.value * max(apart - self.state.rules.run * 0.8, 0)
        return worth

    def _dangers(self, unit: Squad, enemy: Squad, spots: list[Spot]) -> list[float]:
        """What the assault or the shot that a unit is running from would cost it at each place."""
        gaps = [dist(spot.at, enemy.centre) - 2 * _SPREAD for spot in spots]
        if enemy.order is Order.RUN:
            fight = self.beating(unit, enemy)
            return [fight, *(fight * (gap <= self.state.rules.run) for gap in gaps[1:])]
        places = [Base(spot.at, unit.radius) for spot in spots]
        _, *seen = map(any, self.state.table.sight.centre_lines(places, enemy.bases).tolist())
        return [
            _AIMED * self.harm(enemy, unit, gap, spot.has_cover) * (1 if is_seen else _GLIMPSE)
            for spot, gap, is_seen in zip(spots, gaps, [True, *seen], strict=True)
        ]

    def ambush(self, unit: Squad) -> tuple[float, str]:
        """What an ambush is likely to take from those whose routes it overlooks, and from whom."""
        chances = [
            (self._shot_on_route(unit, enemy), self._will_move(enemy), enemy.name)
            for enemy in self.outlook(unit).enemies[:_ROUTES]
        ]
        worth, unsprung = 0.0, 1.0
        for harm, moves, _ in sorted(chances, reverse=True):
            worth, unsprung = worth + unsprung * moves * harm, unsprung * (1 - moves)
        return worth, max(chances, key=lambda each: each[0] * each[1], default=(0, 0, ""))[2]

    def _will_move(self, unit: Squad) -> float:
        """The chance that a unit moves while an ambush that is laid now still waits."""
        outlook = self.outlook(unit)
        is_there = has_arrived(self.state.table, [Base(outlook.start, _SPREAD)], outlook.errand)
        chance = _FIDGETS if is_there or _is_support(unit) else _PRESSES_ON
        if unit.order is None or self._is_turn_over:
            return chance
        return chance * _HEAD_START * (self.state.turn < self.state.rules.turns)

    @property
    def _is_turn_over(self) -> bool:
        return not any(isinstance(frame, DrawOrderDie) for frame in self.state.stack)

    def _shot_on_route(self, unit: Squad, enemy: Squad) -> float:
        """The best shot that a unit would have while an enemy makes its next move."""
        way = self.outlook(enemy).way
        reached = self.state.table.ground.reach(way, enemy.radius, 0.8 * self.state.rules.run)
        steps = [Base(point_at(way, reached * share), enemy.radius) for share in (0, 0.35, 0.7, 1)]
        views = self.state.table.sight.centre_lines(steps, unit.bases).mean(axis=1).tolist()
        return _AIMED * max(
            self.harm(unit, enemy, dist(step.centre, unit.centre) - 2, has_cover(self.state, step))
            * max(sqrt(view), _GLIMPSE)
            for step, view in zip(steps, views, strict=True)
        )


def _would_rather_close(unit: Squad) -> bool:
    return unit.profile.attacks > 1


def _is_support(unit: Squad) -> bool:
    return unit.profile.weapon.ranges[0] > _SUPPORT_RANGE

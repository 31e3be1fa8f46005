"""What things are worth in an Antares position: a volley, a pin, a place, an order."""

from collections.abc import Iterator
from math import dist, prod
from random import Random

from game.engine.answers import Pick
from game.engine.ruleset import Advice
from game.rules.antares.assaults import strike
from game.rules.antares.battle import Battle, Order, Squad
from game.rules.antares.orders import ASSAULT, order_test
from game.rules.antares.volleys import to_hit, to_save
from game.rules.common.attacks import Attack
from game.rules.common.outlook import Errand, Outlook, Spot, errands, importance
from game.rules.common.shooting import distance_between

_PIN = 0.07  # A pin costs a unit this share of its worth.
_CAUTION = 0.3  # The share of the fire that a place is open to which will really come.
_AIMED = 1.2


class Judge:
    def __init__(self, state: Battle) -> None:
        self.state = state
        self._errands: dict[str, Errand] = {}
        self._outlooks: dict[str, Outlook[Squad]] = {}
        self._harms: dict[tuple[str, str, int, bool], float] = {}

    def outlook(self, unit: Squad) -> Outlook[Squad]:
        if unit.id not in self._outlooks:
            if unit.id not in self._errands:
                self._errands |= errands(self.state, unit.side)
            self._outlooks[unit.id] = Outlook(self.state, unit, self.harm, self._errands[unit.id])
        return self._outlooks[unit.id]

    def pin(self, unit: Squad) -> float:
        return _PIN * unit.value

    def wound(self, unit: Squad) -> float:
        return unit.profile.cost / unit.profile.wounds * importance(self.state, unit)

    def damage(self, attack: Attack) -> float:
        target = self.state.unit(attack.target)
        pins = 1 - prod(1 - chance for chance in attack.hit_chances)
        return attack.spread(self.state).mean * self.wound(target) + pins * self.pin(target)

    def harm(self, unit: Squad, target: Squad, distance: float, cover: bool) -> float:
        """`damage` for a whole unit in plain view, without working out who sees whom."""
        weapon, rules = unit.profile.weapon, self.state.rules
        band = sum(distance > limit for limit in weapon.ranges)
        key = unit.id, target.id, band, cover
        if key not in self._harms:
            hit = float(to_hit(rules, unit, distance, aimed=False).chance) * (band < 3)
            hit = hit**2 if target.order is Order.DOWN else hit
            shots = weapon.shots * len(unit.models)
            wounds = shots * hit * (1 - float(to_save(rules, target, weapon.strike, cover).chance))
            pins = 1 - (1 - hit) ** shots
            self._harms[key] = min(wounds, target.wounds) * self.wound(target) + pins * self.pin(
                target
            )
        return self._harms[key]

    def assault(self, unit: Squad, target: Squad) -> float:
        """What an assault would gain, less what it would cost."""
        kills = strike(self.state, unit, target).spread(self.state).mean
        losses = strike(self.state, target, unit).spread(self.state).mean
        lead = max(min((target.pins + kills - unit.pins - losses) / 2, 1), -1)
        rout = 0.45 * lead * (target.value if lead > 0 else unit.value)
        return kills * self.wound(target) - losses * self.wound(unit) + rout

    def chance_to_outrun(self, unit: Squad, enemy: Squad) -> float:
        return min(0.4 + distance_between(unit, enemy) / self.state.rules.run, 1)

    def urgency(self, unit: Squad, random: Random) -> float:
        """Units in the thick of it act first; the rest wait to see what the enemy does."""
        enemies = self.state.on_table(unit.side.other)
        nearest = min((dist(unit.centre, enemy.centre) for enemy in enemies), default=0)
        return random.uniform(0, 14) - nearest

    def is_well_placed(self, unit: Squad) -> bool:
        outlook = self.outlook(unit)
        has_arrived = dist(outlook.start, outlook.errand.at) <= outlook.errand.reach + unit.radius
        return has_arrived and not outlook.here().shot

    def own_action(self, unit: Squad) -> float:
        """What a unit gives up by reacting."""
        if unit.order is Order.AMBUSH:
            return 0.25 * self._likely_shot(unit)
        return max(0.0, *(each.worth for each in self.orders(unit)))

    def best_spot(
        self, unit: Squad, allowance: float, shoots: bool, fleeing: Squad | None = None
    ) -> tuple[float, Spot, str]:
        """The best place within a move, what it gains over staying, and why."""
        outlook = self.outlook(unit)
        watchers = [each for each in outlook.enemies if each.order is Order.AMBUSH and not fleeing]
        spots = outlook.spots(allowance, watchers)
        caution = _CAUTION * (2 if fleeing else 1)

        def worth(spot: Spot) -> float:
            distance = min(dist(spot.at, fleeing.centre), 14) if fleeing else 0
            safety = distance * self.pin(unit) * 0.3 - caution * spot.exposure - 0.5 * spot.risk
            return spot.gain + safety + self._lunge(unit, spot)

        here = spots[0]
        best = max(spots, key=lambda spot: worth(spot) + spot.shot * shoots)
        reason = (
            f"to close on {outlook.errand.name}" if best.gain > here.gain else "for a better place"
        )
        reason += ", in cover" if best.has_cover else ", out of sight" if not best.shot else ""
        return worth(best) + best.shot * shoots - worth(here), best, reason

    def orders(self, unit: Squad) -> Iterator[Advice]:
        for action, worth, reason in self._actions(unit):
            test = order_test(self.state, unit, action)
            chance = float(test.chance) if test else 1.0
            yield Advice(Pick(str(action), unit.id), worth * chance, reason)

    def _actions(self, unit: Squad) -> Iterator[tuple[str, float, str]]:
        rules, outlook = self.state.rules, self.outlook(unit)
        here = outlook.here()
        yield Order.FIRE, _AIMED * here.shot, "it has a clear shot"
        for order, allowance in ((Order.ADVANCE, rules.advance), (Order.RUN, rules.run)):
            worth, _, reason = self.best_spot(unit, allowance, shoots=order is Order.ADVANCE)
            yield order, worth, reason
        for enemy in outlook.enemies:
            if distance_between(unit, enemy) <= rules.run:
                reply = self.harm(enemy, unit, 0, False) * (enemy.order in (None, Order.AMBUSH))
                yield ASSAULT, self.assault(unit, enemy) - 0.5 * reply, f"it can beat {enemy.name}"
        if rules.may_react(unit.side):
            movers = len(self.state.without_orders(unit.side.other))
            worth = self._likely_shot(unit) * min(0.45 + 0.2 * movers, 0.9)
            yield Order.AMBUSH, worth, "the enemy must cross its sights"
        if unit.pins > 1:
            yield (
                Order.RALLY,
                self.pin(unit) * min(unit.pins, 4) ** 1.4,
                "its pins are crippling it",
            )
        yield Order.DOWN, 0.3 * _CAUTION * here.exposure - self.pin(unit), "it is under heavy fire"

    def _likely_shot(self, unit: Squad) -> float:
        """What an ambush might take: most if the enemy's way to an objective is in view."""
        outlook, worths = self.outlook(unit), [0.0]
        enemies = outlook.enemies[:3]
        ahead = [self.outlook(enemy).stepping_out(self.state.rules.run * 0.7) for enemy in enemies]
        if ahead:
            (seen,) = self.state.table.sight.centre_lines(unit.bases[:1], ahead).tolist()
            for enemy, base, is_seen in zip(enemies, ahead, seen, strict=True):
                harm = self.harm(unit, enemy, dist(base.centre, outlook.start), False)
                worths.append(_AIMED * harm * (1 if is_seen else 0.25))
        return max(worths)

    def _lunge(self, unit: Squad, spot: Spot) -> float:
        """Troops made for assault want to end within a Run of someone they can beat."""
        if unit.profile.attacks < 2 or not (enemies := self.outlook(unit).enemies):
            return 0.0
        apart = min(dist(spot.at, enemy.centre) for enemy in enemies[:2])
        return -0.025 * unit.value * max(apart - self.state.rules.run * 0.8, 0)

"""What a volley, a pin, a place or an order is worth in Antares, in points of unit cost."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from math import dist
from random import Random
from typing import NamedTuple

from game.bots.candidate import Candidate
from game.bots.fog.ambushes import LYING_IN_WAIT, lies_in_wait
from game.bots.fog.guesses import is_guess
from game.bots.fog.scouts import scout_among
from game.bots.heuristics.dead_ground import unwatched_route
from game.bots.heuristics.destinations import assign_destinations
from game.bots.heuristics.firepower import Firepower
from game.bots.heuristics.firing_angles import IN_REACTION, SPOTTED
from game.bots.heuristics.policy import action, has_a_shot, nearest_enemy_distance, work
from game.bots.heuristics.positioning import PlaceRater, RatedPlace, stops_along
from game.bots.heuristics.progress import turn_worth
from game.bots.heuristics.roles import is_indirect
from game.bots.heuristics.smoke import smoke_after_move
from game.bots.heuristics.worth import point_worth, unit_worth, wound_worth
from game.bots.missions.assignments import assignments
from game.bots.missions.duty import Role
from game.bots.missions.stakes import is_decided_by_goals, stake
from game.engine.answers import Pick
from game.engine.dice import Check
from game.engine.records import evolve
from game.games.antares.bot.ambushes import ambush_worth, can_ambush
from game.games.antares.bot.baiting import Baiting
from game.games.antares.bot.gunnery import AIMED, GLIMPSED, PIN, AntaresGunnery
from game.games.antares.bot.roles import REAL_RUN, SQUAD_RADIUS, is_support, prefers_melee
from game.games.antares.bot.smoke_screens import clouds_by
from game.games.antares.rules.assaults import assault_attack
from game.games.antares.rules.orders import ASSAULT, order_test
from game.games.antares.rules.run_to_cover import is_shelter
from game.games.antares.rules.stat_tests import unit_check
from game.games.antares.rules.state import Battle, Order, Squad
from game.geometry.plane import Base, Path
from game.rules.measuring import distance_between
from game.rules.smoke import can_lay_smoke

# Shares of a unit's worth.
ORDINARY_TURN = 0.25  # What a unit gains by one.
_ROUT = 0.45  # For clearly losing an assault.
_INCH_FROM_CHARGING = 0.025  # For each inch that a melee unit ends out of its charge range.
# Shares of a volley.
_EXPOSURE = 0.3  # Of the fire that a place is open to, what will really come.
_SAVED_BY_DOWN = 0.3  # Of that, what going Down avoids.
_AMBUSH_FIRE, _AMBUSH_FIRE_ON_BAIT = 0.5, 0.25  # Of the ambushes that a move would pass.
_SUPPORT_SHOT = 0.4  # Of the shot that a place gives a support weapon for later.
# Objectives and assaults.
_PROGRESS = 0.8  # Ground is kept only by those who win the firefight, so that comes first.
_SUPPORT_PROGRESS = 0.3  # How much of that a support weapon cares for.
_GROUND_LOST = 2  # Victory points that go with a unit that is assaulted and beaten.
_CLEAR_WIN = 2  # The lead in pins and kills that makes a rout certain.
_CHARGES_CONSIDERED = 2  # At the nearest enemies.
_MOST_PINS, _PIN_POWER = 4, 1.4  # Rallying is worth the pins to this power.
# Ambushes.
_AMBUSH_BONUS = 1.1  # Nobody can go Down against an ambush, and it passes every reaction test.
_PATIENCE = 0.15  # A shot must be this share of what the ambush hopes for, or it is held.
_PATIENCE_ON_A_MISSION = 0.6  # There it lets the escort go by.
_HIDDEN_AMBUSH = 0.05  # The least share of its worth that a hidden unit gains by one.
_NEEDED_ELSEWHERE = 0.5  # What one counts for to a hidden unit that must come out.
# The order in which units act, in inches nearer to the enemy.
_URGENCY_NOISE, _EAGERNESS = 14, 20
_ON_AN_ASSIGNMENT, _LONG_WAY = 200, 20


def pass_chance(test: Check | None) -> float:
    return float(test.chance) if test else 1.0


class PlannedMove(NamedTuple):
    """Where a unit would best go under some order, and what for."""

    gain: float
    """Over staying as it is."""
    place: RatedPlace
    reason: str
    lays_smoke: bool = False
    price: float | None = None
    """The fire that it draws, if its purpose is to use up an Ambush for a friend."""
    route: Path = ()
    """Given if it must keep to dead ground."""


class Estimator:
    """Estimates for one state, which it remembers."""

    def __init__(self, state: Battle) -> None:
        self.state, self.firepower = state, Firepower(AntaresGunnery(state))
        self.fire_worth, self.attack_worth = self.firepower.worth, self.firepower.attack_worth
        self._destinations = cache(lambda side: assign_destinations(state, side))
        self.baiting = Baiting(state, self.rater)
        self._raters: dict[str, PlaceRater[Squad]] = {}
        self._orders: dict[str, list[Candidate]] = {}
        self._shooting_orders: dict[str, dict[Order, PlannedMove]] = {}
        self._runs: dict[str, PlannedMove] = {}

    def rater(self, unit: Squad) -> PlaceRater[Squad]:
        if unit.id not in self._raters:
            destination, usual = self._destinations(unit.side)[unit.id], self.state.rules.advance
            pace = self.state.advance(unit) / usual if usual else 1
            self._raters[unit.id] = PlaceRater(self.firepower, unit, destination, pace)
        return self._raters[unit.id]

    def clouds_by(self, unit: Squad, order: Order | None = None) -> list[Candidate]:
        """Under the order that it has, or another."""
        if not can_lay_smoke(unit):
            return []
        firer = evolve(unit, order=order or unit.order)
        return clouds_by(firer, self.firepower, self._destinations(unit.side))

    def ambushers(self, unit: Squad) -> list[Squad]:
        return [each for each in self.rater(unit).enemies if each.order is Order.AMBUSH]

    def assault_worth(self, unit: Squad, target: Squad) -> float:
        """What an assault would gain, less what it would cost."""
        state = self.state
        kills = assault_attack(state, unit, target).spread(state).mean
        losses = assault_attack(state, target, unit).spread(state).mean
        lead = max(min((target.pins + kills - unit.pins - losses) / _CLEAR_WIN, 1), -1)
        rout = _ROUT * lead * (target.value if lead > 0 else unit.value)
        return kills * wound_worth(state, target) - losses * wound_worth(state, unit) + rout

    def cost_of_being_assaulted(self, unit: Squad, enemy: Squad) -> float:
        """Its losses, and the ground that it holds."""
        loss = max(self.assault_worth(enemy, unit), 0)
        share = min(loss / (unit_worth(self.state, unit) or 1), 1)
        return loss + share * _GROUND_LOST * point_worth(self.state, unit.side)

    def cost_of_going_down(self, unit: Squad) -> float:
        """The unit may fail to get up for its next turn (AN20)."""
        if self.state.turn >= self.state.rules.turns:
            return 0.0
        stays_down = 1 - pass_chance(unit_check(self.state, unit, "command"))
        assignment = self.rater(unit).assignment
        if not assignment:
            return ORDINARY_TURN * unit.value * stays_down
        # Each turn that it lies there is one more under the same fire.
        fire = _EXPOSURE * self.rater(unit).here.exposure * (assignment.way.turns > 0)
        return fire + (turn_worth(self.state, unit, assignment) + fire) * stays_down

    def cost_of_reacting(self, unit: Squad) -> float:
        """The order that the unit gives up."""
        if unit.order is Order.AMBUSH:
            patience = _PATIENCE_ON_A_MISSION if is_decided_by_goals(self.state) else _PATIENCE
            hoped_for = patience * ambush_worth(unit, self.rater)[0]
            return max(hoped_for, self.firepower.least_shot(unit))
        return max(0.0, *(each.worth for each in self.orders(unit)))

    def unseen_fire_at(self, unit: Squad) -> float:
        """What the worst of the enemies that could be firing unseen would take from it (A9)."""
        state, fire = self.state, self.firepower.fire
        guns = (e for e in state.unknown_enemies(unit.side) if is_indirect(e))
        volleys = (fire(each, unit, state.weapon_range(each) / 2, False, SPOTTED) for each in guns)
        return max((self.firepower.gunnery.loss(unit, *each[:3]) for each in volleys), default=0)

    def urgency(self, unit: Squad, random: Random) -> float:
        """Units that can strike act first; the rest wait to see what the enemy does."""
        if assignment := assignments(self.state, unit.side).get(unit.id):
            # They go before they can be pinned, and the foremost first, to leave room behind it.
            is_waiting = assignment.role is Role.WAIT
            return _ON_AN_ASSIGNMENT * (-1 if is_waiting else 1) - min(
                assignment.way.turns, _LONG_WAY
            )
        nearest = nearest_enemy_distance(self.state, unit)
        can_charge = prefers_melee(unit) and nearest <= self.state.run(unit) + 2 * SQUAD_RADIUS
        is_eager = can_charge or is_support(self.state, unit) or self._is_bait(unit)
        if self.state.has_fog:
            scout = scout_among(self.state, self.state.on_table(unit.side))
            is_eager = is_eager or unit is scout or lies_in_wait(self.state, unit)
        return random.uniform(0, _URGENCY_NOISE) - nearest + _EAGERNESS * is_eager

    def _is_bait(self, unit: Squad) -> bool:
        """An ambush is sprung only once, so the cheapest unit goes first to draw it."""
        values = [e.value for e in self.state.without_orders(unit.side) if e.id != unit.id]
        is_cheapest = bool(values) and unit.value < min(values) and not stake(self.state, unit)
        return is_cheapest and any(each.order is Order.AMBUSH for each in self.rater(unit).enemies)

    def price_of_drawing(self, unit: Squad) -> float | None:
        """None unless the purpose of its best order is to use up an Ambush."""
        best = max(self.orders(unit), key=lambda each: each.worth).answer
        plans = self._shooting(unit) | {Order.RUN: self._run(unit)}
        return next((e.price for order, e in plans.items() if best == Pick(order, unit.id)), None)

    def best_move(self, unit: Squad, allowance: float, shoots: bool) -> PlannedMove:
        places = self._places(unit, allowance, can_be_ambushed=True)
        others = self._as_bait(unit, places, shoots), self._on_dead_ground(unit, allowance)
        plans = self._ordinary_move(unit, places, shoots), *filter(None, others)
        return max(plans, key=lambda each: each.gain)

    def _as_bait(self, unit: Squad, places: list[RatedPlace], shoots: bool) -> PlannedMove | None:
        """The best move that an Ambush in a friend's way could be sprung on."""
        worth_of, plans = self._place_worth(unit), []
        for place, (gain, price, reason) in self.baiting.by_moving(unit, places):
            gain += worth_of(place._replace(reaction_fire=0)) - worth_of(places[0])
            plans.append(PlannedMove(gain + place.shot * shoots, place, reason, price=price))
        return max(plans, key=lambda each: each.gain, default=None)

    def _on_dead_ground(self, unit: Squad, allowance: float) -> PlannedMove | None:
        """It loses no ground by going round, since the direct route would lose it the unit."""
        rater = self.rater(unit)
        if not (route := unwatched_route(rater, self.ambushers(unit))):
            return None
        ends = (
            stops_along(rater.table, e, unit.radius, allowance)[0] for e in (route, rater.route)
        )
        here, there, direct = rater.rate([rater.start, *ends], allowance)
        gain = _PROGRESS * (direct.progress - here.progress)
        reason = f"{rater.destination.purpose}, by dead ground"
        return PlannedMove(gain, there, reason, route=route)

    def _ordinary_move(self, unit: Squad, places: list[RatedPlace], shoots: bool) -> PlannedMove:
        rater, worth_of = self.rater(unit), self._place_worth(unit)
        best = max(places, key=lambda place: worth_of(place) + place.shot * shoots)
        worth, then = worth_of(best) + best.shot * shoots, ""
        if shoots and can_lay_smoke(unit):
            clouds_by = partial(self.clouds_by, order=Order.ADVANCE)
            plan = smoke_after_move(rater, places, worth_of, clouds_by)
            if plan and plan.worth > worth:
                best, worth = plan.place, plan.worth
                then = f", and then to lay smoke, {plan.reason}"
        reason = rater.purpose(places[0], best) + self._remarks(unit, best) + then
        return PlannedMove(worth - worth_of(places[0]), best, reason, lays_smoke=bool(then))

    def best_escape(self, unit: Squad, enemy: Squad, to_cover: bool) -> PlannedMove:
        """For a reaction that runs from an enemy."""
        state, rules = self.state, self.state.rules
        run = state.run(unit, is_reaction=True)
        here, *others = self._places(unit, run, rules.ambush_reaction_moves)
        places = [here]
        places += [p for p in others if not to_cover or is_shelter(state, unit, enemy, p.at)]
        dangers = zip(places, self._dangers(unit, enemy, places), strict=True)
        worth_of = self._place_worth(unit)
        worths = {place: worth_of(place) - danger for place, danger in dangers}
        best = max(places, key=worths.__getitem__)
        reason = f"to get away from {enemy.name}{self._remarks(unit, best)}"
        return PlannedMove(worths[best] - worths[here], best, reason)

    def _places(self, unit: Squad, allowance: float, can_be_ambushed: bool) -> list[RatedPlace]:
        return self.rater(unit).within(allowance, self.ambushers(unit) if can_be_ambushed else ())

    def worth_of_ending(self, unit: Squad, place: RatedPlace) -> float:
        """Of ending a move that is under way at a place, with any shot that follows."""
        return self._place_worth(unit)(place) + place.shot * (unit.order is Order.ADVANCE)

    def _remarks(self, unit: Squad, place: RatedPlace) -> str:
        is_bait = place.reaction_fire and self._is_bait(unit)
        bait = ", and to draw the ambush away from dearer units" if is_bait else ""
        return (", in cover" if place.has_cover else "") + place.remarks + bait

    def _place_worth(self, unit: Squad) -> Callable[[RatedPlace], float]:
        """The worth of going to a place and being there when the enemy next acts."""
        is_free = not self.rater(unit).destination.assignment
        supports, is_bait = is_free and is_support(self.state, unit), self._is_bait(unit)
        prey = (
            self.rater(unit).enemies[:_CHARGES_CONSIDERED]
            if is_free and prefers_melee(unit)
            else ()
        )
        charge = self.state.run(unit) * REAL_RUN

        def worth_of(place: RatedPlace) -> float:
            worth = _PROGRESS * place.progress * (_SUPPORT_PROGRESS if supports else 1)
            worth -= _EXPOSURE * place.exposure
            worth -= place.reaction_fire * (_AMBUSH_FIRE_ON_BAIT if is_bait else _AMBUSH_FIRE)
            if supports:
                return worth + _SUPPORT_SHOT * place.shot
            if prey:
                too_far = max(min(dist(place.at, each.centre) for each in prey) - charge, 0)
                return worth - _INCH_FROM_CHARGING * unit.value * too_far
            return worth

        return worth_of

    def _dangers(self, unit: Squad, enemy: Squad, places: list[RatedPlace]) -> list[float]:
        """What the assault or the shot that a unit is running from would cost it at each place."""
        gaps = [dist(place.at, enemy.centre) - 2 * SQUAD_RADIUS for place in places]
        if enemy.order is Order.RUN:
            fight = self.cost_of_being_assaulted(unit, enemy)
            return [fight, *(fight * (gap <= self.state.run(enemy)) for gap in gaps[1:])]
        bases = [Base(place.at, unit.radius) for place in places]
        _, *sight = map(any, self.state.table.sight.centre_lines(bases, enemy.bases).tolist())
        return [
            AIMED * self.fire_worth(enemy, unit, gap, place.has_cover) * (1 if seen else GLIMPSED)
            for place, gap, seen in zip(places, gaps, [True, *sight], strict=True)
        ]

    def orders(self, unit: Squad) -> list[Candidate]:
        """Each is discounted by the chance that the unit fails its test."""
        if unit.id not in self._orders:
            self._orders[unit.id] = [
                action(unit, name, worth * pass_chance(order_test(self.state, unit, name)), reason)
                for name, worth, reason in self._undiscounted_orders(unit)
            ]
            obeys = pass_chance(order_test(self.state, unit, Order.RUN))
            self._orders[unit.id] += [
                e._replace(worth=e.worth * obeys) for e in work(self.state, unit)
            ]
        return self._orders[unit.id]

    def would_lay_smoke(self, unit: Squad) -> bool:
        """Whether that is the purpose of its best order."""
        shooting = self._shooting(unit)
        if not any(each.lays_smoke for each in shooting.values()):
            return False
        best = max(self.orders(unit), key=lambda each: each.worth).answer
        return any(each.lays_smoke and best == Pick(o, unit.id) for o, each in shooting.items())

    def _shooting(self, unit: Squad) -> dict[Order, PlannedMove]:
        """The orders that end in a shot, or in smoke."""
        if unit.id not in self._shooting_orders:
            advance = self.best_move(unit, self.state.advance(unit), shoots=True)
            self._shooting_orders[unit.id] = {Order.FIRE: self._fire(unit), Order.ADVANCE: advance}
        return self._shooting_orders[unit.id]

    def _run(self, unit: Squad) -> PlannedMove:
        if unit.id not in self._runs:
            self._runs[unit.id] = self.best_move(unit, self.state.run(unit), shoots=False)
        return self._runs[unit.id]

    def _fire(self, unit: Squad) -> PlannedMove:
        here = self.rater(unit).here
        reason = f"{has_a_shot(self.state, unit, here.target)}, and aims better at a halt"
        fire = PlannedMove(AIMED * here.shot, here, reason)
        for gain, price, reason in self.baiting.by_firing(unit):
            if AIMED * here.shot + gain > fire.gain:
                fire = PlannedMove(AIMED * here.shot + gain, here, reason, price=price)
        for _, worth, purpose, _ in self.clouds_by(unit, Order.FIRE)[:1]:
            if worth > fire.gain:
                return PlannedMove(worth, here, f"to lay smoke, {purpose}", lays_smoke=True)
        return fire

    def _undiscounted_orders(self, unit: Squad) -> Iterator[tuple[str, float, str]]:
        rules, rater, pin = self.state.rules, self.rater(unit), PIN * unit.value
        run = self.state.run(unit)
        moves = self._shooting(unit) | {Order.RUN: self._run(unit)}
        if can_lay_smoke(unit) and not moves[Order.FIRE].gain:
            del moves[Order.FIRE]  # Smoke makes the order legal, even with nothing to do.
        yield from ((order, each.gain, each.reason) for order, each in moves.items())
        for enemy in rater.enemies:
            if distance_between(unit, enemy) <= run and not is_guess(self.state, enemy):
                can_reply = enemy.order in (None, Order.AMBUSH) and rules.may_react(enemy.side)
                # Much of that fire would have come on the enemy's own die anyway.
                reply = _EXPOSURE * self.fire_worth(enemy, unit, 0, False, IN_REACTION) * can_reply
                yield ASSAULT, self.assault_worth(unit, enemy) - reply, f"it can beat {enemy.name}"
        if can_ambush(self.state, unit):
            worth, name = ambush_worth(unit, self.rater)
            worth, reason = _AMBUSH_BONUS * worth, f"it overlooks the way that {name} must take"
            if rater.is_waiting:
                worth, reason = max(worth, _HIDDEN_AMBUSH * unit.value), LYING_IN_WAIT
            elif lies_in_wait(self.state, unit):
                worth *= _NEEDED_ELSEWHERE
            yield Order.AMBUSH, worth, reason
        if unit.pins > 1:
            relief = pin * min(unit.pins, _MOST_PINS) ** _PIN_POWER
            yield Order.RALLY, relief, "its pins are crippling it"
        saved = _SAVED_BY_DOWN * _EXPOSURE * rater.here.exposure
        if unit.can_go_down:
            yield Order.DOWN, saved - pin, "it is under heavy fire"

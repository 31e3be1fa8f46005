"""What may follow `do` in a rule, and which of a unit's rules apply."""

from collections.abc import Iterator
from typing import NamedTuple

from game.bots.doctrine.conditions import all_hold
from game.bots.doctrine.context import Case
from game.bots.doctrine.grammar import Grammar
from game.bots.doctrine.places import Place, is_at, locate, nearest_cover, next_waypoint, own_edge
from game.bots.doctrine.schema import Rule
from game.bots.doctrine.targets import priorities, rank
from game.bots.doctrine.vocabulary import Deed
from game.bots.heuristics.destinations import is_in_cover
from game.engine.units import Unit
from game.geometry.movement.manoeuvre import CONTACT
from game.geometry.plane import Point
from game.rules.shooting import distance_between


class Plan(NamedTuple):
    deeds: tuple[Deed, ...]
    """The ways to carry it out, the best first. With none, the bot decides."""
    goal: Point | None = None
    prey: Unit | None = None
    """The enemy that it is after."""
    closes_in: bool = False
    leaves: bool = False
    """Its goal is a way off the table."""

    @property
    def is_idle(self) -> bool:
        return bool(self.deeds) and self.deeds[0] in (Deed.WATCH, Deed.GO_DOWN)


class Order(NamedTuple):
    """A rule whose conditions hold, and what it asks of a unit."""

    case: Case
    number: int
    rule: Rule
    plan: Plan

    @property
    def reason(self) -> str:
        return self.case.cite("rule", self.number, self.rule)

    def rank(self, enemy: Unit) -> tuple[float, ...]:
        is_prey = self.plan.prey is not None and enemy.id == self.plan.prey.id
        return (not is_prey, *rank(self.case, priorities(self.case, self.rule), enemy))


ORDERS: Grammar[Plan | None] = Grammar("an order")
"""Each gives None where there is nothing for it to do, and then the next rule is tried."""


def orders(case: Case) -> Iterator[Order]:
    for number, rule in case.own(case.doctrine.rules):
        phrase = ORDERS.read(rule.do)
        is_in_season = (phrase.meaning is _deploy) != case.state.unit(case.unit.id).on_table
        if is_in_season and all_hold(case, rule.when) and (plan := phrase(case, rule)):
            yield Order(case, number, rule, plan)


def _going(case: Case, place: Place | None, *deeds: Deed) -> Plan | None:
    is_away = place and not is_at(case, place)
    return Plan(deeds, place.at, leaves=not place.near) if place and is_away else None


def _choose(case: Case, rule: Rule, enemies: list[Unit]) -> Unit | None:
    return min(enemies, key=lambda each: rank(case, priorities(case, rule), each), default=None)


@ORDERS.form("shoot")
def _shoot(case: Case, _: Rule) -> Plan | None:
    return Plan((Deed.SHOOT,)) if any(map(case.can_shoot, case.enemies)) else None


@ORDERS.form("shoot at UNIT", "shoot UNIT")
def _shoot_at(case: Case, rule: Rule, name: str) -> Plan | None:
    marks = [each for each in case.enemies if case.is_named(each, name) and case.can_shoot(each)]
    return Plan((Deed.SHOOT,), prey=_choose(case, rule, marks)) if marks else None


@ORDERS.form("hold")
def _hold(case: Case, rule: Rule) -> Plan:
    return Plan((Deed.SHOOT, Deed.WATCH) if _shoot(case, rule) else (Deed.WATCH,))


@ORDERS.form("lie in wait", "ambush")
def _lie_in_wait(*_: object) -> Plan:
    return Plan((Deed.WATCH,))


@ORDERS.form("go down")
def _go_down(*_: object) -> Plan:
    return Plan((Deed.GO_DOWN, Deed.WATCH))


@ORDERS.form("rally")
def _rally(case: Case, _: Rule) -> Plan | None:
    return Plan((Deed.RALLY,)) if Deed.RALLY in case.book.actions else None


@ORDERS.form("advance to PLACE", "move to PLACE", "go to PLACE")
def _advance(case: Case, _: Rule, words: str) -> Plan | None:
    return _going(case, locate(case, words), Deed.ADVANCE)


@ORDERS.form("run to PLACE")
def _run(case: Case, _: Rule, words: str) -> Plan | None:
    return _going(case, locate(case, words), Deed.RUN)


@ORDERS.form("take cover")
def _take_cover(case: Case, _: Rule) -> Plan | None:
    is_there = is_in_cover(case.state, case.unit)
    return None if is_there else _going(case, nearest_cover(case), Deed.ADVANCE)


@ORDERS.form("fall back")
def _fall_back(case: Case, _: Rule) -> Plan | None:
    return _going(case, own_edge(case), Deed.RUN)


@ORDERS.form("patrol ROUTE")
def _patrol(case: Case, _: Rule, words: str, loops: bool = True) -> Plan | None:
    goal = next_waypoint(case, words, loops)
    return Plan((Deed.ADVANCE,), goal) if goal else None


@ORDERS.form("follow ROUTE")
def _follow(case: Case, rule: Rule, words: str) -> Plan | None:
    return _patrol(case, rule, words, loops=False)


@ORDERS.form("charge", "charge UNIT")
def _charge(case: Case, rule: Rule, name: str = "an enemy") -> Plan | None:
    prey = _choose(case, rule, [each for each in case.enemies if case.is_named(each, name)])
    if not prey:
        return None
    gap = distance_between(case.unit, prey)
    is_a_step_away = gap <= case.book.pace(case.state, case.unit)
    deeds = (Deed.SHOOT,) * (gap <= CONTACT) + (Deed.ADVANCE,) * is_a_step_away
    return Plan((Deed.CHARGE, *deeds, Deed.RUN), prey.centre, prey, closes_in=True)


@ORDERS.form("deploy at PLACE")
def _deploy(case: Case, _: Rule, words: str) -> Plan | None:
    place = locate(case, words)
    return Plan((Deed.RUN,), place.at) if place else None


@ORDERS.form("improvise")
def _improvise(*_: object) -> Plan:
    return Plan(())

"""The ideas that are WarStrike's own: suppressing, closing in, and support fire."""

from collections.abc import Iterator
from itertools import chain

from game.bots.heuristics.destinations import Destination
from game.bots.reasons.landmarks import is_on, scoring_landmarks
from game.bots.reasons.plan import SLIGHT, Plan
from game.bots.reasons.postures import lying_low
from game.bots.reasons.reason import Idea, Reason, names
from game.bots.reasons.tactics import Tactics
from game.engine.answers import React
from game.engine.records import evolve
from game.games.warstrike.bot.actions import destination_of, is_for_assault
from game.games.warstrike.bot.support import attack_on, attacks_on
from game.games.warstrike.rules.actions import END_PHASE
from game.games.warstrike.rules.close_combat import engaged_with
from game.games.warstrike.rules.defensive_fire import SUPPORT_FIRE, permit
from game.games.warstrike.rules.odds import forecast_combat
from game.games.warstrike.rules.shooting import is_aware_of, reaction_volley, volley
from game.games.warstrike.rules.state import Action, Battle, Squad
from game.games.warstrike.rules.suppression import leadership_test
from game.rules.attacks import Attack
from game.rules.measuring import distance_between, is_within
from game.rules.placing import centred_on
from game.rules.wording import percent

_Plan = Plan[Battle, Squad]

_STEADY = 0.8  # With a better chance than this of passing its test, a unit is not shot to suppress.


class WarStrikeTactics(Tactics[Battle, Squad]):
    knows_volleys = True

    def volley(self, state: Battle, unit: Squad, target: Squad, is_reaction: bool) -> Attack | None:
        if is_reaction:
            return reaction_volley(state, unit, target)
        return volley(state, unit, target, snap=False)

    def destination(self, state: Battle, unit: Squad) -> Destination:
        return destination_of(state, unit)

    def ideas(self, plan: _Plan) -> Iterator[Reason | None]:
        if not plan.has_unit:
            return
        if isinstance(plan.answer, React):
            yield _defensive_fire(plan)
            return
        if plan.action == Action.FALL_BACK:
            text = f"while suppressed, {plan.unit.name} can do nothing else."
            yield Reason.of(Idea.FALL_BACK, text)
        yield _closing_in(plan)
        yield _suppressing_for_a_friend(plan)
        yield _covering(plan)

    def shot_ideas(self, plan: _Plan) -> Iterator[Reason | None]:
        state, target = plan.at_attack, plan.target
        passes = leadership_test(state, target).chance
        if target.suppressed or passes > _STEADY:
            return
        held = (each.name for each in scoring_landmarks(state) if is_on(state, target, each))
        loss = f"from {place}" if (place := next(held, "")) else "and lose the next action"
        text = f"one hit suppresses {target.name}, who must pass a test ({percent(passes)}) or"
        text += f" fall back {loss}. Expect {plan.odds.headline}."
        yield Reason.of(Idea.SUPPRESS, text, [target])

    def plain_ideas(self, plan: _Plan) -> Iterator[Reason | None]:
        unit = plan.unit if plan.has_unit else None
        if unit and plan.move:
            yield _leading(plan)
        if unit and plan.action == Action.GET_DOWN and not unit.hidden:
            standing, lying = (evolve(unit, action=each) for each in (None, Action.GET_DOWN))
            yield lying_low(plan, standing, lying)
            text = f"it makes {unit.name} harder to hit, and still allows defensive fire."
            yield Reason.of(Idea.COVER, text)

    def faults(self, taken: _Plan, better: _Plan) -> Iterator[Reason | None]:
        if taken.answer == END_PHASE:
            text = f"{names(taken.state.yet_to_act())} had still to act."
            yield Reason.of(Idea.MISSED_CHANCE, text)
        if taken.is_for_same_unit(better) and (cover := _covering(better)) and not _covering(taken):
            friends, enemies = (map(taken.state.unit, e) for e in (cover.friends, cover.threats))
            is_tired = taken.moved.action is Action.AT_THE_DOUBLE
            text = (
                f"{'after At the Double' if is_tired else 'from there'}, {taken.unit.name} could "
                f"give {names(friends)} no support fire against {names(enemies)}."
            )
            yield cover._replace(idea=Idea.MISSED_CHANCE, text=text)


def _closing_in(plan: _Plan) -> Reason | None:
    if not (plan.move and plan.inches and (foes := engaged_with(plan.there, plan.moved))):
        return None
    odds = forecast_combat(plan.there, plan.moved)
    if not odds:
        return None
    fight = odds.headline.rpartition(": ")[2]
    text = f"close combat with {names(foes)}: {fight} in the first round."
    if shaken := [each for each in foes if each.suppressed]:
        text += f" Beaten while suppressed, {names(shaken)} will be destroyed."
    return Reason.of(Idea.ASSAULT, text, foes)


def _suppressing_for_a_friend(plan: _Plan) -> Reason | None:
    """A shot at a steady enemy that could fire on a friend who closes in (WS5, WS10, WS11)."""
    if not plan.attack or plan.target.suppressed or plan.target.action is Action.AT_THE_DOUBLE:
        return None
    state, target = plan.at_attack, plan.target
    for friend in sorted(plan.friends, key=lambda each: distance_between(each, target)):
        for arrived in _in_close_combat(state, friend):
            there = state.having(arrived)
            may_fire = arrived.id in permit(there, target, [arrived]).targets
            if may_fire and (wounds := plan.wounds(there, target, arrived, True)) >= SLIGHT:
                stays = percent(1 - leadership_test(state, target).chance)
                text = (
                    f"{target.name} could take {plan.losses(friend, wounds)} from {friend.name} "
                    f"closing in, but not while suppressed. Expect {plan.odds.headline}, "
                    f"and {stays} that it lasts."
                )
                return Reason.of(Idea.SUPPRESS, text, [target], [friend])
    return None


def _in_close_combat(state: Battle, unit: Squad) -> Iterator[Squad]:
    """A unit where it fights already, or at each place where an Advance would let it."""
    if engaged_with(state, unit):
        yield unit
    elif is_for_assault(unit) and not (unit.has_acted or unit.suppressed):
        for enemy in state.known_enemies(unit.side):
            if attack := attack_on(state, enemy, unit, state.advance(unit)):
                yield centred_on(unit, attack.at)


def _covering(plan: _Plan) -> Reason | None:
    """A move to where the unit could give support fire, which it could not from where it was."""
    unit, state = plan.moved, plan.there
    if not plan.inches or unit.action is Action.AT_THE_DOUBLE or plan.attack:
        return None

    def fire(firer: Squad, attacker: Squad) -> float:
        is_aware = is_aware_of(state.rules, firer, attacker)
        return plan.wounds(state.having(firer, attacker), firer, attacker, True) if is_aware else 0

    for enemy, friend, at in chain(*(attacks_on(state, each) for each in plan.friends)):
        attacker = centred_on(enemy, at)
        if (wounds := fire(unit, attacker)) >= SLIGHT and not fire(plan.unit, attacker):
            text = (
                f"{enemy.name} can close in on {friend.name} next. From there, {unit.name} can "
                f"give support fire, for {plan.losses(enemy, wounds)}. At the Double forbids it."
            )
            return Reason.of(Idea.SUPPORT, text, [enemy], [friend])
    return None


def _defensive_fire(plan: _Plan) -> Reason:
    if not plan.attack:
        return Reason.of(Idea.SUPPRESS, "one hit suppresses, so split fire can shake each target.")
    target, expect = plan.target, f"Expect {plan.odds.headline}."
    idea, gain = Idea.SUPPRESS, "A suppressed unit strikes less, and is destroyed if it loses."
    if target.suppressed:
        idea, gain = Idea.SHOOT, "Each model that falls now cannot strike."
    friends = engaged_with(plan.state, target)
    text = f"{target.name} will fight {names(friends) or 'you'} next. {gain} {expect}"
    others = (each for each in friends if each.id != plan.unit.id)
    return Reason.of(Idea.SUPPORT if plan.action == SUPPORT_FIRE else idea, text, [target], others)


def _leading(plan: _Plan) -> Reason | None:
    """An officer's move that stays with the troops (WS9)."""
    officer, reach = plan.moved, plan.state.rules.officer_range
    lesser = (e for e in plan.friends if e.leader.leadership < officer.officers_leadership)
    if not (led := [each for each in lesser if is_within(each, officer, reach)]):
        return None
    text = (
        f'within {reach:g}", {names(led)} can test on the Leadership of {officer.name}, '
        "and so shake off suppression more often."
    )
    return Reason.of(Idea.SUPPORT, text, friends=led)

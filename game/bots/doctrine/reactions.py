"""The phrases that a reaction's `do` may use, and answering a reaction window with them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil
from typing import NamedTuple

from game.bots.candidate import Candidate
from game.bots.doctrine.context import UnitContext
from game.bots.doctrine.draws import Drawn, for_the_turn
from game.bots.doctrine.plans import Plan, UnitOrder
from game.bots.doctrine.schema import Rule
from game.bots.doctrine.targets import rank
from game.bots.doctrine.vocabulary import Intent, ReactionKind
from game.bots.doctrine.weapons import armed, endangers_friends, worth
from game.engine.answers import Pass, React
from game.engine.position import Position, waiting
from game.engine.questions import Choice, Opening, Window
from game.engine.spelling import as_name
from game.rules.conditions.grammar import Grammar
from game.rules.conditions.phrases import all_hold
from game.rules.conditions.places import locate
from game.rules.placing import along
from game.rules.reaction_points import points_and_ends

_POINTS_TRIED = 12  # Points of a move at which a rule's conditions are tested.
_POINTS_WEIGHED = 4  # Of those, how many have their odds worked out.


class _Policy(NamedTuple):
    reaction: str = ""
    """A reaction's name, or a `ReactionKind`. If empty, the unit passes."""
    at_once: bool = False
    weapon: str = ""
    towards: str = ""
    """The place to which a dodge goes."""


POLICIES: Grammar[_Policy | None] = Grammar("a reaction")
"""None leaves the choice to the `otherwise` bot."""
POLICIES.form("pass", "hold fire")(_Policy)
POLICIES.form("improvise")(lambda: None)
POLICIES.form("REACTION towards PLACE at once")(
    lambda name, place: _Policy(as_name(name), at_once=True, towards=place)
)
POLICIES.form("REACTION towards PLACE")(lambda name, place: _Policy(as_name(name), towards=place))
POLICIES.form("dodge to PLACE")(lambda place: _Policy(ReactionKind.DODGE, towards=place))
POLICIES.form("REACTION with WEAPON at once")(
    lambda name, weapon: _Policy(as_name(name), at_once=True, weapon=weapon)
)
POLICIES.form("REACTION with WEAPON")(lambda name, weapon: _Policy(as_name(name), weapon=weapon))
POLICIES.form("REACTION at once")(lambda name: _Policy(as_name(name), at_once=True))
POLICIES.form("REACTION")(lambda name: _Policy(as_name(name)))


def react(
    contexts: Sequence[UnitContext], position: Position, window: Window
) -> Candidate | Drawn | None:
    """One unit's reaction or pass; or the rule that says `improvise`; or None if none applies."""
    reactions = {as_name(each.reaction) for each in window.openings}
    for ctx in contexts:
        openings = [each for each in window.openings if each.unit == ctx.unit.id]
        # Where there are targets to name, an opening without one splits the fire: skip it.
        openings = [each for each in openings if each.target] or openings
        for drawn in _drawn_against(ctx, window.unit):
            policy = POLICIES.read(drawn.do, lambda words: as_name(words) in reactions)()
            if policy and policy.reaction:
                if answer := _best_reaction(ctx, drawn.rule, policy, position, openings):
                    return drawn.gives(answer)
            elif all_hold(_when_reacting(ctx, window, openings[0].at()), drawn.rule.when):
                return drawn.gives(Pass()) if policy else drawn
    return None


def _drawn_against(ctx: UnitContext, enemy: str) -> Iterator[Drawn]:
    for number, _ in ctx.applicable(ctx.doctrine.reactions):
        yield from for_the_turn(ctx, "reactions", number, enemy)


def _best_reaction(
    ctx: UnitContext, rule: Rule, policy: _Policy, position: Position, openings: list[Opening]
) -> React | None:
    window = position.question
    assert isinstance(window, Window)
    answers: list[React] = []
    for opening in openings:
        kind = ctx.vocabulary.reaction_kind(ctx.state, opening.reaction)
        if policy.reaction in (as_name(opening.reaction), kind):
            tried = map(opening.at, points_and_ends(opening.stretches, _POINTS_TRIED))
            timely = (e for e in tried if all_hold(_when_reacting(ctx, window, e), rule.when))
            shots = filter(None, (_armed(ctx, position, each, policy.weapon) for each in timely))
            allowed = [each for each in shots if not endangers_friends(position, ctx.unit, each)]
            step = ceil(len(allowed) / _POINTS_WEIGHED) or 1
            answers += allowed[:1] if policy.at_once else allowed[::-step]

    def order(answer: React) -> tuple[float, ...]:
        target = answer.target or window.unit
        ranked = rank(ctx, rule, ctx.state.unit(target)) if target else ()
        return (*ranked, -worth(position, answer))

    return min(answers, key=order, default=None)


def _armed(ctx: UnitContext, position: Position, answer: React, weapon: str) -> React | None:
    """A ship picks its weapon afterwards, so here it only has to bear."""
    if not (weapon and ctx.vocabulary.mounts(ctx.state, ctx.unit)):
        return armed(position, ctx.unit, answer, weapon)
    assert isinstance(position.question, Window)
    there = _when_reacting(ctx, position.question, answer)
    return answer if there.opponent and there.can_shoot(there.opponent, weapon) else None


def reaction_weapon(contexts: Sequence[UnitContext], choice: Choice) -> Candidate | None:
    """For a reaction that has been declared: the weapon that its rule names."""
    for drawn, policy in _behind_the_reaction(contexts):
        if not policy.weapon:
            return None
        ctx = drawn.ctx
        mounts = ctx.vocabulary.mounts(ctx.state, ctx.unit)
        names = {each.name for each in mounts if each.is_called(policy.weapon)}
        if pick := next((each for each in choice.legal() if each.action in names), None):
            return drawn.gives(pick)
    return None


def dodge_order(contexts: Sequence[UnitContext]) -> UnitOrder | None:
    """For a dodge that has succeeded: the place that its rule names."""
    drawn, policy = next(_behind_the_reaction(contexts), (None, _Policy()))
    place = drawn and policy.towards and locate(drawn.ctx, policy.towards)
    return UnitOrder(drawn, Plan((Intent.RUN,), place.at)) if drawn and place else None


def _behind_the_reaction(contexts: Sequence[UnitContext]) -> Iterator[tuple[Drawn, _Policy]]:
    """The rules that call for the reaction which a unit is making."""
    if not (contexts and (made := contexts[0].memory.latest_reaction(contexts[0].unit))):
        return
    state, side = contexts[0].state, contexts[0].unit.side
    names = as_name(made), contexts[0].vocabulary.reaction_kind(state, made)
    enemy = next((each.unit for each in waiting(state) if each.side is not side), "")
    for ctx in contexts:
        reacting = replace(ctx, opponent=state.unit(enemy) if enemy else None, is_reacting=True)
        for drawn in _drawn_against(reacting, enemy):
            policy = POLICIES.read(drawn.do, lambda words: as_name(words) in names)()
            if policy and policy.reaction in names and all_hold(reacting, drawn.rule.when):
                yield drawn, policy


def _when_reacting(ctx: UnitContext, window: Window, answer: React) -> UnitContext:
    """The context in which "enemy" is the unit reacted to, at the point of the reaction.

    Against an unknown unit, it is any enemy that is known.
    """
    if not (answer.target or window.unit):
        return replace(ctx, is_reacting=True)
    opponent = ctx.state.unit(answer.target or window.unit)
    if window.paths:
        opponent = along(opponent, window.paths, answer.at)
    return replace(ctx, opponent=opponent, is_reacting=True)

"""The ideas that are Code Zero's own: steals and their order, snapfire, and keeping AP."""

from collections.abc import Iterator

from game.bots.reasons.crossings import bait
from game.bots.reasons.plan import SLIGHT, Plan
from game.bots.reasons.reason import Idea, Reason, names
from game.bots.reasons.tactics import Tactics
from game.engine.answers import Pass, Pick, React
from game.engine.sides import Side
from game.games.code_zero.bot.estimates import Estimator, with_secret_as_goal
from game.games.code_zero.rules.activation import IDLE, Action, DeclaredAction
from game.games.code_zero.rules.combat import MELEE, ChooseTarget, Manner, volley
from game.games.code_zero.rules.initiative import CHAIN_STEAL, STEAL
from game.games.code_zero.rules.snapfire import SNAPFIRE, cannot_snapfire
from game.games.code_zero.rules.state import ACTIONS, Battle, Team
from game.games.code_zero.rules.turn import END_ROUND, Activate
from game.rules.attacks import Attack
from game.rules.wording import average, percent

_Plan = Plan[Battle, Team]


class CodeZeroTactics(Tactics[Battle, Team]):
    knows_volleys = True

    def volley(self, state: Battle, unit: Team, target: Team, is_reaction: bool) -> Attack | None:
        return volley(state, unit, target, Manner.SNAPFIRE if is_reaction else Manner.PLAIN)

    def cost_of_reacting(self, reaction: _Plan) -> str:
        if reaction.action == SNAPFIRE:
            return f"{reaction.unit.name} can snapfire only once a round"
        return "a steal costs 1 AP"

    def with_own_secrets(self, state: Battle, side: Side) -> Battle:
        return with_secret_as_goal(state, side)

    def may_move(self, state: Battle, unit: Team) -> bool:
        return bool(state.ap[unit.side])

    def longest_move(self, state: Battle, unit: Team) -> float:
        return state.short_move(unit) * state.rules.long_move

    def ideas(self, plan: _Plan) -> Iterator[Reason | None]:
        if plan.answer == END_ROUND:
            kept = f"{plan.state.ap[plan.side]} AP is kept"
            text = f"the enemy can still act, and {kept} for steals."
            if not plan.state.ap[plan.side.other]:
                text = f"{kept} for the next round, in which any unit can act again."
            yield Reason.of(Idea.WAIT, text)
        if isinstance(plan.answer, Pass) or not plan.has_unit:
            return
        yield _stealing(plan)
        yield None if plan.inches or plan.attack else _acting_first(plan)
        watchers = [each for each in plan.enemies if not cannot_snapfire(plan.state, each)]
        yield bait(plan, watchers, _able_to_follow(plan), "snapfire only once a round")

    def shot_ideas(self, plan: _Plan) -> Iterator[Reason | None]:
        assert plan.attack
        state, target, blow = plan.at_attack, plan.target, plan.attack.answer
        expect, frame = f"Expect {plan.odds.headline}.", state.stack[0]
        if isinstance(blow, Pick) and blow.action == MELEE:
            bonus = state.rules.melee_bonus
            text = f"melee is {bonus:+} to hit, ignores cover, and {target.name} cannot strike back"
            yield Reason.of(Idea.ASSAULT, f"{text}. {expect}", [target])
        if plan.action == SNAPFIRE:
            text = f"snapfire is free, and hits {target.name} first. {_harm(plan, target)}"
            yield Reason.of(Idea.SHOOT, text.strip(), [target]).adding(expect)
        if isinstance(frame, ChooseTarget) and frame.manner is Manner.AIMED:
            plain = plan.wounds(state, state.unit(plan.unit.id), target)
            text = f"both actions on {target.name} give {plan.odds.headline}, and one only"
            if plan.kills >= plain + SLIGHT:
                yield Reason.of(Idea.AIM, f"{text} {average(plain)}.", [target])

    def passing_ideas(self, plan: _Plan, best: _Plan) -> Iterator[Reason | None]:
        state, frame = plan.state, plan.state.stack[0]
        ap = state.ap[plan.side]
        steal = f"a steal would cost {f'1 of your {ap}' if ap > 1 else 'your last'} AP"
        if not plan.question.unit:
            yield Reason.of(Idea.WAIT, f"{steal}, and cannot be aimed at an unseen enemy.")
        if not isinstance(frame, DeclaredAction):
            return
        enemy = state.unit(frame.unit)
        if frame.action is Action.MOVE and enemy.actions == ACTIONS:
            text = (
                f"the move by {enemy.name} will pause for snapfire wherever you see it, for no AP."
            )
            yield Reason.of(Idea.WAIT, text, [enemy])
        if best.action != SNAPFIRE:
            text = f"{steal}. Kept, it can activate any unit later."
            yield Reason.of(Idea.WAIT, text, [enemy]).adding(_harm(plan, enemy))

    def plain_ideas(self, plan: _Plan) -> Iterator[Reason | None]:
        yield _acting_first(plan)
        if plan.action == IDLE and plan.unit.actions == 1:
            yield Reason.of(Idea.WAIT, "another move could open another window for snapfire.")
        elif plan.action == IDLE and not plan.unit.hidden:
            text = f"a side with AP must activate a unit, and this keeps {plan.unit.name} in place."
            yield Reason.of(Idea.WAIT, text)

    def faults(self, taken: _Plan, better: _Plan) -> Iterator[Reason | None]:
        if isinstance(taken.answer, Pass) and better.action in (STEAL, CHAIN_STEAL):
            for enemy in _waiting(better)[:1]:
                if harm := _harm(better, enemy):
                    yield Reason.of(Idea.MISSED_CHANCE, f"with no steal, {harm}", [enemy])


def _waiting(plan: _Plan) -> list[Team]:
    """The known enemies whose activation waits in the chain."""
    frames = (each for each in plan.state.stack if isinstance(each, DeclaredAction))
    enemies = {each.id: each for each in plan.enemies}
    return [enemies[each.unit] for each in frames if each.unit in enemies]


def _harm(plan: _Plan, enemy: Team) -> str:
    """A sentence for what an enemy that has declared combat is about to do."""
    frames = (each for each in plan.state.stack if isinstance(each, DeclaredAction))
    if not any((each.unit, each.action) == (enemy.id, Action.COMBAT) for each in frames):
        return ""
    victim, wounds = plan.worst_shot(plan.state, enemy)
    harm = (
        f"{enemy.name} can shoot next, and take {plan.losses(victim, wounds)} from {victim.name}."
    )
    return harm if wounds >= SLIGHT else ""


def _stealing(plan: _Plan) -> Reason | None:
    """A steal, or any part of its activation, that attacks an enemy who waits in the chain."""
    waiting, state = _waiting(plan), plan.state
    if plan.action == SNAPFIRE or not (plan.attack and plan.target.id in {e.id for e in waiting}):
        return None
    enemy = state.unit(plan.target.id)
    harm = _harm(plan, enemy)
    text = harm or f"{enemy.name} must wait in the chain."
    text += f" {plan.unit.name} can strike first: {plan.odds.headline}"
    if (chance := plan.chance_to_destroy) >= SLIGHT:
        text += f", and {percent(chance)} that the activation is lost"
    wards = [plan.worst_shot(state, enemy)[0]] if harm else []
    friends = [each for each in wards if each.id != plan.unit.id]
    if any(each.actions and each.id != plan.unit.id for each in plan.friends) and waiting[1:]:
        return Reason.of(Idea.LAST_LINK, f"the last to steal acts first. {text}.", [enemy], friends)
    if isinstance(plan.answer, React):
        estimator = Estimator(plan.believed, plan.side)
        free = (each for each in plan.friends if not each.actions)
        if kept := next((e for e in free if estimator.steals.worth_as_last_link(e, enemy)), None):
            text += f". Keep {kept.name} for when the enemy steals back"
    return Reason.of(Idea.STEAL, f"{text}.", [enemy], friends)


def _acting_first(plan: _Plan) -> Reason | None:
    if plan.action not in (STEAL, CHAIN_STEAL):
        return None
    waiting = _waiting(plan)[:1]
    text = f"for 1 AP, {plan.unit.name} can act before {names(waiting) or 'the enemy'}."
    return Reason.of(Idea.STEAL, text, waiting)


def _able_to_follow(plan: _Plan) -> list[Team]:
    """Those that could be the second activation of this round."""
    state = plan.move.position.state if plan.move else None
    if not isinstance(state, Battle) or state.active is not plan.side:
        return []
    rounds = (each for each in state.stack if isinstance(each, Activate))
    return next((each.units(state) for each in rounds), [])

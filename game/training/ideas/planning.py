"""Following an answer through its unit's action, so that an order shares its move's idea."""

from typing import Any

from game.bots.bot import bot_random
from game.bots.candidate import ranked
from game.bots.reasons.plan import Decision, Plan, actor_of, target_of
from game.bots.strategy import strategy_of
from game.engine.answers import Answer, Faces, Move, Pass, Smoke
from game.engine.observation import Observation
from game.engine.position import Position
from game.engine.questions import Roll, Window
from game.engine.records import evolve
from game.engine.table_questions import Deployment, Movement
from game.geometry.plane import Point
from game.rules.fog.contact import is_contact
from game.rules.missions.briefing import as_briefed
from game.rules.plotting import Plot

_MOST_DECISIONS, _MOST_STEPS = 5, 12
_ORDINARY_PASS = Faces((2,))  # A 1 may do more than pass a test.


def plan_of(seen: Observation, answer: Answer, move_to: Point | None = None) -> Plan[Any, Any]:
    assert seen.question
    strategy = strategy_of(seen.ruleset)
    decisions = [Decision(Position(as_briefed(seen.state), seen.question), answer)]
    while len(decisions) < _MOST_DECISIONS and strategy.tactics.leads_to_more(decisions[-1].answer):
        if not (position := _next_question(decisions)):
            break
        guess = strategy.best_guess(evolve(seen, position=position))
        if move_to and isinstance(position.question, Movement):
            best = strategy.move_to(guess, move_to)
        else:
            best = ranked(strategy.elite_candidates(guess, bot_random(seen, seed=0)))[0]
        decisions.append(Decision(position, best.answer))
    believed = strategy.tactics.with_own_secrets(
        strategy.best_guess(seen).state, seen.question.side
    )
    return Plan(seen.ruleset, strategy.tactics, believed, tuple(decisions))


def _next_question(decisions: list[Decision]) -> Position | None:
    """The same unit's, if it passes its tests and the enemy does nothing. It moves only once."""
    (position, answer), actor = decisions[-1], actor_of(decisions[0])
    asked = position.question
    assert asked
    is_last = isinstance(answer, Plot | Smoke | Pass) or isinstance(asked, Deployment)
    if not actor or is_last or is_contact(asked) or target_of(decisions[-1]):
        return None
    turn = position.state.turn
    for _ in range(_MOST_STEPS):
        position = position.after(answer)
        question = position.question
        if not question or question.unit != actor or position.state.turn != turn:
            return None
        if isinstance(question, Roll):
            if len(question.dice) != 1 or question.checks or question.side is not asked.side:
                return None
            answer = _ORDINARY_PASS
        elif question.side is not asked.side:
            if not isinstance(question, Window):
                return None
            answer = Pass()
        else:
            has_moved = any(isinstance(each.answer, Move) for each in decisions)
            return None if has_moved and isinstance(question, Movement) else position
    return None

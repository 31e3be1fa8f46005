"""What the bundled bots need to know about a game in order to play it.

The defaults are the general bot. It samples answers, plays each out to the end of the activation
with quick replies for both sides, and evaluates the result.
"""

from collections.abc import Callable
from functools import partial, singledispatch
from random import Random
from typing import Any, Generic, TypeVar, cast

from game.bots.candidate import Candidate
from game.bots.doctrine.vocabulary import Vocabulary
from game.bots.fog.guesses import with_guesses
from game.bots.fog.memory import recall
from game.bots.general.answers import plausible_answers
from game.bots.general.assignments import on_an_assignment
from game.bots.general.evaluation import GeneralEvaluation
from game.bots.general.fog import at_contact, searching
from game.bots.heuristics.calibration import Secrecy
from game.bots.heuristics.destinations import is_out_of_contact
from game.bots.heuristics.evaluation import LinearEvaluation
from game.bots.heuristics.firepower import Firepower
from game.bots.heuristics.gunnery import Gunnery
from game.bots.heuristics.moves import moves_to
from game.bots.missions.assignments import assignments
from game.bots.missions.duties import duty_of
from game.bots.missions.duty import Role
from game.bots.reasons.plan import Decision, actor_of
from game.bots.reasons.tactics import Tactics
from game.bots.search.rollout import Rollout, Search
from game.engine.answers import Answer
from game.engine.observation import Observation
from game.engine.position import Position
from game.engine.ruleset import Ruleset
from game.engine.sides import Side
from game.engine.state import State
from game.engine.table_questions import Movement
from game.engine.units import Unit
from game.geometry.plane import Point
from game.rules.fog.contact import is_contact
from game.rules.fog.likelihoods import unknown_in
from game.rules.fog.worlds import reaches_in, sample_world, without_fog
from game.rules.missions.briefing import as_briefed

S = TypeVar("S", bound=State)


class Strategy(Generic[S]):
    """A game may subclass this, and register the subclass with `strategy_of`."""

    vocabulary: Vocabulary[Any, Any] = Vocabulary()
    """What the game's options mean to a doctrine."""
    tactics: Tactics[Any, Any] = Tactics()
    """The game's own ideas, for the coach's reasons."""
    evaluation: Callable[[S], LinearEvaluation] = GeneralEvaluation

    def __init__(self, ruleset: Ruleset[S, Any]) -> None:
        self.ruleset = ruleset

    def candidates(self, position: Position, random: Random) -> list[Candidate]:
        """Legal answers worth considering, at least one, for a fixed amount of work.

        With fog the position is a `best_guess`, and the question may be that of F5.
        """
        if is_contact(position.question):
            return at_contact(position)
        if found := on_an_assignment(position):
            return found
        answers = plausible_answers(position, random)
        if len(answers) == 1:
            return [Candidate(answer, 0, reason) for answer, reason in answers.items()]
        assert position.question
        is_lost = is_out_of_contact(position.state, position.question.side)
        if is_lost and (found := searching(position, answers)):
            return found
        search = Search(self, position, random, is_quick=True)
        now = search.evaluate(search.root.state)
        return [
            Candidate(answer, Rollout(search, answer).win_chance(depth=1) - now, reason)
            for answer, reason in answers.items()
        ]

    def elite_candidates(self, position: Position, random: Random) -> list[Candidate]:
        """The same for the elite, which can afford several times the work."""
        return self.candidates(position, random)

    def best_guess(self, seen: Observation) -> Position:
        """The observed question, with each unknown enemy where it most likely is (F8).

        No event is waiting in it that the side has not been told of (M1).
        """
        view, question = as_briefed(cast(S, seen.state)), seen.question
        if not (view.has_fog and question and unknown_in(view)):
            return seen.position if view is seen.state else Position(view, question)
        memory = recall(question.side, seen.history, view)
        return Position(with_guesses(self.ruleset, view, self.presumed, memory), question)

    def sampled_world(self, seen: Observation, random: Random) -> Position:
        """The same, with each drawn at random from where it could be."""
        assert seen.question
        view = as_briefed(cast(S, seen.state))
        doubt = partial(recall(seen.question.side, seen.history, view).doubt, view.turn)
        world = sample_world(view, reaches_in(self.ruleset, view), random, doubt)
        placed = (world.unit(each.id) for each in unknown_in(view))
        world = world.having(*(self.presumed(view, each) for each in placed if each.on_table))
        return Position(world, seen.question)

    def presumed(self, state: S, unit: Any) -> Unit:
        """An unknown enemy that has been given a place, with the tokens that it likely has."""
        return cast(Unit, unit)

    def in_the_open(self, state: S) -> S:
        """With every unit known. Any that have no place yet are where they most likely are."""
        if not state.has_fog:
            return state
        return without_fog(with_guesses(self.ruleset, state, self.presumed))

    def has_assignment(self, state: S, unit: Any) -> bool:
        """Whether a mission needs a unit to be somewhere else than in the fight (M7)."""
        return unit.id in assignments(state, unit.side)

    def is_a_set_up(self, position: Position, answer: Answer) -> bool:
        """Whether an answer prepares a friend's action, as a scout's move or a bait does.

        A short search would miss the gain, so it leaves such an answer to the policy.
        """
        state, actor = position.state, actor_of(Decision(position, answer))
        if not (actor and state.has_fog and self.tactics.knows_volleys):
            return False
        duty = duty_of(state, state.unit(actor))
        return bool(duty and duty.role is Role.SCOUT)

    def gunnery(self, state: S, side: Side) -> Gunnery[S, Any]:
        """The game's chances for one shot, as a side weighs them."""
        return Gunnery(state)

    def move_to(self, position: Position, at: Point, reason: str = "") -> Candidate:
        """The move that is being asked for, sent to a place, with its facing and spacing."""
        question = position.question
        assert isinstance(question, Movement)
        firepower = Firepower(self.gunnery(cast(S, position.state), question.side))
        return moves_to(firepower, question, at, 0, reason)[0]

    def evaluate(self, state: S, secrecy: Secrecy | None = None) -> float:
        """Red's chance of winning, with a draw as half, judged without looking ahead.

        `secrecy` is for a state from which the fog has been lifted.
        """
        return self.evaluation(self.in_the_open(state)).calibrated(secrecy or Secrecy.of(state))

    def is_between_activations(self, position: Position) -> bool:
        """Whether one unit has finished and the next has not begun, where look-ahead may stop."""
        return not position.umpire_refusal

    def public_reason(self, position: Position, candidate: Candidate) -> str:
        """The reason for a legal answer, without what the enemy may not know (G17)."""
        return candidate.reason


@singledispatch
def strategy_of(ruleset: Ruleset) -> Strategy[Any]:
    """The strategy that is registered for a game, or else the default."""
    return Strategy(ruleset)

"""When a game ends, and who has won it (G16, M6)."""

from game.engine.answers import Faces
from game.engine.events import GameEnded, Note
from game.engine.frames import Frame, Frames, Step
from game.engine.mission_events import ExtraTurn
from game.engine.questions import Roll
from game.engine.records import evolve, record
from game.engine.ruleset import Ruleset
from game.engine.sides import Side
from game.engine.state import Decider, Ending, Result, State
from game.engine.units import Whereabouts
from game.geometry.plane import EPSILON
from game.rules.chance import chance_roll, log_chance
from game.rules.goals import score_goals, times_met


def is_ended_by_goal(state: State) -> bool:
    """Whether a goal that ends the game has been met."""
    goals = ((side, goal) for side in Side for goal in state.mission.forces[side].goals)
    return any(goal.ends_game and times_met(state, side, goal) for side, goal in goals)


def end_if_beaten(step: Step) -> bool:
    """End the game if a side has nothing left to fight with. Returns whether it is over."""
    state = step.state
    fighting = (Whereabouts.ON_TABLE, Whereabouts.WAITING, Whereabouts.UNKNOWN)
    alive = {unit.side for unit in state.units if unit.whereabouts in fighting}
    if is_ended_by_goal(state):
        end_game(step, Ending.GOAL)
    elif not alive:
        end_game(step, Ending.WIPE_OUT)
    elif len(alive) == 1 and state.rules.wipe_out:
        side = alive.pop().other
        if not _has_met_a_goal(state, side):
            Ruleset.of(state).conclude(step)
            _declare(step, Result(side.other, f"{side.label} has no units left", Ending.WIPE_OUT))
    return step.state.result is not None


def end_game(step: Step, ending: Ending = Ending.TURN_LIMIT) -> None:
    """Score the goals; then the most points win, and then the most enemy value destroyed."""
    Ruleset.of(step.state).conclude(step)
    score_goals(step, is_final=True)
    _declare(step, verdict_on(step.state, ending))


def verdict_on(state: State, ending: Ending) -> Result:
    """For a state in which all has been scored."""
    for side in Side:
        if state.mission.forces[side].must_meet_goal and not _has_met_a_goal(state, side):
            return Result(side.other, f"{side.label} has not met the drill's goal", ending)
    destroyed = {side: value_lost(state, side.other) for side in Side}
    for decider, measure, totals in (
        (Decider.POINTS, "points", {side: state.score[side] for side in Side}),
        (Decider.TIE_BREAK, "enemy value destroyed", destroyed),
    ):
        ahead, behind = sorted(Side, key=totals.__getitem__, reverse=True)
        if totals[ahead] > totals[behind] + EPSILON:
            reason = f"{measure}, {totals[ahead]:.4g} to {totals[behind]:.4g}"
            return Result(ahead, reason, ending, decider)
    return Result(None, "level on points and on enemy value destroyed", ending, Decider.DRAW)


def value_lost(state: State, side: Side) -> float:
    return float(sum(unit.full_value - unit.value for unit in state.units if unit.side is side))


def _has_met_a_goal(state: State, side: Side) -> bool:
    return any(times_met(state, side, goal) for goal in state.mission.forces[side].goals)


def _declare(step: Step, result: Result) -> None:
    step.change(result=result)
    verdict = f"{result.winner.label} wins" if result.winner else "A draw"
    step.emit(GameEnded(f"{verdict}: {result.reason}", "G16", side=result.winner))


def may_go_on(state: State) -> bool:
    """Whether the last turn is ending, and `RollForExtraTurn` must come first (M6)."""
    return state.turn >= state.rules.turns and bool(state.rules.extra_turn_chance)


@record
class RollForExtraTurn(Frame[State], tag="roll_for_extra_turn"):
    def ask(self, state: State) -> Roll | None:
        chance = state.rules.extra_turn_chance
        return chance_roll(state.first, "Roll for an extra turn", "M6", chance)

    def run(self, step: Step[State]) -> Frames:
        self._settle(step, step.state.rules.extra_turn_chance == 1)
        return ()

    def answer(self, step: Step[State], answer: Faces) -> Frames:
        roll = self.ask(step.state)
        assert roll
        self._settle(step, log_chance(step, roll, answer))
        return ()

    def _settle(self, step: Step[State], goes_on: bool) -> None:
        state = step.state
        turns = state.turn + 1 if goes_on else state.rules.turns
        step.change(rules=evolve(state.rules, turns=turns, extra_turn_chance=0))
        if goes_on:
            step.emit(ExtraTurn("There is one more turn", "M6"))
        else:
            step.emit(Note("There is no extra turn", "M6"))

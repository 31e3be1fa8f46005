"""A ready-made turn for a new game: the sides alternate, and each unit takes one action.

`basic_actions` has a move and a shot for its menu, and docs/adding-a-game.md shows both in use.
"""

from typing import Any, ClassVar

from typing_extensions import TypeVar

from game.engine.answers import Pick
from game.engine.frames import BetweenActions, Frame, Frames, Step
from game.engine.questions import Choice, Option, Refusal
from game.engine.records import record
from game.engine.ruleset import Ruleset
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Unit
from game.rules.deployment import begin_turn
from game.rules.missions.tasks import task_options
from game.rules.missions.working import DoWork
from game.rules.objectives import score_objectives
from game.rules.opening import set_up
from game.rules.victory import RollForExtraTurn, end_game, end_if_beaten, may_go_on


@record
class AlternatingUnit(Unit):
    has_acted: bool = False


S = TypeVar("S", bound="AlternatingState")
U = TypeVar("U", bound=AlternatingUnit, default=Any)


@record
class UnitAction(Frame[S]):
    """An entry in the menu of actions, and the frame that carries it out."""

    name: ClassVar[str]
    """As scripts and the API spell it. Its button shows it with a capital."""
    about: ClassVar[str]
    rule: ClassVar[str] = ""

    unit: str

    def refusal(self, state: S) -> Refusal | None:
        """Why the unit cannot take this action now."""
        return None


@record
class AlternatingState(State[U]):
    actions: ClassVar[tuple[type[UnitAction[Any]], ...]]
    """The menu from which each unit takes one action a turn."""

    def activated(self, unit: U) -> U:
        """The unit as it begins its action: the place to end whatever lasts until then."""
        return unit

    def work(self, step: Step, unit: U, task: str) -> Frames:
        """The frames of an action that is spent on a task (M4)."""
        return (DoWork(unit.id, task),)


class AlternatingRuleset(Ruleset[S, U]):
    def opening(self, state: S) -> Frames:
        return *set_up(), BeginTurn()


@record
class BeginTurn(BetweenActions[AlternatingState], tag="alternating.begin_turn"):
    def run(self, step: Step[AlternatingState]) -> Frames:
        for unit in step.state.units:
            step.put(unit, has_acted=False)
        return *begin_turn(step), Activate(step.state.first), EndTurn()


@record
class Activate(BetweenActions[AlternatingState], tag="alternating.activate"):
    """A side picks a unit and its action. If it has no unit left, the other side goes again."""

    side: Side

    def ask(self, state: AlternatingState) -> Choice | None:
        for side in (self.side, self.side.other):
            actions = {
                Pick(kind.name, unit.id): kind(unit.id)
                for unit in state.on_table(side)
                if not unit.has_acted
                for kind in state.actions
            }
            ready = (unit for unit in state.on_table(side) if not unit.has_acted)
            tasks = [option for unit in ready for option in task_options(state, unit)]
            if tasks or any(not action.refusal(state) for action in actions.values()):
                return _menu(state, side, actions, tasks)
        return None

    def answer(self, step: Step[AlternatingState], answer: Pick) -> Frames:
        unit = step.state.unit(answer.unit)
        step.put(step.state.activated(unit), has_acted=True)
        if answer.task:
            work = step.state.work(step, step.state.unit(unit.id), answer.task)
            return *work, Activate(unit.side.other)
        kind = next(each for each in step.state.actions if each.name == answer.action)
        return kind(unit.id), Activate(unit.side.other)


def _menu(
    state: State, side: Side, actions: dict[Pick, UnitAction[Any]], tasks: list[Option]
) -> Choice:
    def refusal(pick: Pick) -> Refusal | None:
        return None if pick.task else actions[pick].refusal(state)

    options = tuple(
        Option(pick, action.name.replace("_", " ").capitalize(), action.about, action.rule)
        for pick, action in actions.items()
    )
    return Choice(side, "Activate a unit", "", (*options, *tasks), refusal)


@record
class EndTurn(BetweenActions[AlternatingState], tag="alternating.end_turn"):
    def run(self, step: Step[AlternatingState]) -> Frames:
        if may_go_on(step.state):
            return RollForExtraTurn(), self
        score_objectives(step)
        if not end_if_beaten(step) and step.state.turn >= step.state.rules.turns:
            end_game(step)
        return (BeginTurn(),)

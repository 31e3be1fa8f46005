"""A ready-made turn for a new game: the sides alternate, and each unit takes one action.

`basic_actions` has a move and a shot for its menu, and docs/adding-a-game.md shows both in use.
"""

from typing import Any, ClassVar

from typing_extensions import TypeVar

from game.engine.answers import Pick
from game.engine.frames import Frame, Frames, Step
from game.engine.questions import Choice, Option, Refusal
from game.engine.records import record
from game.engine.ruleset import Ruleset
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Unit
from game.rules.deployment import begin_turn, set_up
from game.rules.objectives import score_objectives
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


class AlternatingRuleset(Ruleset[S, U]):
    def opening(self, state: S) -> Frames:
        return *set_up(), BeginTurn()


@record
class BeginTurn(Frame[AlternatingState], tag="alternating.begin_turn"):
    def run(self, step: Step[AlternatingState]) -> Frames:
        for unit in step.state.units:
            step.put(unit, has_acted=False)
        return *begin_turn(step), Activate(step.state.first), EndTurn()


@record
class Activate(Frame[AlternatingState], tag="alternating.activate"):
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
            if any(not action.refusal(state) for action in actions.values()):
                return _menu(state, side, actions)
        return None

    def answer(self, step: Step[AlternatingState], answer: Pick) -> Frames:
        unit = step.state.unit(answer.unit)
        step.put(step.state.activated(unit), has_acted=True)
        kind = next(each for each in step.state.actions if each.name == answer.action)
        return kind(unit.id), Activate(unit.side.other)


def _menu(state: State, side: Side, actions: dict[Pick, UnitAction[Any]]) -> Choice:
    options = tuple(
        Option(pick, action.name.replace("_", " ").capitalize(), action.about, action.rule)
        for pick, action in actions.items()
    )
    return Choice(side, "Activate a unit", "", options, lambda pick: actions[pick].refusal(state))


@record
class EndTurn(Frame[AlternatingState], tag="alternating.end_turn"):
    def run(self, step: Step[AlternatingState]) -> Frames:
        if may_go_on(step.state):
            return RollForExtraTurn(), self
        score_objectives(step)
        if not end_if_beaten(step) and step.state.turn >= step.state.rules.turns:
            end_game(step)
        return (BeginTurn(),)

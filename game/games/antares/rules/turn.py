"""A turn: drawing from the bag, then keeping ambushes and recovering (AN1, AN19, AN20)."""

from game.engine.answers import Faces, Pick
from game.engine.display import Forecast
from game.engine.events import Aside
from game.engine.frames import BetweenActions, Frame, Frames, Step
from game.engine.questions import Cases, Choice, Option, Pause, Roll
from game.engine.records import evolve, record
from game.engine.sides import Side
from game.games.antares.rules.orders import GiveOrder
from game.games.antares.rules.stat_tests import StatTest, add_pins, unit_check
from game.games.antares.rules.state import Battle, Order, Squad
from game.rules.deployment import begin_turn
from game.rules.objectives import score_objectives
from game.rules.victory import (
    RollForExtraTurn,
    end_game,
    end_if_beaten,
    is_ended_by_goal,
    may_go_on,
)
from game.rules.wording import percent

KEEP, GIVE_UP = Pick("keep"), Pick("give_up")
RECOVER, STAY_DOWN = Pick("recover"), Pick("stay_down")

_IN_AMBUSH = (
    Option(KEEP, "Keep Ambush", "It goes on waiting; its die stays out of the bag.", "AN19"),
    Option(GIVE_UP, "Return its die", "It can be given a new order next turn.", "AN19"),
)
_DOWN = (
    Option(RECOVER, "Recover", "Test Command. A pass returns its die and sheds a pin.", "AN20"),
    Option(STAY_DOWN, "Stay Down", "It keeps its protection, and cannot act.", "AN20"),
)


@record
class BeginTurn(BetweenActions[Battle], tag="antares.begin_turn"):
    def run(self, step: Step[Battle]) -> Frames:
        return *begin_turn(step), DrawOrderDie(), EndTurn()


@record
class DrawOrderDie(BetweenActions[Battle], tag="antares.draw"):
    """The bag is a die with a face for each order die in it, Red's first."""

    def ask(self, state: Battle) -> Roll | None:
        red, blue = (len(state.without_orders(side)) for side in Side)
        if not (red and blue) or is_ended_by_goal(state):
            return None
        names = (Side.RED.label,) * red + (Side.BLUE.label,) * blue
        cases: Cases = {(1,): red / len(names), (len(names),): blue / len(names)}
        draw = Roll(Side.RED, "Draw an order die", "AN1", (len(names),), cases=lambda: cases)
        # The dice in the bag tell which unknown units have orders (F6).
        return evolve(draw, names=names, is_secret=state.has_fog)

    def pause(self, state: Battle, side: Side) -> Pause:
        """An unknown enemy's die may be in the bag, for all that the side can tell (F6)."""
        may_draw = state.unknown_enemies(side) or any(map(state.without_orders, Side))
        return Pause(side, "Draw the next die" if may_draw else "End the turn", "AN1")

    def answer(self, step: Step[Battle], answer: Faces) -> Frames:
        is_red = answer.faces[0] <= len(step.state.without_orders(Side.RED))
        return self._drawn(step, Side.RED if is_red else Side.BLUE)

    def run(self, step: Step[Battle]) -> Frames:
        if end_if_beaten(step):
            return ()
        left = [side for side in Side if step.state.without_orders(side)]
        return self._drawn(step, left[0]) if left else ()

    def _drawn(self, step: Step[Battle], side: Side) -> Frames:
        step.emit(Aside(f"{side.label}'s die was drawn", "AN1", side=side))
        return GiveOrder(side), self


@record
class EndTurn(BetweenActions[Battle], tag="antares.end_turn"):
    def run(self, step: Step[Battle]) -> Frames:
        if may_go_on(step.state):
            return RollForExtraTurn(), self
        score_objectives(step)
        if step.state.turn >= step.state.rules.turns:
            end_game(step)
            return ()
        choices: list[Frame[Battle]] = []
        first = step.state.first
        for unit in (*step.state.on_table(first), *step.state.on_table(first.other)):
            if unit.order is Order.AMBUSH:
                choices.append(KeepAmbush(unit.id))
            elif unit.order is Order.DOWN:
                choices.append(MayRecover(unit.id))
            else:
                step.put(unit, order=None)
        return *choices, BeginTurn()


@record
class KeepAmbush(Frame[Battle], tag="antares.keep_ambush"):
    unit: str

    def ask(self, state: Battle) -> Choice:
        unit = state.unit(self.unit)
        prompt = f"Should {unit.name} stay in Ambush?"
        return Choice(unit.side, prompt, "AN19", _IN_AMBUSH, unit=unit.id, is_routine=True)

    def answer(self, step: Step[Battle], answer: Pick) -> Frames:
        unit = step.state.unit(self.unit)
        step.put(unit, order=Order.AMBUSH if answer == KEEP else None)
        step.note(unit, "kept the Ambush" if answer == KEEP else "gave up the Ambush", "AN19")
        return ()


@record
class MayRecover(Frame[Battle], tag="antares.may_recover"):
    unit: str

    def ask(self, state: Battle) -> Choice:
        unit = state.unit(self.unit)
        prompt = f"Should {unit.name} try to get up?"
        return Choice(unit.side, prompt, "AN20", _DOWN, unit=unit.id, is_routine=True)

    def answer(self, step: Step[Battle], answer: Pick) -> Frames:
        if answer == RECOVER:
            return (Recover(self.unit),)
        step.note(step.state.unit(self.unit), "stayed Down", "AN20")
        return ()

    def forecast(self, state: Battle, answer: Pick) -> Forecast | None:
        test = unit_check(state, state.unit(self.unit), "command")
        odds = Forecast(f"{percent(test.chance)} to pass", (str(test),))
        return odds if answer == RECOVER else None


@record
class Recover(StatTest, tag="antares.recover"):
    name = "a Recover test"
    rule = "AN20"

    def after_roll(self, step: Step[Battle], unit: Squad, passed: bool, face: int) -> Frames:
        if passed:
            step.put(unit, order=None)
            add_pins(step, unit.id, -1, "AN20")
        return ()

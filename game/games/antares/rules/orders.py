"""Giving an order, testing for it and carrying it out (AN2, AN4)."""

from collections.abc import Iterator
from functools import partial

from game.engine.answers import Faces, Pick
from game.engine.dice import Check
from game.engine.display import Forecast
from game.engine.events import Rolled
from game.engine.frames import Frame, Frames, Step
from game.engine.questions import Choice, Option, Refusal, Roll
from game.engine.records import evolve, record
from game.engine.sides import Side
from game.games.antares.rules.assaults import ChooseAssault, assault_paths
from game.games.antares.rules.moves import ChooseMove, Moving
from game.games.antares.rules.odds import forecast_volley
from game.games.antares.rules.shooting import volley
from game.games.antares.rules.stat_tests import StatTest, add_pins, go_down, unit_check
from game.games.antares.rules.state import Battle, Order, Squad
from game.games.antares.rules.targets import ChooseTarget, forecast_shot
from game.rules.missions.tasks import TASK, task_options
from game.rules.missions.working import DoWork
from game.rules.smoke import can_lay_smoke
from game.rules.targeting import has_target, no_target_refusal
from game.rules.wording import percent

ASSAULT = "assault"
"""Not an order of its own, but a Run into base contact (AN24)."""

_ORDER_FOR = {ASSAULT: Order.RUN, TASK: Order.ADVANCE}
_PINS_SHED = {1: 2, 10: 0}  # AN4; any other face sheds one.


def order_test(state: Battle, unit: Squad, action: str) -> Check | None:
    if not (unit.pins or state.rules.test_every_order):
        return None
    return unit_check(state, unit, "command", ignore_pins=action == Order.RALLY)


def _actions(state: Battle, unit: Squad) -> dict[str, tuple[str, str]]:
    rules, advance, run = state.rules, state.advance(unit), state.run(unit)
    return {
        Order.FIRE: (f"Stand and shoot, at {rules.aimed_bonus:+} to hit.", "AN2"),
        Order.ADVANCE: (f'Move up to {advance:g}", then shoot.', "AN2"),
        Order.RUN: (f'Move up to {run:g}".', "AN2"),
        ASSAULT: (f'Run up to {run:g}" into base contact, and fight.', "AN24"),
        Order.AMBUSH: ("Wait, and shoot an enemy at any point of its move, with no test.", "AN18"),
        Order.RALLY: (f"Shed d{rules.rally_die} pins. The order test ignores pins.", "AN2"),
        Order.DOWN: ("Hug the ground: hits on the unit are rolled again.", "AN21"),
    }


def _options(state: Battle, unit: Squad) -> Iterator[Option]:
    for action, (about, rule) in _actions(state, unit).items():
        yield Option(Pick(str(action), unit.id), action.capitalize(), about, rule)
    yield from task_options(state, unit, "an Advance order")


@record
class GiveOrder(Frame[Battle], tag="antares.give_order"):
    """This side's die has been drawn."""

    side: Side

    def ask(self, state: Battle) -> Choice:
        units = state.without_orders(self.side)
        options = tuple(option for unit in units for option in _options(state, unit))
        return Choice(self.side, "Give an order", "AN1", options, partial(_refusal, state))

    def answer(self, step: Step[Battle], answer: Pick) -> Frames:
        unit = step.state.unit(answer.unit)
        order = _ORDER_FOR.get(answer.action) or Order(answer.action)
        step.put(unit, order=order)
        step.note(unit, f"got the order: {order.capitalize()}", "AN2")
        return (OrderTest(unit.id, answer.action, answer.task),)

    def forecast(self, state: Battle, answer: Pick) -> Forecast | None:
        unit = state.unit(answer.unit)
        if test := order_test(state, unit, answer.action):
            lines = (f"Order test: {test}", "If it fails, the unit goes Down")
            in_full = f"it has a chance of {percent(test.chance)} to pass its order test"
            return Forecast(f"{percent(test.chance)} obeys", lines, in_full=in_full)
        if answer.action != Order.FIRE:
            return None
        aiming = evolve(unit, order=Order.FIRE)
        state = state.having(aiming)
        attacks = filter(None, (volley(state, aiming, e) for e in state.known_enemies(unit.side)))
        best = max(attacks, key=lambda each: forecast_volley(state, each).worth, default=None)
        return forecast_shot(state, best) if best else None


def _refusal(state: Battle, pick: Pick) -> Refusal | None:
    unit = state.unit(pick.unit)
    if pick.action == Order.FIRE and not (can_lay_smoke(unit) or has_target(state, unit)):
        return no_target_refusal(state, unit, f"no enemy is in sight and range of {unit.name}")
    if pick.action == Order.DOWN and not unit.can_go_down:
        return Refusal("a vehicle cannot go to ground", "A5")
    enemies = state.known_enemies(unit.side)
    if pick.action == ASSAULT and not any(assault_paths(state, unit, enemy) for enemy in enemies):
        return Refusal(f"{unit.name} cannot reach an enemy with a Run", "AN24")
    return None


@record
class OrderTest(StatTest, tag="antares.order_test"):
    name = "an order test"
    rule = "AN4"

    action: str
    task: str = ""

    def check(self, state: Battle, unit: Squad) -> Check | None:
        return order_test(state, unit, self.action)

    def after_roll(self, step: Step[Battle], unit: Squad, passed: bool, face: int) -> Frames:
        add_pins(step, unit.id, -_PINS_SHED.get(face, 1), "AN4")
        if passed:
            return self.run(step)
        go_down(step, unit.id, "AN4")
        return ()

    def run(self, step: Step[Battle]) -> Frames:
        if self.task:
            unit = step.state.unit(self.unit)
            return Moving.at_work(step, unit, self.task), DoWork(unit.id, self.task)
        carrying_out: dict[str, Frames] = {
            Order.FIRE: (ChooseTarget(self.unit),),
            Order.ADVANCE: (ChooseMove(self.unit), ChooseTarget(self.unit)),
            Order.RUN: (ChooseMove(self.unit),),
            ASSAULT: (ChooseAssault(self.unit),),
            Order.RALLY: (Rally(self.unit),),
        }
        return carrying_out.get(self.action, ())


@record
class Rally(Frame[Battle], tag="antares.rally"):
    unit: str

    def ask(self, state: Battle) -> Roll | None:
        unit = state.unit(self.unit)
        roll = Roll(unit.side, f"Rally {unit.name}", "AN2", (state.rules.rally_die,), unit=unit.id)
        return roll if unit.pins else None

    def answer(self, step: Step[Battle], answer: Faces) -> Frames:
        unit = step.state.unit(self.unit)
        step.log(Rolled, unit, f"{unit.name} rallied", "AN2", faces=answer.faces)
        add_pins(step, unit.id, -answer.faces[0], "AN2")
        return ()

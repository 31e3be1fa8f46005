"""Drawing orders that have been planned or queued, and not yet carried out."""

from game.engine.answers import Move
from game.engine.display import Forecast
from game.engine.units import Unit
from game.geometry.stretches import merged
from game.match.orders.look_ahead import Preview
from game.match.orders.moves import PlannedMove
from game.match.orders.queue import OrderQueue
from game.match.orders.shots import Shot
from game.rules.placing import after
from game.rules.wording import count
from game.ui.battle.battle_session import BattleSession
from game.ui.board.ribbons import draw_ribbon
from game.ui.board.scene import Scene
from game.ui.board.templates import draw_blasts
from game.ui.toolkit import theme
from game.ui.toolkit.widgets import UiAction


def call_off_button(session: BattleSession) -> list[UiAction]:
    """None, if no order is waiting."""
    if not ((queue := session.queued_orders) and queue.waiting):
        return []
    detail = count(len(queue.waiting), "order")
    return [UiAction("call off", "Call off", session.call_off_orders, "delete", detail)]


def price_of(forecast: Forecast | None) -> str:
    """What an order's own odds say, such as a test. Those of an attack are left to its target."""
    return forecast.headline if forecast and not (forecast.spreads or forecast.paths) else ""


def describe_shot(move: Preview, shot: Shot) -> str:
    when = "first" if move.shot_first else "then"
    return f"{when} {shot.label.lower() or 'fire'}: {shot.forecast.headline}"


def draw_shot(scene: Scene, unit: Unit, shot: Shot, words: str, is_given: bool = True) -> None:
    """From a unit as it would then stand. One that has not been ordered is only dashed."""
    target = scene.state.unit(shot.target)
    if is_given:
        scene.line_of_fire(unit, target, theme.GOLD)
        draw_blasts(scene, unit, target, shot.forecast)
    else:
        scene.dashes(unit.centre, target.centre, theme.DIM, 4)
    if words:
        places = [model.at for model in target.models]
        scene.callout(words, places, theme.GOLD if is_given else theme.DIM, theme.TINY)


def draw_route(scene: Scene, planned: PlannedMove) -> None:
    seen = merged(each for threat in planned.threats for each in threat.stretches)
    draw_ribbon(scene, planned.move.paths, planned.unit, seen)


def draw_queue(scene: Scene, queue: OrderQueue) -> None:
    """Where each unit that is still waiting will go, or what it will fire at."""
    known = {unit.id: unit for unit in scene.state.on_table()}
    for order in queue.waiting:
        if (unit := known.get(order.unit)) is None:
            continue
        if isinstance(move := order.move, Move) and len(move.paths) == len(unit.models):
            scene.ghosts(ghost := after(unit, move), 0.4)
            scene.dashes(unit.centre, ghost.centre, theme.WHITE)
        elif order.target in known:
            scene.dashes(unit.centre, known[order.target].centre, theme.GOLD)
    if queue.waiting:
        scene.caption(
            f"{count(len(queue.waiting), 'order')} waiting  ·  Delete calls off", theme.GOLD
        )

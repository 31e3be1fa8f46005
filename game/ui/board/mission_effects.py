"""Animations of a mission's events, tasks, hits and arrivals (M1-M6)."""

from game.engine.events import Event, Note
from game.engine.mission_events import (
    EventHappened,
    ExtraTurn,
    RuleChanged,
    Struck,
    TaskDone,
    TaskWorked,
    TerrainChanged,
)
from game.engine.state import State
from game.ui.board.particles import explosion, glow, sparks
from game.ui.board.scene import Scene
from game.ui.board.sighting_effects import draw_alert
from game.ui.board.terrain_effects import draw_terrain_change
from game.ui.toolkit.theme import GOLD

_NEWS = EventHappened, ExtraTurn, RuleChanged, Struck, TaskDone, TaskWorked, TerrainChanged
_NOTED_RULES = "G15", "M2"  # Once the battle has begun, they note an arrival or the end.


def is_mission_news(event: Event, state: State) -> bool:
    """Whether it gets a banner. A message has a card instead, which outlasts its animation."""
    is_noted = isinstance(event, Note) and event.rule in _NOTED_RULES and state.turn > 0
    return is_noted or isinstance(event, _NEWS)


def draw_mission_effect(scene: Scene, event: Event, progress: float) -> None:
    match event:
        case TerrainChanged():
            draw_terrain_change(scene, event, progress)
        case TaskWorked():
            _work(scene, event.task, progress)
        case Struck():
            _strike(scene, event.unit, progress)
        case _:
            draw_alert(scene, event.unit, progress)


def _work(scene: Scene, task: str, progress: float) -> None:
    """Sparks fly from a task's place, in three blows."""
    blow, age = divmod(progress * 3, 1)
    at = scene.camera.to_screen(scene.state.mission.task(task).at)
    glow(scene.gui, at, 46, GOLD, 1 - age)
    sparks(scene.gui, at, 30, age, 9, blow)


def _strike(scene: Scene, unit_id: str, progress: float) -> None:
    """It bursts under the unit, and so comes from no direction."""
    for unit in scene.on_table(unit_id):
        explosion(scene, scene.camera.to_screen(unit.centre), 1.5, progress, 0)

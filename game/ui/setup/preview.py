"""The preview of a battle: its table, its story and the two forces."""

import shapely
from pygame import FRect

from game.engine.sides import Side
from game.scenarios.loading import Scenario
from game.ui.board.objectives import draw_objectives
from game.ui.board.table_pictures import preview_scene
from game.ui.board.units import draw_units
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Gui

_WORDS = 165  # The least room for what is written under the table.


def draw_preview(gui: Gui, rect: FRect, scenario: Scenario) -> None:
    state = scenario.state
    scene, picture = preview_scene(gui, scenario, rect, _WORDS, align=0.5)
    for side in Side:
        if any(unit.side is side and not unit.on_table for unit in state.units):
            zone = shapely.Polygon(state.mission.forces[side].zone)
            scene.area(zone, theme.side_colour(side), 0.2)
            middle = zone.representative_point()
            at = scene.camera.to_screen((middle.x, middle.y))
            scene.tag(side.label, at, theme.TEXT, theme.TINY)
    with gui.clipped(picture):
        draw_objectives(scene)
        draw_units(scene)
    at = rect.left, picture.bottom + 12
    y = gui.paragraph(state.mission.about, at, rect.width, max_lines=3)
    for index, side in enumerate(Side):
        x, room = rect.left + index * rect.width / 2, rect.width / 2 - 16
        units = [unit for unit in state.units if unit.side is side]
        title = f"{state.mission.forces[side].name}, {sum(u.full_value for u in units):g} points"
        gui.text(title, (x, y + 20), colour=theme.side_colour(side), bold=True, room=room)
        names = ", ".join(f"{u.name} ({u.strength})" if u.strength > 1 else u.name for u in units)
        most = max(int((rect.bottom - y - 32) / 17), 1)
        gui.paragraph(names, (x, y + 32), room, theme.SMALL, theme.DIM, max_lines=most)

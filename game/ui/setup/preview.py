"""A battle at a glance: its table, its story and the two forces."""

import shapely
from pygame import FRect

from game.engine.sides import Side
from game.scenarios.loading import Scenario
from game.ui.board.backdrop import draw_thumbnail
from game.ui.board.objectives import draw_objectives
from game.ui.board.scene import Scene
from game.ui.board.units import draw_units
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Gui

_WORDS = 165  # The least room for what is written under the table.


def draw_preview(gui: Gui, rect: FRect, scenario: Scenario) -> None:
    state = scenario.state
    width, depth = state.board.size
    height = min(rect.width * depth / width, rect.height - _WORDS)
    picture = FRect(rect.topleft, (height * width / depth, height))
    picture.centerx = rect.centerx
    camera = draw_thumbnail(gui, state.board, picture.scale_by(1 / 0.97))
    scene = Scene(gui, camera, scenario.ruleset, state)
    for side in Side:
        if any(unit.side is side and not unit.on_table for unit in state.units):
            zone = shapely.Polygon(state.mission.forces[side].zone)
            scene.area(zone, theme.side_colour(side), 0.2)
            middle = zone.representative_point()
            scene.tag(side.label, camera.to_screen((middle.x, middle.y)), theme.TEXT, theme.TINY)
    with gui.clipped(picture):
        draw_objectives(scene)
        draw_units(scene)
    y = gui.paragraph(
        state.mission.about, (rect.left, picture.bottom + 12), rect.width, max_lines=3
    )
    for index, side in enumerate(Side):
        x, room = rect.left + index * rect.width / 2, rect.width / 2 - 16
        units = [unit for unit in state.units if unit.side is side]
        title = f"{state.mission.forces[side].name}, {sum(u.full_value for u in units):g} points"
        gui.text(title, (x, y + 20), colour=theme.side_colour(side), bold=True, room=room)
        names = ", ".join(f"{u.name} ({u.strength})" if u.strength > 1 else u.name for u in units)
        most = max(int((rect.bottom - y - 32) / 17), 1)
        gui.paragraph(names, (x, y + 32), room, theme.SMALL, theme.DIM, max_lines=most)

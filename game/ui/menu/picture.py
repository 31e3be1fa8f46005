"""What is behind the main menu: an ambush at the crossroads, drawn as a battle would draw it."""

from functools import lru_cache

import pygame

from game.engine.events import Fired
from game.engine.records import evolve
from game.engine.sides import Side
from game.engine.units import Model, Whereabouts
from game.formats.folders import BOARDS, SCENARIOS
from game.geometry.footprints import bearing
from game.geometry.plane import point_at, shifted
from game.rules.placing import along
from game.scenarios.boards import load_board
from game.scenarios.loading import load_scenario
from game.ui.art.terrain import paint_table
from game.ui.board.camera import Camera
from game.ui.board.cue import Cue, Timing, Volley
from game.ui.board.effects import draw_effect
from game.ui.board.poses import Aim
from game.ui.board.ribbons import draw_ribbon
from game.ui.board.scene import Scene
from game.ui.board.units import draw_remains, draw_units
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Gui

_RUNNERS = ((17.6, 4.2), (16.4, 3.3), (16.2, 5.0), (15.1, 4.1))
_RUN, _CAUGHT_AT, _SEEN = (13.5, 1.6), 0.42, (0.22, 0.7)
_AMBUSHERS = ((22.4, 18.2), (23.7, 19.0), (21.2, 19.2), (22.6, 20.0))
_SHADE = (0.97, 0.97, 0.95, 0.6, 0.12, 0.02, 0.05, 0.25)  # From left to right.


@lru_cache(maxsize=1)
def title_picture(size: tuple[int, int]) -> pygame.Surface:
    scene = _scene(size)
    paths = [(at, shifted(at, _RUN)) for at in _RUNNERS]
    caught = [point_at(path, _CAUGHT_AT) for path in paths]
    runners, ambushers = (
        evolve(
            next(unit for unit in scene.state.units if unit.side is side),
            models=tuple(Model(*each, facing=bearing((0, 0), _RUN)) for each in enumerate(places)),
            whereabouts=Whereabouts.ON_TABLE,
        )
        for side, places in ((Side.RED, caught[:-1]), (Side.BLUE, _AMBUSHERS))
    )
    scene.state = evolve(scene.state, units=(runners, ambushers))
    draw_ribbon(scene, paths[:-1], runners, [_SEEN])
    scene.ghosts(along(runners, paths[:-1]), 0.45)
    draw_remains(scene, runners, caught[-1])
    shots = tuple(zip(_AMBUSHERS, caught, strict=True))
    scene.aims = {ambushers.id: Aim(shots)}
    draw_units(scene)
    volley = Fired("", side=Side.BLUE, unit=ambushers.id, lines=shots)
    draw_effect(scene, Cue(volley, scene.state, scene.state, Timing(), 0.34, volley=Volley(0.5, 1)))

    shade = pygame.Surface((len(_SHADE), 1), pygame.SRCALPHA)
    for x, opacity in enumerate(_SHADE):
        shade.set_at((x, 0), theme.faded(theme.NIGHT, opacity))
    scene.gui.surface.blit(pygame.transform.smoothscale(shade, size), (0, 0))
    return scene.gui.surface


def _scene(size: tuple[int, int]) -> Scene:
    scenario = load_scenario(SCENARIOS / "crossroads-patrol.toml")
    board, per_inch = load_board(BOARDS / "crossroads.toml"), max(size[0] / 34, size[1] / 21)
    width, height = size[0] / per_inch, size[1] / per_inch
    origin = 34 - width, 11.6 - height / 2
    gui = Gui(paint_table(size, board, origin, per_inch), per_inch / 26)
    camera = Camera(board.size)
    camera.set_viewport(gui.area)
    camera.zoom, camera.centre = per_inch / gui.scale, shifted(origin, (width, height), 0.5)
    return Scene(gui, camera, scenario.ruleset, evolve(scenario.state, board=board))

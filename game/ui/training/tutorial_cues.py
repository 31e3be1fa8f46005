"""What to click next on the way to a step's answer, and the marks that point at it."""

from itertools import product
from math import dist
from typing import NamedTuple

from pygame import FRect

from game.engine.answers import Answer, Move, Pick, React
from game.engine.questions import Window
from game.geometry.plane import Point, heading, point_at, shifted
from game.rules.plotting import Plot
from game.training.tutorial_progress import TutorialProgress, distance_from, end_of
from game.ui.art import sprites
from game.ui.battle.tools.carrying import CarryingTool
from game.ui.battle.tools.plotting import PlottingTool
from game.ui.battle.tools.reacting import ReactingTool
from game.ui.battle.tools.tool import Tool, button_name
from game.ui.board.callouts import Callout, Slot
from game.ui.board.label_placement import nearest_in, rect_at
from game.ui.board.ribbons import lead_path
from game.ui.board.scene import Scene
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Gui

INK = theme.GOOD
_TARGET = 15  # The radius of the ring that marks a point.
_FLAG_GAPS = (12, 24, 40)  # Pixels between a mark and its flag, the best first.
_FLAG_WAYS = ((1, 0), (-1, 0), (0, 1), (0, -1))


class Cue(NamedTuple):
    """A button, or else a point of the table."""

    button: str = ""
    at: Point | None = None
    words: str = ""
    unit: str = ""
    """The unit that stands at that point."""


def cue_for(tool: Tool, wanted: Answer, leeway: float) -> Cue:
    match wanted:
        case Move():
            return Cue(at=end_of(wanted), words="Click here")
        case Pick() if wanted.unit and wanted.unit != tool.session.selected:
            return _on(tool, wanted.unit, "Click")
        case React() if isinstance(tool, ReactingTool):
            name = button_name(wanted)
            if all(action.name != name for action in tool.actions()):
                return _on(tool, wanted.unit, "Click")
            return _slide(tool, wanted, leeway) or Cue(name)
        case Plot() if isinstance(tool, PlottingTool):
            return _plot(tool, wanted, leeway)
    return Cue(button_name(wanted))


def drop_cue(tool: CarryingTool, progress: TutorialProgress) -> Cue:
    """Where to let go of a unit that has been picked up, if a drag can give the step's answer."""
    wanted = progress.wanted
    if isinstance(wanted, Pick) and wanted.unit in ("", tool.unit.id):
        match wanted if wanted.target else progress.wanted_next():
            case Move() as move:
                return Cue(at=end_of(move), words="Drop it here")
            case Plot(end):
                return Cue(at=end, words="Drop it here")
            case Pick(target=target) if target:
                return _on(tool, target, "Drop it on")
    return Cue("cancel")


def _on(tool: Tool, unit_id: str, words: str) -> Cue:
    unit = tool.state.unit(unit_id)
    return Cue(at=unit.models[0].at, words=f"{words} {unit.name}", unit=unit_id)


def _plot(tool: PlottingTool, wanted: Plot, leeway: float) -> Cue:
    if dist(tool.draft.end, wanted.end) > leeway:
        return Cue(at=wanted.end, words="Click here")
    aimed, targets = ({each.target for each in plot.attacks} for plot in (tool.draft.plot, wanted))
    if strays := aimed - targets:
        return _on(tool, min(strays), "Click to stop aiming at")
    return _on(tool, min(targets - aimed), "Aim at") if targets - aimed else Cue("go")


def _slide(tool: ReactingTool, wanted: React, leeway: float) -> Cue | None:
    window: Window = tool.question
    now = React(wanted.reaction, wanted.unit, tool.at, wanted.target)
    if (distance_from(window, now, wanted) or 0) <= leeway:
        return None
    return Cue(at=point_at(lead_path(window.paths), wanted.at), words="Drag to here")


def draw_cue(scene: Scene, cue: Cue) -> None:
    """Draw a cue that is on the table. One that is a button is drawn by `draw_button_frame`."""
    gui = scene.gui
    if cue.unit:
        _point_at(scene, draw_unit_frame(scene, cue.unit), cue.words)
    elif cue.at:
        at = scene.camera.to_screen(cue.at)
        gui.circle(at, _TARGET + 1.5, theme.NIGHT, 6)
        gui.circle(at, _TARGET, INK, 3)
        gui.circle(at, 3, INK)
        scene.occupied.append(ring := FRect(at, (0, 0)).inflate(2 * _TARGET, 2 * _TARGET))
        _point_at(scene, ring, cue.words)


def draw_button_frame(gui: Gui, name: str) -> None:
    """If the button is on another page, frame the one that turns the page."""
    control = gui.named(name)
    if control := control if control and control.rect else gui.named("more"):
        draw_frame(gui, control.rect.inflate(7, 7))


def draw_unit_frame(scene: Scene, unit_id: str, colour: theme.Colour = INK) -> FRect:
    unit = scene.state.unit(unit_id)
    size = scene.size_of(unit) + 16
    places = scene.on_screen(circle.centre for circle in unit.circles)
    first, *rest = (rect_at(at, (size, size)) for at in places)
    draw_frame(scene.gui, rect := first.unionall(rest), colour)
    scene.occupied.append(rect.inflate(2, 2))
    return rect


def draw_frame(gui: Gui, rect: FRect, colour: theme.Colour = INK) -> None:
    """It is drawn over a dark frame, so that it shows on any ground."""
    for ink, grown, width in ((theme.NIGHT, 2, 5), (colour, 0, 3)):
        place = gui.pixels(rect.inflate(grown, grown))
        clear = theme.faded(ink, 0)
        gui.surface.blit(sprites.box(place.size, clear, gui.px(9), ink, gui.px(width)), place)


def _point_at(scene: Scene, rect: FRect, words: str) -> None:
    """A flag that covers no base, ghost or line: beside the mark if it can be."""
    gui = scene.gui
    size = gui.width_of(words, theme.SMALL, bold=True) + 18, 24
    slots = []
    for away, (rank, (x, y)) in product(_FLAG_GAPS, enumerate(_FLAG_WAYS)):
        by = x * ((rect.width + size[0]) / 2 + away), y * ((rect.height + size[1]) / 2 + away)
        place = FRect(shifted(rect.center, by), (0, 0)).inflate(size)
        slots.append(Slot(place.clamp(scene.camera.viewport), away + 4 * rank))
    bases = scene.footprints(scene.state.on_table())
    flag = Callout(words, INK, theme.SMALL, slots).place([*bases, *scene.occupied], scene.lines)
    assert flag
    foot = nearest_in(flag, rect.center)
    way = heading(foot, rect.center)
    wings = (shifted(foot, (-way[1], way[0]), side) for side in (-7, 7))
    gui.box(flag, INK, 6, theme.NIGHT)
    gui.polygon([shifted(foot, way, 8), *wings], INK)
    gui.text(words, flag.center, theme.SMALL, theme.NIGHT, bold=True, align=0.5)
    scene.occupied.append(flag.inflate(8, 8))

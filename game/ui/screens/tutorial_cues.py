"""What to click next on the way to a lesson's answer, and the marks that point at it."""

from math import dist
from typing import Any, NamedTuple

from pygame import FRect

from game.engine.answers import Answer, Move, Pass, Pick, React
from game.engine.plotting import Plot
from game.engine.questions import Window
from game.geometry.plane import Point, point_at
from game.lab.tutoring import end_of, miss
from game.ui import theme
from game.ui.art import sprites
from game.ui.board.scene import Scene, lead_path
from game.ui.controls import Sheet
from game.ui.tools.plotting import PlottingTool
from game.ui.tools.reacting import ReactingTool
from game.ui.tools.tool import Tool

INK = theme.GOOD
_TARGET = 15


class Cue(NamedTuple):
    """A button, or else a point of the table."""

    button: str = ""
    at: Point | None = None
    words: str = ""
    unit: str = ""
    """The unit that stands at that point."""


def cue_for(tool: Tool[Any], wanted: Answer, leeway: float) -> Cue:
    match wanted:
        case Move():
            return Cue(at=end_of(wanted), words="Click here")
        case Pick() if wanted.unit and wanted.unit != tool.sitting.selected:
            return _on(tool, wanted.unit, "Click")
        case Pick():
            return Cue(_button("pick", wanted.action, wanted.target))
        case React() if isinstance(tool, ReactingTool):
            name = _button("react", wanted.reaction, wanted.unit, wanted.target)
            if all(action.name != name for action in tool.actions()):
                return _on(tool, wanted.unit, "Click")
            return _slide(tool, wanted, leeway) or Cue(name)
        case Plot() if isinstance(tool, PlottingTool):
            return _plot(tool, wanted, leeway)
    return Cue("pass" if isinstance(wanted, Pass) else "")


def _on(tool: Tool[Any], unit_id: str, words: str) -> Cue:
    unit = tool.state.unit(unit_id)
    return Cue(at=unit.models[0].at, words=f"{words} {unit.name}", unit=unit_id)


def _plot(tool: PlottingTool, wanted: Plot, leeway: float) -> Cue:
    if dist(tool.draft.end, wanted.end) > leeway:
        return Cue(at=wanted.end, words="Click here")
    aimed, targets = ({each.target for each in plot.attacks} for plot in (tool.draft.plot, wanted))
    if strays := aimed - targets:
        return _on(tool, min(strays), "Click to stop aiming at")
    return _on(tool, min(targets - aimed), "Aim at") if targets - aimed else Cue("go")


def _button(*words: str) -> str:
    return " ".join(filter(None, words))


def _slide(tool: ReactingTool, wanted: React, leeway: float) -> Cue | None:
    window: Window = tool.question
    now = React(wanted.reaction, wanted.unit, tool.at, wanted.target)
    if (miss(window, now, wanted) or 0) <= leeway:
        return None
    return Cue(at=point_at(lead_path(window.paths), wanted.at), words="Drag to here")


def draw_cue(scene: Scene, cue: Cue) -> None:
    sheet = scene.sheet
    if cue.unit:
        _point_at(scene, draw_unit_frame(scene, cue.unit), cue.words)
    elif cue.at:
        at = scene.camera.to_screen(cue.at)
        sheet.circle(at, _TARGET + 1.5, theme.NIGHT, 6)
        sheet.circle(at, _TARGET, INK, 3)
        sheet.circle(at, 3, INK)
        _point_at(scene, FRect(at, (0, 0)).inflate(2 * _TARGET, 2 * _TARGET), cue.words)
    elif cue.button:
        control = sheet.named(cue.button)
        if control := control if control and control.rect else sheet.named("more"):
            draw_frame(sheet, control.rect.inflate(7, 7))


def draw_unit_frame(scene: Scene, unit_id: str, colour: theme.Colour = INK) -> FRect:
    unit = scene.state.unit(unit_id)
    size = scene.size_of(unit) + 16
    first, *rest = (
        FRect(at, (0, 0)).inflate(size, size)
        for at in scene.on_screen(model.at for model in unit.models)
    )
    draw_frame(scene.sheet, rect := first.unionall(rest), colour)
    return rect


def draw_frame(sheet: Sheet, rect: FRect, colour: theme.Colour = INK) -> None:
    """Over a dark one, so that it shows on any ground."""
    for ink, grown, width in ((theme.NIGHT, 2, 5), (colour, 0, 3)):
        place = sheet.pixels(rect.inflate(grown, grown))
        clear = theme.faded(ink, 0)
        sheet.surface.blit(sprites.box(place.size, clear, sheet.px(9), ink, sheet.px(width)), place)


def _point_at(scene: Scene, rect: FRect, words: str) -> None:
    """A flag at the emptier side, as labels and odds stand above and below."""
    sheet = scene.sheet
    width = sheet.width_of(words, theme.SMALL, bold=True) + 18
    models = scene.on_screen(model.at for unit in scene.state.on_table() for model in unit.models)

    def place(way: int) -> FRect:
        middle = rect.centerx + way * (rect.width / 2 + 12 + width / 2), rect.centery
        return FRect(middle, (0, 0)).inflate(width, 24)

    def crowding(way: int) -> tuple[bool, int]:
        near = place(way).move(way * 40, 0).inflate(80, 70)
        return not scene.camera.view.contains(place(way)), sum(map(near.collidepoint, models))

    way = min((1, -1), key=crowding)
    flag, tip = place(way), rect.centerx + way * (rect.width / 2 + 4)
    foot = tip + way * 9
    sheet.box(flag, INK, 6, theme.NIGHT)
    sheet.polygon([(tip, rect.centery), (foot, rect.centery - 7), (foot, rect.centery + 7)], INK)
    sheet.text(words, flag.center, theme.SMALL, theme.NIGHT, bold=True, align=0.5)

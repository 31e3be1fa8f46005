"""The palette of tools, on the left of the editor."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import pygame
from pygame import FRect

from game.editor.forces.profiles import is_stock, profile_name
from game.editor.items import (
    Category,
    Item,
    marker_item,
    piece_item,
    road_item,
    route_item,
    task_item,
    zone_item,
)
from game.editor.placement import OPENINGS
from game.editor.ready_made import ReadyMade, ready_made
from game.editor.scenario_edits import unit_to_place
from game.editor.transforms import translation
from game.engine.profiles import Profile
from game.engine.records import adapter, evolve
from game.engine.sides import Side
from game.formats.key_paths import Data, plain
from game.formats.lengths import Verbatim
from game.geometry.board import TRAITS, Board, Cover, Kind, Passability, Piece, Road, Sight
from game.geometry.plane import bounds_of
from game.rules.wording import count, listed
from game.ui.app import App
from game.ui.art.liveries import Livery
from game.ui.art.portraits import draw_portrait
from game.ui.art.terrain import paint_table
from game.ui.editor import marks
from game.ui.editor.draw_tool import DragShape, DrawTool, MakeItem
from game.ui.editor.tools import StampTool
from game.ui.editor.viewport import Viewport
from game.ui.toolkit import theme
from game.ui.toolkit.chooser import Chooser, ChooserItem
from game.ui.toolkit.controls import Control, Gui, Tip
from game.ui.toolkit.row_list import draw_row
from game.ui.toolkit.widgets import heading

WIDTH = 158
_ROW, _SWATCH = 28, 22
_TERRAIN_KEYS = dict(zip(Kind, (*"123456789kn", "f3"), strict=True))
_SQUARE = (Kind.BUILDING, Kind.BRIDGE)
_IN_SPACE = (Kind.ASTEROID, Kind.NEBULA)
_EFFECTS = {
    Sight.BLOCKS: "Blocks sight.",
    Sight.UNLESS_STOOD_ON: "Blocks sight, except from higher up.",
    Sight.UNLESS_TOUCHED: "Blocks sight, but a base that touches it sees out and is seen.",
    Passability.BLOCKS: "Impassable.",
    Passability.SLOW: "Slow going.",
    Passability.TOLL: "Costs part of a move to cross.",
    Cover.TOUCHING: "Gives cover to those in it.",
    Cover.BEHIND: "Gives cover to those behind it.",
}

_BARS = {
    Kind.WOODS: "No vehicle can enter.",
    Kind.DOOR: "Only foot can pass.",
    Kind.BUILDING: "Only foot can stand on it.",
    Kind.BRIDGE: "It can be walked over, whatever lies under it.",
}
ROAD_EFFECT = "A unit of vehicles goes further along it. It makes no difference to any other."

_ABOUT = {
    "select": "Pick things up, and move, turn and reshape them.",
    "road": ROAD_EFFECT,
    "ready-made": "Houses, ruins, woods and rocks to put down whole.",
    "unit": "Choose one, and stand it on the table.",
    "zone": "Where its player deploys, and where its reserves arrive.",
    "objective": "A place that both sides score for.",
    "route": "A beat for a patrol to walk.",
    "place": "A spot that an event or a doctrine can name.",
    "task": "Work that units spend their actions on, such as blowing a bridge.",
}
_ROAD_SAMPLE = Board("", (4, 4), roads=(Road(((2, -1), (2, 5)), 2),), mat="paving")


class _ToolButton(NamedTuple):
    name: str
    key: str
    act: Callable[[], object]
    look: Board | tuple[str, theme.Colour]
    """A sample of the terrain, or an icon and its colour."""
    about: str = ""
    """If it is not in `_ABOUT`, under the last word of the name."""


def effects_of(kind: Kind) -> str:
    traits = TRAITS[kind]
    effects = (_EFFECTS[each] for each in traits[1:] if each in _EFFECTS)
    return " ".join((*effects, _BARS.get(kind, ""))).strip()


class Palette:
    def __init__(self, app: App, viewport: Viewport) -> None:
        self._app, self._viewport, self._session = app, viewport, viewport.session

    def draw(self, gui: Gui, rect: FRect) -> None:
        gui.panel("palette", rect)
        groups = self._groups()
        rows = sum(map(len, groups.values()))
        pitch, y = min((rect.height - 12 - 24 * (len(groups) - 1)) / rows, _ROW + 4), rect.top + 6
        for title, buttons in groups.items():
            if title:
                heading(gui, title, (rect.left + 12, y + 14))
                y += 24
            for each in buttons:
                self._draw_button(gui, FRect(rect.left + 6, y, rect.width - 12, pitch - 1), each)
                y += pitch

    def place_unit(self, side: Side) -> None:
        def take(profile: str) -> None:
            preview = self._session.preview
            unit = unit_to_place(preview, side, profile)
            self._stamp(f"{side} unit", unit.label, [unit])

        self.choose_profile(side, f"A unit for {side.label}", take)

    def place_task(self) -> None:
        task = task_item({"name": "Task", "at": [0, 0]}, (0, 0))
        self._viewport.set_tool(StampTool(self._session, "task", "the task", [task], is_once=True))

    def choose_profile(self, side: Side, title: str, use: Callable[[str], object]) -> None:
        """The scenario's own come first."""

        def entry(key: str, profile: Profile) -> ChooserItem:
            note = f"{count(profile.models, 'model')}, {profile.cost * profile.models:g} points"
            livery = Livery.in_battle(definitions.ruleset, self._session.preview.state, side)
            badge = partial(draw_portrait, livery, profile)
            about = definitions.entries[key].get("about") or _carried(profile)
            name = profile_name(definitions, key)
            return ChooserItem(key, name, str(about), partial(use, key), note, badge)

        assert self._session.preview.definitions
        definitions = self._session.preview.definitions
        keys = sorted(definitions.profiles, key=partial(is_stock, definitions.ruleset))
        entries = [entry(key, definitions.profiles[key]) for key in keys]
        foot = "Add a sergeant or a heavy weapon on the unit's page. Profiles are made under Rules."
        self._app.push(Chooser(self._app, title, entries, footer=foot))

    def _draw_button(self, gui: Gui, row: FRect, tool: _ToolButton) -> None:
        label, keys = tool.name.capitalize(), (tool.key,) if tool.key else ()
        tip = Tip(label, (_ABOUT.get(tool.name.split()[-1], tool.about),))
        control = Control(f"tool {tool.name}", row, tool.act, keys, tip=tip)
        if draw_row(gui, control, self._viewport.tool.name == tool.name):
            gui.tip = tip, FRect(row.right + 60, row.bottom + 36, 0, 0)
        at = row.left + 5 + _SWATCH / 2, row.centery
        if isinstance(tool.look, Board):
            gui.stamp(_swatch(self._dressed(tool.look), (gui.px(_SWATCH), gui.px(_SWATCH - 2))), at)
        else:
            gui.icon(tool.look[0], at, 16, tool.look[1])
        gui.text(label, (row.left + _SWATCH + 12, row.centery), theme.SMALL + 1)
        key = tool.key.upper() or "Esc"
        gui.text(key, (row.right - 8, row.centery), theme.TINY, theme.FAINT, bold=True, align=1)

    def _dressed(self, sample: Board) -> Board:
        """In the table's own terrain set, unless one is in space and the other is not."""
        board = self._session.preview.state.board
        if (board.mat == "space") != (sample.mat == "space"):
            return sample
        return evolve(sample, mat=board.mat, terrain_set=board.terrain_set)

    def _groups(self) -> dict[str, list[_ToolButton]]:
        road = partial(self._draw_entry, "road", DragShape.LINE, road_item, {})
        groups = {
            "": [_ToolButton("select", "", self._viewport.set_tool, ("pointer", theme.TEXT))],
            "Terrain": [
                *map(self._terrain_button, Kind),
                _ToolButton("road", "0", road, _ROAD_SAMPLE),
                _ToolButton("ready-made", "l", self._choose_piece, ("book", theme.TEXT)),
            ],
        }
        if self._session.draft.is_scenario:
            groups["Battle"] = [*self._battle_buttons()]
        return groups

    def _battle_buttons(self) -> Iterator[_ToolButton]:
        for side, unit_key, zone_key in zip(Side, "ij", "zc", strict=True):
            colour, place_unit = theme.side_colour(side), partial(self.place_unit, side)
            zone = partial(self._draw, f"{side} zone", DragShape.BOX, partial(zone_item, side))
            yield _ToolButton(f"{side} unit", unit_key, place_unit, ("rifle", colour))
            yield _ToolButton(f"{side} zone", zone_key, zone, ("die", colour))
        route = partial(self._draw_entry, "route", DragShape.LINE, route_item, {"name": "Route"})
        objective, place = (partial(self._mark, c) for c in (Category.OBJECTIVE, Category.PLACE))
        yield _ToolButton("objective", "o", objective, ("rally", theme.GOLD))
        yield _ToolButton("route", "t", route, ("advance", marks.ROUTE))
        yield _ToolButton("place", "y", place, ("pin", marks.ROUTE))
        yield _ToolButton("task", "f4", self.place_task, ("task", theme.GOLD))

    def _terrain_button(self, kind: Kind) -> _ToolButton:
        area = DragShape.BOX if kind in _SQUARE else DragShape.PATCH
        shape = area if TRAITS[kind].is_area else DragShape.LINE
        act = partial(self._draw_entry, kind.value, shape, piece_item, {"kind": kind.value})
        cuts = " Drawn along a wall, it cuts its own gap." if kind in OPENINGS else ""
        about = effects_of(kind) + cuts
        return _ToolButton(kind.value, _TERRAIN_KEYS[kind], act, _sample_board(kind), about)

    def _draw_entry(
        self, name: str, shape: DragShape, make: Callable[[Data], Item], keys: Data
    ) -> None:
        self._draw(name, shape, lambda points: make(keys | {"points": plain(points)}))

    def _draw(self, name: str, shape: DragShape, make: MakeItem) -> None:
        self._viewport.set_tool(DrawTool(self._session, name, shape, make))

    def _stamp(self, name: str, title: str, held: Sequence[Item]) -> None:
        self._viewport.set_tool(StampTool(self._session, name, title, held))

    def _mark(self, category: Category) -> None:
        word = category.name.lower()
        held = marker_item(category, {"name": word.capitalize(), "at": [0, 0]})
        self._stamp(word, f"the {word}", [held])

    def _choose_piece(self) -> None:
        def entry(each: ReadyMade) -> ChooserItem:
            take = partial(self._stamp, "ready-made", f"the {each.name.lower()}", each.items)
            picture = partial(_draw_piece, each, self._dressed)
            return ChooserItem(each.name, each.name, each.about, take, picture=picture)

        setting = self._session.preview.ruleset.setting
        pieces = sorted(ready_made(), key=lambda each: each.setting != setting)
        foot = "Ctrl+C and Ctrl+V make a stamp of anything that you have drawn."
        self._app.push(Chooser(self._app, "Ready-made pieces", [*map(entry, pieces)], footer=foot))


def _carried(profile: Profile) -> str:
    names = [each.name for each in profile.armament]
    return Verbatim(f"{profile.model_type.capitalize()}, with {listed(names)}." if names else "")


@lru_cache(maxsize=16)
def _sample_board(kind: Kind) -> Board:
    mat = "space" if kind in _IN_SPACE else "grass"
    if not TRAITS[kind].is_area:
        return Board("", (1.4, 1.4), (Piece(kind, ((-0.2, 1.3), (1.6, 0.0))),), mat)
    square = ((0.6, 0.5), (3.3, 0.5), (3.3, 3.1), (0.6, 3.1))
    patch = ((0.2, 1.8), (0.9, 0.4), (2.8, 0.2), (3.8, 1.5), (3.2, 3.2), (1.2, 3.4))
    return Board("", (4, 4), (Piece(kind, square if kind in _SQUARE else patch),), mat)


@lru_cache(maxsize=64)
def _swatch(board: Board, size: tuple[int, int]) -> pygame.Surface:
    return paint_table(size, board, (0, 0), size[0] / board.size[0])


def _draw_piece(ready: ReadyMade, dressed: Callable[[Board], Board], gui: Gui, rect: FRect) -> None:
    _, _, right, bottom = bounds_of((at for each in ready.items for at in each.points), 1)
    half = max(right, bottom * rect.width / rect.height)
    middle = half, half * rect.height / rect.width
    moved = (each.transformed(translation(middle)) for each in ready.items)
    terrain = tuple(adapter(Piece).validate_python(each.entry) for each in moved)
    mat = "space" if ready.setting == "space" else "grass"
    board = Board("", (2 * half, 2 * middle[1]), terrain, mat)
    gui.stamp(_swatch(dressed(board), gui.pixels(rect).size), rect.center)

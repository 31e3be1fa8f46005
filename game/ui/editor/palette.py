"""The tools, down the left of the editor."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import pygame
from pygame import FRect

from game.editor.data import plain
from game.editor.items import (
    Category,
    Item,
    marker_item,
    piece_item,
    road_item,
    route_item,
    zone_item,
)
from game.editor.ready_made import ReadyMade, ready_made
from game.editor.scenario_edits import unit_to_place
from game.editor.session import EditSession
from game.editor.transforms import translation
from game.engine.records import adapter
from game.engine.sides import Side
from game.engine.units import Profile
from game.geometry.board import TRAITS, Board, Cover, Kind, Passability, Piece, Road, Sight
from game.geometry.plane import Point, bounds_of
from game.rules.wording import count
from game.ui.app import App
from game.ui.art.terrain import paint_table
from game.ui.editor import marks
from game.ui.editor.draw_tool import DragShape, DrawTool
from game.ui.editor.tools import StampTool
from game.ui.editor.viewport import Viewport
from game.ui.toolkit import theme
from game.ui.toolkit.chooser import Chooser, Entry
from game.ui.toolkit.controls import Control, Sheet, Tip
from game.ui.toolkit.row_list import draw_row
from game.ui.toolkit.widgets import draw_badge, heading

WIDTH = 158
_ROW, _SWATCH = 28, 22
_KEYS = dict(zip(Kind, "123456789kn", strict=True))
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


class _Button(NamedTuple):
    name: str
    key: str
    about: str
    act: Callable[[], object]
    look: Board | tuple[str, theme.Colour]
    """A scrap of table, or an icon."""


def effects_of(kind: Kind) -> str:
    traits = TRAITS[kind]
    return " ".join(_EFFECTS[each] for each in traits[1:] if each in _EFFECTS)


def choose_profile(
    app: App,
    session: EditSession,
    side: Side,
    title: str,
    use: Callable[[str], object],
    chosen: str = "",
) -> None:
    def entry(key: str, profile: Profile) -> Entry:
        note = f"{count(profile.models, 'model')}, {profile.cost * profile.models:g} points"
        badge = partial(draw_badge, side, profile.icon)
        return Entry(key, profile.name, profile.about, partial(use, key), note, badge)

    entries = [entry(*each) for each in session.preview.profiles.items()]
    app.push(Chooser(app, title, entries, chosen, "Profiles are changed under Rules."))


class Palette:
    def __init__(self, app: App, viewport: Viewport) -> None:
        self._app, self._viewport, self._session = app, viewport, viewport.session

    def draw(self, sheet: Sheet, rect: FRect) -> None:
        sheet.box(rect, theme.PANEL)
        sheet.add(Control("palette", rect))
        groups = self._groups()
        rows = sum(map(len, groups.values()))
        pitch, y = min((rect.height - 12 - 24 * (len(groups) - 1)) / rows, _ROW + 4), rect.top + 6
        for title, buttons in groups.items():
            if title:
                heading(sheet, title, (rect.left + 12, y + 14))
                y += 24
            for each in buttons:
                self._draw_button(sheet, FRect(rect.left + 6, y, rect.width - 12, pitch - 1), each)
                y += pitch

    def place_unit(self, side: Side) -> None:
        def take(profile: str) -> None:
            unit = unit_to_place(self._session.preview, side, profile)
            self._stamp(f"{side} unit", self._session.preview.profiles[profile].name, [unit])

        choose_profile(self._app, self._session, side, f"A unit for {side.label}", take)

    def _draw_button(self, sheet: Sheet, row: FRect, each: _Button) -> None:
        label = each.name.capitalize()
        tip = Tip(label, (each.about,))
        control = Control(f"tool {each.name}", row, each.act, (each.key,) * bool(each.key), tip=tip)
        if draw_row(sheet, control, self._viewport.tool.name == each.name):
            sheet.tip = tip, FRect(row.right + 60, row.bottom + 36, 0, 0)
        at = row.left + 5 + _SWATCH / 2, row.centery
        if isinstance(each.look, Board):
            sheet.stamp(_swatch(each.look, (sheet.px(_SWATCH), sheet.px(_SWATCH - 2))), at)
        else:
            sheet.icon(each.look[0], at, 16, each.look[1])
        sheet.text(label, (row.left + _SWATCH + 12, row.centery), theme.SMALL + 1)
        key = each.key.upper() or "Esc"
        sheet.text(key, (row.right - 8, row.centery), theme.TINY, theme.FAINT, bold=True, align=1)

    def _groups(self) -> dict[str, list[_Button]]:
        select = "Pick things up, and move, turn and reshape them."
        road = partial(
            self._draw, "road", DragShape.LINE, lambda at: road_item({"points": plain(at)})
        )
        paved = Board("", (4, 4), roads=(Road(((2, -1), (2, 5)), 2),), mat="paving")
        stock = "Houses, ruins, woods and rocks to put down whole."
        groups = {
            "": [_Button("select", "", select, self._viewport.set_tool, ("pointer", theme.TEXT))],
            "Terrain": [
                *map(self._terrain, Kind),
                _Button("road", "0", "Paint only. No rule reads it.", road, paved),
                _Button("ready-made", "l", stock, self._choose_piece, ("book", theme.TEXT)),
            ],
        }
        return groups | ({"Battle": self._battle()} if self._session.draft.is_scenario else {})

    def _battle(self) -> list[_Button]:
        found = []
        for side, unit_key, zone_key in zip(Side, "ij", "zc", strict=True):
            colour, place = theme.side_colour(side), partial(self.place_unit, side)
            zone = partial(self._draw, f"{side} zone", DragShape.BOX, partial(zone_item, side))
            about = "Where its player deploys, and where its reserves arrive."
            found += [
                _Button(
                    f"{side} unit",
                    unit_key,
                    "Choose one, and stand it on the table.",
                    place,
                    ("rifle", colour),
                ),
                _Button(f"{side} zone", zone_key, about, zone, ("die", colour)),
            ]
        route = partial(
            self._draw,
            "route",
            DragShape.LINE,
            lambda at: route_item({"name": "Route", "points": plain(at)}),
        )
        objective, spot = (
            partial(self._mark, category) for category in (Category.OBJECTIVE, Category.PLACE)
        )
        return [
            *found,
            _Button(
                "objective",
                "o",
                "A place that both sides score for.",
                objective,
                ("rally", theme.GOLD),
            ),
            _Button("route", "t", "A beat for a patrol to walk.", route, ("advance", marks.ROUTE)),
            _Button("place", "y", "A spot that a doctrine can name.", spot, ("pin", marks.ROUTE)),
        ]

    def _terrain(self, kind: Kind) -> _Button:
        def make(points: Sequence[Point]) -> Item:
            return piece_item(plain({"kind": kind, "points": points}))

        figure = DragShape.PATCH if TRAITS[kind].is_area else DragShape.LINE
        act = partial(
            self._draw, kind.value, DragShape.BOX if kind is Kind.BUILDING else figure, make
        )
        cuts = " Drawn along a wall, it cuts its own gap." * (kind in (Kind.DOOR, Kind.WINDOW))
        return _Button(kind.value, _KEYS[kind], effects_of(kind) + cuts, act, _sample(kind))

    def _draw(self, name: str, figure: DragShape, make: Callable[[Sequence[Point]], Item]) -> None:
        self._viewport.set_tool(DrawTool(self._session, name, figure, make))

    def _stamp(self, name: str, title: str, held: Sequence[Item]) -> None:
        self._viewport.set_tool(StampTool(self._session, name, title, held))

    def _mark(self, category: Category) -> None:
        word = category.name.lower()
        held = marker_item(category, {"name": word.capitalize(), "at": [0, 0]})
        self._stamp(word, f"the {word}", [held])

    def _choose_piece(self) -> None:
        def entry(each: ReadyMade) -> Entry:
            take = partial(self._stamp, "ready-made", f"the {each.name.lower()}", each.items)
            return Entry(each.name, each.name, each.about, take, picture=partial(_draw_piece, each))

        setting = self._session.preview.ruleset.setting
        pieces = sorted(ready_made(), key=lambda each: each.setting != setting)
        foot = "Ctrl+C and Ctrl+V make a stamp of anything that you have drawn."
        self._app.push(Chooser(self._app, "Ready-made pieces", [*map(entry, pieces)], foot=foot))


@lru_cache(maxsize=16)
def _sample(kind: Kind) -> Board:
    mat = "space" if kind in _IN_SPACE else "grass"
    if not TRAITS[kind].is_area:
        return Board("", (1.4, 1.4), (Piece(kind, ((-0.2, 1.3), (1.6, 0.0))),), mat)
    square = ((0.6, 0.5), (3.3, 0.5), (3.3, 3.1), (0.6, 3.1))
    patch = ((0.2, 1.8), (0.9, 0.4), (2.8, 0.2), (3.8, 1.5), (3.2, 3.2), (1.2, 3.4))
    return Board("", (4, 4), (Piece(kind, square if kind is Kind.BUILDING else patch),), mat)


@lru_cache(maxsize=64)
def _swatch(board: Board, size: tuple[int, int]) -> pygame.Surface:
    return paint_table(size, board, (0, 0), size[0] / board.size[0])


def _draw_piece(ready: ReadyMade, sheet: Sheet, rect: FRect) -> None:
    _, _, right, bottom = bounds_of((at for each in ready.items for at in each.points), 1)
    half = max(right, bottom * rect.width / rect.height)
    middle = half, half * rect.height / rect.width
    moved = (each.transformed(translation(middle)) for each in ready.items)
    terrain = tuple(adapter(Piece).validate_python(each.entry) for each in moved)
    board = Board(
        "", (2 * half, 2 * middle[1]), terrain, "space" if ready.setting == "space" else "grass"
    )
    sheet.stamp(_swatch(board, sheet.pixels(rect).size), rect.center)

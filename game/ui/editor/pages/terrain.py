"""The pages for the table and what is built on it."""

import secrets
from functools import partial
from typing import Annotated, Any

from annotated_types import Interval

from game.editor.background_picture import PICTURE, fitted_to_picture
from game.editor.data import Data, drop, get, put
from game.editor.handles import SelectionBox, format_inches
from game.editor.items import ROADS, TERRAIN, Category, Item, piece_item, write_items
from game.editor.mirroring import Symmetry, make_symmetric
from game.editor.schema import field_for, fields_of
from game.editor.transforms import scaling
from game.geometry.board import TRAITS, Edge, Kind, Sight
from game.geometry.plane import Point
from game.rules.wording import count
from game.scenarios.generator import Style, generate, origin_of
from game.scenarios.maps import MapFile, map_data
from game.ui.editor.form import Setter, setting, worded
from game.ui.editor.pages.page import Page
from game.ui.editor.palette import effects_of
from game.ui.editor.picture_tools import AlignPictureTool, MovePictureTool, ScalePictureTool
from game.ui.toolkit.controls import Tip
from game.ui.toolkit.drop_down import MenuItem
from game.ui.toolkit.file_chooser import choose_picture
from game.ui.toolkit.widgets import Action

_MAP = fields_of(MapFile)
_PIECE, _ROAD = fields_of(_MAP["terrain"].inner), fields_of(_MAP["roads"].inner)
_SIDE = Annotated[float, Interval(ge=1, le=1000)]
_SPAN = Annotated[float, Interval(ge=0.1, le=1000)]
_SEED = field_for("seed", Annotated[int, Interval(ge=0, le=10**9)])
_RESEED = Tip("Seed", ("Makes the terrain anew. The same seed and size give the same table.",))
_HEIGHT = Tip(
    "Height (Page Up, Page Down)",
    ("In levels. From higher up, a model sees over it, but not the dead ground behind it.",),
)


def table_tab(page: Page) -> None:
    form, session, board = page.form, page.session, page.session.preview.state.board
    form.text("Table's name", page.get("map", "name", default=""), setting(("map", "name"), ""))
    for index, side in enumerate(("width", "depth")):
        where = ("map", "size", index)
        form.field(field_for(side, _SIDE), page.get(*where), setting(where))
    form.field(_MAP["mat"], board.mat, setting(("map", "mat")))
    if session.draft.link and session.draft.is_linked:
        form.note(
            f"This is the map {session.draft.link[0]}. "
            "If you change it here, the scenario gets a copy of its own."
        )
    form.heading(f"Terrain: {count(len(board.terrain), 'piece')}")
    form.menu(
        "generate",
        "Generate a table…",
        [MenuItem(worded(s), partial(_generate, page, s)) for s in Style],
    )
    if origin := origin_of(board.name):
        form.field(
            _SEED, origin[1], partial(_generated, origin[0], session.preview.size), tip=_RESEED
        )
    halves = [
        MenuItem(
            f"Keep the {edge}, {'turned half round' if way is Symmetry.TURN else 'reflected'}",
            partial(_make_fair, page, way, edge),
        )
        for way in Symmetry
        for edge in way.halves
    ]
    form.menu("make fair", "Make it fair…", halves)
    _picture(page)


def _picture(page: Page) -> None:
    form, session, set_tool = page.form, page.session, page.viewport.set_tool
    picture, choose = (
        session.preview.state.board.picture,
        partial(choose_picture, page.app, page.use_file),
    )
    form.heading(f"Picture: {format_inches(*picture.size)}" if picture else "Picture")
    if not page.get(*PICTURE):
        form.note("Trace a photo of a real table, or any map. Drop it on the window, or:")
        form.buttons(Action("choose picture", "Choose a picture…", choose))
        return
    if picture:
        scale = Tip("Set the scale", ("Click both ends of something whose length you know.",))
        corners = Tip("Line up", ("Click two opposite corners of the real table.",))
        fit = Tip("Fit the table", ("Make the table as large as the picture.",))
        form.buttons(
            Action(
                "scale picture",
                "Set the scale",
                lambda: set_tool(ScalePictureTool(session, page.app)),
                tip=scale,
            ),
            Action(
                "corner picture",
                "Line up corners",
                lambda: set_tool(AlignPictureTool(session)),
                tip=corners,
            ),
        )
        form.buttons(
            Action("move picture", "Move it", lambda: set_tool(MovePictureTool(session))),
            Action(
                "fit table",
                "Fit the table to it",
                lambda: session.commit("Fit the table", fitted_to_picture(session.preview)),
                tip=fit,
            ),
        )
    form.buttons(
        Action("choose picture", "Change it…", choose),
        Action(
            "remove picture",
            "Remove it",
            lambda: session.commit("Remove the picture", drop(session.data, PICTURE)),
        ),
    )


def _generate(page: Page, style: Style) -> None:
    session = page.session
    data = _generated(style, session.preview.size, session.data, secrets.randbelow(10**4))
    if session.commit("Generate", data, ()):
        name = get(data, ("map", "name"))
        session.notify(f"{name}. Generate again for another; Ctrl+Z brings the last one back.")


def _generated(style: Style, size: Point, data: Data, seed: int) -> Data:
    table = map_data(generate(style, size, seed))
    for where in (TERRAIN, ROADS, ("map", "mat"), ("map", "name")):
        data = put(data, where, table.get(str(where[1])))
    return data


def _make_fair(page: Page, symmetry: Symmetry, keep: Edge) -> None:
    session = page.session
    fair = make_symmetric(
        session.data, session.items.values(), symmetry, keep, session.preview.size
    )
    if session.commit("Make it fair", fair, ()):
        session.symmetry = symmetry
        session.notify("The mirror is on, so the halves will stay alike.")


def items_page(page: Page, items: list[Item]) -> None:
    """One piece or road, or several things of any kind."""
    form, first = page.form, items[0]
    pieces = [each for each in items if each.category is Category.TERRAIN]
    form.title(first.label if len(items) == 1 else f"{len(items)} things")
    if len(items) == 1 and pieces:
        form.note(effects_of(Kind(first.entry["kind"])))
        form.text("Name", first.entry.get("name", ""), setting((*first.where, "name"), ""))
    if pieces:
        _traits(page, pieces)
    if all(each.category is Category.ROAD for each in items):
        form.field(
            _ROAD["width"],
            first.entry.get("width", 4),
            _for_all(page, items, "width", 4),
            label="Road's width",
        )
    if len(items) == 1 and first.category is Category.TERRAIN:
        size_rows(page, first)
    page.arranging()


def size_rows(page: Page, item: Item) -> None:
    session = page.session

    def resize(axis: int, data: Data, size: float) -> Data:
        entry = get(data, item.where)
        was = item.with_points(entry[item.key] if item.key else entry or item.points)
        frame = SelectionBox.around([was])
        across, down = (size / frame.size[axis] if each == axis else 1 for each in (0, 1))
        return write_items(
            data,
            session.with_updated_twins(
                [was.transformed(scaling(frame.at(0, 0), across, down, frame.angle))]
            ),
        )

    sides = SelectionBox.around([item]).size
    for axis, key in enumerate(("width", "depth") if min(sides) > 0.01 else ("length", "length")):
        if sides[axis] > 0.01:
            size = round(sides[axis], 2)
            page.form.field(
                field_for(key, _SPAN), size if size % 1 else int(size), partial(resize, axis)
            )


def raised(page: Page, by: int) -> None:
    """The selected pieces, by so many levels."""
    session = page.session
    data = session.data
    for where in session.with_twins([each.where for each in session.selected if _has_height(each)]):
        height = get(data, (*where, "height"), 1) + by
        data = setting((*where, "height"), 1)(data, height) if height > 0 else data
    session.commit("Height", data, run="height")


def _has_height(item: Item) -> bool:
    return item.category is Category.TERRAIN and TRAITS[item.entry["kind"]].sight is not Sight.FREE


def _traits(page: Page, pieces: list[Item]) -> None:
    form, first = page.form, pieces[0]

    def become(data: Data, kind: str) -> Data:
        for where in page.session.with_twins([each.where for each in pieces]):
            was, is_area = piece_item(get(data, where), where), TRAITS[Kind(kind)].is_area
            kept = {k: v for k, v in was.entry.items() if k != "climbable" or kind == Kind.BUILDING}
            new = piece_item(kept | {"kind": kind}, where)
            if is_area != was.is_area:
                new = new.with_points(new.points if is_area else was.path)
            data = data if new.fault else write_items(data, [new])
        return data

    can_be_area = all(len({*each.points}) > 2 for each in pieces)
    kinds = {kind.value: worded(kind) for kind in Kind if can_be_area or not TRAITS[kind].is_area}
    is_alike = len({each.entry["kind"] for each in pieces}) == 1
    form.choice(
        "Kind", kinds, first.entry["kind"] if is_alike else "Several", form.setter("Kind", become)
    )
    if tall := [*filter(_has_height, pieces)]:
        form.field(
            _PIECE["height"],
            tall[0].entry.get("height", 1),
            _for_all(page, tall, "height", 1),
            tip=_HEIGHT,
        )
    houses = [p for p in pieces if p.entry["kind"] == Kind.BUILDING or p.entry.get("climbable")]
    if houses:
        is_set = houses[0].entry.get("climbable", False)
        form.field(_PIECE["climbable"], is_set, _for_all(page, houses, "climbable", False))


def _for_all(page: Page, items: list[Item], key: str, usual: object) -> Setter:
    def set_all(data: Data, value: Any) -> Data:
        for where in page.session.with_twins([each.where for each in items]):
            data = setting((*where, key), usual)(data, value)
        return data

    return set_all

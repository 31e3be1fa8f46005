"""The pages for the table and what is built on it."""

import secrets
from functools import partial
from typing import Annotated, Any

from annotated_types import Interval

from game.editor.arranging import stretching
from game.editor.background_picture import PICTURE, fitted_to_picture
from game.editor.data import Data, drop, get, put
from game.editor.items import ROADS, TERRAIN, Sort, Thing, piece, written
from game.editor.mirroring import Symmetry, made_fair
from game.editor.schema import field_for, fields_of
from game.geometry.board import TRAITS, Edge, Kind, Sight
from game.geometry.plane import Point
from game.rules.wording import count
from game.scenarios.generator import Style, generate, origin_of
from game.scenarios.maps import MapFile, map_data
from game.ui.editor.form import Setter, setting, worded
from game.ui.editor.handles import Frame, inches
from game.ui.editor.pages.page import Page
from game.ui.editor.palette import effects_of
from game.ui.editor.picture_tools import Cornering, Scaling, Sliding
from game.ui.editor.popups import Item
from game.ui.toolkit.controls import Tip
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
    form, desk, board = page.form, page.desk, page.desk.stage.state.board
    form.text("Table's name", page.get("map", "name", default=""), setting(("map", "name"), ""))
    for index, side in enumerate(("width", "depth")):
        where = ("map", "size", index)
        form.field(field_for(side, _SIDE), page.get(*where), setting(where))
    form.field(_MAP["mat"], board.mat, setting(("map", "mat")))
    if desk.draft.link and desk.draft.is_linked:
        form.note(
            f"This is the map {desk.draft.link[0]}. "
            "If you change it here, the scenario gets a copy of its own."
        )
    form.heading(f"Terrain: {count(len(board.terrain), 'piece')}")
    form.menu(
        "generate",
        "Generate a table…",
        [Item(worded(s), partial(_generate, page, s)) for s in Style],
    )
    if origin := origin_of(board.name):
        form.field(_SEED, origin[1], partial(_generated, origin[0], desk.stage.size), tip=_RESEED)
    halves = [
        Item(
            f"Keep the {edge}, {'turned half round' if way is Symmetry.TURN else 'reflected'}",
            partial(_make_fair, page, way, edge),
        )
        for way in Symmetry
        for edge in way.halves
    ]
    form.menu("make fair", "Make it fair…", halves)
    _picture(page)


def _picture(page: Page) -> None:
    form, desk, take_up = page.form, page.desk, page.table.take_up
    picture, choose = (
        desk.stage.state.board.picture,
        partial(choose_picture, page.app, page.use_file),
    )
    form.heading(f"Picture: {inches(*picture.size)}" if picture else "Picture")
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
                lambda: take_up(Scaling(desk, page.app)),
                tip=scale,
            ),
            Action(
                "corner picture", "Line up corners", lambda: take_up(Cornering(desk)), tip=corners
            ),
        )
        form.buttons(
            Action("move picture", "Move it", lambda: take_up(Sliding(desk))),
            Action(
                "fit table",
                "Fit the table to it",
                lambda: desk.commit("Fit the table", fitted_to_picture(desk.stage)),
                tip=fit,
            ),
        )
    form.buttons(
        Action("choose picture", "Change it…", choose),
        Action(
            "remove picture",
            "Remove it",
            lambda: desk.commit("Remove the picture", drop(desk.data, PICTURE)),
        ),
    )


def _generate(page: Page, style: Style) -> None:
    desk = page.desk
    data = _generated(style, desk.stage.size, desk.data, secrets.randbelow(10**4))
    if desk.commit("Generate", data, ()):
        name = get(data, ("map", "name"))
        desk.notify(f"{name}. Generate again for another; Ctrl+Z brings the last one back.")


def _generated(style: Style, size: Point, data: Data, seed: int) -> Data:
    table = map_data(generate(style, size, seed))
    for where in (TERRAIN, ROADS, ("map", "mat"), ("map", "name")):
        data = put(data, where, table.get(str(where[1])))
    return data


def _make_fair(page: Page, symmetry: Symmetry, keep: Edge) -> None:
    desk = page.desk
    fair = made_fair(desk.data, desk.things.values(), symmetry, keep, desk.stage.size)
    if desk.commit("Make it fair", fair, ()):
        desk.symmetry = symmetry
        desk.notify("The mirror is on, so the halves will stay alike.")


def things_page(page: Page, things: list[Thing]) -> None:
    """One piece or road, or several things of any kind."""
    form, first = page.form, things[0]
    pieces = [each for each in things if each.sort is Sort.TERRAIN]
    form.title(first.label if len(things) == 1 else f"{len(things)} things")
    if len(things) == 1 and pieces:
        form.note(effects_of(Kind(first.entry["kind"])))
        form.text("Name", first.entry.get("name", ""), setting((*first.where, "name"), ""))
    if pieces:
        _traits(page, pieces)
    if all(each.sort is Sort.ROAD for each in things):
        form.field(
            _ROAD["width"],
            first.entry.get("width", 4),
            _for_all(page, things, "width", 4),
            label="Road's width",
        )
    if len(things) == 1 and first.sort is Sort.TERRAIN:
        size_rows(page, first)
    page.arranging()


def size_rows(page: Page, thing: Thing) -> None:
    desk = page.desk

    def resize(axis: int, data: Data, size: float) -> Data:
        entry = get(data, thing.where)
        was = thing.having(entry[thing.key] if thing.key else entry or thing.points)
        frame = Frame.round([was])
        across, down = (size / frame.size[axis] if each == axis else 1 for each in (0, 1))
        return written(
            data,
            desk.with_twins([was.moved(stretching(frame.at(0, 0), across, down, frame.angle))]),
        )

    sides = Frame.round([thing]).size
    for axis, key in enumerate(("width", "depth") if min(sides) > 0.01 else ("length", "length")):
        if sides[axis] > 0.01:
            size = round(sides[axis], 2)
            page.form.field(
                field_for(key, _SPAN), size if size % 1 else int(size), partial(resize, axis)
            )


def raised(page: Page, by: int) -> None:
    """The selected pieces, by so many levels."""
    desk = page.desk
    data = desk.data
    for where in desk.twinned([each.where for each in desk.selected if _has_height(each)]):
        height = get(data, (*where, "height"), 1) + by
        data = setting((*where, "height"), 1)(data, height) if height > 0 else data
    desk.commit("Height", data, run="height")


def _has_height(thing: Thing) -> bool:
    return thing.sort is Sort.TERRAIN and TRAITS[thing.entry["kind"]].sight is not Sight.FREE


def _traits(page: Page, pieces: list[Thing]) -> None:
    form, first = page.form, pieces[0]

    def become(data: Data, kind: str) -> Data:
        for where in page.desk.twinned([each.where for each in pieces]):
            was, is_area = piece(get(data, where), where), TRAITS[Kind(kind)].is_area
            kept = {k: v for k, v in was.entry.items() if k != "climbable" or kind == Kind.BUILDING}
            new = piece(kept | {"kind": kind}, where)
            if is_area != was.is_area:
                new = new.having(new.points if is_area else was.path)
            data = data if new.fault else written(data, [new])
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


def _for_all(page: Page, things: list[Thing], key: str, usual: object) -> Setter:
    def set_all(data: Data, value: Any) -> Data:
        for where in page.desk.twinned([each.where for each in things]):
            data = setting((*where, key), usual)(data, value)
        return data

    return set_all

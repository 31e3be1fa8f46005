"""The Table tab, and the page for pieces of terrain and roads."""

import secrets
from collections.abc import Iterable
from functools import partial
from typing import Annotated, Any

from annotated_types import Interval

from game.editor.background_picture import PICTURE, fitted_to_picture
from game.editor.handles import FLAT, SelectionBox, format_inches
from game.editor.items import DEFAULT_HEIGHT, DEFAULT_ROAD_WIDTH, Category, Item, write_items
from game.editor.mirroring import Symmetry, make_symmetric
from game.editor.schema import FieldSpec, field_for, fields_of
from game.editor.secret_doors import is_secret, places_of, with_secret_doors
from game.editor.terrain_edits import (
    has_height,
    with_generated_terrain,
    with_kind,
    with_terrain_set,
)
from game.editor.transforms import scaling
from game.formats.key_paths import Data, get, plain
from game.geometry.board import LOOKS, TRAITS, DoorState, Edge, Kind
from game.geometry.looks import RoadLook
from game.rules.wording import count
from game.scenarios.generator import Style, origin_of
from game.scenarios.maps import MapFile
from game.ui.editor.form import Caption, as_label, setting
from game.ui.editor.pages.page import Page
from game.ui.editor.palette import ROAD_EFFECT, effects_of
from game.ui.editor.picture_tools import (
    AlignPictureTool,
    MovePictureTool,
    PictureTool,
    ScalePictureTool,
)
from game.ui.toolkit.controls import Tip
from game.ui.toolkit.drop_down import ListItem
from game.ui.toolkit.file_chooser import choose_picture
from game.ui.toolkit.widgets import UiAction

_MAP = fields_of(MapFile)
_PIECE, _ROAD = fields_of(_MAP["terrain"].inner), fields_of(_MAP["roads"].inner)
_TABLE_SIDE = Annotated[float, Interval(ge=1, le=1000)]
_ITEM_SIDE = Annotated[float, Interval(ge=0.1, le=1000)]
_SEED = field_for("seed", Annotated[int, Interval(ge=0, le=10**9)])
_SEED_TIP = Tip("Seed", ("Makes the terrain anew. The same seed and size give the same table.",))
_DOOR_TIP = Tip("Door (M3)", ("An open one blocks nothing, and a locked one is a wall.",))
_ABSENT_TIP = Tip("Absent (M3)", ("It is not there until an event or a task places it.",))
_SECRET_TIP = Tip("Secret (M3)", ("It is unbroken wall until an event or a task places it.",))
_SET_TIP = Tip("Terrain set", ("The world that the table is drawn as. No rule differs.",))
_LOOK_TIP = Tip("Look", ("What it is drawn as. No rule differs.",))
_HEIGHT_TIP = Tip(
    "Height (Page Up, Page Down)",
    ("In levels. From higher up, a model sees over it, but not the dead ground behind it.",),
)


def table_tab(page: Page) -> None:
    draft, board = page.session.draft, page.preview.state.board
    page.optional_text("Table's name", ("map", "name"))
    for index, side in enumerate(("width", "depth")):
        where = ("map", "size", index)
        page.field(field_for(side, _TABLE_SIDE), page.get(*where), setting(where))
    sets = _MAP["terrain_set"]._replace(is_optional=False)
    page.field(sets, board.drawn_as.value, with_terrain_set, Caption("Terrain set", tip=_SET_TIP))
    page.field(_MAP["mat"]._replace(is_optional=False), board.mat, setting(("map", "mat")))
    if draft.link and draft.is_linked:
        warning = "If you change it here, the scenario gets a copy of its own."
        page.note(f"This is the map {draft.link[0]}. {warning}")
    page.heading(f"Terrain: {count(len(board.terrain), 'piece')}")
    styles = [ListItem(as_label(each), partial(_generate, page, each)) for each in Style]
    page.menu("generate", "Generate a table…", styles)
    if origin := origin_of(board.name):
        style, seed = origin
        set_seed = partial(with_generated_terrain, style, board.size)
        page.field(_SEED, seed, set_seed, Caption("Seed", tip=_SEED_TIP))
    halves = []
    for symmetry in Symmetry:
        how = "turned half round" if symmetry is Symmetry.TURN else "reflected"
        keep = partial(_make_fair, page, symmetry)
        halves += [ListItem(f"Keep the {e}, {how}", partial(keep, e)) for e in symmetry.halves]
    page.menu("make fair", "Make it fair…", halves)
    _picture_rows(page)


def _picture_rows(page: Page) -> None:
    session, picture = page.session, page.preview.state.board.picture
    choose = partial(choose_picture, page.app, page.use_file)

    def tool(name: str, label: str, kind: type[PictureTool], tip: Tip | None = None) -> UiAction:
        use = partial(page.viewport.set_tool, kind(session, page.app))
        return UiAction(name, label, use, tip=tip)

    def fit() -> None:
        session.commit("Fit the table", fitted_to_picture(session.preview))

    page.heading(f"Picture: {format_inches(*picture.size)}" if picture else "Picture")
    if not page.get(*PICTURE):
        page.note("Trace a photo of a real table, or any map. Drop it on the window, or:")
        page.buttons(UiAction("choose picture", "Choose a picture…", choose))
        return
    if picture:
        scale = Tip("Set the scale", ("Click both ends of something whose length you know.",))
        corners = Tip("Line up", ("Click two opposite corners of the real table.",))
        fitting = Tip("Fit the table", ("Make the table as large as the picture.",))
        page.buttons(
            tool("scale picture", "Set the scale", ScalePictureTool, scale),
            tool("corner picture", "Line up corners", AlignPictureTool, corners),
        )
        move = tool("move picture", "Move it", MovePictureTool)
        page.buttons(move, UiAction("fit table", "Fit the table to it", fit, tip=fitting))
    remove = partial(page.remove, "Remove the picture", PICTURE)
    change = UiAction("choose picture", "Change it…", choose)
    page.buttons(change, UiAction("remove picture", "Remove it", remove))


def _generate(page: Page, style: Style) -> None:
    session, seed = page.session, secrets.randbelow(10**4)
    data = with_generated_terrain(style, session.preview.size, session.data, seed)
    if session.commit("Generate", data, ()):
        name = get(data, ("map", "name"))
        session.notify(f"{name}. Generate again for another; Ctrl+Z brings the last one back.")


def _make_fair(page: Page, symmetry: Symmetry, keep: Edge) -> None:
    session = page.session
    data = make_symmetric(session.data, session.items.values(), symmetry, keep, page.preview.size)
    if session.commit("Make it fair", data, ()):
        session.symmetry = symmetry
        session.notify("The mirror is on, so the halves will stay alike.")


def items_page(page: Page, items: list[Item]) -> None:
    """One piece or road, or several items of any category."""
    pieces = [each for each in items if each.category is Category.TERRAIN]
    first, is_one_piece = items[0], len(items) == len(pieces) == 1
    page.title(first.label if len(items) == 1 else f"{len(items)} things")
    if is_one_piece:
        page.note(effects_of(Kind(first.entry["kind"])))
    if len(pieces) == len(items):
        page.optional_name([each.where for each in pieces], "For events to use")
    if pieces:
        _piece_rows(page, pieces)
    if units := [each.where for each in items if each.unit]:
        page.group_row(units)
    if all(each.category is Category.ROAD for each in items):
        page.note(ROAD_EFFECT)
        _shared_row(page, items, _ROAD["width"], DEFAULT_ROAD_WIDTH, Caption("Road's width"))
        _look_row(page, items, RoadLook)
    if is_one_piece:
        size_rows(page, first)
        page.named_by(first.entry.get("name", ""))
    page.arrange_rows()


def size_rows(page: Page, item: Item) -> None:
    def resize(axis: int, data: Data, size: float) -> Data:
        entry = get(data, item.where)
        old = item.with_points(entry[item.key] if item.key else entry or item.points)
        box = SelectionBox.around([old])
        across, down = (size / box.size[axis] if each == axis else 1 for each in (0, 1))
        new = old.transformed(scaling(box.at(0, 0), across, down, box.angle))
        return write_items(data, page.session.with_updated_twins([new]))

    sides = SelectionBox.around([item]).size
    for axis, key in enumerate(("width", "depth") if min(sides) > FLAT else ("length", "length")):
        if sides[axis] > FLAT:
            size = plain(round(sides[axis], 2))
            page.field(field_for(key, _ITEM_SIDE), size, partial(resize, axis))


def _piece_rows(page: Page, pieces: list[Item]) -> None:
    def set_kind(data: Data, kind: str) -> Data:
        return with_kind(page.session.with_twins([each.where for each in pieces]), data, kind)

    can_be_area = all(len({*each.points}) > 2 for each in pieces)
    kinds = {kind.value: as_label(kind) for kind in Kind if can_be_area or not TRAITS[kind].is_area}
    kind, *others = {each.entry["kind"] for each in pieces}
    choose = page.committer("Kind", set_kind)
    page.choice(Caption("Kind"), kinds, "Several" if others else kind, choose)
    if not others and (looks := LOOKS[Kind(kind)]):
        _look_row(page, pieces, looks)
    if tall := [*filter(has_height, pieces)]:
        caption = Caption("Height", tip=_HEIGHT_TIP)
        _shared_row(page, tall, _PIECE["height"], DEFAULT_HEIGHT, caption)
    buildings = [p for p in pieces if p.entry["kind"] == Kind.BUILDING or p.entry.get("climbable")]
    if buildings:
        _shared_row(page, buildings, _PIECE["climbable"], False, Caption("Climbable"))
    if doors := [each for each in pieces if each.entry["kind"] == Kind.DOOR]:
        spec = _PIECE["state"]._replace(is_optional=False)
        _shared_row(page, doors, spec, DoorState.SHUT.value, Caption("Door", tip=_DOOR_TIP))
        secret = is_secret(page.session.data, doors[0])
        page.flag(Caption("Secret", tip=_SECRET_TIP), secret, partial(_set_secret, page, doors))
    _shared_row(page, pieces, _PIECE["absent"], False, Caption("Absent at first", tip=_ABSENT_TIP))


def _set_secret(page: Page, doors: list[Item], are_secret: bool) -> None:
    session = page.session
    data = with_secret_doors(session.data, session.with_twins([d.where for d in doors]), are_secret)
    session.commit("Secret", data, places_of(data, doors))


def _look_row(page: Page, items: list[Item], looks: Iterable[str]) -> None:
    options = {None: "As the set has it"} | {str(each): as_label(each) for each in looks}
    choose = page.committer("Look", partial(_set_all, page, items, "look", None))
    page.choice(Caption("Look", tip=_LOOK_TIP), options, items[0].entry.get("look"), choose)


def _set_all(
    page: Page, items: list[Item], key: str, usual: object, data: Data, value: Any
) -> Data:
    for where in page.session.with_twins([each.where for each in items]):
        data = setting((*where, key), usual)(data, value)
    return data


def _shared_row(
    page: Page, items: list[Item], spec: FieldSpec, usual: object, caption: Caption
) -> None:
    """It shows the first item's value, and sets that of every item and its twin."""
    set_all = partial(_set_all, page, items, spec.key, usual)
    page.field(spec, items[0].entry.get(spec.key, usual), set_all, caption)

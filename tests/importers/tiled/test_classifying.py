"""What an import makes of the names, classes and properties in a Tiled map."""

import pytest
import shapely

from game.geometry.board import Kind
from game.geometry.plane import Base
from game.geometry.table import table_for
from game.importers.conversion import import_map
from game.importers.tiled.head_nouns import meaning_of
from game.importers.tiled.vocabulary import Sense
from game.scenarios.maps import is_solid_wall
from tests.importers.builders import CORNER, objects, outlines, row, tileset, tmx
from tests.paths import TESTS

FAULTS = TESTS / "faults"

NAMES = {
    "wall": "wood wall, tree wall, rock wall, WoodenWalls, stonewall, wall_top, wall_rock, "
    "wall_castle, wall_mossy, House Walls, WALLS 2, wall of trees, Walls (stone), Walls and doors, "
    "walls_doors, Walls Visual, objects_noWalk, "
    "Collisions Layer, furniture collision, not walkable, NonWalkable, stone block, rough wall",
    "building": "water tower, tree house, wood cabin, Rocks, gate house, player house, grey rock, "
    "Plants and rocks, Houses-n-Fences, "
    "Shadow Tower, pile of rocks, house_blacksmith, light house",
    "woods": "woods, BigTrees2, Bushes, pine forest, tree_oak, treetops, tree collision",
    "door": "wooden door, wall_door, door_house, door to house, exit door, glass door, fence gate",
    "window": "arrow slit, glass wall, House windows, window_house",
    "barricade": "wood fence, fence posts, sand bags, low wall",
    "water": "deep water, water_edge, forest lake, water_noWalk, Water collision, waterfall",
    "rough": "rough ground, rough terrain, forest swamp, rock rubble",
    "hill": "grass hill, sand dunes, high ground",
    None: "wood, stone, glass, stone floor, rock floor, wood_floor, floor_wood, floor_rock, "
    "HouseFloor, forest path, path_forest, mud road, river bank, wall torch, wall_torch, "
    "WallTorches, wall gizmo, door mat, doormat, wallpaper, wall_top_shadow, shadow_wall, "
    "treeShadows, water lilies, water sound, rock golem, house key, HouseFurnitureTop, "
    "Enter the house, house interior, "
    "spawn_forest, door trigger, to_house, behind trees, Above Walls, floor and walls, bg_wall, "
    "NoCollision, Walls (no collision), non-solid, fake wall, sign on wall, season, outdoor",
}


@pytest.mark.parametrize(("kind", "names"), NAMES.items(), ids=map(str, NAMES))
def test_the_noun_that_is_described_decides(kind, names):
    def kind_of(name):
        meaning = meaning_of(name)
        return "wall" if meaning is Sense.SOLID else meaning if isinstance(meaning, Kind) else None

    assert {name: kind_of(name) for name in names.split(", ") if kind_of(name) != kind} == {}


def kinds(board):
    return ["solid" if is_solid_wall(each) else each.kind for each in board.terrain]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("wooden-floor", []),
        ("wood-wall", ["solid"]),
        ("glass", ["window"]),
        ("event-in-doorway", ["solid", "solid"]),
    ],
)
def test_a_map_that_was_misread(tmp_path, name, expected):
    assert kinds(import_map(FAULTS / f"{name}.tmx", tmp_path / "map.toml").board) == expected


def test_a_forest_keeps_its_clearing_and_is_one_wood(tmp_path):
    board = import_map(FAULTS / "clearing.tmx", tmp_path / "map.toml").board
    forest = shapely.union_all([shapely.Polygon(each.points) for each in board.terrain])
    assert forest.equals(shapely.box(2, 2, 18, 18) - shapely.box(8, 8, 10, 10))
    sight = table_for(board).sight
    assert sight.sees(Base((5, 15), 0.5), Base((22, 15), 0.5))
    assert not sight.sees(Base((5, 9), 0.5), Base((22, 9), 0.5))


def said(text):
    pairs = (each.split("=") for each in text.split())
    body = "".join(f"<property name='{key}' value='{value}'/>" for key, value in pairs)
    return f"<properties>{body}</properties>"


@pytest.mark.parametrize(
    ("layer", "keys", "properties", "kind"),
    [
        ("things", "name='house' type='warp'", "", None),
        ("things", "name='door_castle' class='transition'", "", None),
        ("things", "name='Forest' type='sign'", "", None),
        ("things", "name='rock' type='enemy'", "solid=true", None),
        ("things", "name='house' type='door'", "", "door"),
        ("things", "name='start' type='wall'", "", "solid"),
        ("things", "name='entrance left' type='collision'", "", "solid"),
        ("things", "name='wall'", "isSensor=true", None),
        ("Triggers", "name='house'", "", None),
        ("Spawn points", "name='lake'", "", None),
        ("Warps", "", "", None),
        ("Rooms", "", "", None),
        ("Shadows", "name='tree'", "", None),
        ("Events", "type='wall'", "", "solid"),
        ("Entities", "name='wall'", "", "solid"),
        ("Collisions", "type='event'", "", None),
        ("Collisions", "name='table'", "", "solid"),
        ("Walls", "name='wall torch'", "", None),
        ("Trees", "", "collides=true", "woods"),
        ("Collisions", "", "collides=false", None),
        ("things", "", "collides=false", None),
        ("things", "name='wall'", "solid=false", None),
        ("things", "name='wall'", "isWall=false", None),
        ("things", "name='wall'", "passable=true", None),
        ("things", "name='wall'", "collides_left=false wall_height=0 castsShadow=true", "solid"),
        ("things", "name='tree'", "collides=false", "woods"),
        ("things", "name='x'", "water=false tree=false solid=true", "solid"),
        ("things", "name='x'", "can_walk=false", "solid"),
        ("things", "name='x'", "wall_jump=true", None),
        ("things", "name='x'", "material=rock", None),
        ("things", "name='x'", "material=wood solid=true", "solid"),
        ("things", "name='x'", "material=glass solid=true", "window"),
        ("things", "name='x'", "blocksMovement=true blocksSight=false", "window"),
        ("things", "name='x'", "blocksMovement=false blocksSight=true", None),
        ("things", "name='x'", "blocksSight=true", "solid"),
        ("things", "name='x'", "passable=false transparent=false", "solid"),
        ("things", "name='x'", "passable=true transparent=true", None),
        ("Walls", "", "opaque=false", "window"),
        ("things", "name='lake'", "passable=false transparent=true", "water"),
        ("things", "name='lake'", "solid=false", "water"),
        ("things", "name='lake'", "walkable=true", "rough"),
        ("Water", "", "water=false", None),
    ],
)
def test_an_object_is_judged_by_all_that_is_said_of_it(import_text, layer, keys, properties, kind):
    thing = f"<object {keys} width='64' height='16'>{said(properties)}</object>"
    board, report = import_text(objects(thing, layer))
    assert kinds(board) == [kind] * bool(kind)
    assert report.guessed if kind else report.left_out


@pytest.mark.parametrize(
    ("layer", "keys", "body", "kind"),
    [
        ("Walls", "type='door'", "", "door"),
        ("Walls", "type='torch'", "", "solid"),
        ("Walls", "type='floor'", "", None),
        ("Walls", "", said("transparent=true"), "window"),
        ("Walls", "", said("collides=false"), None),
        ("Collision", "type='grass'", "", "solid"),
        ("Water", "", said("collides=true"), "water"),
        ("Events", "", said("collides=true"), None),
        ("World", "type='stone floor'", "", None),
        ("World", "", CORNER + said("solid=false"), None),
        ("World", "", CORNER.replace("<object ", "<object name='Interaction' "), None),
    ],
)
def test_a_tile_has_its_say_in_a_layer_that_is_named(import_text, layer, keys, body, kind):
    board, _ = import_text(
        tmx(tileset(f"<tile id='0' {keys}>{body}</tile>") + row(1, 1, name=layer))
    )
    assert kinds(board) == [kind] * bool(kind)


@pytest.mark.parametrize(
    ("group", "layer", "kind"),
    [("House", "Floor", None), ("Forest", "Collision", "solid"), ("Trees", "Layer 2", "woods")],
)
def test_a_group_speaks_only_for_a_layer_that_does_not(import_text, group, layer, kind):
    board, _ = import_text(tmx(f"<group name='{group}'>{row(1, name=layer)}</group>"))
    assert kinds(board) == [kind] * bool(kind)


def test_an_object_s_own_property_outweighs_its_tile_s(import_text):
    things = "".join(
        f"<object gid='1' x='{x}' y='32'>{said(own)}</object>"
        for x, own in ((0, "collides=false"), (64, ""))
    )
    tiles = tileset(f"<tile id='0'>{said('collides=true')}</tile>")
    board, _ = import_text(tmx(f"{tiles}<objectgroup>{things}</objectgroup>"))
    assert outlines(board) == [("building", (2, 0, 3, 1))]


def test_the_user_may_still_say_what_a_material_or_an_event_is(tmp_path):
    def brought(name, **given):
        return kinds(import_map(FAULTS / f"{name}.tmx", tmp_path / f"{name}.toml", 2, given).board)

    assert brought("wooden-floor", wood="woods") == ["woods"]
    assert brought("event-in-doorway", event="door")[-1] == "door"


def test_a_bridge_makes_a_way_over_a_river(import_text):
    river = "<object name='river' x='64' width='64' height='256'/>"
    bridge = "<object name='river bridge' x='32' y='96' width='128' height='64'/>"
    board, _ = import_text(objects(river + bridge))
    assert outlines(board) == [("water", (2, 0, 4, 8)), ("bridge", (1, 3, 5, 5))]
    assert board.terrain[1].name == "river bridge"
    assert table_for(board).ground.is_open((1, 4), (5, 4))
    board, _ = import_text(objects(river + bridge.replace("bridge", "ford")))
    assert sorted(outlines(board)) == [("water", (2, 0, 4, 3)), ("water", (2, 5, 4, 8))]


def test_glass_that_turns_a_corner_with_a_wall_leaves_no_gap(import_text):
    glass = "<object name='window' width='96' height='32'/>"
    wall = "<object name='wall' y='32' width='32' height='96'/>"
    board, _ = import_text(objects(glass + wall))
    window, solid = board.terrain
    assert shapely.LineString(window.points).intersects(shapely.Polygon(solid.points))

"""Importing Universal VTT files."""

import base64

import pytest

from game.geometry.plane import Base
from game.geometry.table import table_for
from game.importers.conversion import import_map
from game.importers.detection import is_foreign
from tests.importers.builders import outlines, picture, spots, uvtt


def test_a_cropped_export_is_shifted_and_its_segments_clipped(import_text):
    walls = [spots((0, 14), (30, 14)), spots((40, 40), (41, 41)), spots((3, 13), (3, 13))]
    board, report = import_text(uvtt((2, 12), line_of_sight=walls))
    assert (board.size, outlines(board)) == ((10, 8), [("wall", (0, 2, 10, 2))])
    assert len(report.left_out) == 2


def test_a_loop_of_walls_is_a_room_and_an_object_that_all_but_closes_is_solid(import_text):
    room = spots((1, 1), (4, 1), (4, 4), (1, 4), (1, 1))
    pillar = spots((6, 1), (7, 1), (7, 2), (6, 2), (6.008, 1.002))
    board, _ = import_text(uvtt(line_of_sight=[room], objects_line_of_sight=[pillar]))
    assert [kind for kind, _ in outlines(board)] == ["wall", "building"]


def test_an_object_with_things_inside_it_is_a_cave_wall(import_text):
    cave, rock = (
        spots((0, 0), (9, 0), (9, 7), (0, 7), (0, 0)),
        spots((3, 3), (4, 3), (4, 4), (3, 3)),
    )
    board, _ = import_text(uvtt(objects_line_of_sight=[cave, rock]))
    assert [kind for kind, _ in outlines(board)] == ["wall", "building"]


@pytest.mark.parametrize(("gap", "is_seen", "notes"), [(0.009, False, 0), (0.08, True, 1)])
def test_a_hairline_between_walls_is_welded_and_a_wider_one_reported(tmp_path, gap, is_seen, notes):
    (tmp_path / "a.uvtt").write_text(
        uvtt(line_of_sight=[spots((5, 0), (5, 4)), spots((5, 4 + gap), (5, 8))])
    )
    report = import_map(tmp_path / "a.uvtt", tmp_path / "a.toml", scale=4)
    sight = table_for(report.board).sight
    assert sight.sees(Base((16, 16), 0.5), Base((24, 16), 0.5)) == is_seen
    assert len(report.to_check) == notes


@pytest.mark.parametrize(("kinds", "kind"), [({}, "window"), ({"Open portals": "door"}, "door")])
def test_an_open_portal_is_a_window_unless_the_user_says_otherwise(import_text, kinds, kind):
    portals = [{"bounds": spots((1, y), (2, y)), "closed": y == 1} for y in (1, 3)]
    board, report = import_text(uvtt(portals=portals), **kinds)
    assert outlines(board) == [("door", (1, 1, 2, 1)), (kind, (1, 3, 2, 3))]
    assert bool(report.guessed) == (not kinds)


@pytest.mark.parametrize(("kind", "suffix"), [("PNG", "png"), ("WEBP", "webp"), ("JPEG", "jpg")])
def test_the_picture_is_kept_beside_the_map(import_text, tmp_path, kind, suffix):
    board, _ = import_text(uvtt(image=base64.b64encode(picture(kind)).decode()))
    assert (board.picture.file, board.picture.size) == (
        str(tmp_path / f"out/map.{suffix}"),
        (10, 8),
    )


def test_a_picture_given_by_path_is_looked_for_beside_the_file_and_overwrites_none(
    import_text, tmp_path
):
    (tmp_path / "inn.png").write_bytes(picture())
    (tmp_path / "out").mkdir()
    (tmp_path / "out/map.png").write_text("the user's own")
    board, _ = import_text(uvtt(image="C:\\Maps\\inn.png"))
    assert board.picture.file.endswith("map-2.png")
    assert (tmp_path / "out/map.png").read_text() == "the user's own"


@pytest.mark.parametrize("image", ["gone.png", "AAAA", "not base 64 !"])
def test_a_picture_that_cannot_be_had_is_reported_and_the_rest_taken(import_text, image):
    board, report = import_text(uvtt(image=image, line_of_sight=[spots((1, 1), (2, 2))]))
    assert (board.picture, len(board.terrain), len(report.left_out)) == (None, 1, 1)


def test_a_door_drawn_on_an_unbroken_wall_is_given_a_gap_and_its_frame_is_dropped(import_text):
    walls = [spots((5, 0), (5, 8)), spots((0, 3), (5, 3))]
    portals = [{"bounds": spots((5, 3), (5, 4)), "closed": each} for each in (True, False)]
    board, report = import_text(uvtt(line_of_sight=walls, portals=portals))
    assert sorted(outlines(board)) == [
        ("door", (5, 3, 5, 4)),
        ("wall", (0, 3, 5, 3)),
        ("wall", (5, 0, 5, 3)),
        ("wall", (5, 4, 5, 8)),
    ]
    assert (report.guessed, report.left_out) == ([], ["a window that lies on a door"])


@pytest.mark.parametrize("name", ["inn.dd2vtt", "inn.DF2VTT", "inn.uvtt", "inn.json"])
def test_a_sparse_export_is_taken_with_the_picture_that_lies_beside_it(import_text, tmp_path, name):
    (tmp_path / "Inn.WEBP").write_bytes(picture("WEBP"))
    portals = [{"position": {"x": 1, "y": 1}}, {"bounds": spots(("1", 1), (2, "1.0"))}]
    board, report = import_text(uvtt(line_of_sight=None, portals=portals, lights=None), name)
    assert is_foreign(tmp_path / name)
    assert (outlines(board), board.picture.size) == ([("door", (1, 1, 2, 1))], (10, 8))
    assert report.left_out == ["a line with no length"]

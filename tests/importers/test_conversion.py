"""What an import writes, mends and refuses, whatever the format."""

import base64
from random import Random

import pytest

from game.engine.errors import InvalidInputError
from game.importers.detection import is_foreign
from tests.importers.builders import objects, picture, spots, tmx, uvtt


def test_importing_again_makes_no_further_copy_of_the_picture(import_text, tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/map.png").write_text("the user's own")
    for _ in range(2):
        import_text(uvtt(image="data:image/png;base64," + base64.b64encode(picture()).decode()))
    assert {each.name for each in (tmp_path / "out").iterdir()} == {
        "map.png",
        "map-2.png",
        "map.toml",
    }


@pytest.mark.parametrize("name", ["a.tsx", "a.world", "a.dungeondraft_map"])
def test_a_file_that_is_easily_taken_for_a_map_is_told_apart(import_text, tmp_path, name):
    with pytest.raises(InvalidInputError, match=r"; (import|export) "):
        import_text("{}", name)
    assert is_foreign(tmp_path / name)


def test_an_outline_that_crosses_itself_is_mended_with_a_warning(import_text):
    bow = "<object name='rock'><polygon points='0,0 64,64 64,0 0,64'/></object>"
    board, report = import_text(objects(bow), "in.tmx")
    assert (len(board.terrain), report.mended) == (2, ["an outline that crossed itself"])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (tmx("", orientation="hexagonal"), "is hexagonal"),
        (tmx("", width=5000), "choose another scale"),
        (tmx("", tilewidth=0), "tilewidth"),
        (tmx("<group>" * 60 + "</group>" * 60), "limit of 50"),
        pytest.param(tmx("<layer name='pond'/>" * 251), "250 tile layers", id="layers"),
        ("<!DOCTYPE map [<!ENTITY a 'b'>]>" + tmx(""), "entities"),
        (tmx("")[:-4], "not valid XML"),
        (uvtt()[:-9], "line 1, column 88: its JSON is cut off"),
        (uvtt(line_of_sight=[spots((1, 1), (float("nan"), 2))]), r"line_of_sight\[1\]\[2\].x"),
        ("[1, 2]", "neither"),
        ("<tileset tilewidth='8'/>", "is a Tiled tileset"),
    ],
)
def test_what_cannot_be_imported_is_refused_by_name_and_nothing_is_written(
    import_text, tmp_path, text, cause
):
    with pytest.raises(InvalidInputError, match=cause):
        import_text(text)
    assert not (tmp_path / "out").exists()


SAMPLES = [
    uvtt(
        line_of_sight=[spots((1, 1), (4, 1), (4, 4), (1, 1))],
        objects_line_of_sight=[spots((6, 1), (7, 1), (7, 2), (6, 1))],
        portals=[{"bounds": spots((1, 5), (2, 5)), "closed": False}],
    ),
    tmx(
        "<layer name='water' width='3' height='3'><data encoding='csv'>1,1,1,1,0,1,1,1,1</data>"
        "</layer><objectgroup name='walls' offsetx='3'><object name='door' x='9' width='40' "
        "height='9' rotation='30'/><object><polygon points='0,0 64,9 9,64'/></object><object x='9' "
        "width='9' height='30'><capsule/></object></objectgroup>"
    ),
]


def mangled(text, random):
    for _ in range(random.randint(1, 3)):
        digits = [index for index, letter in enumerate(text) if letter.isdigit()]
        at = random.choice(digits) if random.random() < 0.8 else random.randrange(len(text))
        new = random.choice(["", "0", "-1", "1e6", "1e308", "1e-9", "NaN", "null", "[]", "77"])
        text = text[:at] + new + text[at + 1 :]
    return text


@pytest.mark.parametrize("sample", SAMPLES, ids=["uvtt", "tiled"])
def test_a_mangled_file_gives_a_map_that_loads_or_an_error_of_ours(import_text, sample):
    random, refused = Random(1), 0
    for _ in range(150):
        try:
            import_text(mangled(sample, random))
        except InvalidInputError as error:
            refused += 1
            assert "in.uvtt" in str(error)  # noqa: PT017
    assert 0 < refused < 150

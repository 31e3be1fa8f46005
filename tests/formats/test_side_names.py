import pytest

from game.engine.sides import Side
from game.formats.lengths import Verbatim
from game.formats.side_names import COLOURS, LONGEST, SideNames

NAMES = SideNames.of("Reedcutters", "Ash Company")


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("Red wins: Blue has no units left", "Reedcutters won: Ash Company had no units left"),
        ("Blue wins: Red concedes", "Ash Company won: Reedcutters conceded"),
        ("Red's die, then Blue's", "Reedcutters' die, then Ash Company's"),
        ("Round 2: Red is active", "Round 2: Reedcutters to act"),
        ("Red has 5 AP, and Blue 4", "Reedcutters got 5 AP, and Ash Company 4"),
        ("Red scored 1 point: it held A", "Reedcutters scored 1 point for holding A"),
        ("no Red unit sees Kite", "no unit of Reedcutters sees Kite"),
        ("Red is here, and Blue is not", "Reedcutters' side is here, and Ash Company is not"),
    ],
)
def test_a_sentence_is_right_for_one_and_for_many(written, read):
    assert NAMES.convert(written) == read
    assert COLOURS.convert(written) == written


@pytest.mark.parametrize(
    "text",
    ["Redo", "Blue-grey", "`Red: pass`", "Saved as /home/ada/Red v Blue.json", Verbatim("Red")],
)
def test_what_only_looks_like_a_side_is_left_alone(text):
    assert NAMES.convert(text) == text


def test_users_own_words_are_left_alone():
    names = NAMES.sparing(["Red Lancers", "Big Blue", "take Red Hill"])
    assert (
        names.convert("Take Red Hill: Red Lancers' shot hit Big Blue, so Red scored")
        == "Take Red Hill: Red Lancers' shot hit Big Blue, so Reedcutters scored"
    )


@pytest.mark.parametrize(
    ("red", "blue", "shown"),
    [
        ("Sam", " SAM ", ("Sam (Red)", "SAM (Blue)")),
        ("Blue", "", ("Blue (Red)", "Blue")),
        ("Blue", "Red", ("Blue (Red)", "Red (Blue)")),
        ("Blue Devils", "Red Star", ("Blue Devils", "Red Star")),
        ("★", "☂", ("★", "☂")),
    ],
)
def test_two_sides_are_never_confused_however_often_a_text_is_converted(red, blue, shown):
    names = SideNames.of(red, blue)
    assert (names[Side.RED], names[Side.BLUE]) == shown
    assert names.convert(names.convert("Red beat Blue")) == " beat ".join(shown)


def test_long_names_are_cut_and_stay_distinct():
    names = SideNames.of("A" * 200 + " north", "A" * 200 + " south")
    assert names[Side.RED] == "A" * (LONGEST - 1) + "… (Red)"
    assert names[Side.BLUE].endswith("… (Blue)")

"""Names in any script."""

import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.ui.toolkit import fonts, shaping, typography
from game.ui.toolkit.theme import WHITE

HEBREW, OTHER, ARABIC, THAI = "כיתה", "גדוד", "سلام", "น้ำที่"


@pytest.fixture(autouse=True, scope="module")
def started():
    pygame.font.init()


@pytest.fixture
def no_system_fonts(monkeypatch):
    monkeypatch.setattr(pygame.font, "get_fonts", list)
    for forget in (fonts.covering.cache_clear, shaping.runs.cache_clear):
        forget()
    yield
    for forget in (fonts.covering.cache_clear, shaping.runs.cache_clear):
        forget()


def shown(text):
    """From left to right, with what reads leftwards in angle brackets."""
    return "".join(
        f"<{run.text}>" if run.is_rtl and run.text.strip() else run.text
        for run in shaping.runs(text, False)
    )


@pytest.mark.parametrize(
    ("text", "order"),
    [
        (f"{HEBREW} fires at {ARABIC}", f"<{HEBREW}> fires at <{ARABIC}>"),
        (f"{HEBREW} {OTHER}", f"<{OTHER}> <{HEBREW}>"),
        (f"{HEBREW} 12 runs", f"12 <{HEBREW}> runs"),
        (f"{HEBREW}: 3 hits", f"<{HEBREW}>: 3 hits"),
        (f"{HEBREW} (3) runs", f"<{HEBREW}> (3) runs"),
        (f"Seen by {HEBREW}, {OTHER}", f"Seen by <{HEBREW}>, <{OTHER}>"),
        (f"{HEBREW}  ·  40%", f"<{HEBREW}>  ·  40%"),
        ("\u202eOwls fire", "\u202eOwls fire"),
    ],
)
def test_a_name_reads_its_own_way_and_the_line_reads_on(text, order):
    assert shown(text) == order


def test_arabic_letters_are_joined():
    apart = sum(typography.width_of(letter, 40, False) for letter in ARABIC)
    assert typography.width_of(ARABIC, 40, False) < 0.8 * apart


@pytest.mark.parametrize("name", [HEBREW, ARABIC, THAI, "第一", "ぶたい", "돌격", "सेना", "🐺"])
def test_the_rest_of_a_line_keeps_its_font_whatever_the_system_has(name, no_system_fonts):
    *_, rest = shaping.runs(f"{name} fires at 12", False)
    assert (rest.text, rest.font) == (" fires at 12", fonts.bundled(False))


@pytest.mark.parametrize("bold", [False, True])
@pytest.mark.parametrize(
    "name",
    [
        "Ωμέγα",
        "Волки",
        "მგლები",
        "सेना",
        HEBREW,
        ARABIC,
        "突击队",
        "突擊隊",
        "駅の部隊",
        "똠뷁",
        "→",
    ],
)
def test_the_documented_scripts_need_no_system_font(name, bold, no_system_fonts):
    assert all(fonts.covering(letter, "Latin", bold) for letter in name)


@pytest.mark.parametrize(
    ("name", "family"), [("突击", "NotoSansSC"), ("突撃の", "NotoSansJP"), ("돌격", "NotoSansKR")]
)
def test_chinese_japanese_and_korean_each_have_their_own_font_even_in_bold(name, family):
    assert [run.font for run in shaping.runs(name, True)] == [fonts.bundled(family=family)]


def test_the_system_is_asked_for_a_script_that_is_not_bundled(no_system_fonts, monkeypatch):
    listed = {"gone": "/no/such.ttf", "fira": fonts.bundled(family="FiraCode")}
    monkeypatch.setattr(pygame.font, "get_fonts", lambda: [*listed])
    monkeypatch.setattr(pygame.font, "match_font", lambda name, _: listed[name])
    assert [run.font for run in shaping.runs("a\ue0a0", False)] == [
        fonts.bundled(False),
        listed["fira"],
    ]
    assert shaping.runs("\u0378", False)[0].font == fonts.bundled(False)


def test_latin_letters_sit_as_high_beside_a_name_as_without_it():
    def ink(text):
        picture = typography.rendered(text, 20, False, WHITE)
        box = picture.subsurface(0, 0, 10, picture.height).get_bounding_rect()
        return box.top - picture.height / 2, box.height

    assert ink(f"H {ARABIC}") == ink("H")


def test_a_line_is_never_cut_between_a_letter_and_its_marks():
    assert typography.wrapped(THAI, 14, False, 1) == ("น้ำ", "ที่")
    for room in range(10, 60):
        assert len(typography.shortened("e\u0301" * 9, 14, False, room)) % 2 == 1


def test_the_caret_moves_leftwards_through_hebrew():
    places = [typography.caret_offset(HEBREW, index, 14) for index in range(5)]
    assert places == sorted(set(places), reverse=True)
    assert (places[0], places[-1]) == (typography.width_of(HEBREW, 14, False), 0)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.text(f"a1 (:)-\n\x00\u0301\u200d\u202e\u2067\u0661\u05b8{HEBREW}{ARABIC}🐺", max_size=12))
def test_any_mixture_is_drawn_whole(text):
    runs = sorted(shaping.runs(text, False), key=lambda run: run.start)
    assert "".join(run.text for run in runs) == text
    assert typography.rendered(text, 14, False, WHITE).width >= typography.width_of(text, 14, False)

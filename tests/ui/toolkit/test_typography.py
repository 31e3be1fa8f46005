"""Names in any script."""

import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.ui.toolkit import fonts, shaping
from game.ui.toolkit import typography as lettering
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
    apart = sum(lettering.width_of(letter, 40, False) for letter in ARABIC)
    assert lettering.width_of(ARABIC, 40, False) < 0.8 * apart


@pytest.mark.parametrize("name", [HEBREW, ARABIC, THAI, "第一", "ぶたい", "돌격", "सेना", "🐺"])
def test_the_rest_of_a_line_keeps_its_font_whatever_the_system_has(name, no_system_fonts):
    *_, rest = shaping.runs(f"{name} fires at 12", False)
    assert (rest.text, rest.font) == (" fires at 12", fonts.usual(False))


def test_the_system_is_asked_for_a_script_that_is_not_bundled(no_system_fonts, monkeypatch):
    listed = {"gone": "/no/such.ttf", "fira": fonts.bundled("FiraCode-Regular")}
    monkeypatch.setattr(pygame.font, "get_fonts", lambda: [*listed])
    monkeypatch.setattr(pygame.font, "match_font", lambda name, _: listed[name])
    assert [run.font for run in shaping.runs("a\ue0a0", False)] == [
        fonts.usual(False),
        listed["fira"],
    ]
    assert shaping.runs("\u0378", False)[0].font == fonts.usual(False)


def test_latin_letters_sit_as_high_beside_a_name_as_without_it():
    def ink(text):
        picture = lettering.rendered(text, 20, False, WHITE)
        box = picture.subsurface(0, 0, 10, picture.height).get_bounding_rect()
        return box.top - picture.height / 2, box.height

    assert ink(f"H {ARABIC}") == ink("H")


def test_a_line_is_never_cut_between_a_letter_and_its_marks():
    assert lettering.wrapped(THAI, 14, False, 1) == ("น้ำ", "ที่")
    for room in range(10, 60):
        assert len(lettering.shortened("e\u0301" * 9, 14, False, room)) % 2 == 1


def test_the_caret_moves_leftwards_through_hebrew():
    places = [lettering.caret_offset(HEBREW, index, 14) for index in range(5)]
    assert places == sorted(set(places), reverse=True)
    assert (places[0], places[-1]) == (lettering.width_of(HEBREW, 14, False), 0)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.text(f"a1 (:)-\n\x00\u0301\u200d\u202e\u2067\u0661\u05b8{HEBREW}{ARABIC}🐺", max_size=12))
def test_any_mixture_is_drawn_whole(text):
    runs = sorted(shaping.runs(text, False), key=lambda run: run.start)
    assert "".join(run.text for run in runs) == text
    assert lettering.rendered(text, 14, False, WHITE).width >= lettering.width_of(text, 14, False)

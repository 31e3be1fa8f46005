import pygame
import pytest

from game.training import manual
from game.ui.manual.screen import ManualScreen
from game.ui.manual.typesetting import lay_out
from tests.ui.window_driver import WindowDriver


def reading(at=""):
    player = WindowDriver()
    player.app.push(ManualScreen(player.app, at))
    player.wait()
    return player


def links(player):
    return [each.name for each in player.app.gui.controls if each.name.startswith("link")]


def test_a_rule_number_in_the_text_is_a_link_with_a_way_back():
    player = reading("AN15")
    player.click(next(name for name in links(player) if name.startswith("link G11")))
    assert player.screen.place == manual.locate("G11")
    player.press("ctrl+z")
    assert player.screen.place == manual.locate("AN15")


def test_typing_searches_and_enter_steps_through_what_is_found():
    player = reading("code-zero")
    player.type("unit")
    screen = player.screen
    assert screen.place == screen.hits[0]
    assert screen.place.page == "code-zero"
    for _ in range(9):
        player.press("return")
    assert screen.place == screen.hits[9]
    assert player.app.gui.named("result 10")

    player.type(" <b>[(")
    assert screen.hits == []
    player.press("escape")
    assert screen not in player.app.screens


def test_the_page_scrolls_by_key_and_wheel_and_stops_at_its_ends():
    player = reading("antares")
    at_the_top = links(player)
    player.press("page down")
    assert links(player) != at_the_top
    player.hover((800, 300))
    player.send(pygame.MOUSEWHEEL, y=99)
    assert links(player) == at_the_top


@pytest.mark.parametrize("page", manual.pages())
def test_no_words_are_lost_overprinted_or_beyond_the_page(page):
    pygame.font.init()
    layout = lay_out(page, 860, 1.0)
    rects = [run.rect.inflate(-3, -2) for run in layout.runs if run.text.strip()]
    assert all(rect.left >= 0 and rect.right <= 866 for rect in rects)
    assert all(len(rect.collidelistall(rects)) <= 1 for rect in rects)
    written = (block.label + block.text for block in manual.pages()[page])
    drawn = "".join(run.text for run in layout.runs)
    assert "".join(drawn.replace("·", "").split()) == "".join(
        "".join(written).replace("·", "").split()
    )

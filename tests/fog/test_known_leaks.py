"""Each way in which other products have given a hidden unit away, as a pair of twins."""

import pytest

from game.engine.answers import Faces, Move, Pass, Pick
from game.engine.events import BlastLanded, Moved, Revealed
from tests.fog import comparisons as looks
from tests.fog.ambush import a_move_past_the_ambusher, about_to_move, ambush, an_unseen_move
from tests.fog.comparisons import compare, compare_windows
from tests.fog.twins import refusal
from tests.games.ground import every_game
from tests.rules.fog.views import BLUE, RED


@every_game
def test_the_twins_differ_in_the_ambusher_and_in_whether_it_has_spotted_a_unit(game):
    one, other = (each.state for each in ambush(game).games)
    assert one.unit("birch").centre != other.unit("birch").centre
    assert (one.revealed, other.revealed) == (("elm",), ())


@every_game
def test_a_path_preview_does_not_bend_or_stop_where_an_ambusher_lies(game):
    twins = about_to_move(game)
    compare(twins, [looks.previews, looks.odds])
    move = twins.games[0].observe(RED).question.propose((14, 10))
    assert move.paths == (((11, 10), pytest.approx((14, 10), abs=0.8)),)


@every_game
def test_no_refusal_names_a_hidden_base(game):
    twins = about_to_move(game)
    compare(twins, [looks.refusals, looks.choices])
    assert not refusal(twins.games[0].position, Move((((11, 10), (13.2, 10)),)))


@pytest.mark.parametrize("is_hotseat", [False, True])
def test_no_reach_or_sight_is_drawn_for_a_hidden_unit_and_no_mark_says_that_yours_is_seen(
    is_hotseat,
):
    before, twins = a_move_past_the_ambusher()
    passes = [[each.answer for each in game.history].count(Pass()) for game in twins.games]
    assert passes == [1, 0]
    compare_windows(before, twins, is_hotseat)


def test_no_tooltip_menu_or_card_is_left_open_for_the_next_player():
    compare_windows(*an_unseen_move(), is_hotseat=True)


def test_the_camera_does_not_move_to_an_unseen_unit():
    before, twins = an_unseen_move()
    assert all(
        any(isinstance(e, Moved) and e.unit == "birch" for e in g.events()) for g in twins.games
    )
    compare_windows(before, twins, is_hotseat=False)


@every_game
def test_no_log_line_names_an_unseen_spotter(game):
    twins = ambush(game)
    told = [each for each in twins.games[0].observe(BLUE).events() if isinstance(each, Revealed)]
    assert [each.text for each in told] == ["Birch spotted Elm"]
    compare(twins, [looks.log, looks.observation, looks.exports])


def test_no_message_comes_from_a_hidden_speaker():
    _, twins = an_unseen_move()
    assert all("Birch says" in "".join(each.reason for each in g.history) for g in twins.games)
    compare(twins, [looks.observation, looks.exports, looks.pictures])


@pytest.mark.parametrize("fog", [False, True])
def test_the_thumbnail_of_a_save_shows_neither_an_enemy_nor_what_it_has_seen(fog):
    compare(ambush("antares", fog), [looks.save_card])


@every_game
def test_neither_the_start_position_nor_the_undo_history_holds_a_hidden_unit(game):
    twins = about_to_move(game)
    assert twins.games[0].start != twins.games[1].start
    assert not twins.games[0].undo_refusal(RED)
    compare(twins, [looks.observation, looks.undo])


@every_game
def test_no_bot_walks_towards_what_it_cannot_know(game):
    compare(about_to_move(game), [*looks.BOTS, *looks.DOCTRINES])


@every_game
def test_no_bot_aims_a_blast_at_what_it_cannot_know_and_its_victims_stay_secret(game):
    twins = ambush(game)
    compare(twins, [*looks.BOTS, *looks.SEARCHES])
    order = {"antares": "fire", "code-zero": "combat", "warstrike": "open_fire"}[game]
    twins.play(2 * [Pick(order, "ash")])
    while not twins.is_asked:
        twins.play(2 * [Pass()])
    compare(twins, [*looks.BOTS, *looks.AIDS])
    for each in twins.games:
        each.answer(Pick("fire" if game == "warstrike" else "shoot", target="cedar"))
        while not any(isinstance(event, BlastLanded) for event in each.events()):
            hits = getattr(each.question, "checks", ())
            each.answer(Faces(tuple(c.sides if c.high else 1 for c in hits)) if hits else Pass())
    twins.play(())
    rolled = ["Birch" in " ".join(e.prompt for e in each.history) for each in twins.games]
    assert rolled == [True, False]
    compare(twins, looks.AT_ANY_TIME)

"""The checks can fail: each of these faults is put into the game, and must be caught."""

import pytest

from game.bots.ladder import BOTS
from game.engine import position, redaction, state, witnessing
from game.engine.controller import Game
from game.engine.dice import SeededDice
from game.engine.events import Moved, Offered
from game.engine.records import evolve
from game.match import saves
from game.match.runner import MatchRunner
from game.rules.fog import spotting, travel
from game.ui import sound, sound_recipes
from game.ui.battle.screen import BattleScreen
from game.ui.battle.table_view import TableView
from tests.fog import comparisons as looks
from tests.fog.ambush import a_move_past_the_ambusher, about_to_move, ambush, an_unseen_move
from tests.fog.battles import Mix, random_battle
from tests.fog.comparisons import compare, compare_windows
from tests.fog.partly_seen import compare_partly_seen
from tests.fog.random_play import soak_in_fog
from tests.fog.sampling import DisagreementError, SampledMove
from tests.fog.twin_games import TwinGame
from tests.fog.twins import LeakError

_GAMES_TRIED = 40  # The first that fails ends the search.


@pytest.fixture
def plant(monkeypatch):
    """Replaces a function. Its replacement is first given the original."""

    def replace(owner, name, faulty):
        original = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *a, **k: faulty(original, *a, **k))

    return replace


def play_each(check):
    for number in range(_GAMES_TRIED):
        check(number)


def assert_random_twins_find(words):
    with pytest.raises(LeakError, match=words):
        play_each(lambda number: TwinGame(number, {}).play())


def test_an_unknown_units_tokens_left_in_the_observation(plant):
    def with_tokens(enemy, state, unit):
        return evolve(enemy(state, unit), has_fired=unit.has_fired)

    plant(redaction, "_enemy", with_tokens)
    assert_random_twins_find("has_fired")


def test_which_of_your_units_have_been_spotted(plant):
    def with_truth(redacted, truth, side):
        seen = redacted(truth, side)
        return evolve(seen, revealed=truth.revealed)

    plant(state, "redacted", with_truth)
    with pytest.raises(LeakError, match="revealed"):
        compare(ambush("code-zero"), [looks.observation])


def test_a_log_line_for_a_chance_that_was_let_go(plant):
    def with_passes(as_witnessed, event, *rest):
        return event if isinstance(event, Offered) else as_witnessed(event, *rest)

    plant(witnessing, "_as_witnessed", with_passes)
    assert_random_twins_find("observation")


def test_a_secret_roll_that_shifts_the_dice_of_the_next(plant):
    plant(SeededDice, "roll", lambda roll, dice, sides, _: roll(dice, sides))
    assert_random_twins_find("observation|asks")


def test_a_move_that_is_judged_on_the_truth(plant):
    plant(position, "question_at", lambda _, truth: truth.stack[0].ask(truth))
    plant(state.State, "known_enemies", lambda _, truth, side: truth.on_table(side.other))
    twins = about_to_move("warstrike")
    for look in (looks.refusals, looks.previews):
        with pytest.raises(LeakError, match=look.__name__):
            compare(twins, [look])


def test_the_unseen_part_of_a_move(plant):
    def whole(enemy_move, event, *rest):
        return (seen := enemy_move(event, *rest)) and evolve(seen, paths=event.paths)

    plant(witnessing, "_enemy_move", whole)
    with pytest.raises(LeakError, match="paths"):
        play_each(compare_partly_seen)


def test_a_bot_that_peeks(plant):
    watched = []

    def peeking(choose, bot, seen, random):
        return choose(bot, seen, random)._replace(reason=str(watched[-1].unit("birch").centre))

    plant(Game, "observe", lambda see, game, side: watched.append(game.state) or see(game, side))
    plant(type(BOTS["random"]), "choose", peeking)
    with pytest.raises(LeakError, match="random"):
        compare(ambush("warstrike"), looks.BOTS)


def test_a_thumbnail_of_what_both_sides_know(plant):
    def of_both(read_preview, path):
        return read_preview(path)._replace(state=saves.load(path).game.state.seen_by(None))

    plant(saves, "read_preview", of_both)
    with pytest.raises(LeakError, match="save_card"):
        compare(ambush("warstrike"), [looks.save_card])


def test_one_pixel_at_a_hidden_unit(plant):
    def with_dot(annotate, screen, scene):
        at = screen.session.match.game.state.unit("birch").centre
        scene.gui.surface.set_at([*map(round, scene.camera.to_screen(at))], "white")

    plant(BattleScreen, "annotate", with_dot)
    with pytest.raises(LeakError, match="solo"):
        compare_windows(*an_unseen_move(), is_hotseat=False)


def test_a_camera_that_follows_the_truth(plant):
    def following(update, table, seconds):
        game = table.session.match.game
        if any(isinstance(each, Moved) and each.unit == "birch" for each in game.events()):
            table.camera.reveal(game.state.unit("birch").centre)
        return update(table, seconds)

    plant(TableView, "update", following)
    with pytest.raises(LeakError, match="solo"):
        compare_windows(*an_unseen_move(), is_hotseat=False)


def test_a_sound_for_what_an_unknown_unit_does(plant):
    def with_sound(changed, runner, happenings):
        if runner.match.game.state.revealed:
            sound.play(sound_recipes.dice, 0)
        changed(runner, happenings)

    plant(MatchRunner, "_changed", with_sound)
    with pytest.raises(LeakError, match="sound"):
        compare_windows(*a_move_past_the_ambusher(), is_hotseat=False)


def test_a_camera_that_stays_where_the_last_player_left_it(plant):
    def with_one_table(lift, screen):
        screen._tables = dict.fromkeys([screen.session.curtain.waits_for], screen.table)
        lift(screen)

    plant(BattleScreen, "_lift", with_one_table)
    with pytest.raises(LeakError, match="hotseat"):
        compare_windows(*an_unseen_move(), is_hotseat=True)


def test_a_contact_that_comes_a_hundredth_of_a_move_late(plant):
    def late(discovery, *arguments):
        return (found := discovery(*arguments)) and found._replace(at=min(found.at + 0.01, 1))

    plant(travel.Travel, "discovery", late)
    with pytest.raises(DisagreementError, match="found at"):
        play_each(lambda number: SampledMove(number).check())


def test_a_marker_that_outstays_the_truth(plant):
    plant(spotting, "clear_markers_in_view", lambda *_: None)
    plant(travel, "clear_markers", lambda *_: None)
    with pytest.raises(AssertionError, match="outstays"):
        play_each(lambda n: soak_in_fog(random_battle(n, [Mix(True, True, False)]), 0))


def test_a_spotting_range_that_is_too_short(plant):
    plant(spotting, "has_concealment", lambda *_: True)
    with pytest.raises(AssertionError, match="unspotted"):
        play_each(lambda n: soak_in_fog(random_battle(n, [Mix(False, False, True)]), 0))

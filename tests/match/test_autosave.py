"""No play is lost: not to another battle, another window, a rewind or a change of players."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from game.bots.ladder import BOTS
from game.engine.sides import Side
from game.match import loading, save_folder, saves
from game.match.autosave import Autosave, is_autosave
from game.match.seats import consult


class Window:
    def __init__(self, path=None, match=None):
        self.match = match or loading.open_match(str(path or "crossroads-patrol"), 1, {})
        self.game, self.autosave = self.match.game, Autosave(self.match)

    def play(self, decisions):
        for _ in range(decisions):
            self.game.answer(consult(BOTS["random"], self.game).answer)
            self.save()
        return self

    def undo(self):
        self.game.undo(next(each.side for each in reversed(self.game.history) if each.is_decision))
        self.save()

    def save(self):
        self.autosave.write(self.match.copy())

    @property
    def length(self):
        return len(self.game.history)


def autosaved():
    paths = filter(is_autosave, save_folder.own_games())
    return sorted(len(saves.load(path).game.history) for path in paths)


@pytest.fixture
def begun():
    Window().play(1)
    (path,) = save_folder.own_games()
    return path


def test_no_battle_is_dropped_however_many_follow(begun):
    kept = begun.read_bytes()
    for _ in range(30):
        Window().save()
    assert (len(save_folder.own_games()), begun.read_bytes()) == (31, kept)


def test_a_game_continued_from_its_autosave_goes_on_in_that_file(begun):
    Window(begun).play(12)
    window = Window(begun).play(2)
    assert (save_folder.own_games(), autosaved()) == ([begun], [window.length])


def test_playing_on_from_an_older_save_leaves_the_later_autosave_alone():
    window = Window().play(1)
    older = save_folder.save_as_new(window.match)
    later, earlier = window.play(4), Window(older).play(1)
    assert autosaved() == [earlier.length, later.length]


def test_two_windows_on_one_autosave_keep_both_lines(begun):
    first, second = Window(begun), Window(begun)
    for one, other in ((8, 1), (1, 1)):
        first.play(one)
        second.play(other)
        assert autosaved() == [second.length, first.length]


def test_a_window_that_joins_later_costs_the_first_nothing():
    first = Window().play(2)
    second = Window(*save_folder.own_games()).play(6)
    first.play(1)
    assert autosaved() == [first.length, second.length]


def test_windows_that_write_at_the_same_instant_keep_every_line(begun):
    windows = [Window(begun) for _ in range(6)]
    for number, window in enumerate(windows):
        for _ in range(number + 1):
            window.game.answer(consult(BOTS["random"], window.game).answer)
    start = Barrier(len(windows))
    with ThreadPoolExecutor(len(windows)) as pool:
        list(pool.map(lambda window: (start.wait(), window.save()), windows))
    assert autosaved() == [window.length for window in windows]


@pytest.mark.parametrize(
    "name", ["{stem} (copy).json", "{stem}-2.json", "{start}20260101.json", "../{stem}.json"]
)
def test_a_copy_of_an_autosave_is_never_written(begun, name):
    copy = begun.parent / name.format(stem=begun.stem, start=begun.stem[:-8])
    copy.write_bytes(kept := begun.read_bytes())
    window = Window(copy).play(2)
    assert (copy.read_bytes(), begun.read_bytes()) == (kept, kept)
    assert autosaved()[-1] == window.length


def test_other_players_or_rules_leave_the_game_as_it_was_played(begun):
    kept = begun.read_bytes()
    (by_bot := saves.load(begun)).seat(Side.RED, "recruit")
    for match in (by_bot, loading.open_match(str(begun), 1, {"rules.turns": 2})):
        Window(match=match).play(1)
    assert (begun.read_bytes(), len(autosaved())) == (kept, 3)


def test_a_plain_undo_needs_no_new_file(begun):
    window = Window(begun).play(1)
    window.undo()
    window.play(1)
    assert autosaved() == [window.length]


def test_a_rewound_practice_game_keeps_the_line_that_it_left_in_one_file():
    window = Window()
    window.game.practice = True
    furthest = window.play(30).game.state
    for _ in range(15):
        window.undo()
    window.play(1)
    kept = [saves.load(path).game.state for path in save_folder.own_games()]
    assert len(kept) == 2
    assert window.game.state in kept
    assert furthest in kept


def test_a_battle_whose_autosave_is_deleted_gets_another(begun):
    window = Window(begun).play(1)
    save_folder.delete(begun)
    window.play(1)
    assert autosaved() == [window.length]

from game.bots import BOTS, consult
from game.files import opening, saves, shelf


def play(match, decisions):
    for _ in range(decisions):
        match.game.answer(consult(BOTS["random"], match.game).answer)
        shelf.autosave(match.copy())
    return match


def new_game():
    return opening.open_match("crossroads-patrol", 1, {})


def autosaved():
    paths = filter(shelf.is_autosave, shelf.own_games())
    return sorted(len(saves.load(path).game.history) for path in paths)


def test_playing_on_from_an_older_save_leaves_the_later_autosave_alone():
    match = play(new_game(), 1)
    older = shelf.save_as_new(match)
    later = play(match, 4).game
    earlier = play(saves.load(older), 1).game
    assert autosaved() == [len(earlier.history), len(later.history)]


def test_two_games_with_the_same_seed_have_an_autosave_each():
    first, second = play(new_game(), 3), play(new_game(), 1)
    assert autosaved() == [len(second.game.history), len(first.game.history)]


def test_a_game_continued_from_its_autosave_goes_on_in_that_file():
    play(new_game(), 1)
    (path,) = shelf.own_games()
    game = play(saves.load(path), 2).game
    assert (shelf.own_games(), autosaved()) == ([path], [len(game.history)])


def test_an_old_copy_of_an_autosave_is_neither_written_nor_replaces_the_new(tmp_path):
    match = play(new_game(), 1)
    (path,) = shelf.own_games()
    (copy := tmp_path / path.name).write_bytes(kept := path.read_bytes())
    later = play(match, 4).game
    play(saves.load(copy), 1)
    assert (copy.read_bytes(), saves.load(path).game.state) == (kept, later.state)


def test_old_autosaves_are_dropped_and_other_saves_are_not(monkeypatch):
    monkeypatch.setattr(shelf, "AUTOSAVES_KEPT", 2)
    by_hand = shelf.save_as_new(new_game())
    for _ in range(3):
        shelf.autosave(new_game())
    assert (len(autosaved()), by_hand.exists()) == (2, True)


def test_a_broken_link_in_the_folder_hides_no_save(saves_folder):
    path = shelf.save_as_new(new_game())
    (saves_folder / "gone.json").symlink_to(saves_folder / "nowhere")
    assert shelf.own_games() == [path]

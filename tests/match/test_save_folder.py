from game.match import loading, save_folder


def new_game():
    return loading.open_match("crossroads-patrol", 1, {})


def test_a_broken_link_in_the_folder_hides_no_save(saves_folder):
    path = save_folder.save_as_new(new_game())
    (saves_folder / "gone.json").symlink_to(saves_folder / "nowhere")
    assert save_folder.own_games() == [path]


def test_saves_and_exports_never_take_an_earlier_ones_name():
    match = new_game()
    assert save_folder.save_as_new(match) != save_folder.save_as_new(match)
    first, second = (save_folder.export(match, "test.toml", data) for data in (b"one", b"two"))
    assert (first.read_bytes(), second.read_bytes()) == (b"one", b"two")

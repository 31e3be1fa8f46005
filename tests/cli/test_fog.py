"""The commands, on battles with hidden units, night and fog."""

import pytest

from game.match import saves
from tests.wood_ambush import ELSEWHERE, GUN, begun, conceded, write_ambush


@pytest.fixture
def render(snapfire, tmp_path):
    def run(subject, *flags):
        ran = snapfire("render", subject, "-o", tmp_path / "out.png", "--size", "640x360", *flags)
        assert ran.status == 0, ran.err
        return (tmp_path / "out.png").read_bytes()

    return run


def saved(match, folder):
    saves.save(match, folder / "game.json")
    return folder / "game.json"


@pytest.mark.parametrize("blue", ["veteran", "human"])
def test_f9_a_picture_of_a_game_under_way_does_not_show_a_hidden_unit(render, tmp_path, blue):
    one, other = (render(saved(begun(gun=at, blue=blue), tmp_path)) for at in (GUN, ELSEWHERE))
    assert one == other


@pytest.mark.parametrize(("view", "shows_it"), [("truth", True), ("Blue", True), ("red", False)])
def test_f9_a_finished_game_is_drawn_in_any_view(render, tmp_path, view, shows_it):
    games = (conceded(begun(gun=at)) for at in (GUN, ELSEWHERE))
    one, other = (render(saved(each, tmp_path), "--view", view) for each in games)
    assert (one != other) == shows_it


@pytest.mark.parametrize(("flags", "shows_it"), [((), False), (("--view", "truth"), True)])
def test_a_scenario_shows_its_hidden_units_only_when_asked(render, tmp_path, flags, shows_it):
    one, other = (render(write_ambush(tmp_path, gun=at), *flags) for at in (GUN, ELSEWHERE))
    assert (one != other) == shows_it


@pytest.mark.parametrize("view", ["truth", "blue", "both"])
@pytest.mark.parametrize("command", ["render", "report", "replay"])
def test_f9_no_command_shows_a_lone_player_more_than_they_know(snapfire, tmp_path, command, view):
    output = ("-o", tmp_path / "out.html") * (command != "replay")
    ran = snapfire(command, saved(begun(), tmp_path), "--view", view, *output)
    assert ran.status == 2
    assert f"--view {view}: " in ran.err
    assert "until the battle is over" in ran.err


def test_check_warns_of_a_hidden_unit_that_is_spotted_at_once(snapfire, tmp_path):
    ran = snapfire("check", write_ambush(tmp_path, gun=(18, 8)))
    assert ran.status == 0
    assert "Gun is hidden, but Patrol spots it at once" in ran.out


@pytest.mark.parametrize(("game", "inches"), [("antares", 13), ("delta-vector", 12)])
def test_f1_sight_ends_where_the_game_measures_the_night_to(snapfire, tmp_path, game, inches):
    path = write_ambush(tmp_path, game)
    words = "--watcher", "2,12", "--path", "2,12 22,12", "--set", "rules.sight_range=12"
    assert snapfire("sight", path, *words, "--json").json["seen"] == [[0, inches]]


def test_sim_compares_a_unit_hidden_and_in_the_open_on_several_jobs(snapfire, tmp_path):
    words = (
        "sim",
        write_ambush(tmp_path, gun=(18, 8)),
        "-n",
        2,
        "--red",
        "random",
        "--blue",
        "random",
    )
    ran = snapfire(*words, "--sweep", "units.gun.hidden=false,true", "--jobs", 2, "--json")
    plain, hidden = ran.json["variants"]
    assert "revealed" not in plain
    assert hidden["revealed"]["gun"]["how"]["spotted"] == 2


def test_balance_says_how_to_compare_a_flag(snapfire, tmp_path):
    ran = snapfire("balance", write_ambush(tmp_path), "--vary", "units.gun.hidden=false..true")
    assert (ran.status, "sim --sweep units.gun.hidden=false,true" in ran.err) == (2, True)

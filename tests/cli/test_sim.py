from pathlib import Path

from game.bots.ladder import BOTS, RandomBot
from game.engine.events import Interrupted, Reacted
from game.files import saves

SHORT = ("sim", "crossroads-patrol", "--set", "rules.turns=2", "--json")
ONE_JOB = ("--jobs", 1)


def test_the_json_is_the_same_for_any_number_of_jobs(snapfire):
    one, two = (snapfire(*SHORT, "-n", 3, "--seed", 5, "--jobs", jobs) for jobs in (1, 2))
    assert (one.status, one.out) == (0, two.out)
    found = one.json
    assert (found["scenario"], found["ruleset"]) == ("crossroads-patrol", "antares")
    assert (sum(found["wins"].values()) + found["draws"], found["errors"]) == (3, [])


def test_keep_writes_each_game_and_the_counts_are_those_of_the_saves(snapfire, tmp_path):
    found = snapfire(*SHORT, *ONE_JOB, "-n", 3, "--seed", 7, "--keep", tmp_path / "kept").json
    games = [
        saves.load(tmp_path / f"kept/crossroads-patrol-{seed}.json").game for seed in (7, 8, 9)
    ]
    events = [event for game in games for event in game.events()]
    assert found["wins"]["red"] == sum(game.state.result.winner == "red" for game in games)
    assert found["decisions"] == sum(entry.is_decision for game in games for entry in game.history)
    assert found["paused_moves"] == sum(isinstance(event, Interrupted) for event in events)
    assert sum(found["reactions"].values()) == sum(isinstance(each, Reacted) for each in events) > 0


def test_set_reaches_the_games(snapfire, tmp_path):
    sets = ["rules.no_reactions=both", "profiles.scouts.accuracy=9", "units.ember-rifles.models=1"]
    flags = [word for each in sets for word in ("--set", each)]
    found = snapfire(*SHORT, *ONE_JOB, "-n", 1, "--keep", tmp_path, *flags).json
    start = saves.load(tmp_path / "crossroads-patrol-1.json").game.start
    assert set(found["reactions"].values()) == {0}
    assert (start.unit("cinder-scouts").profile.accuracy, start.unit("ember-rifles").strength) == (
        9,
        1,
    )


def test_a_save_is_played_on_from_where_it_stands(snapfire):
    save = Path(__file__).parents[1] / "files" / "format-1" / "paused-move.json"
    found = snapfire("sim", save, *ONE_JOB, "-n", 2, "--json").json
    assert found["games_with"]["ambush"] == 2


def test_pitfall_16_a_game_that_crashes_is_counted_and_the_status_is_1(snapfire, monkeypatch):
    class FallsOnce(RandomBot):
        has_fallen = False

        def choose(self, *arguments):
            if not self.has_fallen:
                self.has_fallen = True
                raise RuntimeError("tripped")
            return super().choose(*arguments)

    monkeypatch.setitem(BOTS, "clumsy", FallsOnce())
    ran = snapfire(*SHORT, *ONE_JOB, "-n", 3, "--seed", 4, "--red", "clumsy", "--blue", "random")
    assert (ran.status, ran.json["errors"]) == (1, [{"seed": 4, "error": "RuntimeError: tripped"}])
    assert (ran.json["games"], sum(ran.json["wins"].values()) + ran.json["draws"]) == (3, 2)


def test_a_folder_that_cannot_be_written_is_bad_input(snapfire, tmp_path):
    (tmp_path / "taken").touch()
    ran = snapfire(*SHORT, *ONE_JOB, "-n", 1, "--keep", tmp_path / "taken")
    assert (ran.status, ran.out) == (2, "")
    assert "could not be written" in ran.err


def test_the_summary_in_words(snapfire):
    ran = snapfire(*SHORT[:-1], *ONE_JOB, "-n", 1, "--blue", "random")
    assert ran.out.startswith("Crossroads Patrol (Antares), 1 game\n  Red (veteran) wins")
    assert "run_to_cover" in ran.out

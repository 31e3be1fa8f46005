import json
from pathlib import Path
from random import Random

import pytest

from game.engine.answers import Faces, React
from game.engine.errors import InvalidInputError, SnapfireError
from game.engine.position import waiting
from game.engine.sides import BySide
from game.match import loading, saves
from game.match.match import Match
from game.scenarios.loading import load_scenario
from tests.bundled import play_out
from tests.formats.mangling import mangled_data, mangled_text
from tests.match.saves.freezing import text_of
from tests.samples import ambushed_escape, firefight_test, hotseat, paused_move

FORMAT_1 = Path(__file__).parent / "format-1"
BOTS = BySide("veteran", "random")
SITUATIONS = [paused_move, ambushed_escape, firefight_test]


def data_of(table):
    return json.loads(saves.dumps(hotseat(table)))


@pytest.mark.parametrize("situation", SITUATIONS)
def test_a_game_saved_inside_an_interrupt_plays_on_just_as_it_would_have(situation, tmp_path):
    match = hotseat(situation())
    saves.save(match, tmp_path / "game.json")
    original, loaded = match.game, saves.load(tmp_path / "game.json").game
    assert waiting(loaded.state) == waiting(original.state) != []
    original.rolls_dice = True
    for game in (original, loaded):
        play_out(game, BOTS)
    assert (loaded.state, loaded.history) == (original.state, original.history)


def test_a_save_keeps_each_nested_frames_actor_and_target():
    game = saves.loads(saves.dumps(hotseat(ambushed_escape()))).game
    assert [line.unit for line in waiting(game.state)] == ["birch", "ash"]
    game.rolls_dice = False
    game.answer(Faces((10, 2)))
    assert [model.at[0] for model in game.state.unit("birch").models] == [15, 15]
    assert (game.question.prompt, game.question.rule) == ("Roll to hit for Ash", "AN24")


def test_reloading_gives_the_same_dice():
    game = paused_move().game
    game.rolls_dice, (_, game.dice) = True, game.dice.roll([10] * 7)
    text = saves.dumps(Match(game, BOTS))
    games = [game, saves.loads(text).game, saves.loads(text).game]
    for each in games:
        each.answer(React("ambush", "birch", 0.65))
    assert games[0].dice.rolled >= 10
    assert games[0].history == games[1].history == games[2].history


@pytest.mark.parametrize(
    ("name", "asked"),
    [
        ("paused-move", "React to the run by Ash?"),
        ("ambushed-escape", "Roll to save for Birch"),
        ("firefight-test", "Take a reaction test for Birch"),
    ],
)
def test_saves_of_format_1_open_and_play_out(name, asked):
    game = saves.load(FORMAT_1 / f"{name}.json").game
    assert game.question.prompt == asked
    play_out(game, BOTS)
    assert game.state.result


def test_an_older_format_goes_through_its_migration(monkeypatch):
    old = data_of(paused_move())
    old["cup"] = old.pop("dice")

    def renamed(data):
        return {"dice" if key == "cup" else key: value for key, value in data.items()}

    monkeypatch.setitem(saves.MIGRATIONS, saves.FORMAT, renamed)
    monkeypatch.setattr(saves, "FORMAT", saves.FORMAT + 1)
    assert saves.loads(json.dumps(old)).game.state == paused_move().state


def test_a_save_keeps_its_players_its_practice_flag_and_a_summary(saves_folder):
    game = load_scenario("crossroads-patrol", {"rules.turns": 3}).begin(seed=9)
    game.practice = True
    saves.save(Match(game, BySide("human", "veteran")), saves_folder / "evening.json")
    match = loading.open_match("evening", 0, {"rules.one_ambush_per_move": True})
    assert (match.players.blue, match.game.practice, match.game.dice) == (
        "veteran",
        True,
        game.dice,
    )
    assert (match.game.state.rules.turns, match.game.state.rules.one_ambush_per_move) == (3, True)
    assert saves.read_preview(saves_folder / "evening.json").summary.title == "Crossroads Patrol"


@pytest.mark.parametrize(
    ("where", "value", "message"),
    [
        (["format"], saves.FORMAT + 1, "open it with the newer version"),
        (["format"], "1", "format: must be a whole number"),
        (["ruleset"], "antaris", "ruleset: .*did you mean 'antares'"),
        (["players", "red"], "hal", "players.red: 'hal' is not known"),
        (["state", "stack"], [], "state.stack: is empty"),
        (["state", "stack", 0, "type"], "dance", r"stack\[1\]: 'dance' is no known frame"),
        (["state", "stack", 0, "effect", 0, "target"], "elk", r"effect\[1\].target: there is no"),
        (["state", "stack", 0, "reaction"], "dance", "state.stack: does not fit"),
        (["state", "units", 0, "pins"], -1, r"units\[1\].pins: must be greater"),
        (["state", "units", 0, "models"], [], "is on the table with no models"),
        (["state", "units", 1, "id"], "ash", "two units have the same id"),
        (["state", "units", 0, "id"], "", r"state.units\[1\].id: is empty; give Ash an id"),
        (["history", 2, "events", 0, "unit"], "elk", r"history\[3\].events\[1\].unit: there is no"),
        (["start", "units", 0, "id"], " ", r"start.units\[1\].id: is empty"),
        (["state", "stack", 0, "unit"], "", r"stack\[1\].unit: is empty; give a unit's id"),
        (["state", "units", 0, "models", 0, "at"], [1e308, 4], r"at: \[1e\+308, 4\] is far off"),
        (["state", "units", 0, "models", 0, "at"], [4, 900], "the table, which is 100 by 100"),
        (["start", "units", 1, "models", 0, "at"], [4, "-1e99"], r"start.units\[2\].*far off"),
    ],
)
def test_a_damaged_save_names_the_file_the_place_and_the_cause(where, value, message):
    holder = data = data_of(firefight_test())
    for key in where[:-1]:
        holder = holder[key]
    holder[where[-1]] = value
    with pytest.raises(InvalidInputError, match=rf"game\.json.*{message}"):
        saves.loads(json.dumps(data), "game.json")


def kept(frame):
    return json.loads(text_of(FORMAT_1 / f"{frame}.json.gz"))


def test_a_save_with_a_die_that_cannot_be_rolled_is_refused():
    data = kept("code_zero.strike")
    data["state"]["stack"][0]["attacks"][0]["to_hit"][0]["sides"] = 0
    with pytest.raises(InvalidInputError, match=r"to_hit\[1\].sides: must be greater"):
        saves.loads(json.dumps(data))


def test_a_save_whose_ship_carries_an_unknown_weapon_is_refused():
    data = kept("delta_vector.name_active")
    data["state"]["rules"]["weapons"][0]["name"] = "bean"
    with pytest.raises(InvalidInputError, match=r"state: .*carries 'beam', which is no weapon"):
        saves.loads(json.dumps(data))


def test_an_assault_lapses_if_the_save_has_left_no_enemy_in_reach():
    data = kept("antares.choose_assault")
    data["state"]["rules"]["run"] = 0.1
    said = [each.event.text for each in saves.loads(json.dumps(data)).game.position.happenings]
    assert said[0].endswith("had no enemy in reach, and did not assault")


def test_a_shot_lapses_if_the_save_has_left_no_enemy_in_sight():
    data = kept("code_zero.choose_target")
    shooter = next(
        u for u in data["state"]["units"] if u["id"] == data["state"]["stack"][0]["unit"]
    )
    shooter["actions"] = 0
    for number, model in enumerate(shooter["models"]):
        model["at"] = [-90, 1.5 * number]
    said = [each.event.text for each in saves.loads(json.dumps(data)).game.position.happenings]
    assert said[0].endswith("had no target in sight and range")


def test_a_save_too_large_to_open_does_not_replace_the_last_good_one(tmp_path, monkeypatch):
    saves.save(hotseat(paused_move()), path := tmp_path / "game.json")
    monkeypatch.setattr(saves, "LARGEST_FILE", path.stat().st_size)
    with pytest.raises(SnapfireError, match="larger than the limit"):
        saves.save(hotseat(ambushed_escape()), path)
    assert saves.load(path).game.state == paused_move().state


def test_a_save_that_is_cut_off_says_where():
    with pytest.raises(InvalidInputError, match=r"line 1, column \d+: the save is cut off"):
        saves.loads(saves.dumps(hotseat(paused_move()))[:900])


@pytest.mark.parametrize("situation", SITUATIONS)
def test_a_mangled_save_opens_or_is_refused_by_name(situation):
    data, random, refusals = data_of(situation()), Random(1), []
    texts = [mangled_text(json.dumps(data, indent=1), random) for _ in range(20)]
    texts += [json.dumps(mangled_data(data, random, random.choice([*data]))) for _ in range(20)]
    for _ in range(40):
        texts.append(json.dumps(data | {"state": mangled_data(data["state"], random, "stack")}))
    for text in texts:
        try:
            saves.loads(text, "game.json")
        except InvalidInputError as error:
            refusals.append(str(error))
    assert len(refusals) > 40
    assert all(each.startswith("game.json") for each in refusals)

"""Saves of battles between armies: their pictures, and the slips of a hand that edits one."""

import json
import shutil
from dataclasses import replace
from functools import cache

import pytest

from game.bots.ladder import BOTS
from game.engine.controller import Game
from game.engine.events import BlastLanded, Moved, SmokeLaid
from game.engine.sides import Side
from game.formats.folders import ARMIES, own_folder
from game.formats.key_paths import replaced
from game.match import saves
from game.match.loading import new_match
from game.match.save_format import rebuilding
from game.match.save_format.history import HistoryWriter
from game.match.seats import consult
from game.scenarios.loading import load_scenario
from tests.paths import PLATOON, TESTS
from tests.scenarios.army_files import column, photo, refusal


@pytest.fixture
def save(tmp_path):
    """Of an army whose gunner has a photo."""
    photo(own_folder(ARMIES) / "shelf" / "gunner.png")
    army = column("cost = 40", 'cost = 40\npicture = "shelf/gunner.png"')
    match = new_match(load_scenario(PLATOON).with_armies({Side.RED: army}), seed=1)
    (path := tmp_path / "games" / "battle.json").parent.mkdir()
    saves.save(match, path)
    return path


def gunners_picture(match):
    return match.game.state.unit("first-section").members[2].profile.picture


def test_a_save_names_no_folder_and_needs_neither_the_army_nor_its_photo(save, tmp_path):
    assert tmp_path.name not in save.read_text()
    shutil.rmtree(own_folder(ARMIES))
    match = saves.load(save)
    assert (match.notice, gunners_picture(match).endswith("gunner.png")) == ("", True)
    assert match.rematch().game.state.mission.forces.red.name == "Ninth Column"
    assert saves.dumps(match) == save.read_bytes()


@pytest.mark.parametrize("is_beside_save", [True, False])
def test_a13_on_another_computer_a_missing_photo_is_said_until_it_is_brought(
    save, saves_folder, is_beside_save
):
    shutil.rmtree(saves_folder)
    assert "The picture of Gunner, gunner.png, is missing" in saves.load(save).notice
    brought = photo((save.parent if is_beside_save else own_folder(ARMIES)) / "gunner.png")
    match = saves.load(save)
    assert (match.notice, gunners_picture(match)) == ("", str(brought))


WRECK = {"name": "Anvil", "side": "red", "at": [9, 9], "facing": 0, "width": 1e-9, "length": 4}
CLOUD = {"at": [9, 9], "diameter": 4, "last_turn": 1}


@pytest.mark.parametrize(
    ("where", "value", "message"),
    [
        (("units", 0, "models", 1, "member"), 3, "models[2].member: must be from 0 to 2"),
        (("units", 2, "models", 0, "member"), 1, "models[1].member: must be 0"),
        (("units", 0, "models", 0, "spent"), [2], "spent: names a weapon that this model"),
        (("units", 0, "models", 0, "spent"), [-1], "each must be from 0 to 1"),
        (("units", 0, "abilities"), [], "no definition of the ability 'crack_shots'"),
        (("units", 0, "used"), ["luck"], "used: First Section has no definition"),
        (("units", 0, "abilities", 0, "when"), ["reactin"], "did you mean 'reacting'"),
        (("clouds",), [CLOUD | {"diameter": 0}], "clouds[1].diameter: must be greater than 0"),
        (("clouds",), [CLOUD | {"at": [1e300, 0]}], "clouds[1].at: [1e+300, 0] is far off"),
        (("clouds",), [CLOUD] * 2001, "the limit is 2000"),
        (("wrecks",), [WRECK], "wrecks[1].length: must be from 1 to 5 times"),
        (("mission", "forces", "red", "colour"), "olive", "colour: must be written like"),
    ],
)
def test_a_slip_in_a_new_field_is_named(where, value, message):
    data = json.loads(saves.dumps(new_match(load_scenario(PLATOON), seed=1)))
    (line,) = refusal(saves.loads, json.dumps(replaced(data, ("state", *where), value)))
    assert message in line


@cache
def played():
    """A random game of the platoon, until it has had smoke, a blast and a wreck."""
    frail = {"profiles.tank.wounds": 1, "profiles.tank.resist": 1, "units.anvil.at": [18.5, 2]}
    scenario, wanted = load_scenario(PLATOON, frail), {SmokeLaid, BlastLanded}
    for seed in range(1, 30):
        game = (match := new_match(scenario, seed)).game
        while game.question:
            game.answer(consult(BOTS["random"], game).answer)
            events = (type(event) for entry in game.history for event in entry.events)
            if game.state.wrecks and wanted <= {*events}:
                return match
    raise AssertionError("no game had all three")


def test_a_history_whose_rules_have_changed_is_rebuilt_with_facings_smoke_and_wrecks(monkeypatch):
    def seen(history):
        """The log does not say which way a model faces when it is halted before its first step."""
        happenings = [each for entry in history for each in entry.happenings]
        moved = [state.unit(event.unit) for event, state in happenings if isinstance(event, Moved)]
        models = [{(model.number, model.at, model.facing) for model in u.models} for u in moved]
        return models, [(each.state.clouds, each.state.wrecks) for each in history]

    data = json.loads(saves.dumps(played()))
    for entry in data["history"]:
        entry.pop("changes", None)
    monkeypatch.setattr(rebuilding, "agree", lambda *_: False)
    history = saves.loads(json.dumps(data)).game.history
    assert history[-2].is_partial
    assert seen(history) == seen(played().game.history)


@cache
def paused_blast():
    """The save of a mortar's shot, whose dice are still to be rolled."""
    history = played().game.history
    states = (state for entry in history for _, state in entry.happenings)
    state = next(s for s in states if any(a.blasts for a in getattr(s.stack[0], "attacks", ())))
    game = Game.begin(played().game.ruleset, state, seed=1, rolls_dice=False)
    return json.loads(saves.dumps(replace(played(), game=game, writer=HistoryWriter())))


LUCK = {"unit": "anvil", "key": "luck", "name": "Luck", "modifies": "to_hit", "amount": 1}


@pytest.mark.parametrize(
    ("where", "value", "message"),
    [
        (("victims",), [99], "has no model 99"),
        (("dice", 0, "effect"), 9, "dice: must give each `effect` as a place"),
        (("hits",), [{"effect": -1}], "hits: must give each `effect` as a place"),
        (("effects", 0, "blast", "victims", 0, "unit"), "ghost", "there is no unit 'ghost'"),
        (("effects", 0, "blast", "victims", 0, "hurdles"), [], "as many hurdles"),
        (("effects", 0, "blast", "diameter"), -1, "has a blast whose diameter"),
        (("struck",), ["ghost"], "struck: there is no unit 'ghost'"),
        (("loads",), [[99, 0]], "has no model 99"),
        (("used",), [LUCK], "with the ability 'luck'"),
    ],
)
def test_a_slip_in_a_paused_attack_is_named(where, value, message):
    saves.loads(json.dumps(paused_blast()))
    damaged = replaced(paused_blast(), ("state", "stack", 0, "attacks", 0, *where), value)
    (line,) = refusal(saves.loads, json.dumps(damaged))
    assert message in line


def test_a6_the_models_of_a_format_1_save_face_the_far_edge():
    game = saves.load(min((TESTS / "match/saves/format-1").glob("*.json"))).game
    turns = {"south": 0, "west": 90, "north": 180, "east": 270}
    for state in (game.start, game.state):
        found = {(unit.side, model.facing) for unit in state.units for model in unit.models}
        assert found == {(side, turns[state.mission.forces[side].edge]) for side in Side}

"""Saves of battles with fog: they go on as they would have, and a damaged one is refused (F9)."""

import json
from functools import cache
from random import Random

import pytest

from game.engine.errors import InvalidInputError
from game.engine.questions import Window
from game.engine.sides import BySide, Side
from game.match import saves
from game.match.loading import open_scenario
from game.match.match import Match
from game.match.replay import Replay
from game.rules.fog.contact import is_contact
from tests.wood_ambush import ELSEWHERE, GUN, PROFILES, ambush, begun, conceded, play_a_decision

STRANGER = {"number": 9, "at": [1, 1]}
MOMENTS = {
    "contact": lambda game: is_contact(game.question),
    "secret window": lambda game: (
        isinstance(game.question, Window)
        and game.question.openings
        and not game.state.is_known(game.state.unit(game.question.openings[0].unit))
    ),
    "lost sight": lambda game: game.state.sightings,
}


@cache
def _at(moment, game):
    """The gun is just too far from the patrol to be spotted."""
    scenario = ambush(game, (12, 14), fog=True, spotting_range=4, open_ground_spotting=1)
    for seed in range(30):
        match = Match.begin(scenario, BySide("human", "human"), seed)
        random = Random(seed)
        while match.game.question:
            if MOMENTS[moment](match.game):
                return match
            play_a_decision(match, random)
    raise AssertionError(f"no game came to a {moment}")


def at(moment, game="antares"):
    return _at(moment, game).copy()


@pytest.mark.parametrize("game", PROFILES)
@pytest.mark.parametrize("moment", ["contact", "secret window"])
def test_f9_a_save_in_mid_move_opens_and_goes_on_as_it_would_have(moment, game):
    kept = at(moment, game)
    opened = saves.loads(saves.dumps(kept))
    for side in Side:
        assert opened.observe(side).history == kept.observe(side).history
    for match in (kept, opened):
        random = Random(1)
        while match.game.question:
            play_a_decision(match, random)
    assert opened.game.history == kept.game.history


@pytest.mark.parametrize(
    ("moment", "where", "value", "cause"),
    [
        ("contact", ("revealed",), ["gnu"], r"revealed\[1\]: there is no unit 'gnu'"),
        ("contact", ("in_sight",), ["patrl"], r"in_sight\[1\]: .*did you mean 'patrol'"),
        ("contact", ("monitors",), [], "monitors: must hold"),
        ("contact", ("units", 1, "whereabouts"), "unknown", "a save holds the truth"),
        ("contact", ("stack", 0, "fog", "found"), ["x"], r"fog.found\[1\]: there is no unit"),
        ("secret window", ("stack", 0, "fog", "span"), {"start": 1, "end": 0}, "before it starts"),
        ("secret window", ("stack", 0, "fog", "shown"), 7, "shown: must be less than"),
        ("secret window", ("stack", 0, "fog", "shown_models"), [STRANGER], "never had"),
        ("lost sight", ("sightings", 0, "unit"), "x", "unit: there is no unit 'x'"),
        ("lost sight", ("sightings", 0, "turn"), 9, "turn: must be from 0 to this turn"),
        ("lost sight", ("sightings", 0, "models"), [], "must have 1 or more entries"),
        ("lost sight", ("sightings", 0, "models", 0, "member"), 3, "member: must be 0"),
        ("lost sight", ("sightings", 0, "models", 0, "at"), [1e300, 0], "far off the table"),
    ],
)  # fmt: skip
def test_a_damaged_save_is_refused_with_the_place_and_the_cause(moment, where, value, cause):
    data = json.loads(saves.dumps(at(moment)))
    part = data["state"]
    for step in where[:-1]:
        part = part[step]
    part[where[-1]] = value
    with pytest.raises(InvalidInputError, match=cause):
        saves.loads(json.dumps(data))


def test_f9_the_card_of_a_save_says_nothing_of_units_or_of_who_is_asked(tmp_path):
    def card(match):
        saves.save(match, tmp_path / "game.json")
        return saves.read_preview(tmp_path / "game.json")

    assert card(begun()) == card(begun(gun=ELSEWHERE))
    asked = card(at("secret window"))
    assert (asked.summary.status, asked.state.on_table()) == (card(begun()).summary.status, [])
    assert len(card(conceded(begun())).state.on_table()) == 3


@pytest.mark.parametrize("game", PROFILES)
def test_f9_playing_on_from_a_replay_draws_the_unknown_again_and_gives_nothing_away(game):
    branches = []
    for gun in (GUN, ELSEWHERE):
        replay = Replay(begun(game, gun, fog=True).observe(Side.RED))
        branches.append(branch := Match(replay.play_on(replay.last, 7), BySide("human", "veteran")))
        branch.game.roll()
        assert branch.game.state.unit("gun").on_table
    assert saves.dumps(branches[0]) == saves.dumps(branches[1])
    assert saves.loads(saves.dumps(branch)).restarted().game.state.unit("gun").on_table


def test_f9_the_bot_of_a_game_that_is_played_on_is_not_told_where_the_player_stands():
    replay = Replay(begun(fog=True, sight_range=6).observe(Side.RED))
    game = replay.play_on(replay.last, 7)
    game.roll()
    known = game.observe(Side.BLUE).state
    assert (known.unit("patrol").on_table, known.sightings) == (False, ())


def test_f9_the_lab_plays_on_from_a_save_without_its_secrets(tmp_path):
    def scenario(gun):
        saves.save(begun(gun=gun), tmp_path / "game.json")
        return open_scenario(str(tmp_path / "game.json"), {})

    assert scenario(GUN) == scenario(ELSEWHERE)
    places = {scenario(GUN).begin(seed).state.unit("gun").centre for seed in range(3)}
    assert len(places) > 1

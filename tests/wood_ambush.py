"""A small battle in any game: a patrol walks up to an objective, past a gun hidden in a wood."""

from functools import cache
from pathlib import Path
from random import Random

import tomlkit

from game.bots.ladder import BOTS
from game.engine.interventions import Concede
from game.engine.sides import BySide, Side
from game.formats.documents import Document
from game.match.match import Match
from game.scenarios.loading import scenario_from

PROFILES = {
    "antares": "troopers",
    "code-zero": "fireteam",
    "warstrike": "troops",
    "delta-vector": "escort",
}
GUN, ELSEWHERE = (27, 6), (30, 4)


def ambush_data(game="antares", gun=GUN, **rules):
    """Patrol is Red's. Blue has Gun, hidden at `gun`, and Picket behind a building."""
    is_space = game == "delta-vector"

    def unit(name, at, **keys):
        return {"name": name, "profile": PROFILES[game], "at": list(at), **keys} | (
            {} if is_space else {"models": 2}
        )

    def box(kind, left, top, right, bottom):
        return {
            "kind": kind,
            "points": [[left, top], [right, top], [right, bottom], [left, bottom]],
        }

    cover, block = ("nebula", "asteroid") if is_space else ("woods", "building")
    return {
        "name": "Wood Ambush",
        "ruleset": game,
        "first": "red",
        "objectives": [{"name": "the well", "at": [24, 14]}],
        "rules": {"turns": 3, **rules},
        "map": {
            "size": [36, 24],
            "mat": "space" if is_space else "grass",
            "terrain": [box(cover, 25.5, 2, 33, 8), box(block, 27, 16, 30, 23)],
        },
        "red": {"edge": "west", "units": [unit("Patrol", (6, 14))]},
        "blue": {
            "edge": "east",
            "units": [unit("Gun", gun, hidden=True), unit("Picket", (33, 21))],
        },
    }


def write_ambush(folder, *args, **keys):
    path = Path(folder) / "wood-ambush.toml"
    path.write_text(tomlkit.dumps(ambush_data(*args, **keys)), "utf-8")
    return path


def ambush(*args, **keys):
    return scenario_from(Document("wood-ambush.toml", ambush_data(*args, **keys)), {})


def begun(*args, red="human", blue="veteran", **keys):
    return Match.begin(ambush(*args, **keys), BySide(red, blue), seed=1)


def play_a_decision(match, random):
    game = match.game
    game.answer(BOTS["random"].choose(game.observe(game.question.side), random).answer)


@cache
def _fought(game, fog):
    """The first of some random games in which the gun is revealed."""
    for seed in range(50):
        match = Match.begin(ambush(game, fog=fog), BySide("human", "veteran"), seed)
        random = Random(seed)
        while match.game.question:
            play_a_decision(match, random)
        if "gun" in match.game.state.revealed:
            return match
    raise AssertionError("the gun was never revealed")


def fought(game="antares", fog=True):
    return _fought(game, fog).copy()


def conceded(match):
    match.game.intervene(Concede(Side.RED))
    return match

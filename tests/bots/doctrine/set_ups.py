"""A field on which doctrines are tried, in any game."""

from game.bots.doctrine.bot import DoctrineBot
from game.engine.events import Moved
from game.match.seats import consult
from tests.game_driver import box, scenario

PROFILES = {
    "antares": "troopers",
    "code-zero": "fireteam",
    "warstrike": "troops",
    "delta-vector": "escort",
}
GAMES = list(PROFILES)
STILL = {"rules": [{"do": "lie in wait"}], "reactions": [{"do": "pass"}]}


def doing(*orders, **keys):
    rules = [each if isinstance(each, dict) else {"do": each} for each in orders]
    return STILL | {"rules": [*rules, {"do": "lie in wait"}]} | keys


def squad(game, name, at, **keys):
    """Too tough to fall, so that a test sees all that it would do."""
    models = 1 if game == "delta-vector" else 3
    entry = {"name": name, "profile": PROFILES[game], "models": models, "stats": {"wounds": 60}}
    return entry | ({"at": at} if at else {}) | keys


def cover(game, *corners):
    return box("nebula" if game == "delta-vector" else "woods", *corners)


def field(game, red, blue=STILL, reds=None, blues=None, turns=4, goals=(), rules=(), **keys):
    """Each side follows a doctrine: by default with Ash in the west and Birch in the east."""
    return scenario(
        game,
        reds or [squad(game, "Ash", (6, 24))],
        blues or [squad(game, "Birch", (44, 24))],
        red_side={"doctrine": red, "goals": list(goals)},
        blue_side={"doctrine": blue},
        rules={"turns": turns, **dict(rules)},
        **keys,
    )


def played(set_up, seed=1):
    game = set_up.begin(seed)
    while game.question:
        advice = consult(DoctrineBot(set_up.playbook), game)
        game.answer(advice.answer, advice.reason)
    return game


def events(game, kind, unit):
    return [each for each in game.events() if isinstance(each, kind) and each.unit == unit]


def trail(game, unit):
    """Where its leader stood after each move."""
    return [move.paths[0][-1] for move in events(game, Moved, unit)]


def reasons(game, side="red"):
    return [entry.reason for entry in game.history if entry.is_decision and entry.side == side]

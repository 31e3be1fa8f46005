"""A small mission for any game: sappers beside a mast, and a guard who watches them."""

from game.engine.controller import Game
from game.engine.questions import Choice, Window
from game.engine.sides import Side
from tests.game_driver import box, line, scenario, unit
from tests.ui.window_driver import WindowDriver

PROFILES = {
    "antares": "troopers",
    "code-zero": "fireteam",
    "warstrike": "troops",
    "delta-vector": "escort",
}
GROUND_GAMES = [*PROFILES][:3]
TASK = {"name": "Fell the mast", "at": (11, 10), "units": "sappers", "actions": 2}
RED_BRIEFING, BLUE_BRIEFING = "Fell the mast, by the ford.", "Watch the old mill."
MAST = box("building", 11.5, 3, 13, 5, name="the mast")
SCREEN = line("wall", (24, 0), (24, 30))
PLACES = [
    {"name": "the ford", "at": (18, 22)},
    {"name": "the old mill", "at": (30, 22)},
    {"name": "the minefield", "at": (15, 15)},
]


def sabotage(game="antares", at=(10, 10), guard=(), briefed=False, terrain=None, **keys):
    profile, is_ground = PROFILES[game], game in GROUND_GAMES
    red = [unit("Ash", profile, at, group="sappers"), unit("Elm", profile, (5, 25))]
    blue = [unit("Birch", profile, (30, 10), **dict(guard))]
    red += keys.pop("reserves", ())
    goals = [
        {"name": "Sabotage", "aim": "task", "task": TASK["name"], "points": 3},
        {"name": "Get home", "aim": "leave", "edge": "west", "unit": "sappers", "count": 1},
    ]
    hunt = [{"name": "Stop them", "aim": "destroy", "unit": "sappers", "points": 2}]
    return scenario(
        game,
        red,
        blue,
        [MAST, SCREEN] * is_ground if terrain is None else terrain,
        size=(40, 30),
        red_side={"goals": goals, "briefing": RED_BRIEFING * briefed},
        blue_side={"goals": hunt, "briefing": BLUE_BRIEFING * briefed},
        **{"tasks": [TASK], "places": PLACES} | keys,
    )


def red_to_act(set_up):
    """A game in which Red is the first to be given a choice."""
    games = (Game.begin(set_up.ruleset, set_up.state, seed=seed) for seed in range(20))
    return next(game for game in games if game.question.side is Side.RED)


def playing(set_up, blue="human", **preferences):
    player = WindowDriver(red_to_act(set_up), blue=blue, **{"volume": 0} | preferences)
    player.wait()
    return player


def on_show(player, drawn):
    """All the words of one frame."""
    drawn.clear()
    player.app.draw()
    return "\n".join(sorted(drawn))


def let_pass(player):
    while isinstance(player.game.question, Window):
        player.wait()
        player.press("space")
    player.wait()


def activate_the_ship(player):
    """Answer what comes before a ship is asked whether it will work."""
    game = player.game
    while not any(option.pick.task for option in game.question.options):
        assert isinstance(game.question, Choice)
        picks = [*game.question.legal()]
        is_red = game.question.side is Side.RED
        player.battle.session.runner.answer(picks[0] if is_red else picks[-1])
    player.wait()
    player.wait()

"""The veteran and the elite at the table that all three ground games share."""

from random import Random

from game.bots.ladder import BOTS
from game.engine.questions import Roll, Window
from game.engine.sides import Side
from tests.game_driver import column_of, unit
from tests.games.ground import profile, weapon

_ARMOUR = {"antares": {"resist": 9}, "code-zero": {"armour": 8}, "warstrike": {"save": 2}}
_PIERCING = {"antares": {"strike": 6}, "code-zero": {}, "warstrike": {"kill": 2}}


def tank(game, *weapons, **keys):
    """Hard to hurt from the front, and worth twenty riflemen."""
    hull = {"type": "vehicle", "wounds": 4, "cost": 400, "flank": 3, "rear": 4, "base": [2, 3.5]}
    return profile(game, *weapons, **_ARMOUR[game] | hull | keys)


def rocket(game):
    """Better than a rifle at anything, and there is only one."""
    return weapon(game, "Rocket", shots=3, loads=1, **_PIERCING[game])


def file_of(name, x, y, models=4, kind="plain", **keys):
    return unit(name, kind, *column_of(models, x, y), **keys)


def advice(table, bot="veteran"):
    return BOTS[bot].choose(table.game.observe(table.question.side), Random(0))


def follow(table, bot="veteran"):
    chosen = advice(table, bot)
    table.game.answer(chosen.answer)
    return chosen


def play_red_turn(table, bot="veteran"):
    """The bot plays Red to the end of a turn, and Blue does nothing. Red's order dice come first.

    It returns Red's choices, and the units that were offered a reaction to a move.
    """
    turn, choices, offered = table.state.turn, [], set()
    while table.question and table.state.turn == turn:
        question = table.question
        if isinstance(question, Roll):
            table.roll_all(1 if question.rule == "AN1" else question.dice[0] // 2)
        elif question.side is Side.RED:
            choices.append(follow(table, bot))
        elif isinstance(question, Window):
            offered |= {each.unit for each in question.openings if question.paths}
            table.decline()
        else:
            idle, legal = ("end_phase", "end_round", "idle", "rally", "keep"), [*question.legal()]
            table.game.answer(next(pick for name in idle for pick in legal if pick.action == name))
    return choices, offered

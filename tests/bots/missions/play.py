"""Small missions against an enemy that does nothing, so that only the bot's plan is tested."""

from game.engine.sides import Side
from game.match.seats import consult
from game.rules.goals import times_met
from tests.benchmarks.mission_tables import profiles, squad, task
from tests.bots.fog.play import idling, play_until
from tests.bots.general_play import GeneralBot
from tests.game_driver import box, line, scenario

RIVER = box("water", 20, 0, 23, 30)
BRIDGE = box("bridge", 19.5, 12, 23.5, 17, name="the bridge")
EAST = {"aim": "leave", "edge": "east"}
BLOW = task("Blow the bridge", (24.5, 14.5), "remove the bridge")
CELL = line("wall", (40, 30), (40, 26), (44, 26))


def mission(game, red, goals=(), terrain=(), blue=(), blue_goals=(), rules=(), **keys):
    """Blue has a prisoner in a cell, so that it has a unit."""
    keys |= {"red_side": {"goals": list(goals)}, "blue_side": {"goals": list(blue_goals)}}
    keys |= {"profiles": profiles(game), "rules": {"turns": 6, "wipe_out": False, **dict(rules)}}
    blue = [*blue, squad("Prisoner", 42, 28, profile="envoy")]
    return scenario(game, red, blue, [*terrain, CELL], (44, 30), **keys)


def general(game):
    return consult(GeneralBot(), game).answer


def played(set_up, red="veteran", blue=idling, seed=1):
    """To the end, or until Red has met all of its goals and cannot lose them."""

    def is_over(game):
        goals = game.state.mission.forces.red.goals
        return goals and len({*game.state.progress.scored.red}) == len(goals)

    return play_until(set_up.begin(seed), is_over, red, blue)


def has_met_all(game):
    return all(
        times_met(game.state, Side.RED, goal) for goal in game.state.mission.forces.red.goals
    )


def done(game):
    return [each.task for each in game.state.progress.done]


def gate(x, top, name):
    """A wall across the table, with a locked door."""
    door = line("door", (x, top), (x, top + 4), name=name, state="locked")
    return [line("wall", (x, 0), (x, top)), door, line("wall", (x, top + 4), (x, 30))]

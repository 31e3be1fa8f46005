"""How long a batch will take, estimated from the beginning of one game."""

from time import monotonic, thread_time

from loky import cpu_count

from game.engine.sides import BySide
from game.lab.batch import Seats, decisions
from game.rules.wording import count
from game.scenarios.loading import Scenario

_SAMPLE_SECONDS = 2.0
_STARTING_SECONDS = 2.0  # For the worker processes.


def seconds_for_a_game(scenario: Scenario, players: BySide[str]) -> float:
    """A game that is not over within the sample is taken to go on at the same pace."""
    began, deadline = thread_time(), monotonic() + _SAMPLE_SECONDS
    game = scenario.begin(seed=1)
    for _ in decisions(game, Seats.of(players.red, players.blue).bots(1, scenario.playbook)):
        if monotonic() > deadline and game.question:
            turns_played = max(game.state.turn - 0.5, 0.25)
            return (thread_time() - began) * game.state.rules.turns / turns_played
    return thread_time() - began


def seconds_for_a_batch(games: int, seconds_each: float) -> float:
    """On all of this machine's processors."""
    return _STARTING_SECONDS + seconds_each * -(-games // int(cpu_count()))


def about_how_long(seconds: float) -> str:
    """
    >>> [about_how_long(each) for each in (3, 42, 70, 500, 9000)]
    ['about 5 seconds', 'about 40 seconds', 'about 1 minute', 'about 8 minutes', 'about 2.5 hours']
    """
    if seconds < 55:
        return f"about {max(round(seconds / 5), 1) * 5} seconds"
    if seconds < 5400:
        return f"about {count(round(seconds / 60), 'minute')}"
    return f"about {count(round(seconds / 1800) / 2, 'hour')}"

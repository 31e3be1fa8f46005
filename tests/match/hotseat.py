"""Two people at one screen, with no window."""

from game.engine.records import evolve
from game.engine.sides import Side


def with_hidden_units(state):
    """Every second unit of each side is hidden."""
    by_side = ([unit for unit in state.units if unit.side is side] for side in Side)
    return state.having(*(evolve(unit, hidden=True) for units in by_side for unit in units[1::2]))


def take_the_screen(runner):
    """Pass the screen on until the player who is asked has it. Returns the number of curtains."""
    curtain, count = runner.curtain, 0
    while curtain.is_down or curtain.due:
        if not curtain.is_down:
            curtain.lower(curtain.due)
        curtain.lift()
        count += 1
    return count

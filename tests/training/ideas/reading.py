"""Asking for the reason behind an answer, as the side that gives it."""

from game.engine.answers import Move
from game.engine.questions import Roll
from game.geometry.plane import shifted
from game.training.ideas import explain, find_fault


def why(table, answer):
    return explain(table.game.observe(table.question.side), answer)


def fault(table, taken, better):
    return find_fault(table.game.observe(table.question.side), taken, better)


def by(table, *offsets):
    """A move in which every model takes the same legs."""
    starts = [model.at for model in table[table.question.unit].models]
    return Move(tuple((at, *(shifted(at, each) for each in offsets)) for at in starts))


def drawn(table, side="red"):
    """In Antares, that side's die comes out of the bag."""
    if isinstance(table.question, Roll):
        table.roll(1 if side == "red" else table.question.dice[0])
    return table

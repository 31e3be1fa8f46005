"""Asking what one side knows of a table."""

from game.engine.sides import Side
from game.engine.units import Whereabouts

RED, BLUE = Side
FOG = {"fog": True}


def view(table, side=RED):
    return table.game.observe(side).state


def knows(table, side, unit_id):
    return view(table, side).unit(unit_id).whereabouts is not Whereabouts.UNKNOWN


def events(table, side, kind):
    return [event for event in table.game.observe(side).events() if isinstance(event, kind)]


def log(table, side):
    return "\n".join(event.text for event in table.game.observe(side).events() if event.text)

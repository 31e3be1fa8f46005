"""What brings the data of an older save up to today's format."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

Data = dict[str, Any]

_DAMAGE = (AttributeError, KeyError, TypeError, ValueError)
"""Validation will say what is wrong with such a save."""


def _from_format_1(save: Data) -> Data:
    for key in ("state", "start"):
        with suppress(*_DAMAGE):
            _state_from_format_1(save[key])
    with suppress(*_DAMAGE):
        for doctrine in save["doctrines"].values():
            _doctrine_from_format_1(doctrine)
    return save


def _state_from_format_1(state: Data) -> None:
    # A game goes on under the house numbers that it began with.
    state["rules"]["dead_ground"] = 0
    for reaction in state["rules"].get("reactions", ()):
        _drop_if_empty(reaction, "units", "enemy_orders")
        if reaction["name"] == "run_to_cover":
            reaction["to_cover"] = True
    for force in state["mission"]["forces"].values():
        for doctrine in force.get("doctrine"), *dict(force.get("unit_doctrines", ())).values():
            _doctrine_from_format_1(doctrine)


def _doctrine_from_format_1(doctrine: Data | None) -> None:
    for rule in (*doctrine["rules"], *doctrine["reactions"]) if doctrine else ():
        _drop_if_empty(rule, "units")


def _drop_if_empty(entry: Data, *keys: str) -> None:
    """An empty list stood for all, which is now said by leaving it out."""
    for key in keys:
        if entry.get(key) == []:
            del entry[key]


MIGRATIONS: dict[int, Callable[[Data], Data]] = {1: _from_format_1}
"""For each older format, what turns its data into the next format's."""

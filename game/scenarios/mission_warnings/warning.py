"""A warning, and what it is about."""

from typing import NamedTuple

from game.formats.problems import KeyPath


class MissionWarning(NamedTuple):
    text: str
    where: KeyPath = ()
    """Its entry in the scenario's file."""
    unit: str = ""
    """The id of its unit instead, which may be listed in an army's file."""

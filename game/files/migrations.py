"""What brings the data of an older save up to today's format."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

Data = dict[str, Any]


def _from_format_1(save: Data) -> Data:
    for key in ("state", "start"):
        with suppress(KeyError, TypeError):  # Validation will say what is wrong with it.
            # A game goes on under the rules that it began with.
            save[key]["rules"]["dead_ground"] = 0
    return save


MIGRATIONS: dict[int, Callable[[Data], Data]] = {1: _from_format_1}
"""For each older format, what turns its data into the next format's."""

"""The player's settings, remembered between runs."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict
from typing import Annotated, Any

from annotated_types import Interval, Predicate

from game.engine.records import adapter, record
from game.formats.folders import preferences_file
from game.formats.lengths import LengthUnit
from game.formats.locking import amending


@record
class Preferences:
    format: int = 1
    scale: Annotated[int, Predicate(lambda scale: scale == 0 or 100 <= scale <= 200)] = 0
    """In percent; 0 follows the size of the window."""
    speed: Annotated[float, Predicate(lambda speed: speed == 0 or 0.25 <= speed <= 10)] = 1.0
    """Of animations; 0 skips them."""
    names: bool = True
    waits_to_draw: bool = True
    """Whether the next order die stays in the bag while an action can be taken back."""
    volume: Annotated[int, Interval(ge=0, le=100)] = 60
    full_screen: bool = False
    lengths: Annotated[LengthUnit, Predicate(lambda unit: unit in ("in", "cm"))] = LengthUnit.INCHES
    tutorials_done: tuple[str, ...] = ()
    picture_folder: str = ""
    """Where the last picture came from, as the next probably will."""


def load_preferences() -> Preferences:
    """A setting that cannot be read has its default, and the others are kept."""
    try:
        written = dict(json.loads(preferences_file().read_bytes()))
    except (OSError, ValueError, TypeError, RecursionError):
        return Preferences()
    found = Preferences()
    for key, value in written.items():
        with suppress(ValueError):
            found = adapter(Preferences).validate_python(asdict(found) | {str(key): value})
    return found


def store_changes(changes: Mapping[str, Any]) -> None:
    """Only these, so that what was chosen or finished in another window stays."""
    with amending(preferences_file()) as stored:
        done = {*load_preferences().tutorials_done, *changes.get("tutorials_done", ())}
        stored.update(asdict(Preferences()) | stored | dict(changes), tutorials_done=sorted(done))

"""The player's settings, remembered between runs."""

from pathlib import Path
from typing import Annotated

from annotated_types import Interval
from pydantic import ValidationError

from game.engine.records import adapter, record
from game.files.disk import write_atomically
from game.files.folders import saves_folder


@record
class Preferences:
    format: int = 1
    scale: Annotated[int, Interval(ge=0, le=200)] = 0
    """In percent; 0 follows the size of the window."""
    speed: Annotated[float, Interval(ge=0, le=10)] = 1.0
    """Of animations; 0 skips them."""
    names: bool = True


def _path() -> Path:
    return saves_folder() / "settings" / "window.json"


def load_preferences() -> Preferences:
    try:
        return adapter(Preferences).validate_json(_path().read_bytes())
    except (OSError, ValidationError):
        return Preferences()


def store_preferences(preferences: Preferences) -> None:
    write_atomically(_path(), adapter(Preferences).dump_json(preferences, indent=2))

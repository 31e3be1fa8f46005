"""What the forms call a game's keys, and what they offer to start from: its `builder.toml`."""

from dataclasses import field
from functools import cache
from typing import Any

from game.engine.records import record
from game.engine.ruleset import Ruleset
from game.formats.assets import builder_documents
from game.formats.key_paths import Data
from game.formats.overrides import overlaid


@record
class Term:
    label: str = ""
    about: str = ""
    parts: tuple[str, ...] = ()
    """A label for each number, of a key that holds several."""
    usual: str = ""
    """The house number that holds if the key is left out."""


@record
class QuickStart:
    """Sensible values for a new profile of a common kind, such as a vehicle."""

    name: str
    about: str
    keys: dict[str, Any]
    leads: bool = False
    """It joins a unit as its leader."""


@record
class Glossary:
    profile: dict[str, Term]
    weapon: dict[str, Term]
    ability: dict[str, Term]
    unit: dict[str, Term] = field(default_factory=dict)
    """The game's own keys that a unit may have in an army."""
    starts: dict[str, QuickStart] = field(default_factory=dict)
    weapons: tuple[dict[str, Any], ...] = ()
    """Spare ones, which no profile of the game carries."""


@cache
def glossary_of(ruleset: Ruleset) -> Glossary:
    documents = builder_documents(ruleset)
    data: Data = {}
    for each in documents:
        data = overlaid(data, each.data)
    return documents[-1].as_record(Glossary, data)

"""A special rule as data (A11). `rules/abilities.py` applies it."""

from dataclasses import KW_ONLY
from typing import Annotated, Literal

from annotated_types import Interval, MaxLen
from pydantic import BeforeValidator

from game.engine.quantities import Bonus, Count, Inches, as_list
from game.engine.records import Keyword, record

MOST_ABILITIES = 12
"""On one profile or weapon."""

Modified = Literal["to_hit", "to_be_hit", "save", "test", "reaction", "move", "range", "shots"]

_ExtraInches = Annotated[float, Interval(ge=-100, le=100)]


AbilityKeys = Annotated[tuple[Keyword, ...], MaxLen(MOST_ABILITIES), BeforeValidator(as_list)]


@record
class Modify:
    """A positive number always helps the owner."""

    to_hit: Bonus = 0
    to_be_hit: Bonus = 0
    save: Bonus = 0
    test: Bonus = 0
    reaction: Bonus = 0
    move: _ExtraInches = 0
    range: _ExtraInches = 0
    shots: Bonus = 0


@record
class Ability:
    key: Keyword
    name: str
    modify: Modify
    _: KW_ONLY
    when: Annotated[tuple[str, ...], BeforeValidator(as_list)] = ()
    """Conditions that must all hold."""
    aura: Inches = 0
    """Friendly units within this range of its model have it too."""
    uses: Count = 0
    """How often its unit can use it in a game; 0 for no limit."""
    about: str = ""


_WORDS = {
    "to_hit": "to hit",
    "to_be_hit": "against being hit",
    "save": "to save",
    "test": "to tests",
    "reaction": "to react",
    "move": "of move",
    "range": "of range",
    "shots": "shots",
}


def describe_modifier(modifies: str, amount: float) -> str:
    """
    >>> describe_modifier("to_hit", 1), describe_modifier("move", -2), describe_modifier("shots", 1)
    ('+1 to hit', '-2" of move', '+1 shot')
    """
    words = "shot" if modifies == "shots" and abs(amount) == 1 else _WORDS[modifies]
    inches = '"' if modifies in ("move", "range") else ""
    return f"{amount:+g}{inches} {words}"


@record
class AbilityModifier:
    """One thing that an ability does to a roll or a number, where it applies."""

    unit: str
    """Whose ability it is. With an aura, that is not always whom it helps."""
    key: str
    name: str
    modifies: Modified
    amount: float

    def __str__(self) -> str:
        return f"{self.name}: {describe_modifier(self.modifies, self.amount)}"


AbilityModifiers = tuple[AbilityModifier, ...]

"""Abilities that can do nothing in a game, since it lacks what they modify or ask for (A11)."""

from collections.abc import Iterable, Iterator
from dataclasses import fields
from typing import Any

from game.engine.abilities import Ability, Modify
from game.engine.errors import InvalidInputError
from game.engine.ruleset import Ruleset
from game.engine.units import Unit
from game.rules.conditions.grammar import Phrase
from game.rules.conditions.phrases import CONDITIONS, read_conditions
from game.rules.wording import listed


def why_idle(ability: Ability, ruleset: Ruleset) -> str:
    """Nothing, if it can have some effect in that game."""
    modified = [each.name for each in fields(Modify) if getattr(ability.modify, each.name)]
    if modified and set(modified) <= set(ruleset.unused_modifiers):
        lacked = listed([f"{each.replace('_', ' ')} roll" for each in modified])
        return f"does nothing in {ruleset.title}, which has no {lacked}"
    if never := next((each for each in ability.when if never_holds(each, ruleset)), None):
        return f"does nothing in {ruleset.title}, where {never!r} never holds"
    return ""


def never_holds(condition: str, ruleset: Ruleset) -> bool:
    """One that cannot be read is a fault, which is reported elsewhere."""
    impossible = [_meaning(CONDITIONS.read(each)) for each in ruleset.impossible_conditions]
    try:
        parts = read_conditions(condition) if impossible else ()
    except InvalidInputError:
        return False
    return any(must_hold and _meaning(phrase) in impossible for phrase, must_hold in parts)


def idle_abilities(units: Iterable[Unit], ruleset: Ruleset) -> Iterator[tuple[Ability, str]]:
    """Those that these units have, each with the reason."""
    for ability in dict.fromkeys(each for unit in units for each in unit.abilities):
        if cause := why_idle(ability, ruleset):
            yield ability, cause


def idle_ability_notes(units: Iterable[Unit], ruleset: Ruleset) -> list[str]:
    notes = (f"the ability {each.name} {cause}" for each, cause in idle_abilities(units, ruleset))
    return [*dict.fromkeys(notes)]


def _meaning(phrase: Phrase[bool]) -> tuple[Any, ...]:
    """What all the spellings of a condition share."""
    return phrase.function, phrase.slots

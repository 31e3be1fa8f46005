"""Making, changing and deleting abilities (A11)."""

from collections.abc import Iterator
from typing import Any

from game.editor.forces.typed_data import keys_in, stat_tables, table_at, tables_at
from game.editor.naming import new_key
from game.editor.phrases.forms import conditions_in
from game.engine.abilities import Ability, Modify
from game.engine.records import evolve
from game.formats.assets import abilities_data
from game.formats.key_paths import Data, get, plain, put, replaced, without
from game.formats.overrides import overlaid
from game.formats.problems import KeyPath
from game.rules.abilities import describe_ability
from game.scenarios.definitions import Definitions, abilities_of
from game.scenarios.idle_abilities import why_idle


def bundled_ability(key: str) -> Data:
    """Nothing, for one of the file's own."""
    return dict(plain(abilities_data().get(key, {})))


def ability_values(data: Data, key: str) -> Data:
    return dict(overlaid(bundled_ability(key), table_at(data, "abilities", key)))


def sentence(ability: Ability) -> str:
    """What it does, as the cards will say it."""
    if ability.modify == Modify():
        return "It does nothing yet."
    when = tuple(map(str, conditions_in(ability.when)))
    return f"{describe_ability(evolve(ability, when=when))}."


def is_offered(definitions: Definitions, key: str) -> bool:
    """A bundled ability is not, in a game where it would do nothing."""
    ability = definitions.abilities.get(key)
    return not (ability and bundled_ability(key) and why_idle(ability, definitions.ruleset))


def holders(definitions: Definitions, key: str) -> list[str]:
    """The profiles that have it, or that carry a weapon which has."""
    rules, known = definitions.rules, definitions.abilities
    return [
        kind
        for kind, profile in definitions.profiles.items()
        if any(each.key == key for each in abilities_of([profile], rules, known))
    ]


def with_ability_value(key: str, at: KeyPath, data: Data, value: Any) -> Data:
    """`at` is such as `("modify", "to_hit")`. A value that says nothing new is left out."""
    bundled, where = bundled_ability(key), ("abilities", key)
    usual = get(bundled, at)
    data = put(data, (*where, *at), None if value == usual or not (value or usual) else value)
    if not bundled and get(data, (*where, "modify")) is None:
        data = replaced(data, (*where, "modify"), {})  # An ability must have this key.
    return data


def with_new_ability(
    data: Data, definitions: Definitions, name: str, like: str = ""
) -> tuple[Data, str]:
    """Returns its key too. A copy leaves out `about`, which would soon be untrue of it."""
    key = new_key(name, [*definitions.abilities, *table_at(data, "abilities")], "ability")
    keys = without(ability_values(data, like), "name", "about") if like else {"modify": {}}
    return put(data, ("abilities", key), {"name": name} | keys), key


def without_ability(data: Data, key: str) -> Data:
    """A bundled one is only reset. Any other is also taken off all that list it."""
    for where in () if bundled_ability(key) else list(_lists_with(data, key)):
        data = put(data, where, [each for each in keys_in(get(data, where)) if each != key])
    return put(data, ("abilities",), without(table_at(data, "abilities"), key) or None)


def _lists_with(data: Data, key: str) -> Iterator[KeyPath]:
    for where in (*stat_tables(data), ("rules",)):
        weapons = range(len(tables_at(data, *where, "weapons")))
        for owner in (where, (*where, "weapon"), *((*where, "weapons", n) for n in weapons)):
            if key in keys_in(table_at(data, *owner).get("abilities")):
                yield (*owner, "abilities")

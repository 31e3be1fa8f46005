"""Reading data that has not been checked, where a table or a list may turn out to be neither."""

from typing import Any

from game.engine.records import as_key
from game.formats.key_paths import Data, entries, get, unit_entries
from game.formats.problems import KeyPath


def table_at(data: Any, *where: str | int) -> Data:
    found = get(data, where)
    return found if isinstance(found, dict) else {}


def tables_at(data: Any, *where: str | int) -> list[Data]:
    found = get(data, where)
    return [table_at(each) for each in found] if isinstance(found, list) else []


def keys_in(value: Any) -> list[str]:
    """
    >>> keys_in("Dug in"), keys_in(["beam", "Beam"]), keys_in(None)
    (['dug_in'], ['beam', 'beam'], [])
    """
    listed = value if isinstance(value, list) else [value]
    return [as_key(each) for each in listed if isinstance(each, str)]


def all_units(data: Data) -> list[tuple[KeyPath, Data]]:
    """A scenario's, of both sides, or an army's."""
    return unit_entries(data) + entries(data, ("units",))


def stat_tables(data: Data) -> list[KeyPath]:
    """Where each table of a profile's keys is: the profiles, and units' and members' `stats`."""
    places: list[KeyPath] = [("profiles", key) for key in table_at(data, "profiles")]
    for where, entry in all_units(data):
        members = range(len(tables_at(entry, "members")))
        places += [(*where, "stats"), *((*where, "members", n, "stats") for n in members)]
    return [each for each in places if table_at(data, *each)]

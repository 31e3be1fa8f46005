"""Layering data: a game's assets, then a scenario's changes, then `--set KEY=VALUE`."""

import tomllib
from collections.abc import Collection, Iterable, Iterator, Mapping
from difflib import get_close_matches
from typing import Any, NamedTuple

from game.engine.errors import InvalidInputError
from game.engine.records import as_data, as_key
from game.formats.documents import Document, Problem, Where
from game.formats.validation import validated

Settings = Mapping[str, Any]
"""Dotted keys, such as `rules.turns`, and their new values."""

_FORMS = "keys look like rules.turns, profiles.NAME.STAT and units.ID.models"


class Named(NamedTuple):
    """The table with this name, in a list of them."""

    name: str


Place = tuple[str | int | Named, ...]


def parse_settings(words: Iterable[str]) -> dict[str, Any]:
    """
    >>> parse_settings(["rules.turns=4", "rules.sight=centres"])
    {'rules.turns': 4, 'rules.sight': 'centres'}
    """
    settings = {}
    for word in words:
        key, has_value, value = word.partition("=")
        if not has_value:
            raise InvalidInputError(f"--set {word}: write KEY=VALUE, such as rules.turns=4")
        settings[key.strip()] = parse_value(value)
    return settings


def parse_value(text: str) -> Any:
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        return text.strip()


def overlaid(base: Any, changes: Any) -> Any:
    """Tables merge by key, and lists of named tables by name. What is changed comes first."""
    if isinstance(base, dict) and isinstance(changes, dict):
        return base | {key: overlaid(base.get(key), value) for key, value in changes.items()}
    if _is_named_list(base) and _is_named_list(changes):
        rest = {as_key(each["name"]): each for each in base}
        changed = [overlaid(rest.pop(as_key(each["name"]), None), each) for each in changes]
        return [*changed, *rest.values()]
    return changes


class Edits:
    """Settings, made in a copy of some data. Only a key that has a place can be set."""

    def __init__(
        self, data: Mapping[str, Any], known: Mapping[str, Place], settings: Settings
    ) -> None:
        self.data = dict(data)
        self.places = {key: _place_of(key, known) for key in settings}
        self._keys: dict[Where, str] = {}
        for key, place in self.places.items():
            last = str(place[-1])
            value = Document.of(f"--set {key}", {last: settings[key]}).data[last]
            self.data, where = _put(self.data, place, value)
            self._keys[where] = key

    def refuse(self, problems: Iterable[Problem]) -> None:
        """Each under the key of the setting that it is about."""
        Document("--set", {}).refuse(Problem(self._keyed(at), cause) for at, cause in problems)

    def _keyed(self, at: Where) -> Where:
        found = ((key, *at[len(own) :]) for own, key in self._keys.items() if at[: len(own)] == own)
        return next(found, at)


def with_settings(records: Mapping[str, Any], settings: Settings) -> dict[str, Any]:
    """Records by their names, with values changed."""
    if not settings:
        return dict(records)
    tree = {name: as_data(record) for name, record in records.items()}
    known = dict(pair for name in tree for pair in places_in(tree[name], name, (name,)))
    edits, problems = Edits(tree, known, settings), list[Problem]()
    changed = {
        name: validated(type(record), edits.data[name], (name,), problems)
        for name, record in records.items()
    }
    edits.refuse(problems)
    return changed


def places_in(data: Any, key: str, place: Place) -> Iterator[tuple[str, Place]]:
    """The dotted key and the place of each value in some data, given the data's own."""
    if _is_named_list(data):
        for each in data:
            name = as_key(each["name"])
            yield from places_in(each, f"{key}.{name}", (*place, Named(name)))
    elif isinstance(data, dict):
        for name, value in data.items():
            yield from places_in(value, f"{key}.{name}", (*place, name))
    else:
        yield key, place


def _place_of(key: str, known: Mapping[str, Place]) -> Place:
    if key in known:
        return known[key]
    wanted, spelt = _spelt(key), {_spelt(each): place for each, place in known.items()}
    if wanted not in spelt:
        raise InvalidInputError(f"--set {key}: there is no such setting; {_hint(wanted, spelt)}")
    return spelt[wanted]


def _spelt(key: str) -> str:
    return ".".join(map(as_key, key.split(".")))


def _put(data: Any, place: Place, value: Any) -> tuple[Any, Where]:
    """A copy with the value typed in, and where it is. A table that is missing is added."""
    if not place:
        return value, ()
    step, rest = place[0], place[1:]
    if isinstance(step, str):
        table = dict(data or {})
        table[step], where = _put(table.get(step), rest, value)
        return table, (step, *where)
    tables = list(data or ())
    if isinstance(step, Named):
        names = [as_key(str(each["name"])) for each in tables]
        if step.name not in names:
            names.append(step.name)
            tables.append({"name": step.name})
        step = names.index(step.name)
    tables[step], where = _put(tables[step], rest, value)
    return tables, (step, *where)


def _hint(wanted: str, keys: Collection[str]) -> str:
    """
    >>> _hint("units.ash.count", ["units.ash.icon", "units.ash.models"])
    'units.ash has icon, models'
    >>> _hint("trns", ["rules.sight", "rules.turns"])
    "did you mean 'rules.turns'?"
    >>> _hint("red.units.1.models", ["units.ash.icon", "units.ash.models"])
    'keys look like rules.turns, profiles.NAME.STAT and units.ID.models'
    """
    if near := [key for key in keys if key.endswith(f".{wanted}")]:
        return f"did you mean {near[0]!r}?"
    # A long path that is right must not make a wrong last word look close.
    owner, dot, last = wanted[:200].rpartition(".")
    own = [key for key in keys if key.startswith(owner + dot)]
    by_last = {key.rpartition(".")[2]: key for key in reversed(own)}
    if close := get_close_matches(last, by_last, n=1, cutoff=0.7):
        return f"did you mean {by_last[close[0]]!r}?"
    if owner and own:
        names = {key.removeprefix(owner + dot).partition(".")[0] for key in own}
        return f"{owner} has {', '.join(sorted(names))}"
    close = get_close_matches(owner + dot + last, keys, n=1, cutoff=0.8)
    return f"did you mean {close[0]!r}?" if close else _FORMS


def _is_named_list(value: Any) -> bool:
    if not (isinstance(value, list) and value):
        return False
    return all(isinstance(each, dict) and isinstance(each.get("name"), str) for each in value)

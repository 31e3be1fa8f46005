"""Layering data: a game's assets, then a scenario's changes, then `--set KEY=VALUE`."""

import tomllib
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from typing import Any, NamedTuple

from game.engine.errors import InvalidInputError
from game.engine.records import as_key
from game.formats.documents import Document, tidied
from game.formats.key_paths import find_or_append, replaced
from game.formats.misplaced_keys import key_meant_by
from game.formats.problems import KeyPath, Problem, ProblemsError

Settings = Mapping[str, Any]
"""Dotted keys, such as `rules.turns`, and their new values."""

_KEY_FORMS = "keys look like rules.turns, profiles.NAME.STAT, units.ID.models or goals.NAME.points"


class ByName(NamedTuple):
    """A step of a path that picks a table from a list by its `name`."""

    name: str


SettingPath = tuple[str | int | ByName, ...]
"""Where in a file a setting would be typed."""


class SettingError(InvalidInputError):
    """The setting with this key is refused or, with no key, the settings together are."""

    def __init__(self, key: str, problems: Iterable[Problem]) -> None:
        self._key, self._problems = key, tuple(problems)
        super().__init__(str(self.naming("--set")))

    def naming(self, flag: str) -> ProblemsError:
        """The same refusal, for settings that were given with this flag."""
        return Document(f"{flag} {self._key}".strip(), {}).error(self._problems)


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


class EditedData:
    """A copy of some data with settings applied. Only the `known` keys can be set."""

    def __init__(
        self, data: Mapping[str, Any], known: Mapping[str, SettingPath], settings: Settings
    ) -> None:
        self.data = dict(data)
        self.paths = {key: path_of(key, known) for key in settings}
        self._keys: dict[KeyPath, str] = {}
        for key, path in self.paths.items():
            last, problems = str(path[-1]), list[Problem]()
            value = tidied(settings[key], (last,), problems)
            if problems:
                raise SettingError(key, problems)
            where = self._key_path(path)
            self.data = replaced(self.data, where, value)
            self._keys[where] = key

    def refuse(self, problems: Iterable[Problem]) -> None:
        """Raise these problems, if there are any, each under the key of its setting."""
        if keyed := [each._replace(where=self._keyed(each.where)) for each in problems]:
            raise SettingError("", keyed)

    def _key_path(self, path: SettingPath) -> KeyPath:
        """With an index for each step by name. A named table that is missing is added."""
        where: KeyPath = ()
        for step in path:
            if isinstance(step, ByName):
                self.data, where = find_or_append(self.data, where, step.name)
            else:
                where += (step,)
        return where

    def _keyed(self, at: KeyPath) -> KeyPath:
        found = ((key, *at[len(own) :]) for own, key in self._keys.items() if at[: len(own)] == own)
        return next(found, at)


def shared_out(settings: Settings, files: Sequence[Mapping[str, SettingPath]]) -> list[Settings]:
    """For each file, the settings whose keys it has. One that none has is refused."""
    known = {key: path for keys in files for key, path in keys.items()}
    for key in settings:
        path_of(key, known)
    spelt = [{*map(normalised, keys)} if files[1:] else None for keys in files]
    return [
        {key: value for key, value in settings.items() if own is None or normalised(key) in own}
        for own in spelt
    ]


def setting_paths(data: Any, key: str, path: SettingPath) -> Iterator[tuple[str, SettingPath]]:
    """The dotted key and the path of each value in some data, given the data's own."""
    if _is_named_list(data):
        for each in data:
            name = as_key(each["name"])
            yield from setting_paths(each, f"{key}.{name}", (*path, ByName(name)))
    elif isinstance(data, dict):
        for name, value in data.items():
            yield from setting_paths(value, f"{key}.{name}", (*path, name))
    else:
        yield key, path


def path_of(key: str, known: Mapping[str, SettingPath]) -> SettingPath:
    """A key that is not known is refused, with the nearest that is."""
    if key in known:
        return known[key]
    wanted, spelt = normalised(key), {normalised(each): path for each, path in known.items()}
    if wanted not in spelt:
        raise SettingError(key, [Problem((), f"there is no such setting; {_hint(wanted, spelt)}")])
    return spelt[wanted]


def normalised(key: str) -> str:
    return ".".join(map(as_key, key.split(".")))


def _hint(wanted: str, keys: Collection[str]) -> str:
    """
    >>> _hint("units.ash.count", ["units.ash.icon", "units.ash.models"])
    'units.ash has icon, models'
    >>> _hint("trns", ["rules.sight", "rules.turns"])
    "did you mean 'rules.turns'?"
    >>> _hint("red.army.1.models", ["units.ash.icon", "units.ash.models"])
    'keys look like rules.turns, profiles.NAME.STAT, units.ID.models or goals.NAME.points'
    """
    if near := [key for key in keys if key.endswith(f".{wanted}")]:
        return f"did you mean {near[0]!r}?"
    # A long path that is right must not make a wrong last word look close.
    owner, dot, last = wanted[:200].rpartition(".")
    if (meant := key_meant_by(last)) and (near := [k for k in keys if k.endswith(f".{meant}")]):
        return f"did you mean {min(near, key=lambda key: not key.startswith(owner))!r}?"
    own = [key for key in keys if key.startswith(owner + dot)]
    by_last = {key.rpartition(".")[2]: key for key in reversed(own)}
    if close := get_close_matches(last, by_last, n=1, cutoff=0.7):
        return f"did you mean {by_last[close[0]]!r}?"
    if owner and own:
        names = {key.removeprefix(owner + dot).partition(".")[0] for key in own}
        return f"{owner} has {', '.join(sorted(names))}"
    close = get_close_matches(owner + dot + last, keys, n=1, cutoff=0.8)
    return f"did you mean {close[0]!r}?" if close else _KEY_FORMS


def _is_named_list(value: Any) -> bool:
    if not (isinstance(value, list) and value):
        return False
    return all(isinstance(each, dict) and isinstance(each.get("name"), str) for each in value)

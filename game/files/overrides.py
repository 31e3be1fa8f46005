"""Layering data: a game's assets, then a scenario's changes, then `--set KEY=VALUE`."""

import tomllib
from collections.abc import Collection, Iterable, Iterator, Mapping
from difflib import get_close_matches
from typing import Any

from game.engine.errors import InvalidInputError
from game.engine.records import as_data, as_key
from game.files.documents import Document, Problem
from game.files.validation import validated

Settings = Mapping[str, Any]
"""Dotted keys, such as `rules.turns`, and their new values."""

_FORMS = "keys look like rules.turns, profiles.NAME.STAT and units.ID.models"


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


def with_settings(records: Mapping[str, Any], settings: Settings) -> dict[str, Any]:
    """Records by their dotted names, with values changed. Only a key that exists can be set."""
    if not settings:
        return dict(records)
    tree = {name: as_data(r) for name, r in records.items()}
    _apply(tree, settings)
    problems: list[Problem] = []
    changed = {
        name: validated(type(r), tree[name], (name,), problems) for name, r in records.items()
    }
    Document("--set", {}).refuse(problems)
    return changed


def _apply(tree: dict[str, Any], settings: Settings) -> None:
    for key, value in settings.items():
        slots = dict(_slots(tree, ""))
        wanted = ".".join(map(as_key, key.split(".")))
        if wanted not in slots:
            hint = _hint(wanted, slots)
            raise InvalidInputError(f"--set {key}: there is no such setting; {hint}")
        table, name = slots[wanted]
        table[name] = value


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


def _slots(tree: Any, prefix: str) -> Iterator[tuple[str, tuple[dict[str, Any], str]]]:
    if _is_named_list(tree):
        for each in tree:
            yield from _slots(each, f"{prefix}{as_key(each['name'])}.")
    elif isinstance(tree, dict):
        for key, value in tree.items():
            if isinstance(value, dict) or _is_named_list(value):
                yield from _slots(value, f"{prefix}{as_key(key)}.")
            else:
                yield prefix + as_key(key), (tree, key)


def _is_named_list(value: Any) -> bool:
    if not (isinstance(value, list) and value):
        return False
    return all(isinstance(each, dict) and isinstance(each.get("name"), str) for each in value)

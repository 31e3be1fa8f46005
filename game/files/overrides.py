"""Layering data: a game's assets, then a scenario's changes, then `--set KEY=VALUE`."""

import tomllib
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from game.engine.errors import InvalidInputError, suggest
from game.engine.records import adapter
from game.files.documents import Document, Problem, as_key
from game.files.validation import validated

Settings = Mapping[str, Any]
"""Dotted keys, such as `rules.turns`, and their new values."""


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
    tree = {name: adapter(type(r)).dump_python(r, mode="json") for name, r in records.items()}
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
            near = [name for name in slots if name.endswith(f".{wanted}")]
            hint = f"did you mean {near[0]!r}?" if near else suggest(wanted, slots)
            if len(hint) > 200:
                hint = "keys look like rules.turns, profiles.NAME.STAT and units.ID.models"
            raise InvalidInputError(f"--set {key}: there is no such setting; {hint}")
        table, name = slots[wanted]
        table[name] = value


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

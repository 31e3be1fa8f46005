"""Settings that pick units by a group, a side, a name or a number, spelt out for each unit."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from game.engine.errors import closest
from game.engine.sides import Side
from game.engine.spelling import as_name
from game.formats.overrides import SettingError, SettingPath, Settings, normalised, path_of
from game.formats.problems import Problem
from game.scenarios.file_keys import steps_of
from game.scenarios.forces import UnitSpec

_UNITS = ("units", "unit", "groups", "group")


def by_unit_id(
    settings: Settings, specs: Sequence[UnitSpec], known: Mapping[str, SettingPath]
) -> Settings:
    """A setting for one unit wins over its group's, wherever it is given."""
    spelt = {normalised(key): path for key, path in known.items()}
    shared, own = dict[str, Any](), dict[str, Any]()
    for key, value in settings.items():
        keys = [key] if normalised(key) in spelt else _keys_for(key, specs, spelt)
        (shared if keys[1:] else own).update(dict.fromkeys(keys, value))
    taken = {*map(normalised, own)}
    return {key: value for key, value in shared.items() if normalised(key) not in taken} | own


def _keys_for(key: str, specs: Sequence[UnitSpec], known: Mapping[str, SettingPath]) -> list[str]:
    steps = steps_of(key)
    side = next((each for each in Side if [each] == [*map(as_name, steps[:1])]), None)
    at = 2 if side else 1
    if len(steps) < at + 2 or as_name(steps[at - 1]) not in _UNITS or "*" in key:
        return [key]
    choices = _choices([each for each in specs if side in (None, each.side)], side is not None)
    if not (ids := choices.get(as_name(steps[at]))):
        cause = f"there is no such setting; {_hint(steps, at, choices)}"
        raise SettingError(key, [Problem((), cause)])
    owner, rest = ".".join(steps[: at + 1]), ".".join(steps[at + 1 :])
    if keys := [k for each in ids if normalised(k := f"units.{each}.{rest}") in known]:
        return keys
    # Not one of them has it, so this refuses it, with a hint that is about all of them.
    prefixes = tuple(normalised(f"units.{each}.") for each in ids)
    theirs = {f"{owner}.{k.split('.', 2)[2]}": known[k] for k in known if k.startswith(prefixes)}
    path_of(f"{owner}.{rest}", theirs)
    return [key]


def _choices(specs: Sequence[UnitSpec], is_one_side: bool) -> dict[str, list[str]]:
    """The ids that each word stands for. A later meaning wins."""
    choices = {str(number): [each.id] for number, each in enumerate(specs, 1) if is_one_side}
    for words in (
        [each.side.value for each in specs],
        [each.entry.group for each in specs],
        [each.name for each in specs],
        [each.id for each in specs],
    ):
        ids: dict[str, list[str]] = {}
        for word, spec in zip(words, specs, strict=True):
            ids.setdefault(as_name(word), []).append(spec.id)
        choices |= ids
    return {word: ids for word, ids in choices.items() if word}


def _hint(steps: Sequence[str], at: int, choices: Collection[str]) -> str:
    step, names = steps[at], [each.replace(" ", "_") for each in choices if not each.isdecimal()]
    if step.isdecimal() and at == 1:
        return f"did you mean {'.'.join(('red', *steps))!r}?"
    if near := "" if step.isdecimal() else closest(step, names):
        return f"did you mean {'.'.join((*steps[:at], near, *steps[at + 1 :]))!r}?"
    numbers = [f"the numbers 1 to {len(choices) - len(names)}"] * ("1" in choices)
    return f"{'.'.join(steps[:at])} has {', '.join((*sorted(names), *numbers))}"

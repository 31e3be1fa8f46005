"""Finding the places in a scenario's data that a dotted key means, such as `events.mines.chance`.

An entry of a list is picked by its name or by its number, from 1. A key need not be in the file
yet, if a file may have it.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from game.bots.doctrine.schema import Doctrine
from game.engine.sides import Side
from game.engine.spelling import as_name
from game.formats.key_paths import GOAL_LISTS, Data, get
from game.formats.limits import DEEPEST
from game.formats.overrides import SettingError
from game.formats.problems import KeyPath, Problem
from game.formats.validation import keys_at
from game.scenarios.maps import MapFile
from game.scenarios.scenario_file import ScenarioFile

Choices = dict[str, list[KeyPath]]
"""What the next step of a key may be, and where each leads."""

_UNITS: list[KeyPath] = [(side.value, "units") for side in Side]
_SHORT_CUTS: Choices = {
    "goals": [(side.value, key) for side in Side for key in GOAL_LISTS],
    **dict.fromkeys(("units", "groups"), _UNITS),
    **dict.fromkeys(("terrain", "pieces"), [("map", "terrain")]),  # noqa: RUF024 - never changed.
    "roads": [("map", "roads")],
}
_ONE_OR_MORE = ("when", "do", "units", "targets")
_MOST_LISTED = 30


def steps_of(key: str) -> list[str]:
    """
    >>> steps_of("red.goals[1].points"), steps_of('events["First Light"].when')
    (['red', 'goals', '1', 'points'], ['events', '"First Light"', 'when'])
    """
    return [step.strip() for step in re.split(r"[.\[\]]", key[:1000]) if step.strip()]


def paths_of(data: Data, key: str) -> list[KeyPath]:
    """Several, if the key names a group, or entries that share a name."""
    steps = steps_of(key)
    places, taken = _follow(data, steps)
    if taken < len(steps):
        cause = f"there is no such setting; {_hint(data, steps)}"
        raise SettingError(key, [Problem((), cause)])
    return places


def top_key(data: Data, key: str) -> str:
    """The key at the top of a file that this one begins with, or seems to. It may be none."""
    step, choices = "".join(steps_of(key)[:1]), _choices(data, [()])
    exact = _match(step, choices) or "".join(_entry_with(data, step)[:1])
    return exact or _nearest(step, choices, 0.75) or _list_with(data, step, choices)


def _follow(data: Data, steps: Sequence[str]) -> tuple[list[KeyPath], int]:
    """Where the steps lead, and how many of them could be taken. A name may have dots in it."""
    places: list[KeyPath] = [()]
    taken = 0
    while taken < len(steps):
        choices = _choices(data, places)
        for end in range(taken + 1, min(taken + DEEPEST, len(steps)) + 1):
            if label := _match(" ".join(steps[taken:end]), choices):
                places, taken = choices[label], end
                break
        else:
            break
    return places, taken


def _match(step: str, choices: Choices) -> str:
    """`event` will do for `events`."""
    name = as_name(step)
    return next((each for each in (name, f"{name}s") if name and each in choices), "")


def _choices(data: Data, places: Sequence[KeyPath]) -> Choices:
    """An entry's own name comes before a group's or a kind's, and that before a number."""
    ranks = [defaultdict[str, list[KeyPath]](list) for _ in range(3)]
    lists = [each for each in places if isinstance(get(data, (*each, 0)), dict)]
    for where in places:
        for rank, label, path in _steps_from(data, where):
            if label and not (label.isdecimal() and rank == 0 and len(lists) > 1):
                ranks[rank][as_name(label)].append(path)
    choices = {label: [*dict.fromkeys(paths)] for rank in ranks for label, paths in rank.items()}
    return choices | _SHORT_CUTS if list(places) == [()] else choices


def _steps_from(data: Data, where: KeyPath) -> Iterator[tuple[int, str, KeyPath]]:
    value = get(data, where)
    if isinstance(value, list):
        for index, entry in enumerate(value):
            path = (*where, index)
            yield 0, str(index + 1), path
            if isinstance(entry, dict):
                yield from ((1, str(entry.get(key, "")), path) for key in ("group", "kind"))
                yield from ((2, str(entry.get(key, "")), path) for key in ("id", "name"))
                yield 1, f"objective {index + 1}" * (where == ("objectives",)), path
            elif len(value) == 2 and not isinstance(entry, list):
                yield 1, "xy"[index], path
    elif isinstance(value, str) and where[-1] in _ONE_OR_MORE:
        yield 0, "1", where
    elif value is None or isinstance(value, dict):
        yield from ((2, key, (*where, key)) for key in (*(value or ()), *_allowed_keys(where)))


def _allowed_keys(where: KeyPath) -> list[str]:
    if "doctrine" in where:
        return keys_at(Doctrine, where[where.index("doctrine") + 1 :])
    return keys_at(MapFile, where[1:]) if where[:1] == ("map",) else keys_at(ScenarioFile, where)


def _hint(data: Data, steps: Sequence[str]) -> str:
    """The nearest key that is right or, failing that, what could have come next."""
    mended = list(steps)
    for _ in range(DEEPEST):
        places, taken = _follow(data, mended)
        if taken == len(mended):
            return f"did you mean {'.'.join(mended)!r}?"
        step, choices = mended[taken], _choices(data, places)
        if step.isdecimal():
            break
        if not taken and (entry := _entry_with(data, step)):
            mended[:0] = entry
        elif between := _list_with(data, step, choices):
            mended.insert(taken, _as_step(between))
        elif nearest := _nearest(step, choices, 0.6):
            mended[taken] = _as_step(nearest)
        else:
            break
    return _what_follows(data, ".".join(mended[:taken]) or "a scenario", places, choices)


def _what_follows(data: Data, owner: str, places: Sequence[KeyPath], choices: Choices) -> str:
    if not choices:
        has_value = any(get(data, each) not in (None, []) for each in places)
        return f"{owner} is one value" if has_value else f"the file has nothing under {owner}"
    names = sorted(_as_step(each) for each in choices if not each.isdecimal())
    listed = names[:_MOST_LISTED] + ["..."] * (len(names) > _MOST_LISTED)
    if "1" in choices:
        listed.append(f"the numbers 1 to {sum(map(str.isdecimal, choices))}")
    elif len(places) > 1 and places[0][0] != places[-1][0]:
        listed.append(f"numbers only after a side, as in red.{owner}.1")
    return f"{owner} has {', '.join(listed)}"


def _nearest(step: str, choices: Choices, cutoff: float) -> str:
    return "".join(get_close_matches(as_name(step), choices, 1, cutoff))


def _list_with(data: Data, step: str, choices: Choices) -> str:
    """The step that was left out before this one, as `events` is in `mines.chance`."""
    lists = (
        label
        for label, paths in choices.items()
        if any(isinstance(get(data, each), list) for each in paths)
    )
    name = as_name(step)
    return next((each for each in lists if name in _choices(data, choices[each])), "")


def _entry_with(data: Data, step: str) -> list[str]:
    """The steps to an entry that has this key, as `events.mines` has `chance`."""
    for key in ("events", "tasks", "goals"):
        entries = _choices(data, _follow(data, [key])[0])
        for label in sorted(entries, key=str.isdecimal)[:1]:
            if as_name(step) in _choices(data, entries[label]):
                return [key, _as_step(label)]
    return []


def _as_step(label: str) -> str:
    return label.replace(" ", "_")

"""The what-ifs: from `--set`, `--sweep`, `--against` and `--ruleset` to a study's variants."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product
from math import prod
from typing import Any

from game.engine.errors import InvalidInputError
from game.formats.overrides import Settings, parse_value
from game.games import rulesets
from game.lab.ranges import Range
from game.lab.study import Variant
from game.match.opening import open_scenario

ALL_GROUND_GAMES = "all"
MOST_VARIANTS = 100


def parse_sweeps(words: Iterable[str]) -> dict[str, list[Any]]:
    """
    >>> parse_sweeps(["rules.turns=4,5", "rules.sight=bases, centres", "a=[1,2],[3]"])
    {'rules.turns': [4, 5], 'rules.sight': ['bases', 'centres'], 'a': [[1, 2], [3]]}
    >>> parse_sweeps(["rules.turns=4..8:2"])
    {'rules.turns': [4, 6, 8]}
    """
    sweeps: dict[str, list[Any]] = {}
    for word in words:
        key, _, listed = (part.strip() for part in word.partition("="))
        values = parse_value(f"[{listed}]")
        if not isinstance(values, list) and ".." in listed:
            values = list(Range.parse(word, "--sweep").values)
        elif not isinstance(values, list):
            values = [parse_value(each) for each in listed.split(",") if each.strip()]
        if not values:
            raise InvalidInputError(f"--sweep {word}: write KEY=A,B,C, such as rules.turns=4,5,6")
        sweeps.setdefault(key, []).extend(values)
    return sweeps


def spelled(settings: Settings) -> str:
    """
    >>> spelled({"rules.turns": 4, "rules.sight": "centres", "rules.linked_fire": False})
    'rules.turns=4, rules.sight=centres, rules.linked_fire=false'
    """
    return ", ".join(
        f"{key}={value if isinstance(value, str) else json.dumps(value, default=str)}"
        for key, value in settings.items()
    )


def games_named(words: str | None) -> Sequence[str | None]:
    """The rule sets in `--ruleset A,B` or `--ruleset all`."""
    if words == ALL_GROUND_GAMES:
        return [name for name, each in rulesets().items() if each.setting == "ground"]
    return (words or "").replace(",", " ").split() or [None]


def variants_of(
    scenarios: Sequence[str],
    games: Sequence[str | None],
    settings: Settings,
    sweeps: dict[str, list[Any]],
) -> list[Variant]:
    """Each scenario, under each game, with each mix of the swept values. All have `settings`."""
    number = len(scenarios) * len(games) * prod(map(len, sweeps.values()))
    if number > MOST_VARIANTS:
        raise InvalidInputError(
            f"--sweep: that makes {number} variants, and the limit is {MOST_VARIANTS}; "
            "sweep fewer values or fewer keys"
        )
    found = []
    for name, game in product(scenarios, games):
        words = [name] * (len(scenarios) > 1)
        if words or len(games) > 1:
            title = open_scenario(name, {}, game).ruleset.title  # Its own faults need no label.
            words += [title] * (len(games) > 1)
        try:
            for variant in _swept(name, game, settings, sweeps):
                label = ", ".join(filter(None, (*words, variant.label)))
                found.append(replace(variant, label=label))
        except InvalidInputError as error:  # A key may fit one of them and not another.
            raise InvalidInputError(": ".join((*words, str(error)))) from None
    return found


def _swept(
    name: str, game: str | None, settings: Settings, sweeps: dict[str, list[Any]]
) -> Iterator[Variant]:
    plain = Variant(open_scenario(name, settings, game), "", settings)
    for values in product(*sweeps.values()):
        swept = dict(zip(sweeps, values, strict=True))
        yield varied(name, game, settings, swept, "--sweep") if swept else plain


def varied(name: str, game: str | None, settings: Settings, more: Settings, flag: str) -> Variant:
    """With more settings, whose faults are laid at the door of another flag than `--set`."""
    together = {key: value for key, value in settings.items() if key not in more} | {**more}
    try:
        return Variant(open_scenario(name, together, game), spelled(more), together)
    except InvalidInputError as error:
        message = str(error)
        if not message.startswith("--set"):
            message = f"--set {spelled(more)}: {message}"
        raise InvalidInputError(message.replace("--set", flag)) from None


def before_and_after(name: str, game: str | None, settings: Settings) -> list[Variant]:
    changed = Variant(open_scenario(name, settings, game), spelled(settings), settings)
    return [Variant(open_scenario(name, {}, game), "unchanged", is_baseline=True), changed]

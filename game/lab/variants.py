"""Making a study's variants from `--set`, `--sweep`, `--vary`, `--against` and `--ruleset`."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import product
from math import prod
from typing import Any, NamedTuple

from game.engine.errors import InvalidInputError
from game.formats.documents import Document
from game.formats.overrides import SettingError, Settings, parse_value
from game.games import rulesets
from game.lab.study import Variant
from game.match.loading import open_scenario
from game.scenarios.armies import Armies

ALL_GROUND_GAMES = "all"
MOST_VARIANTS = 100
MOST_VALUES = 10_000
_NUMBER = r"\s*(-?\d{1,9}(?:\.\d{1,6})?)\s*"
_RANGE = re.compile(rf"([^=]+)={_NUMBER}\.\.{_NUMBER}(?::{_NUMBER})?")
_FLAGS = re.compile(r"([^=]+)=\s*(?:true|false)\s*(?:\.\.|,)\s*(?:true|false)\s*", re.IGNORECASE)


class ValueRange(NamedTuple):
    """Values for one setting, written `KEY=LOW..HIGH[:STEP]`."""

    key: str
    values: Sequence[float]

    @classmethod
    def parse(cls, word: str, flag: str = "--vary") -> "ValueRange":
        """The default step is one unit of the last digit that is written, and for a chance 0.1.

        >>> ValueRange.parse("rules.turns=3..6").values, ValueRange.parse("a=1..1.2").values
        ([3, 4, 5, 6], [1, 1.1, 1.2])
        >>> ValueRange.parse("a=10..0:4").values
        [0, 4, 8, 10]
        >>> len(ValueRange.parse("events.mines.chance=0..1").values)
        11
        """
        if flags := _FLAGS.fullmatch(word):
            raise InvalidInputError(
                f"{flag} {word}: only a number has a range; compare the two with "
                f"sim --sweep {flags[1].strip()}=false,true"
            )
        if not (found := _RANGE.fullmatch(word)):
            raise InvalidInputError(
                f"{flag} {word}: write KEY=LOW..HIGH or KEY=LOW..HIGH:STEP, "
                "such as units.ember-rifles.models=2..8"
            )
        low, high = sorted((Decimal(found[2]), Decimal(found[3])))
        digits = max(len(end.partition(".")[2]) for end in (found[2], found[3]))
        digits = max(digits, found[1].strip().lower().endswith("chance"))
        step = Decimal(found[4]) if found[4] else Decimal(10) ** -digits
        if low == high or step <= 0:
            raise InvalidInputError(f"{flag} {word}: the ends must differ, and a step be above 0")
        if (high - low) / step > MOST_VALUES:
            raise InvalidInputError(
                f"{flag} {word}: that is more than {MOST_VALUES} values; take a larger step"
            )
        steps = (low + index * step for index in range(int((high - low) / step) + 1))
        values = (float(each) if each % 1 else int(each) for each in sorted({*steps, high}))
        return cls(found[1].strip(), list(values))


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
        if not isinstance(values, list) and re.match(r"[^\s,]+\s*\.\.", listed):
            values = list(ValueRange.parse(word, "--sweep").values)
        elif not isinstance(values, list):
            values = [parse_value(each) for each in listed.split(",") if each.strip()]
        if not values:
            raise InvalidInputError(f"--sweep {word}: write KEY=A,B,C, such as rules.turns=4,5,6")
        sweeps.setdefault(key, []).extend(values)
    return sweeps


def format_settings(settings: Settings) -> str:
    """
    >>> format_settings({"rules.turns": 4, "rules.sight": "centres", "rules.linked_fire": False})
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
    scenarios: Sequence[str | Document],
    games: Sequence[str | None],
    settings: Settings,
    sweeps: dict[str, list[Any]],
    armies: Armies | None = None,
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
        words = [str(name)] * (len(scenarios) > 1)
        if words or len(games) > 1:
            # Its own faults need no label.
            title = open_scenario(name, {}, game, armies).ruleset.title
            words += [title] * (len(games) > 1)
        try:
            for variant in _swept(name, game, settings, sweeps, armies):
                label = ", ".join(filter(None, (*words, variant.label)))
                found.append(replace(variant, label=label))
        except InvalidInputError as error:  # A key may fit one of them and not another.
            raise InvalidInputError(": ".join((*words, str(error)))) from None
    return found


def _swept(
    name: str | Document,
    game: str | None,
    settings: Settings,
    sweeps: dict[str, list[Any]],
    armies: Armies | None,
) -> Iterator[Variant]:
    plain = Variant(open_scenario(name, settings, game, armies), "", settings)
    for values in product(*sweeps.values()):
        swept = dict(zip(sweeps, values, strict=True))
        yield varied(name, game, settings, swept, "--sweep", armies) if swept else plain


def varied(
    name: str | Document,
    game: str | None,
    settings: Settings,
    more: Settings,
    flag: str,
    armies: Armies | None = None,
) -> Variant:
    """The variant with `more` settings. An error in those names `flag` instead of `--set`."""
    together = {key: value for key, value in settings.items() if key not in more} | {**more}
    try:
        scenario = open_scenario(name, together, game, armies)
        return Variant(scenario, format_settings(more), together)
    except SettingError as error:
        raise error.naming(flag) from None
    except InvalidInputError as error:
        raise InvalidInputError(f"{flag} {format_settings(more)}: {error}") from None


def before_and_after(
    name: str, game: str | None, settings: Settings, armies: Armies | None = None
) -> list[Variant]:
    after, before = (open_scenario(name, each, game, armies) for each in (settings, {}))
    changed = Variant(after, format_settings(settings), settings)
    return [Variant(before, "unchanged", is_baseline=True), changed]

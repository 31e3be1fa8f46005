"""The rules of an author's doctrines that no unit ever followed."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from game.bots.doctrine.bot import DoctrineBot
from game.bots.doctrine.files import read_doctrine
from game.bots.doctrine.schema import Rule
from game.bots.followed_rules import RuleRef
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Unit
from game.formats.folders import DOCTRINES
from game.formats.library import bundled
from game.lab.missions.hints import never_held
from game.lab.missions.totals import MissionTotals
from game.rules.conditions.context import is_named

_FALLBACKS = ("hold", "pass", "hold fire", "improvise")
"""With no condition, each says only what to do when no other rule applies."""
_OCCASIONS = {"reactions": " when a reaction was on offer", "contacts": " on finding an enemy"}


class IdleRule(NamedTuple):
    ref: RuleRef
    rule: Rule
    units: list[Unit]
    """Those that it applies to."""
    is_first: bool

    @property
    def when(self) -> tuple[str, ...]:
        return self.rule.when

    @property
    def name(self) -> str:
        ref, kind = self.ref, self.ref.section.removesuffix("s")
        which = f"Rule {ref.number}" if kind == "rule" else f"{kind.title()} rule {ref.number}"
        return f"{which} of {ref.doctrine}, '{ref.name or ref.text}',"

    @property
    def hint(self) -> str:
        rule = self.rule
        if not rule.chance:
            return "Its chance is 0."
        causes = [
            *[never_held(rule.when) + _OCCASIONS.get(self.ref.section, "")] * bool(rule.when),
            *[f"its chance of {rule.chance:g} never came up"] * (rule.chance < 1),
            *["an earlier rule always came first"] * (not self.is_first),
            f"'{rule.do}' could not be carried out",
        ]
        words = ", or ".join(causes)
        return f"{words[0].upper()}{words[1:]}."

    def is_meant_for(self, unit: Unit) -> bool:
        return unit in self.units and self.ref.section == "rules"


def idle_rules(totals: MissionTotals) -> list[IdleRule]:
    """A bundled doctrine is written for any battle, so it has rules that some never need.

    A doctrine that several units or both sides have is one doctrine here.
    """
    excused = {_as_written(ref) for ref, use in totals.rules.items() if use.games}
    found: dict[object, IdleRule] = {}
    for ref, use in totals.rules.items():
        key, is_fallback = _as_written(ref), ref.text.lower() in _FALLBACKS
        if use.in_play and not (is_fallback or key in excused or key in _bundled_rules()):
            idle = found.setdefault(key, IdleRule(ref, use.rule, [], ref.number == 1))
            idle.units.extend(_units_under(totals.start, ref, use.rule))
    return list(found.values())


def _units_under(state: State, ref: RuleRef, rule: Rule) -> Iterator[Unit]:
    for unit in state.units:
        is_listed = rule.units is None or any(is_named(state, unit, each) for each in rule.units)
        if unit.side is ref.side and ref.owner in ("", unit.id) and is_listed:
            yield unit


def _as_written(ref: RuleRef) -> RuleRef:
    return ref._replace(side=Side.RED, owner="")


@cache
def _bundled_rules() -> frozenset[RuleRef]:
    doctrines = (read_doctrine(path).doctrine for path in bundled(DOCTRINES).values())
    return frozenset(r for each in doctrines for r in DoctrineBot(doctrine=each).rules(Side.RED))

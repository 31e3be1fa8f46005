"""What the window shows of a game: cards, tokens, gauges, rings and links.

The defaults show the fields that a game adds to the engine's profile, unit and state.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import MISSING, fields, is_dataclass
from functools import cache, singledispatch
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar, get_type_hints

from game.engine.abilities import Ability
from game.engine.display import (
    Card,
    CardEntry,
    Gauge,
    Link,
    Posture,
    Readiness,
    Ring,
    Stat,
    Token,
    Tone,
)
from game.engine.mission import Aim
from game.engine.profiles import Profile
from game.engine.quantities import Inches
from game.engine.records import added_fields
from game.engine.ruleset import Ruleset
from game.engine.sides import BySide, Side
from game.engine.state import State
from game.engine.styles import ArmyStyle
from game.engine.units import Unit, Whereabouts
from game.rules.abilities import abilities_of, describe_ability, uses_left
from game.rules.goals import GoalState, describe_goal, goal_status, units_of
from game.rules.narration import Narrator
from game.rules.wording import listed

S = TypeVar("S", bound=State)
U = TypeVar("U", bound=Unit)

GOAL_ICONS = {
    Aim.DESTROY: "skull",
    Aim.LEAVE: "exit",
    Aim.SURVIVE: "shield",
    Aim.HOLD: "flag",
    Aim.REACH: "flag",
    Aim.TASK: "task",
}

_MOST_STATS = 6  # What fits across a card. The rest go into its lines.


class Display(Generic[S, U]):
    """A game may subclass this, and register the subclass with `display_of`."""

    primer: ClassVar[str] = ""
    """How to play, in a few sentences, for the window's help."""
    scoring: ClassVar[tuple[str, ...]] = ()
    """The game's ways to score, besides objectives and goals."""
    order_terms: ClassVar[Mapping[str, str]] = {}
    """What an order keeps or gives up, by its action, for the label of a drag. By default that
    has the option's `about`."""
    narrator: ClassVar[Narrator] = Narrator()
    styles: ClassVar[BySide[ArmyStyle]] = BySide(ArmyStyle.REGULAR, ArmyStyle.ARMOURED)
    """Of a side that has neither a style nor a colour of its own (A13)."""

    def __init__(self, ruleset: Ruleset[S, U]) -> None:
        self.ruleset = ruleset

    def card(self, state: S, unit: U) -> Card:
        """The profile's numbers as stats, and its other fields as lines."""
        own = list(_fields(unit.profile, Profile))
        numbers = [each for each in own if type(each.value) in (int, float)][:_MOST_STATS]
        stats = tuple(Stat(each.label, each.text) for each in numbers)
        lines = (str(each) for each in own if each.value and each not in numbers)
        stats = stats or (Stat("Wounds", str(unit.profile.wounds)),)
        return Card(stats, tuple(lines), abilities=ability_entries(unit))

    def tokens(self, state: S, unit: U) -> Iterable[Token]:
        """One for each of the unit's fields that is not at its default."""
        for each in _fields(unit, Unit):
            if each.default is MISSING or each.value == each.default:
                continue
            if each.name == "has_acted":
                yield Token("check", each.label)
            elif type(each.value) is int:
                yield Token("die", str(each), each.text)
            else:
                yield Token("die", str(each), (each.label if each.value is True else each.text)[:1])

    def readiness(self, state: S, unit: U) -> Readiness:
        """By its `has_acted`, if it has that field. It is asked only while a turn is under way."""
        if (has_acted := getattr(unit, "has_acted", None)) is None:
            return Readiness.NOT_DUE
        return Readiness.ACTED if has_acted else Readiness.TO_ACT

    def posture(self, state: S, unit: U) -> Posture:
        return Posture.STANDING

    def gauges(self, state: S) -> list[Gauge]:
        """The state's counts for each side, and its single words and numbers."""
        gauges = []
        for each in _fields(state, State) if state.turn else ():
            if isinstance(each.value, BySide) and isinstance(each.value.red, int):
                red, blue = int(each.value.red), int(each.value.blue)
                gauges.append(Gauge(each.label, "", red=red, blue=blue))
            elif isinstance(each.value, str | int | float) and each.text:
                gauges.append(Gauge(each.label, "", each.text))
        return gauges

    def rings(self, state: S, unit: U) -> Iterable[Ring]:
        """One for each of the profile's lengths."""
        for each in _fields(unit.profile, Profile):
            if each.is_length and each.value:
                yield Ring.around(unit, each.label, each.value)
        yield from aura_rings(unit)

    def links(self, state: S, unit: U) -> list[Link]:
        return []

    def secrets(self, state: S) -> list[str]:
        """What one side's redacted state shows that its opponent's does not (G17)."""
        return []


@singledispatch
def display_of(ruleset: Ruleset) -> Display[Any, Any]:
    """The display that is registered for a game, or else the default."""
    return Display(ruleset)


def unknown_units(state: State[U], side: Side | None = None) -> list[U]:
    """Those that the viewer of an observed state does not know (F2). The truth has none."""
    unknown = Whereabouts.UNKNOWN
    return [u for u in state.units if u.whereabouts is unknown and side in (None, u.side)]


def goal_tokens(state: State, unit: Unit) -> list[Token]:
    """One for each kind of unsettled goal that singles out a unit, or its group (M5)."""
    goals: dict[Aim, list[str]] = {}
    for side in Side:
        for goal in state.mission.forces[side].goals:
            is_named = goal.unit and goal.names(unit) and unit in units_of(state, side, goal)
            if is_named and goal_status(state, side, goal).state in (GoalState.OPEN, GoalState.MET):
                words = f"{side.label}'s goal: {describe_goal(state, goal)}"
                goals.setdefault(goal.aim, []).append(words)
    return [
        Token(
            GOAL_ICONS[aim],
            ". ".join(words),
            tone=Tone.WARNING if aim is Aim.DESTROY else Tone.GOOD,
        )
        for aim, words in goals.items()
    ]


def unit_gauge(
    state: State,
    label: str,
    about: str,
    known: BySide[int],
    taken: Side | None = None,
    exact: Side | None = None,
) -> Gauge:
    """A count of units, to which any unknown one may add. One counter may have been `taken`.

    A side's count is `exact` if the course of the turn shows that none of its unknown units does.
    """
    unknown = {side: 0 if side is exact else len(unknown_units(state, side)) for side in Side}
    least = [max(known[side] - (side is taken), 0) for side in Side]
    most = [known[side] + unknown[side] - (side is taken) for side in Side]
    unsure = BySide(*(max(high - low, 0) for low, high in zip(least, most, strict=True)))
    if unsure.red or unsure.blue:
        about += " A hollow counter is for an unknown unit, and may not be there (F2)."
    return Gauge(label, about, red=least[0], blue=least[1], unsure=unsure)


def ability_entries(unit: Unit) -> tuple[CardEntry, ...]:
    """Each ability of its living models and their weapons, with the uses that are left (A11)."""
    entries = []
    for ability, models in _holders(unit).items():
        left, effect = uses_left(unit, ability), describe_ability(ability)
        names = listed([*dict.fromkeys(unit.profiles[each].name for each in models)])
        about = f"{effect}.", ability.about, f"Held by {names}." if unit.members else ""
        text = "" if left is None else f"{left} left"
        entries.append(CardEntry(ability.name, text, about, is_spent=left == 0))
    return tuple(entries)


def aura_rings(unit: Unit) -> Iterator[Ring]:
    for ability, models in _holders(unit).items():
        if ability.aura and uses_left(unit, ability) != 0:
            yield Ring.around(unit, ability.name, ability.aura, models)


def _holders(unit: Unit) -> dict[Ability, list[int]]:
    """The indexes of the living models that have each ability."""
    found: dict[Ability, list[int]] = {}
    for index, profile in enumerate(unit.profiles if unit.abilities else ()):
        for ability in abilities_of(unit, profile):
            found.setdefault(ability, []).append(index)
    return found


class _FieldValue(NamedTuple):
    name: str
    value: Any
    default: Any
    is_length: bool

    @property
    def label(self) -> str:
        return self.name.removeprefix("is_").replace("_", " ").capitalize()

    @property
    def text(self) -> str:
        return _as_text(self.value) + '"' * self.is_length

    def __str__(self) -> str:
        return self.label if self.value is True else f"{self.label}: {self.text}"


def _fields(record: Any, base: type | None = None) -> Iterator[_FieldValue]:
    """A record's fields, without those that it inherits from `base`."""
    kind: type = type(record)
    for name, default, is_length in _declared(kind, base):
        yield _FieldValue(name, getattr(record, name), default, is_length)


@cache
def _declared(kind: type, base: type | None) -> list[tuple[str, Any, bool]]:
    hints = get_type_hints(kind, include_extras=True)
    own = [each for each in fields(kind) if not base or each.name in added_fields(kind, base)]
    return [(each.name, each.default, hints[each.name] == Inches) for each in own]


def _as_text(value: Any) -> str:
    """
    >>> _as_text(("hand_gun", 2.0, True))
    'hand gun, 2, yes'
    """
    if is_dataclass(value):
        return ", ".join(f"{each.label.lower()} {each.text}" for each in _fields(value))
    if isinstance(value, tuple):
        return ", ".join(map(_as_text, value))
    if isinstance(value, bool) or value is None:
        return "yes" if value else "no"
    return f"{value:g}" if isinstance(value, float) else str(value).replace("_", " ")

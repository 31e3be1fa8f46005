"""The forms that the editor offers, and the names that may fill their blanks."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

from game.editor.forces.profiles import profile_name
from game.editor.phrases.forms import SET_RULE, FilledForm, blanks_in, texts_in
from game.editor.preview import DraftPreview
from game.editor.schema import FieldType, fields_of
from game.engine.errors import InvalidInputError
from game.engine.mission_events import PieceChange
from game.engine.ruleset import Ruleset
from game.engine.sides import Side
from game.engine.spelling import as_name
from game.engine.units import Unit
from game.formats.key_paths import Data, entries, get
from game.formats.problems import KeyPath
from game.geometry.board import DoorState, Edge, Kind
from game.rules.conditions.checks import ability_forms, ability_places, ability_units
from game.rules.conditions.context import IT, PRONOUNS
from game.rules.conditions.grammar import (
    EVENT,
    KEY,
    NUMBER,
    PIECE,
    PLACE,
    POINTS,
    SIDE,
    TASK,
    TEXT,
    UNIT,
    Needs,
)
from game.rules.conditions.phrases import CONDITIONS
from game.rules.missions.effects import BOTH, EFFECTS, ITS_SIDE, THE_ENEMY
from game.rules.missions.when import read_when
from game.scenarios.definitions import Definitions
from game.scenarios.idle_abilities import never_holds

Options = dict[str, str]
"""The words for a blank, each with what a list calls it."""

_OF_DOORS = {*DoorState, PieceChange.LOCK, PieceChange.OPEN.participle}
_NOT_FOR_EVENTS = ("always", "reacting")
_SIDES = {side.value: side.label for side in Side}


class Choices(ABC):
    @abstractmethod
    def options(self, form: str, blank: str) -> Options:
        """The likeliest first."""

    def new(self, form: str, like: FilledForm | None = None) -> FilledForm:
        """A blank is filled as in `like`, if that will do. One with no options is empty."""

        def fill(blank: str) -> str:
            options, old = self.options(form, blank), like.fill(blank) if like else ""
            if blank in (NUMBER, POINTS, TEXT):
                is_alike = like and like.measures == FilledForm(form).measures
                return (old if is_alike else "") or _first_value(form, blank)
            return old if as_name(old) in map(as_name, options) else next(iter(options), "")

        return FilledForm(form, tuple(map(fill, blanks_in(form))), not like or like.holds)


@dataclass(frozen=True)
class AbilityChoices(Choices):
    """An army has no tasks or pieces, so their forms are offered only in a scenario that does."""

    definitions: Definitions
    data: Data
    modifies_range: bool = False

    @property
    def conditions(self) -> list[str]:
        forms = (each for each in ability_forms(self.modifies_range) if each != "always")
        possible = (each for each in forms if _may_hold(each, self.definitions.ruleset))
        return [each for each in possible if all(self.new(each).fills)]

    def options(self, form: str, blank: str) -> Options:
        if blank == PLACE:
            places = (each for each in ability_places(self.modifies_range) if each.islower())
            return _as_they_are(["nearest objective", *places])
        if blank == UNIT:
            first = "a vehicle" if form.endswith(UNIT) else "a friend"
            keys = self.definitions.profiles
            profiles = {key.replace("_", " "): profile_name(self.definitions, key) for key in keys}
            return _as_they_are([first, *ability_units()]) | profiles
        return named_options(self.data, form, blank)


@dataclass(frozen=True)
class MissionChoices(Choices):
    preview: DraftPreview
    owner: KeyPath
    """The event or the task."""

    @property
    def conditions(self) -> list[str]:
        forms = (each for each in CONDITIONS.offered(Needs.A_FIGHT) if each not in _NOT_FOR_EVENTS)
        plain = CONDITIONS.offered(Needs.SECRETS)  # Those on what is known are seldom wanted.
        possible = (each for each in forms if _may_hold(each, self.preview.ruleset))
        return sorted(possible, key=lambda form: form not in plain and EVENT not in form)

    @property
    def effects(self) -> list[str]:
        """The simpler of two first. "Hit UNIT N times" stands for "once" and "twice" too."""
        forms = [each for each in EFFECTS.offered() if not each.endswith(("once", "twice"))]
        verbs = [each.split()[0] for each in forms]
        return sorted(forms, key=lambda form: (verbs.index(form.split()[0]), form))

    def new(self, form: str, like: FilledForm | None = None) -> FilledForm:
        if form != SET_RULE:
            return super().new(form, like)
        is_night = self.preview.state.rules.sight_range
        return FilledForm(form, ("rules.sight_range", "0" if is_night else "12"))

    def options(self, form: str, blank: str) -> Options:
        state, is_effect = self.preview.state, form in EFFECTS.forms
        has_it = is_effect and self._has_it
        if blank == UNIT and form.startswith("bring on"):
            waiting = sorted((u for u in state.units if not u.on_table), key=lambda u: -u.arrives)
            return _as_they_are(each.name for each in waiting) | group_options(waiting)
        if blank == UNIT:
            return {IT: "It (whoever did this)"} | self.units if has_it else self.units
        if blank == PLACE:
            edges = (f"{edge} edge" for edge in Edge)
            others = _as_they_are((*edges, "centre", *(unit.name for unit in state.units)))
            return places_in(self.preview) | others
        if blank == SIDE and is_effect:
            relative = {ITS_SIDE: "Its side", THE_ENEMY: "Its enemy"} if has_it else {}
            return _SIDES | relative | ({BOTH: "Both sides"} if TEXT in form else {})
        if blank == KEY:
            specs = fields_of(type(state.rules)).values()
            simple = (FieldType.FLAG, FieldType.NUMBER, FieldType.CHOICE)
            return {f"rules.{each.key}": each.label for each in specs if each.value_type in simple}
        own = get(self.preview.data, (*self.owner, "name")) if self.owner[0] == "events" else None
        named = named_options(self.preview.data, form, blank)
        return {words: label for words, label in named.items() if blank != EVENT or words != own}

    @property
    def units(self) -> Options:
        units = self.preview.state.units
        sides = {side.value: f"Any unit of {side.label}'s" for side in Side}
        kinds = [each for each in ability_units() if each not in PRONOUNS]
        types = _as_they_are(kinds if self.preview.ruleset.setting == "ground" else ())
        return group_options(units) | sides | _as_they_are(each.name for each in units) | types

    @property
    def _has_it(self) -> bool:
        when = get(self.preview.data, (*self.owner, "when"))
        with suppress(InvalidInputError):
            return when is None or read_when(tuple(texts_in(when))).has_it
        return True


def named_options(data: Data, form: str, blank: str) -> Options:
    """For a blank that is a task, an event, a piece or a side."""
    if blank == SIDE:
        return _SIDES
    where = {TASK: ("tasks",), EVENT: ("events",), PIECE: ("map", "terrain")}.get(blank)
    listed = (entry for _, entry in entries(data, where)) if where else ()
    fitting = (each for each in listed if not needs_a_door(form) or each.get("kind") == Kind.DOOR)

    def is_likely(entry: Data) -> bool:
        is_placed = PieceChange.PLACE in form
        return bool(entry.get("absent")) if is_placed else entry.get("kind") == Kind.BRIDGE

    return _as_they_are(
        each.get("name", "") for each in sorted(fitting, key=is_likely, reverse=True)
    )


def needs_a_door(form: str) -> bool:
    return PIECE in form and not _OF_DOORS.isdisjoint(form.split())


def places_in(preview: DraftPreview, with_tasks: bool = True) -> Options:
    """Those that the draft names."""
    mission = preview.state.mission
    names = [each.name for each in (*mission.places, *mission.objectives)]
    names += (each.name for each in mission.tasks if with_tasks)
    return _as_they_are([*names, *(each.name for each in preview.state.board.terrain)])


@cache  # The forms are listed for every frame.
def _may_hold(form: str, ruleset: Ruleset) -> bool:
    return not never_holds(form, ruleset)


def group_options(units: Iterable[Unit]) -> Options:
    return {group: f"{group} (group)" for group in _as_they_are(each.group for each in units)}


def _as_they_are(names: Iterable[str]) -> Options:
    """Each once, however it is spelt."""
    first: dict[str, str] = {}
    for each in filter(None, names):
        first.setdefault(as_name(each), each)
    return {each: each for each in first.values()}


def _first_value(form: str, blank: str) -> str:
    if blank == TEXT:
        return "…"
    return "1" if blank == POINTS else "6" if FilledForm(form).measures else "2"

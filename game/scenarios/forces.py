"""A scenario's units: from their entries to models standing on the table."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields
from functools import cache
from math import dist
from typing import Annotated, Any, NamedTuple

from annotated_types import MaxLen

from game.engine.errors import suggest
from game.engine.records import added_fields, as_data, as_key, evolve, record
from game.engine.ruleset import Ruleset
from game.engine.sides import Side
from game.engine.state import State
from game.engine.table_questions import Deployment
from game.engine.units import AtLeastOne, Count, Model, Profile, Unit, Whereabouts
from game.formats.assets import icon_names, profiles_data
from game.formats.collector import salvaged
from game.formats.limits import MOST_PROBLEMS
from game.formats.overrides import overlaid
from game.formats.problems import Problem, ProblemKind, Where, unknown_key
from game.formats.text import slug
from game.geometry.movement.formations import Formation, form_up, slots
from game.geometry.plane import Base, Point, centroid, heading
from game.rules.moving import manoeuvre, placed
from game.scenarios.maps import Position

_MOST_TRIED = 600  # Places in a zone, 3" apart: more than a 72" by 48" table has.


@record
class UnitEntry:
    """The keys that all units have. A game's own, such as `pins`, may stand beside them."""

    profile: str
    name: str = ""
    id: str = ""
    models: AtLeastOne | None = None
    at: Position | None = None
    positions: Annotated[tuple[Position, ...], MaxLen(100)] = ()
    formation: Formation = Formation.BLOCK
    arrives: Count = 0
    stats: dict[str, Any] | None = None
    doctrine: Any = None


def resolve_profiles(
    ruleset: Ruleset[Any, Any], data: dict[str, Any], problems: list[Problem]
) -> dict[str, Profile]:
    """A profile with `like = "other"` starts as a copy of one that stands before it."""
    found: dict[str, Profile] = {}
    for key, given in data.items():
        entry = dict(given)
        where, like = ("profiles", key), as_key(str(entry.pop("like", "")))
        if entry.get("name") == "":
            del entry["name"]  # Its units are named after it, so it needs one.
        if like in found:
            base = as_data(found[like])
        elif like:
            cause = f"there is no profile {like!r} before this one; {suggest(like, found)}"
            problems.append(Problem((*where, "like"), cause))
            base = _any_profile(ruleset)
        else:
            base = {"name": key.replace("_", " ").capitalize()}
        if profile := _profile(ruleset, overlaid(base, entry), where, problems):
            found[key] = profile
        if len(problems) > MOST_PROBLEMS:
            break
    return found


def _profile(
    ruleset: Ruleset[Any, Any], data: dict[str, Any], where: Where, problems: list[Problem]
) -> Profile | None:
    profile = salvaged(ruleset.profile_type, data, where, problems, _any_profile(ruleset))
    if profile and profile.icon not in icon_names():
        cause = f"{profile.icon!r} is not known; {suggest(profile.icon, icon_names())}"
        problems.append(Problem((*where, "icon"), cause))
        return evolve(profile, icon=Profile.icon)
    return profile


@cache
def _any_profile(ruleset: Ruleset[Any, Any]) -> dict[str, Any]:
    """Its values stand in for faulty ones, so that the units of a faulty profile are checked."""
    return dict(next(iter(profiles_data(ruleset).values())))


class Recruit(NamedTuple):
    """A unit's entry, checked, with the profile that it really has."""

    id: str
    name: str
    side: Side
    entry: UnitEntry
    profile: Profile
    own: dict[str, Any]
    """The keys that only this game knows."""
    where: Where

    @property
    def kind(self) -> str:
        return as_key(self.entry.profile)

    def muster(self, ruleset: Ruleset[Any, Any], problems: list[Problem]) -> Unit | None:
        """The unit, not yet on the table."""
        count, wounds = self.profile.models, self.profile.wounds
        data = {
            "id": self.id,
            "name": self.name,
            "side": self.side,
            "kind": self.kind,
            "profile": self.profile,
            "models": tuple(Model(number, (0.0, 0.0), wounds) for number in range(count)),
            "strength": count,
            "whereabouts": Whereabouts.WAITING,
            "arrives": self.entry.arrives,
        }
        return salvaged(ruleset.unit_type, data | self.own, self.where, problems)


def read_roster(
    ruleset: Ruleset[Any, Any],
    rosters: Mapping[Side, Sequence[dict[str, Any]]],
    profiles: dict[str, Profile],
    problems: list[Problem],
) -> list[Recruit]:
    own = set(added_fields(ruleset.unit_type, Unit))
    recruits: dict[str, Recruit] = {}
    for side, index, data in ((s, *pair) for s in Side for pair in enumerate(rosters[s])):
        where = (side.value, "units", index)
        if len(problems) > MOST_PROBLEMS:
            break
        entry = _entry(data, own, where, problems)
        profile = entry and _profile_of(ruleset, entry, profiles, where, problems)
        if not (entry and profile):
            continue
        name = entry.name.strip() or f"{side.label} {profile.name} {index + 1}"
        unit_id = slug(entry.id or name) or f"{side}-{index + 1}"
        if unit_id in recruits:
            problems.append(Problem(where, f"{unit_id!r} is taken; give it another name or an id"))
            unit_id += f"-{side}-{index + 1}"
        extras = {key: value for key, value in data.items() if key in own}
        recruits[unit_id] = Recruit(unit_id, name, side, entry, profile, extras, where)
    return list(recruits.values())


def _entry(
    data: dict[str, Any], own: set[str], where: Where, problems: list[Problem]
) -> UnitEntry | None:
    """A misspelt key may have been meant for one of the game's own."""
    found: list[Problem] = []
    entry = salvaged(UnitEntry, {k: data[k] for k in data if k not in own}, where, found)
    keys = own | {each.name for each in fields(UnitEntry)}
    problems += (
        unknown_key(each.where, keys) if each.kind is ProblemKind.UNKNOWN_KEY else each
        for each in found
    )
    return entry


def _profile_of(
    ruleset: Ruleset[Any, Any],
    entry: UnitEntry,
    profiles: dict[str, Profile],
    where: Where,
    problems: list[Problem],
) -> Profile | None:
    if not (profile := profiles.get(as_key(entry.profile))):
        cause = f"there is no profile {entry.profile!r}; {suggest(entry.profile, profiles)}"
        problems.append(Problem((*where, "profile"), cause))
        return None
    profile = evolve(profile, models=entry.models or len(entry.positions) or profile.models)
    if not entry.stats:
        return profile
    return _profile(ruleset, overlaid(as_data(profile), entry.stats), (*where, "stats"), problems)


def stand(
    state: State[Any], unit: Unit, entry: UnitEntry, where: Where, problems: list[Problem]
) -> State[Any]:
    """Put a unit where its entry says, if it says."""
    key = "positions" if entry.positions else "at"
    if not (entry.at or entry.positions):
        return state
    if entry.arrives or (entry.at and entry.positions):
        problems.append(Problem((*where, key), "give only one of at, positions and arrives"))
        return state
    if fault := _off_table(state, [entry.at] if entry.at else entry.positions):
        problems.append(Problem((*where, key), f"{unit.name} cannot stand there: {fault}"))
        return state
    move, places = manoeuvre(state, unit, 0), list(entry.positions)
    if entry.at:
        wanted = places_round(state, unit, entry.at, entry.formation)
        is_clear = state.table.ground.can_stand(Base(entry.at, unit.radius)) and len(wanted) > 1
        places = (is_clear and form_up(move, wanted, entry.at)) or wanted
    if len(places) != len(unit.models):
        fault = f"there are {len(places)} positions for {len(unit.models)} models"
    else:
        fault = move.standing_fault([Base(at, unit.radius) for at in places])
    if fault:
        problems.append(Problem((*where, key), f"{unit.name} cannot stand there: {fault}"))
        return state
    return state.having(evolve(placed(unit, places), whereabouts=Whereabouts.ON_TABLE))


def places_round(state: State[Any], unit: Unit, at: Point, formation: Formation) -> list[Point]:
    """A unit formed up round a point with its back to its own edge, whatever stands there."""
    facing = heading(state.mission.forces[unit.side].edge.nearest(at, state.board.size), at)
    formation = Formation.BLOCK if formation is Formation.KEEP else formation
    return slots(unit.bases, formation, at, facing)


def _off_table(state: State[Any], places: Sequence[Point]) -> str | None:
    width, height = state.board.size
    for x, y in places:
        if not (0 <= x <= width and 0 <= y <= height):
            return f"[{x:g}, {y:g}] is off the {width:g} by {height:g} table"
    return None


def room_problems(state: State[Any], side: Side) -> Iterator[Problem]:
    """Try deploying a whole side, so that no game begins with a unit that cannot be placed."""
    zone, grid = state.mission.forces[side].zone, list[Point]()
    middle = centroid(zone)
    for unit in state.units:
        if unit.side is side and unit.whereabouts is Whereabouts.WAITING:
            move = manoeuvre(state, unit, 0)
            question = Deployment(side, "", "G15", (unit.id,), zone, {unit.id: move}.__getitem__)
            # As `first_fit` does, but a vast zone with no room in it must not take for ever.
            grid = grid or [middle, *sorted(question.points(3), key=lambda at: dist(at, middle))]
            tries = (question.propose(unit.id, at) for at in grid[:_MOST_TRIED])
            if not (place := next(filter(None, tries), None)):
                yield Problem((side, "zone"), f"has no room for {unit.name}; make it larger")
                return
            if not unit.arrives:
                standing = evolve(placed(unit, place.positions), whereabouts=Whereabouts.ON_TABLE)
                state = state.having(standing)


def game_problems(
    ruleset: Ruleset[Any, Any], state: State[Any], recruits: Sequence[Recruit], rules: Any
) -> Iterator[Problem]:
    """A game's own faults name a unit or an entry of the `rules` as written, but not its place."""
    places = {name: each.where for each in recruits for name in (repr(each.id), f"{each.name} ")}
    for key, entries in rules.items():
        for index, each in enumerate(entries if isinstance(entries, list) else ()):
            if isinstance(each, dict):
                places[repr(as_key(str(each.get("name"))))] = ("rules", key, index)
    for fault in ruleset.faults(state):
        named = (name for name in places if name in fault.partition(";")[0])
        first = min(named, key=lambda name: (fault.index(name), -len(name)), default="")
        yield Problem(places.get(first, ()), fault)

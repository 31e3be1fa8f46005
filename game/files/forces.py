"""A scenario's units: from their entries to models standing on the table."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields
from typing import Any, NamedTuple

from game.engine.errors import suggest
from game.engine.placing import Deployment
from game.engine.records import adapter, evolve, record
from game.engine.ruleset import Ruleset
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import AtLeastOne, Count, Model, Profile, Unit, Whereabouts
from game.files.documents import Problem, Where, as_key
from game.files.maps import Position
from game.files.overrides import overlaid
from game.files.validation import validated
from game.geometry.formations import Formation, form_up, slots
from game.geometry.plane import Base, centroid, heading
from game.rules.common.moving import manoeuvre, placed


@record
class UnitEntry:
    """The keys that all units have. A game's own, such as `pins`, may stand beside them."""

    profile: str
    name: str = ""
    id: str = ""
    models: AtLeastOne | None = None
    at: Position | None = None
    positions: tuple[Position, ...] = ()
    formation: Formation = Formation.BLOCK
    arrives: Count = 0
    stats: dict[str, Any] | None = None
    doctrine: Any = None


def slug(name: str) -> str:
    """
    >>> slug("2nd Rifles (Élite)")
    '2nd-rifles-élite'
    """
    return "-".join(re.findall(r"\w+", name.lower()))


def resolve_profiles(
    ruleset: Ruleset[Any, Any], data: dict[str, Any], problems: list[Problem]
) -> dict[str, Profile]:
    """A profile with `like = "other"` starts as a copy of one that stands before it."""
    whole: dict[str, Any] = {}
    found = {}
    for key, entry in data.items():
        like = as_key(str(entry.pop("like", "")))
        if like and like not in whole:
            cause = f"there is no profile {like!r} before this one; {suggest(like, whole)}"
            problems.append(Problem(("profiles", key, "like"), cause))
            continue
        whole[key] = overlaid(whole.get(like, {"name": key.replace("_", " ").capitalize()}), entry)
        if profile := validated(ruleset.profile_type, whole[key], ("profiles", key), problems):
            found[key] = profile
    return found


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
        return validated(ruleset.unit_type, data | self.own, self.where, problems)


def read_roster(
    ruleset: Ruleset[Any, Any],
    rosters: Mapping[Side, Sequence[dict[str, Any]]],
    profiles: dict[str, Profile],
    problems: list[Problem],
) -> list[Recruit]:
    own = {each.name for each in fields(ruleset.unit_type)} - {each.name for each in fields(Unit)}
    recruits: dict[str, Recruit] = {}
    for side, index, data in ((s, *pair) for s in Side for pair in enumerate(rosters[s])):
        where = (side.value, "units", index)
        entry = validated(UnitEntry, {k: data[k] for k in data if k not in own}, where, problems)
        profile = entry and _profile_of(entry, profiles, where, problems)
        if not (entry and profile):
            continue
        name = entry.name.strip() or f"{side.label} {profile.name} {index + 1}"
        unit_id = slug(entry.id or name) or f"{side}-{index + 1}"
        if unit_id in recruits:
            problems.append(Problem(where, f"{unit_id!r} is taken; give it another name or an id"))
        extras = {key: value for key, value in data.items() if key in own}
        recruits[unit_id] = Recruit(unit_id, name, side, entry, profile, extras, where)
    return list(recruits.values())


def _profile_of(
    entry: UnitEntry, profiles: dict[str, Profile], where: Where, problems: list[Problem]
) -> Profile | None:
    if not (profile := profiles.get(as_key(entry.profile))):
        cause = f"there is no profile {entry.profile!r}; {suggest(entry.profile, profiles)}"
        problems.append(Problem((*where, "profile"), cause))
        return None
    profile = evolve(profile, models=entry.models or len(entry.positions) or profile.models)
    if not entry.stats:
        return profile
    data = overlaid(adapter(type(profile)).dump_python(profile, mode="json"), entry.stats)
    return validated(type(profile), data, (*where, "stats"), problems)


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
    move, places = manoeuvre(state, unit, 0), list(entry.positions)
    if entry.at:
        edge = state.mission.forces[unit.side].edge
        facing = heading(edge.nearest(entry.at, state.board.size), entry.at)
        formation = Formation.BLOCK if entry.formation is Formation.KEEP else entry.formation
        wanted = slots(unit.bases, formation, entry.at, facing)
        is_clear = state.table.ground.can_stand(Base(entry.at, unit.radius)) and len(wanted) > 1
        places = (is_clear and form_up(move, wanted, entry.at)) or wanted
    if len(places) != len(unit.models):
        fault: str | None = f"there are {len(places)} positions for {len(unit.models)} models"
    else:
        fault = move.standing_fault([Base(at, unit.radius) for at in places])
    if fault:
        problems.append(Problem((*where, key), f"{unit.name} cannot stand there: {fault}"))
        return state
    return state.having(evolve(placed(unit, places), whereabouts=Whereabouts.ON_TABLE))


def room_problems(state: State[Any], side: Side) -> Iterator[Problem]:
    """Try deploying a whole side, so that no game begins with a unit that cannot be placed."""
    zone = state.mission.forces[side].zone
    for unit in state.units:
        if unit.side is side and unit.whereabouts is Whereabouts.WAITING:
            move = manoeuvre(state, unit, 0)
            question = Deployment(side, "", "G15", (unit.id,), zone, {unit.id: move}.__getitem__)
            place = question.first_fit(unit.id, centroid(zone))
            if place is None:
                yield Problem((side, "zone"), f"has no room for {unit.name}; make it larger")
            elif not unit.arrives:
                standing = evolve(placed(unit, place.positions), whereabouts=Whereabouts.ON_TABLE)
                state = state.having(standing)

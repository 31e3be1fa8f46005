"""A file's units: from their entries to units that are not yet on the table."""

from collections.abc import Iterable, Iterator
from dataclasses import fields
from typing import Annotated, Any, NamedTuple

from annotated_types import Len, MaxLen

from game.engine.abilities import Ability
from game.engine.errors import suggest
from game.engine.profiles import GroundProfile, Profile
from game.engine.quantities import AtLeastOne, Count, Facing
from game.engine.records import added_fields, as_key, evolve, record
from game.engine.ruleset import Ruleset
from game.engine.sides import Side
from game.engine.units import Member, Model, Unit, Whereabouts
from game.formats.key_paths import Data, without
from game.formats.limits import MOST_MEMBERS, MOST_MODELS_IN_A_UNIT, MOST_PROBLEMS
from game.formats.problem_collector import salvaged
from game.formats.problems import KeyPath, Problem, ProblemKind, unknown_key
from game.formats.text import slug
from game.geometry.board import Edge
from game.geometry.movement.formations import Formation
from game.scenarios.definitions import Definitions, abilities_of
from game.scenarios.maps import Position
from game.scenarios.profiles import title_of

_AT_THE_FAR_EDGE = {Edge.SOUTH: 0.0, Edge.WEST: 90.0, Edge.NORTH: 180.0, Edge.EAST: 270.0}


@record
class MemberEntry:
    """One kind of model in a mixed unit (A1)."""

    profile: str
    models: AtLeastOne = 1
    stats: dict[str, Any] | None = None


@record
class UnitEntry:
    """The keys that all units have. A game's own, such as `pins`, may be given beside them."""

    profile: str = ""
    name: str = ""
    id: str = ""
    models: AtLeastOne | None = None
    members: Annotated[tuple[MemberEntry, ...], Len(1, MOST_MEMBERS)] = ()
    at: Position | None = None
    positions: Annotated[tuple[Position, ...], MaxLen(MOST_MODELS_IN_A_UNIT)] = ()
    facing: Facing | None = None
    formation: Formation = Formation.BLOCK
    arrives: Count = 0
    edge: Edge | None = None
    group: str = ""
    hidden: bool = False
    stats: dict[str, Any] | None = None
    doctrine: Any = None


class UnitSpec(NamedTuple):
    """A unit's entry, checked, with the profiles that it really has."""

    id: str
    name: str
    side: Side
    entry: UnitEntry
    members: tuple[Member, ...]
    """Just one, unless it is mixed. Each one's profile has its number of `models`."""
    abilities: tuple[Ability, ...]
    own: dict[str, Any]
    """The keys that only this game has, such as `pins`."""
    where: KeyPath

    @property
    def models(self) -> int:
        return sum(each.profile.models for each in self.members)

    @property
    def points(self) -> float:
        return sum(each.profile.cost * each.profile.models for each in self.members)

    def to_unit(self, ruleset: Ruleset, edge: Edge, problems: list[Problem]) -> Unit | None:
        """The unit, not yet on the table. `edge` is its side's."""
        edge = self.entry.edge or edge
        facing = far_edge_facing(edge) if self.entry.facing is None else self.entry.facing % 360
        places = (i for i, each in enumerate(self.members) for _ in range(each.profile.models))
        models = tuple(
            Model(number, (0.0, 0.0), self.members[member].profile.wounds, facing, member)
            for number, member in enumerate(places)
        )
        first, *others = self.members
        data = {
            "id": self.id,
            "name": self.name,
            "side": self.side,
            "kind": first.kind,
            "profile": first.profile,
            "models": models,
            "strength": len(models),
            "whereabouts": Whereabouts.WAITING,
            "arrives": self.entry.arrives,
            "hidden": self.entry.hidden,
            "group": self.entry.group.strip(),
            "edge": self.entry.edge,
            "members": self.members if others else (),
            "abilities": self.abilities,
        }
        return salvaged(ruleset.unit_type, data | self.own, self.where, problems)


def far_edge_facing(edge: Edge) -> float:
    """The way that a side's models face until they are turned (A6)."""
    return _AT_THE_FAR_EDGE[edge]


def read_units(
    definitions: Definitions, entries: Iterable[tuple[KeyPath, Data]], problems: list[Problem]
) -> list[UnitSpec]:
    """An entry that cannot be understood is left out. An army's, which have no side, are Red's."""
    own = set(added_fields(definitions.ruleset.unit_type, Unit))
    specs: dict[str, UnitSpec] = {}
    for where, data in entries:
        if len(problems) > MOST_PROBLEMS:
            break
        entry = _entry(data, own, where, problems)
        members = entry and _members(definitions, entry, where, problems)
        if not (entry and members):
            continue
        has_side, number = where[0] in tuple(Side), int(where[-1]) + 1
        side = Side(str(where[0])) if has_side else Side.RED
        most = max((each.profile for each in members), key=lambda each: each.models)
        name = entry.name.strip() or f"{side.label} " * has_side + f"{most.name} {number}"
        unit_id = slug(entry.id or name) or f"{side}-{number}"
        if unit_id in specs:
            problems.append(Problem(where, f"{unit_id!r} is taken; give it another name or an id"))
            unit_id += f"-{side}-{number}"
        profiles = (each.profile for each in members)
        abilities = abilities_of(profiles, definitions.rules, definitions.abilities)
        extras = {key: value for key, value in data.items() if key in own}
        specs[unit_id] = UnitSpec(unit_id, name, side, entry, members, abilities, extras, where)
    return list(specs.values())


def _entry(data: Data, own: set[str], where: KeyPath, problems: list[Problem]) -> UnitEntry | None:
    found: list[Problem] = []
    entry = salvaged(UnitEntry, without(data, *own), where, found)
    # A misspelt key may have been meant for one of the game's own.
    keys = own | {each.name for each in fields(UnitEntry)}
    found = [
        unknown_key(each.where, keys)
        if each.kind is ProblemKind.UNKNOWN_KEY and each.where[:-1] == where
        else each
        for each in found
    ]
    problems += found
    # Without a member that was dropped, the others would be blamed at the wrong places.
    if not entry or len(entry.members) != len(_as_list(data.get("members"))):
        return None
    if entry.profile or entry.members:
        return entry
    if not any({each.name, each.where[-1]} & {"profile", "members"} for each in found):
        cause = "is missing; add it, or list the unit's members"
        problems.append(Problem((*where, "profile"), cause, ProblemKind.MISSING_KEY))
    return None


def _as_list(value: object) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else []


def _members(
    definitions: Definitions, entry: UnitEntry, where: KeyPath, problems: list[Problem]
) -> tuple[Member, ...]:
    """Nothing, if any of them is faulty."""
    if not entry.members:
        if not (profile := _profile(definitions, entry.profile, where, problems)):
            return ()
        profile = evolve(profile, models=entry.models or len(entry.positions) or profile.models)
        profile = definitions.with_stats(profile, entry.stats, (*where, "stats"), problems)
        return (Member(as_key(entry.profile), profile),)
    conflicts = list(_conflicts(definitions.ruleset, entry, where))
    problems += conflicts
    read = [_member(definitions, entry, i, where, problems) for i in range(len(entry.members))]
    members = tuple(filter(None, read))
    if (models := sum(each.profile.models for each in members)) > MOST_MODELS_IN_A_UNIT:
        cause = f"has {models} models; the limit is {MOST_MODELS_IN_A_UNIT}"
        problems.append(Problem((*where, "members"), cause))
        return ()
    return members if all(read) and not conflicts else ()


def _conflicts(ruleset: Ruleset, entry: UnitEntry, where: KeyPath) -> Iterator[Problem]:
    if not issubclass(ruleset.profile_type, GroundProfile):
        yield Problem((*where, "members"), f"{ruleset.title} has no mixed units; give a profile")
    elif entry.profile:
        yield Problem((*where, "members"), "give only one of profile and members")
    cause = "cannot be given for a unit that has members; give each member its own `models`"
    if entry.models:
        yield Problem((*where, "models"), cause)
    if "models" in (entry.stats or ()):
        yield Problem((*where, "stats", "models"), cause)


def _member(
    definitions: Definitions, unit: UnitEntry, index: int, where: KeyPath, problems: list[Problem]
) -> Member | None:
    """The unit's `stats` reach every member, and a member's own have the last word."""
    entry, at = unit.members[index], (*where, "members", index)
    if not (profile := _profile(definitions, entry.profile, at, problems)):
        return None
    kind = as_key(entry.profile)
    # A sergeant who is `like` his troopers must not be called by their name.
    name = profile.name if definitions.entries[kind].get("name") else title_of(kind)
    profile = evolve(profile, name=name, models=entry.models)
    found: list[Problem] = []
    for stats, owner in ((unit.stats, where), (entry.stats, at)):
        profile = definitions.with_stats(profile, stats, (*owner, "stats"), found)
    problems += [each for each in found if each not in problems]
    return Member(kind, profile)


def _profile(
    definitions: Definitions, key: str, where: KeyPath, problems: list[Problem]
) -> Profile | None:
    if not (profile := definitions.profiles.get(as_key(key))):
        cause = f"there is no profile {key!r}; {suggest(key, definitions.profiles)}"
        problems.append(Problem((*where, "profile"), cause))
    return profile

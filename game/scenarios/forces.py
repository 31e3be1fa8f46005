"""A scenario's units: from their entries in the file to units that are not yet on the table."""

from dataclasses import fields
from typing import Annotated, Any, NamedTuple

from annotated_types import MaxLen

from game.engine.errors import suggest
from game.engine.profiles import Profile
from game.engine.quantities import AtLeastOne, Count
from game.engine.records import added_fields, as_data, as_key, evolve, record
from game.engine.ruleset import Ruleset
from game.engine.sides import Side
from game.engine.units import Model, Unit, Whereabouts
from game.formats.key_paths import Data, unit_entries, without
from game.formats.limits import MOST_MODELS_IN_A_UNIT, MOST_PROBLEMS
from game.formats.overrides import overlaid
from game.formats.problem_collector import salvaged
from game.formats.problems import KeyPath, Problem, ProblemKind, unknown_key
from game.formats.text import slug
from game.geometry.movement.formations import Formation
from game.scenarios.maps import Position
from game.scenarios.profiles import read_profile


@record
class UnitEntry:
    """The keys that all units have. A game's own, such as `pins`, may be given beside them."""

    profile: str
    name: str = ""
    id: str = ""
    models: AtLeastOne | None = None
    at: Position | None = None
    positions: Annotated[tuple[Position, ...], MaxLen(MOST_MODELS_IN_A_UNIT)] = ()
    formation: Formation = Formation.BLOCK
    arrives: Count = 0
    stats: dict[str, Any] | None = None
    doctrine: Any = None


class UnitSpec(NamedTuple):
    """A unit's entry, checked, with the profile that it really has."""

    id: str
    name: str
    side: Side
    entry: UnitEntry
    profile: Profile
    own: dict[str, Any]
    """The keys that only this game has, such as `pins`."""
    where: KeyPath

    @property
    def kind(self) -> str:
        return as_key(self.entry.profile)

    def to_unit(self, ruleset: Ruleset, problems: list[Problem]) -> Unit | None:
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


def read_units(
    ruleset: Ruleset, file: Data, profiles: dict[str, Profile], problems: list[Problem]
) -> list[UnitSpec]:
    """Both sides' units, Red's first. One whose entry cannot be understood is left out."""
    own = set(added_fields(ruleset.unit_type, Unit))
    specs: dict[str, UnitSpec] = {}
    for where, data in unit_entries(file):
        side, number = Side(str(where[0])), int(where[-1]) + 1
        if len(problems) > MOST_PROBLEMS:
            break
        entry = _entry(data, own, where, problems)
        profile = entry and _profile_of(ruleset, entry, profiles, where, problems)
        if not (entry and profile):
            continue
        name = entry.name.strip() or f"{side.label} {profile.name} {number}"
        unit_id = slug(entry.id or name) or f"{side}-{number}"
        if unit_id in specs:
            problems.append(Problem(where, f"{unit_id!r} is taken; give it another name or an id"))
            unit_id += f"-{side}-{number}"
        extras = {key: value for key, value in data.items() if key in own}
        specs[unit_id] = UnitSpec(unit_id, name, side, entry, profile, extras, where)
    return list(specs.values())


def _entry(
    data: dict[str, Any], own: set[str], where: KeyPath, problems: list[Problem]
) -> UnitEntry | None:
    """A misspelt key may have been meant for one of the game's own."""
    found: list[Problem] = []
    entry = salvaged(UnitEntry, without(data, *own), where, found)
    keys = own | {each.name for each in fields(UnitEntry)}
    problems += (
        unknown_key(each.where, keys) if each.kind is ProblemKind.UNKNOWN_KEY else each
        for each in found
    )
    return entry


def _profile_of(
    ruleset: Ruleset,
    entry: UnitEntry,
    profiles: dict[str, Profile],
    where: KeyPath,
    problems: list[Problem],
) -> Profile | None:
    if not (profile := profiles.get(as_key(entry.profile))):
        cause = f"there is no profile {entry.profile!r}; {suggest(entry.profile, profiles)}"
        problems.append(Problem((*where, "profile"), cause))
        return None
    profile = evolve(profile, models=entry.models or len(entry.positions) or profile.models)
    if not entry.stats:
        return profile
    data = overlaid(as_data(profile), entry.stats)
    return read_profile(ruleset, data, (*where, "stats"), problems)

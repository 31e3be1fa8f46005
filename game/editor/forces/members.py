"""A unit's models as a list of members (A1), whether its file has `profile` or `members`."""

from game.editor.forces.typed_data import keys_in, table_at, tables_at
from game.engine.profiles import GroundProfile
from game.engine.ruleset import Ruleset
from game.formats.key_paths import Data, get, put, without
from game.formats.problems import KeyPath
from game.scenarios.definitions import Definitions


def has_mixed_units(ruleset: Ruleset) -> bool:
    return issubclass(ruleset.profile_type, GroundProfile)


def kind_of(member: Data) -> str:
    return next(iter(keys_in(member.get("profile"))), "")


def members_of(definitions: Definitions, unit: Data) -> list[Data]:
    """The leader's first, and each with its number of `models`."""
    if members := tables_at(unit, "members"):
        return [each | {"models": each.get("models", 1)} for each in members]
    profile = definitions.profiles.get(kind_of(unit))
    usual = len(tables_at(unit, "positions")) or (profile.models if profile else 1)
    models = get(unit, ("stats", "models"), unit.get("models", usual))
    return [{"profile": unit.get("profile", ""), "models": models}]


def with_members(data: Data, where: KeyPath, members: list[Data]) -> Data:
    """One kind of model is written with `profile`, and several with `members`."""
    unit = put(table_at(data, *where), ("stats", "models"), None)
    if len(members) == 1 and "stats" not in members[0]:
        return put(data, where, without(unit, "members") | members[0])
    listed = [without(each, "models") if each["models"] == 1 else each for each in members]
    return put(data, where, without(unit, "profile", "models") | {"members": listed})


def joined(members: list[Data], kind: str, leads: bool = False) -> list[Data]:
    """With one more model of that profile."""
    for index, each in enumerate(members):
        if kind_of(each) == kind and "stats" not in each and isinstance(each["models"], int):
            return [*members[:index], each | {"models": each["models"] + 1}, *members[index + 1 :]]
    new = {"profile": kind, "models": 1}
    return [new, *members] if leads else [*members, new]


def led_by(members: list[Data], index: int) -> list[Data]:
    return [members[index], *members[:index], *members[index + 1 :]]

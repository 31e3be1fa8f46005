"""Reading as much of an army as can be read, with its faults, so that it can be shown."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from game.editor.forces.faults import Fault
from game.editor.forces.glossary import glossary_of
from game.editor.forces.typed_data import stat_tables
from game.editor.preview import stock_rules
from game.engine.errors import InvalidInputError
from game.engine.options import Rules
from game.engine.ruleset import Ruleset
from game.engine.styles import ArmyStyle
from game.engine.units import Unit
from game.formats.documents import Document
from game.formats.key_paths import Data, entries, get
from game.formats.limits import MOST_ABILITIES_IN_A_FILE, MOST_PROFILES, MOST_UNITS_IN_AN_ARMY
from game.formats.overrides import overlaid
from game.formats.paths import path_from
from game.formats.problem_collector import salvaged
from game.formats.problems import KeyPath, Problem, ProblemsError
from game.geometry.board import Edge
from game.scenarios.armies import Army, ArmyFile, army_from_data
from game.scenarios.definitions import Definitions
from game.scenarios.file_kinds import ruleset_in
from game.scenarios.force_lists import ForceList, read_force_list
from game.scenarios.idle_abilities import idle_abilities
from game.scenarios.profile_pictures import picture_fault
from game.scenarios.profiles import own_names

_LIMITS = {
    "units": MOST_UNITS_IN_AN_ARMY,
    "profiles": MOST_PROFILES,
    "abilities": MOST_ABILITIES_IN_A_FILE,
}
_NO_UNITS = Fault(("units",), "It has no units yet")


@dataclass(frozen=True, eq=False)
class ArmyPreview:
    definitions: Definitions
    units: dict[KeyPath, Unit]
    """Those whose entries can be understood."""
    colour: str
    style: ArmyStyle | None
    faults: list[Fault]
    army: Army | None
    """As it would be fielded, if it has no errors."""

    @property
    def points(self) -> float:
        return sum(each.full_value for each in self.units.values())

    @property
    def models(self) -> int:
        return sum(each.strength for each in self.units.values())


def read_army(document: Document) -> ArmyPreview:
    """It raises only if the file's top-level keys are not valid, or it is past a limit."""
    data, path = document.data, Path(document.name)
    file = document.as_record(ArmyFile, data | {"units": data.get("units") or [{}]})
    document.refuse(_excess(data))
    ruleset, army, faults = ruleset_in(document), None, list[Fault]()
    try:
        army = army_from_data(data, path)
    except ProblemsError as error:
        faults = [_placed(Fault.of(each), data, ruleset) for each in error.problems]
    if not data.get("units"):
        faults = [_NO_UNITS, *(each for each in faults if each.where[:1] != ("units",))]
    forces = army.forces if army else _salvaged_forces(ruleset, data, path.parent)
    built = ((spec.where, spec.to_unit(ruleset, Edge.SOUTH, [])) for spec in forces.specs)
    units = {where: unit for where, unit in built if unit}
    faults += _picture_faults(data, path.parent)
    for ability, cause in idle_abilities(units.values(), ruleset):
        faults.append(Fault(("abilities", ability.key), f"It {cause}", is_error=False))
    return ArmyPreview(forces.definitions, units, file.colour, file.style, faults, army)


def _placed(fault: Fault, data: Data, ruleset: Ruleset) -> Fault:
    """A fault of the whole army, such as a squadron's size, goes to the first unit it names."""
    keys = () if fault.where else glossary_of(ruleset).unit
    places = ((*where, key) for key in keys for where, _ in entries(data, ("units",)))
    return fault._replace(
        where=next((at for at in places if repr(get(data, at)) in fault.text), fault.where)
    )


def _excess(data: Data) -> Iterator[Problem]:
    for key, most in _LIMITS.items():
        if len(data.get(key) or ()) > most:
            yield Problem((key,), f"an army can have at most {most} {key}")


def _salvaged_forces(ruleset: Ruleset, data: Data, folder: Path) -> ForceList:
    stock, weapons = stock_rules(ruleset), get(data, ("rules", "weapons"))
    given = overlaid(stock, {"weapons": weapons}) if weapons and "weapons" in stock else stock
    rules: Rules | None = salvaged(ruleset.rules_type, given, ("rules",), [], stock)
    rules = rules or salvaged(ruleset.rules_type, stock, ("rules",), [])
    assert rules
    profiles = own_names(ruleset, data.get("profiles") or {})
    return read_force_list(ruleset, rules, data | {"profiles": profiles}, folder, [])


def _picture_faults(data: Data, folder: Path) -> Iterator[Fault]:
    for where in ((*each, "picture") for each in stat_tables(data)):
        if isinstance(name := get(data, where), str) and name:
            try:
                fault = picture_fault(path_from(folder, name))
            except InvalidInputError:
                fault = "is on another machine"
            if fault:
                cause = fault.rpartition(": ")[2].removeprefix("this picture ")
                yield Fault(where, f"Its photo {cause}, so it is drawn without one", False)

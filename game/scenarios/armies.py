"""Army files (A12): finding them, and reading and checking one.

`Scenario.with_armies` fields them.
"""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from annotated_types import MinLen

from game.engine.errors import InvalidInputError, SnapfireError
from game.engine.mission import Force, Mission
from game.engine.options import Rules
from game.engine.records import record
from game.engine.ruleset import Ruleset
from game.engine.sides import BySide, Side
from game.engine.styles import ArmyStyle
from game.engine.units import Unit
from game.formats.assets import rules_data
from game.formats.colours import Colour
from game.formats.documents import Document, tidied
from game.formats.folders import ARMIES
from game.formats.key_paths import Data, without
from game.formats.library import bundled, clash_message, find, known_to, own_files
from game.formats.limits import LONGEST_SIDE, MOST_UNITS_IN_AN_ARMY
from game.formats.overrides import overlaid
from game.formats.packs.unpacking import SUFFIXES
from game.formats.problem_collector import ProblemCollector
from game.formats.problems import Problem, ProblemsError, unknown_key
from game.formats.text import slug
from game.geometry.board import Board, Edge
from game.scenarios.checks import game_problems
from game.scenarios.file_kinds import is_army, kind_of, ruleset_in
from game.scenarios.force_lists import ForceList, collect_force_list, refuse_too_many_models
from game.scenarios.idle_abilities import idle_ability_notes
from game.scenarios.profile_pictures import picture_notes
from game.scenarios.profiles import own_names

BATTLE_KEYS = ("at", "positions", "formation", "facing", "edge", "doctrine")
"""A unit's keys that make sense only in one battle, and so not in an army."""

_FALLBACKS = {"ruleset": "", "units": [{}]}


@record
class ArmyFile:
    ruleset: str
    units: Annotated[tuple[dict[str, Any], ...], MinLen(1)]
    name: str = ""
    about: str = ""
    colour: Colour = ""
    style: ArmyStyle | None = None
    profiles: dict[str, dict[str, Any]] | None = None
    abilities: dict[str, dict[str, Any]] | None = None
    rules: dict[str, Any] | None = None
    """Only a fleet's own `weapons`."""


@dataclass(frozen=True)
class Army:
    name: str
    about: str
    colour: str
    """As "#rrggbb", or nothing."""
    style: ArmyStyle | None
    document: Document
    forces: ForceList

    @property
    def path(self) -> Path:
        return Path(self.document.name)

    @property
    def ruleset(self) -> Ruleset:
        return self.forces.definitions.ruleset

    @property
    def rules(self) -> Rules:
        """The game's own, with this army's weapons if it is a fleet."""
        return self.forces.definitions.rules

    @property
    def points(self) -> float:
        return sum(each.points for each in self.forces.specs)

    @property
    def models(self) -> int:
        return sum(each.models for each in self.forces.specs)

    @property
    def units(self) -> tuple[Unit, ...]:
        """As Red's, before they deploy."""
        return _units(self.forces, [])

    @property
    def notes(self) -> list[str]:
        """What the user should be told: pictures that cannot be shown, and useless abilities."""
        profiles = (each.profile for spec in self.forces.specs for each in spec.members)
        return [*picture_notes(profiles), *idle_ability_notes(self.units, self.ruleset)]

    def require(self, ruleset: Ruleset) -> None:
        """Refuse it for a battle of any other game."""
        self.document.refuse(_other_game(self.ruleset, ruleset))


Armies = Mapping[Side, Army]


class ListedArmy(NamedTuple):
    key: str
    """The name by which `load_army` finds it."""
    path: Path
    name: str
    about: str
    ruleset: Ruleset
    is_bundled: bool


class ArmyCatalogue(NamedTuple):
    armies: list[ListedArmy]
    problems: list[str]
    """One for each file that was left out."""


def army_catalogue(ruleset: Ruleset | None = None) -> ArmyCatalogue:
    """The bundled armies and then the user's, of one game or all. Their units are not checked."""
    ours, theirs, armies = bundled(ARMIES), own_files(ARMIES), []
    problems = [clash_message(theirs[n], "a bundled army") for n in theirs if n in ours]
    for key, path in (ours | theirs | ours).items():
        try:
            _refuse_other_kinds(document := Document.read(path))
            name, about = (str(document.data.get(each, "")).strip() for each in ("name", "about"))
            game = ruleset_in(document)
            armies.append(ListedArmy(key, path, name or document.stem, about, game, key in ours))
        except SnapfireError as error:
            problems.append(str(error))
    return ArmyCatalogue([each for each in armies if ruleset in (None, each.ruleset)], problems)


def find_army(name: str | Path, beside: Path | None = None) -> Path:
    """By its path, its file's name, or else its own `name`.

    `beside` is the file that names it, which may have the same name itself.
    """
    try:
        path = find(name, "army", ARMIES, beside=beside and beside.parent)
    except InvalidInputError:
        if not (known := army_called(str(name), beside)):
            raise
        return known
    return path if is_army(Document.read(path).data) else army_called(str(name), beside) or path


def army_called(name: str, beside: Path | None = None) -> Path | None:
    """The one army of the library that a word means, as "Iron Wolves" does `iron-wolves.toml`."""
    if not (key := slug(name)) or Path(name).suffix.lower() in (".toml", *SUFFIXES):
        return None
    if path := (known := known_to(beside, ARMIES)).get(key):
        return path
    titled = [a for a in army_catalogue().armies if slug(a.name) == key and a.key in known]
    if titled[1:]:
        keys = " or ".join(each.key for each in titled)
        raise InvalidInputError(f"more than one army is called {name!r}; give {keys}")
    return titled[0].path if titled else None


def load_army(name: str | Path, ruleset: Ruleset | None = None, beside: Path | None = None) -> Army:
    """With `ruleset`, an army for any other game is refused."""
    return army_from(Document.read(find_army(name, beside)), ruleset)


def load_armies(red: str | None, blue: str | None) -> Armies:
    """For each side for which one is named."""
    return {side: load_army(name) for side, name in zip(Side, (red, blue), strict=True) if name}


def army_from_data(data: Data, path: Path) -> Army:
    """The army that a file at `path` would hold, if this were its data."""
    problems: list[Problem] = []
    document = Document(str(path), tidied(deepcopy(data), (), problems))
    document.refuse(problems)
    return army_from(document)


def army_from(document: Document, wanted: Ruleset | None = None) -> Army:
    """Check the whole file, and raise all of its problems at once."""
    document.check_format()
    _refuse_other_kinds(document)
    collector = ProblemCollector(document, (each.name for each in fields(ArmyFile)))
    if not (file := collector.read(ArmyFile, document.data, (), _FALLBACKS)):
        raise collector.error()
    try:
        ruleset = ruleset_in(document)
    except ProblemsError as error:
        collector.add(error.problems)
        raise collector.error() from None
    collector.add(_other_game(ruleset, wanted or ruleset))
    if len(file.units) > MOST_UNITS_IN_AN_ARMY:
        cause = f"has {len(file.units)} entries; the limit is {MOST_UNITS_IN_AN_ARMY}"
        collector.add([Problem(("units",), cause)])
        raise collector.error()
    forces = _read_forces(collector, ruleset, file)
    collector.add(army_problems(forces))
    collector.raise_if_any()
    name = file.name or document.stem
    return Army(name, file.about.strip(), file.colour, file.style, document, forces)


def _other_game(own: Ruleset, wanted: Ruleset) -> Iterator[Problem]:
    if own.name != wanted.name:
        cause = f"this army is for {own.title}, and the battle is for {wanted.title}"
        yield Problem(("ruleset",), cause)


def army_problems(forces: ForceList) -> list[Problem]:
    """What its game would not allow in any battle."""
    problems: list[Problem] = []
    ruleset, nobody = forces.definitions.ruleset, Force("", Edge.SOUTH, ())
    board, mission = Board("", (LONGEST_SIDE,) * 2), Mission("", "", "", BySide(nobody, nobody))
    state = ruleset.state_type(board, mission, forces.definitions.rules, _units(forces, problems))
    return [*problems, *game_problems(ruleset, state, forces.specs, forces.data["rules"])]


def _units(forces: ForceList, problems: list[Problem]) -> tuple[Unit, ...]:
    ruleset = forces.definitions.ruleset
    return tuple(filter(None, (s.to_unit(ruleset, Edge.SOUTH, problems) for s in forces.specs)))


def _refuse_other_kinds(document: Document) -> None:
    if (kind := kind_of(document)) not in ("army", ""):
        raise document.error([Problem((), f"is a {kind}, not an army")])


def _read_forces(collector: ProblemCollector, ruleset: Ruleset, file: ArmyFile) -> ForceList:
    stock, given = rules_data(ruleset), file.rules or {}
    own = {key: given[key] for key in given if key == "weapons" and key in stock}
    collector.add(_rules_problems(given.keys() - own.keys(), stock))
    rules = collector.read(ruleset.rules_type, overlaid(stock, own), ("rules",), stock)
    data = {
        "rules": own,
        "profiles": own_names(ruleset, file.profiles or {}),
        "abilities": file.abilities or {},
        "units": [without(each, *BATTLE_KEYS) for each in file.units],
    }
    forces = collect_force_list(collector, ruleset, rules, data)
    cause = "belongs in a scenario; an army's units deploy in any battle, so leave it out"
    keys = ((i, key) for i, unit in enumerate(file.units) for key in unit if key in BATTLE_KEYS)
    collector.add(Problem(("units", *where), cause) for where in keys)
    refuse_too_many_models(collector, forces.specs)
    return forces


def _rules_problems(keys: set[str], stock: Data) -> Iterator[Problem]:
    for key in sorted(keys):
        if key in stock or "weapons" not in stock:
            yield Problem(("rules", key), "belongs in a scenario; an army cannot change the rules")
        else:
            yield unknown_key(("rules", key), ["weapons"])

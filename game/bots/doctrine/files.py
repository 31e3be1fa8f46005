"""Doctrine files, and the doctrines that a scenario gives its sides and units."""

from collections.abc import Iterator
from dataclasses import fields
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from game.bots.doctrine.schema import Doctrine
from game.bots.doctrine.validation import Names, faults
from game.engine.errors import InvalidInputError
from game.engine.mission import Force, Mission
from game.engine.records import evolve
from game.engine.sides import BySide, Side
from game.engine.state import State
from game.formats.assets import default_rules, profiles_data
from game.formats.documents import Document, Problem, Where
from game.formats.folders import DOCTRINES, find, named
from game.formats.problems import Inquiry
from game.games import rulesets
from game.geometry.board import Board, Edge

_OWN_KEYS = {field.name for field in fields(Doctrine)} - {"name"} | {"rule", "reaction"}
_OTHERS_KEYS = {"ruleset", "red", "blue", "size", "terrain", "script"}


class Written(NamedTuple):
    """A doctrine and where it stands, so that a problem with it can name the line."""

    doctrine: Doctrine
    document: Document
    where: Where = ()

    def problems(self, names: Names | None) -> list[Problem]:
        found = faults(self.doctrine, names)
        return [Problem((*self.where, *where), cause) for where, cause in found]

    def check(self, state: State[Any] | None = None, side: Side | None = None) -> None:
        """Refuse it unless all that it names is standard, its own, or in this position."""
        self.document.refuse(self.problems(names_in(state, side)))


def is_doctrine(document: Document) -> bool:
    return bool(_OWN_KEYS & {*document.data}) and not _OTHERS_KEYS & {*document.data}


def read_doctrine(name: str | Path, beside: Path | None = None) -> Written:
    """By its name or its path. Whether its names are known depends on the scenario."""
    document = Document.read(find(name, "doctrine", DOCTRINES, beside=beside))
    if _OTHERS_KEYS & {*document.data}:
        # A scenario or a map may share its name with a doctrine.
        if not (path := named(DOCTRINES).get(str(name))) or path == Path(document.name):
            raise document.error([Problem((), "is not a doctrine")])
        document = Document.read(path)
    document.check_format()
    return _written(document, document.data, (), document.stem)


def given_in(document: Document, entry: object, where: Where, title: str) -> Written:
    """A scenario's `doctrine` key: a name, a path from the scenario's folder, or a table."""
    if not isinstance(entry, str):
        return _written(document, entry, where, title)
    try:
        return read_doctrine(entry, Path(document.name).parent)
    except InvalidInputError as error:
        raise document.error(Problem(where, line) for line in str(error).splitlines()) from None


def held_problems(doctrine: Doctrine | None, where: Where) -> Iterator[Problem]:
    """For a doctrine in a save, where a name that nothing has does no harm."""
    for place, cause in faults(doctrine) if doctrine else ():
        yield Problem((*where, *place), cause)


def names_in(state: State[Any] | None, side: Side | None = None) -> Names:
    profiles, reactions = _standard_names()
    for ruleset in rulesets().values():
        if isinstance(state, ruleset.state_type):
            reactions |= {*ruleset.reactions(state)}
    return Names(profiles, reactions, state, side)


@cache
def _standard_names() -> tuple[frozenset[str], frozenset[str]]:
    nobody = Force("", Edge.NORTH, ())
    board, mission = Board("", (1, 1)), Mission("", "", "", BySide(nobody, nobody))
    profiles, reactions = set[str](), set[str]()
    for ruleset in rulesets().values():
        profiles.update(profiles_data(ruleset))
        empty = ruleset.state_type(board, mission, default_rules(ruleset), ())
        reactions.update(ruleset.reactions(empty))
    return frozenset(profiles), frozenset(reactions)


def _written(document: Document, data: object, where: Where, title: str) -> Written:
    inquiry = Inquiry(document, () if where else _OWN_KEYS)
    if not (doctrine := inquiry.read(Doctrine, data, where)):
        raise inquiry.error()
    name, bot = " ".join(doctrine.name.split()) or title, doctrine.otherwise.strip().lower()
    written = Written(evolve(doctrine, name=name[:200], otherwise=bot), document, where)
    if inquiry.problems:
        inquiry.add(written.problems(None))
        raise inquiry.error()
    return written

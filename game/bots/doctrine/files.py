"""Doctrine files, and the doctrines that a scenario gives its sides and units."""

from collections.abc import Iterator
from dataclasses import fields
from pathlib import Path
from typing import NamedTuple

from game.bots.doctrine.schema import Doctrine
from game.bots.doctrine.validation import KnownNames, doctrine_problems
from game.engine.errors import InvalidInputError
from game.engine.records import evolve
from game.formats.documents import Document
from game.formats.folders import DOCTRINES
from game.formats.library import find, known_to
from game.formats.problem_collector import ProblemCollector
from game.formats.problems import KeyPath, Problem, problems_of
from game.rules.conditions.grammar import LONGEST_PHRASE

_OWN_KEYS = {field.name for field in fields(Doctrine)} - {"name"} | {"rule", "reaction", "contact"}
_OTHER_FILES_KEYS = {"ruleset", "red", "blue", "size", "terrain", "script"}


class DoctrineSource(NamedTuple):
    """A doctrine with its place in a file, so that a problem with it can name the line."""

    doctrine: Doctrine
    document: Document
    where: KeyPath = ()

    def problems(self, names: KnownNames | None) -> list[Problem]:
        return [each.under(*self.where) for each in doctrine_problems(self.doctrine, names)]

    def check(self, names: KnownNames | None) -> None:
        """Refuse it if it has a problem. Without `names`, only its grammar is checked."""
        self.document.refuse(self.problems(names))


def is_doctrine(document: Document) -> bool:
    return bool(_OWN_KEYS & {*document.data}) and not _OTHER_FILES_KEYS & {*document.data}


def find_doctrine(name: str | Path, beside: Path | None = None) -> Path:
    """By its name or its path. A scenario or a map may share its name with a doctrine."""
    document = Document.read(found := find(name, "doctrine", DOCTRINES, beside=beside))
    if not _OTHER_FILES_KEYS & {*document.data}:
        return found
    if not (path := known_to(beside, DOCTRINES).get(str(name))) or path == found:
        raise document.error([Problem((), "is not a doctrine")])
    return path


def read_doctrine(name: str | Path, beside: Path | None = None) -> DoctrineSource:
    """The names that it uses are not checked: that needs a scenario."""
    document = Document.read(find_doctrine(name, beside))
    document.check_format()
    return _validated(document, document.data, (), document.stem)


def read_entry(document: Document, entry: object, where: KeyPath, title: str) -> DoctrineSource:
    """A scenario's `doctrine` key: a name, a path from the scenario's folder, or a table."""
    if not isinstance(entry, str):
        return _validated(document, entry, where, title)
    try:
        return read_doctrine(entry, Path(document.name).parent)
    except InvalidInputError as error:
        raise document.error(Problem(where, str(each)) for each in problems_of(error)) from None


def grammar_problems(doctrine: Doctrine | None, where: KeyPath) -> Iterator[Problem]:
    """For a doctrine in a save. Only its grammar is checked: an unknown name does no harm."""
    for problem in doctrine_problems(doctrine) if doctrine else ():
        yield problem.under(*where)


def _validated(document: Document, data: object, where: KeyPath, title: str) -> DoctrineSource:
    collector = ProblemCollector(document, () if where else _OWN_KEYS)
    if not (doctrine := collector.read(Doctrine, data, where)):
        raise collector.error()
    name, bot = " ".join(doctrine.name.split()) or title, doctrine.otherwise.strip().lower()
    doctrine = evolve(doctrine, name=name[:LONGEST_PHRASE], otherwise=bot)
    source = DoctrineSource(doctrine, document, where)
    if collector.problems:
        collector.add(source.problems(None))
        raise collector.error()
    return source

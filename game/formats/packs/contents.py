"""What a pack is of, and which of its files that needs. None of them may name a file outside it."""

import posixpath
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path, PurePosixPath

from game.formats.documents import Document
from game.formats.json_syntax import parse_json
from game.formats.packs.archive import Members
from game.formats.packs.member_names import member_named, name_fault
from game.formats.paths import folded_name, outside_the_pack
from game.formats.problems import Problem, file_error
from game.formats.reading import decoded_text
from game.formats.references import Reference, references

_DOCUMENTS = ".toml", ".json"

IsBundled = Callable[[str, Path], bool]
"""Whether a name is that of a file in a bundled folder."""


class Contents:
    """A pack has no index, so one that has been zipped by hand is as good as any."""

    def __init__(self, pack: Path, members: Members, is_bundled: IsBundled) -> None:
        self._pack, self._members, self._is_bundled = pack, members, cache(is_bundled)
        self._spellings = {folded_name(name): name for name in members}
        self._documents: dict[str, Document] = {}

    def needed(self) -> Members:
        """The main file first, and then all that it names, directly or not."""
        documents, pictures = [self._main()], set[str]()
        for name in documents:
            (document := self._document(name)).refuse(self._problems(name, document))
            for reference in references(document.data):
                if (found := self._member_for(reference, name)) and not reference.folder:
                    pictures.add(found)
                elif found and found not in documents:
                    documents.append(found)
        needed = {name: self._members[name] for name in (*documents, *sorted(pictures))}
        for name in needed:
            if fault := name_fault(name):
                raise file_error(self._pack / name, f"{fault}; rename it")
        return needed

    def _main(self) -> str:
        """The one nearest the top that no other names; of several, the one that has a game."""
        files = [name for name in self._members if _may_be_main(name)]
        if not files:
            raise file_error(self._pack, "holds no scenario, army, map or save")
        depth = min(name.count("/") for name in files)
        files = [name for name in files if name.count("/") == depth]
        named = {
            found
            for name in files
            for reference in references(self._document(name).data)
            if (found := self._member_for(reference, name)) != name
        }
        files = [name for name in files if name not in named] or files
        files = [name for name in files if "ruleset" in self._document(name).data] or files
        stem = folded_name(self._pack.stem)
        files = [name for name in files if folded_name(PurePosixPath(name).stem) == stem] or files
        if files[1:]:
            which = " and ".join(sorted(files)[:2])
            raise file_error(self._pack, f"holds both {which}; name it after the one to open")
        return files[0]

    def _problems(self, name: str, document: Document) -> Iterator[Problem]:
        """A picture that is merely missing is treated as in any other file."""
        for reference in references(document.data):
            where, given, folder = reference
            found = self._member_for(reference, name)
            if member_named(given, posixpath.dirname(name)) is None:
                yield Problem(where, outside_the_pack(given))
            elif folder and found and not found.lower().endswith(_DOCUMENTS):
                yield Problem(where, f"{given!r} must have a name that ends in .toml")
            elif folder and not (found or self._is_bundled(given, folder)):
                yield Problem(where, f"{given!r} is not in the pack, and is not bundled")

    def _member_for(self, reference: Reference, owner: str) -> str | None:
        path = member_named(reference.name, posixpath.dirname(owner))
        suffixes = ("", ".toml") if reference.folder else ("",)
        found = (self._spellings.get(folded_name(path + each)) for each in suffixes if path)
        return next(filter(None, found), None)

    def _document(self, name: str) -> Document:
        if name not in self._documents:
            shown = str(self._pack / name)
            text = decoded_text(self._members[name], shown)
            if name.lower().endswith(".json") or text.lstrip().startswith("{"):
                data = parse_json(text, shown, "the save", "ask for it again")
                self._documents[name] = Document(shown, data if isinstance(data, dict) else {})
            else:
                self._documents[name] = Document.parse(text, shown)
        return self._documents[name]


def _may_be_main(name: str) -> bool:
    """A Mac adds hidden files of its own to whatever it zips."""
    is_hidden = any(part.startswith((".", "__MACOSX")) for part in name.split("/"))
    return name.lower().endswith(_DOCUMENTS) and not is_hidden

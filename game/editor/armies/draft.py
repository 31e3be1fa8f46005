"""An army that is being built, and opening and saving its file."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from game.editor.armies.preview import read_army
from game.editor.file_draft import FileDraft, stem_of
from game.editor.forces.photos import with_photos_beside
from game.editor.pack_copies import own_copy
from game.editor.reading import SourceText
from game.engine.errors import InvalidInputError, SnapfireError
from game.engine.ruleset import Ruleset
from game.formats.documents import Document
from game.formats.folders import ARMIES, own_folder, pack_root
from game.formats.key_paths import Data, without
from game.formats.library import bundled, bundled_kind, named
from game.formats.locking import locked
from game.formats.paths import numbered
from game.scenarios.file_kinds import is_army

_APOSTROPHE = re.compile(r"(?<=\w)['\u2019](?=\w)")


@dataclass
class ArmyDraft(FileDraft):
    recovery_folder = "drafts/armies"
    bundled_folders = (ARMIES,)

    @classmethod
    def new(cls, ruleset: Ruleset, name: str) -> "ArmyDraft":
        data = {"ruleset": ruleset.name, "name": name, "units": []}
        return cls(data, own_folder(ARMIES) / "untitled.toml", saved=data)

    @classmethod
    def open(cls, path: Path) -> "ArmyDraft":
        """It may have faults. Only one that the forms could not show is refused."""
        document = Document.read(path := path.absolute())
        if not is_army(document.data):
            raise InvalidInputError(f"{path}: is not an army")
        written = dict(document.data)
        document.check_format()
        read_army(document)
        if pack_root(path):
            return cls.open(own_copy(path, ARMIES))
        place, data = None if bundled_kind(path) else path, without(written, "format")
        return cls(data, path, place, SourceText.of(path), written, data)

    @property
    def title(self) -> str:
        return str(self.data.get("name") or (self.path or self.home).stem)

    @property
    def default_path(self) -> Path:
        if self.path:
            return self.path
        stem, taken = "my-" * (self._stem in bundled(ARMIES)) + self._stem, named(ARMIES)
        places = numbered(own_folder(ARMIES) / f"{stem}.toml")
        return next(each for each in places if each.stem not in taken and not os.path.lexists(each))

    def save_as_new(self) -> None:
        """Save it in the library, under a name that no other file has."""
        was = self.path
        with locked():
            self.path = None
            try:
                self.save(self.default_path)
            except SnapfireError:
                self.path = was
                raise

    @property
    def _stem(self) -> str:
        return stem_of(_APOSTROPHE.sub("", self.title))

    def _file_data(self, path: Path) -> Data:
        return with_photos_beside(self.data, self.home.parent, path.parent)


def is_army_file(path: Path) -> bool:
    try:
        return path.suffix.lower() == ".toml" and is_army(Document.read(path).data)
    except SnapfireError:
        return False

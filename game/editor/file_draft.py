"""A file that is being edited, of any kind, and saving it with its comments and layout."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar

from game.editor.reading import SourceText
from game.editor.rewriting import rewritten
from game.engine.errors import SnapfireError
from game.formats.documents import FORMAT
from game.formats.key_paths import Data
from game.formats.library import bundled_kind
from game.formats.text import slug
from game.formats.writing import WriteError, write_atomically

_LONGEST_STEM = 50


@dataclass
class FileDraft(ABC):
    """Recovery files store these fields by name, so the names are file format."""

    recovery_folder: ClassVar[str]
    """Where in the saves folder the unsaved work of this kind is kept."""
    bundled_folders: ClassVar[tuple[Path, ...]]
    """Those whose names a file of this kind must not take."""

    data: Data
    home: Path
    """File names in the data are relative to this file's folder."""
    path: Path | None = None
    """Where it is saved. A new or a bundled file has no such place yet."""
    source: SourceText = field(default_factory=SourceText)
    written: Data = field(default_factory=dict)
    """The data that `source` holds. Saving rewrites only what differs from it."""
    saved: Data | None = None
    """The data as it was last opened or saved."""
    token: str = field(default="", kw_only=True)
    """The name of its recovery file, if it has unsaved changes."""

    @property
    @abstractmethod
    def title(self) -> str: ...

    @property
    @abstractmethod
    def default_path(self) -> Path:
        """Its own file, or a new one in the folder that the menus list."""

    @property
    def is_changed(self) -> bool:
        return self.data is not self.saved and self.data != self.saved

    def was_changed_elsewhere(self) -> bool:
        try:
            return self.path is not None and SourceText.of(self.path) != self.source
        except (SnapfireError, OSError):
            return self.path is not None and self.path.exists()

    def save(self, path: Path) -> None:
        if bundled_kind(path):
            raise WriteError(f"{path}: belongs to Snapfire; save it in another folder")
        path = path.absolute()
        has_version = "format" in self.written or not self.written
        version = {"format": self.written.get("format", FORMAT)} if has_version else {}
        data = version | self._file_data(path)
        source = self.source._replace(text=rewritten(self.source.text, self.written, data))
        write_atomically(path, source.encoded())
        self.path, self.source, self.written, self.saved = path, source, data, self.data

    @abstractmethod
    def _file_data(self, path: Path) -> Data:
        """What a file at `path` must hold. Any other file that it needs is copied beside it."""

    @property
    def _stem(self) -> str:
        return stem_of(self.title)


def stem_of(title: str) -> str:
    """The name of a file for it, without the suffix."""
    return slug(title)[:_LONGEST_STEM] or "untitled"

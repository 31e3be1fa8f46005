"""An open draft of any kind, with its selection and undo. Every edit goes through `commit`."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from game.editor import recovery
from game.editor.file_draft import FileDraft
from game.editor.forces.trial_photos import clear_trials, note_trial
from game.engine.errors import InvalidInputError, SnapfireError
from game.formats.key_paths import Data
from game.formats.problems import KeyPath, problems_of

D = TypeVar("D", bound=FileDraft)
P = TypeVar("P")

_MOST_UNDO_STEPS = 1000


class UndoStep(NamedTuple):
    name: str
    data: Data
    selection: tuple[KeyPath, ...]


class DraftSession(ABC, Generic[D, P]):
    """Each version of the draft's data is read into a preview, of type `P`."""

    def __init__(self, draft: D, notify: Callable[[str], object]) -> None:
        self.draft, self.notify = draft, notify
        self.selection: tuple[KeyPath, ...] = ()
        self.undo_stack = deque[UndoStep](maxlen=_MOST_UNDO_STEPS)
        self.redo_stack = deque[UndoStep]()
        self._merge_key: object = None
        self._tried_photos: set[Path] = set()
        self.is_stored = True
        """Whether the last change was written to a recovery file."""
        self._set_version(draft.data, self._read(draft.data))

    @property
    def data(self) -> Data:
        return self.draft.data

    def select(self, *places: KeyPath) -> None:
        self.selection, self._merge_key = tuple(dict.fromkeys(places)), None

    def commit(
        self,
        name: str,
        data: Data,
        select: Iterable[KeyPath] | None = None,
        merge_key: object = None,
    ) -> bool:
        """Make new data the draft's, as an undo step. Returns False if it is refused.

        Consecutive commits with one `merge_key`, such as the letters of a word, are one step.
        """
        try:
            preview = self._read(data)
        except InvalidInputError as error:
            self.notify(f"{name} is refused: {problems_of(error)[0].cause}")
            return False
        if data != self.data:
            if not self._merges(merge_key):
                self.undo_stack.append(UndoStep(name, self.data, self.selection))
            self.redo_stack.clear()
            self._merge_key = merge_key
            self._set_version(data, preview)
        self.selection = self.selection if select is None else tuple(select)
        return True

    def amend(self, name: str, change: Callable[[Data], Data], merge_key: object) -> bool:
        """Commit a change in place of the earlier ones with this key."""
        before = self.undo_stack[-1].data if self._merges(merge_key) else self.data
        return self.commit(name, change(before), merge_key=merge_key)

    def undo(self) -> None:
        self._restore(self.undo_stack, self.redo_stack)

    def redo(self) -> None:
        self._restore(self.redo_stack, self.undo_stack)

    def note_photo(self, copy: Path) -> None:
        """A copy has been made for this draft. Undo needs it until the draft is closed."""
        self._tried_photos.add(copy.absolute())
        note_trial(copy)

    def close(self) -> None:
        """Unsaved work stays recoverable, and photos that nothing uses are cleared away."""
        with suppress(SnapfireError):
            recovery.store_if_missing(self.draft)
            clear_trials(self.draft, self._tried_photos)

    @abstractmethod
    def _read(self, data: Data) -> P:
        """Raises InvalidInputError if the data cannot be even a draft's."""

    def _merges(self, merge_key: object) -> bool:
        return merge_key is not None and merge_key == self._merge_key

    def _restore(self, source: deque[UndoStep], target: deque[UndoStep]) -> None:
        if source:
            step = source.pop()
            target.append(UndoStep(step.name, self.data, self.selection))
            self._set_version(step.data, self._read(step.data))
            self.select(*step.selection)

    def _set_version(self, data: Data, preview: P) -> None:
        self.preview, self.draft.data = preview, data
        try:
            recovery.store(self.draft)
        except SnapfireError as error:
            if self.is_stored:
                self.notify(f"This work would not survive a crash. {error}")
            self.is_stored = False
        else:
            self.is_stored = True

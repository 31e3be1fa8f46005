"""Narrowing the list of saves, by words and by how far each battle has got."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from pygame import FRect

from game.match.save_index import SaveIndexEntry, index_of
from game.ui.toolkit.background import BackgroundTask
from game.ui.toolkit.controls import Gui, Tip
from game.ui.toolkit.text_field import TextField
from game.ui.toolkit.widgets import UiAction, button, button_width

_GAP = 6
_ALL = "All"
_STAGES: dict[str, Callable[[SaveIndexEntry | None], bool]] = {
    _ALL: lambda _: True,
    "Unfinished": lambda entry: bool(entry and not entry.is_over),
    "Barely begun": lambda entry: bool(entry and not entry.is_over and entry.summary.turn <= 1),
    "Finished": lambda entry: bool(entry and entry.is_over),
}
_TIPS = {"Barely begun": Tip("Left in the set-up or in turn 1")}


class SaveFilter:
    def __init__(self, on_change: Callable[[], object]) -> None:
        self.field = TextField("find", on_change=lambda _: on_change(), submits=True)
        self._on_change = on_change
        self._stage = _ALL
        self._index = BackgroundTask(index_of)

    def found(self, paths: Sequence[Path]) -> list[Path] | None:
        """None while the files are being read, which happens only for a search."""
        words, fits = self.field.text.casefold().split(), _STAGES[self._stage]
        if not words and self._stage == _ALL:
            return list(paths)
        if (index := self._index(paths)) is None:
            return None

        def has_words(path: Path) -> bool:
            text = f"{index[path].words if path in index else ''} {path.stem}".casefold()
            return all(word in text for word in words)

        return [path for path in paths if fits(index.get(path)) and has_words(path)]

    def draw(self, gui: Gui, row: FRect) -> None:
        actions = [
            UiAction(
                f"show {stage.lower()}",
                stage,
                partial(self._show, stage),
                str(number),
                tip=_TIPS.get(stage),
                is_main=stage == self._stage,
            )
            for number, stage in enumerate(_STAGES, 1)
        ]
        widths = [button_width(gui, action) for action in actions]
        place = FRect(row.topleft, (row.width - sum(widths) - _GAP * len(widths), row.height))
        self.field.draw(gui, place, "Find a battle, a game, a player or a force (Ctrl+F)")
        for action, width in zip(actions, widths, strict=True):
            place = FRect(place.right + _GAP, row.top, width, row.height)
            button(gui, place, action)

    def _show(self, stage: str) -> None:
        self._stage = stage
        self._on_change()

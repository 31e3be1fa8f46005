"""The library's armies for a list, which are read without holding up the window."""

from pygame import FRect

from game.editor.armies.library import LibraryArmy, army_files, read_armies
from game.engine.sides import Side
from game.rules.wording import count
from game.ui.art.liveries import Livery
from game.ui.art.portraits import draw_portrait
from game.ui.toolkit import theme
from game.ui.toolkit.background import BackgroundTask
from game.ui.toolkit.controls import Gui


class ArmyListing:
    def __init__(self) -> None:
        self._task = BackgroundTask(read_armies)
        self._last: list[LibraryArmy] | None = None

    def armies(self) -> list[LibraryArmy] | None:
        """Call it every frame. It is None at first, and lags behind files that have changed."""
        found = self._task(army_files())
        self._last = self._last if found is None else found
        return self._last


def size_of(listed: LibraryArmy) -> str:
    if not (army := listed.army):
        return ""
    return f"{count(len(army.forces.specs), 'unit')}, {count(army.models, 'model')}"


def draw_emblem(listed: LibraryArmy, side: Side, gui: Gui, rect: FRect) -> None:
    """Its costliest model, in its livery."""
    if not (army := listed.army):
        gui.icon("warning", rect.center, 20, theme.BAD)
        return
    profiles = (each.profile for spec in army.forces.specs for each in spec.members)
    livery = Livery.of(army.ruleset, side, army.colour, army.style)
    draw_portrait(livery, max(profiles, key=lambda each: each.cost), gui, rect)

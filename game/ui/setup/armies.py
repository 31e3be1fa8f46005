"""Choosing what a side fields: the scenario's own force, or any army of that game (A12)."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from pygame import FRect

from game.editor.armies.library import LibraryArmy
from game.engine.sides import Side
from game.rules.wording import count
from game.ui.app import App
from game.ui.armies.home import ArmyList
from game.ui.armies.listing import ArmyListing, draw_emblem, size_of
from game.ui.art.liveries import Livery
from game.ui.art.portraits import draw_portrait
from game.ui.setup.choices import BattleSetup
from game.ui.toolkit.chooser import Chooser, ChooserItem
from game.ui.toolkit.controls import Gui


class ArmyChooser(Chooser):
    def __init__(
        self, app: App, setup: BattleSetup, side: Side, field: Callable[[Path], object]
    ) -> None:
        """`field` is for an army that comes from the builder."""
        chosen = setup.armies.get(side)
        name = f"army {chosen.path.stem}" if chosen else "own force"
        super().__init__(app, f"What does {side.label} field?", [], name)
        self._setup, self._side, self._field, self._listing = setup, side, field, ArmyListing()

    def draw(self, gui: Gui) -> None:
        setup, found = self._setup, self._listing.armies()
        theirs = f"The enemy has {setup.points(self._side.other):,g} points."
        self._footer = "Reading the armies…" if found is None else theirs
        self._items = list(self._entries(found or ()))
        super().draw(gui)

    def _entries(self, armies: Iterable[LibraryArmy]) -> Iterable[ChooserItem]:
        game = self._setup.battle.ruleset
        yield self._own_force()
        yield from (self._entry(each) for each in armies if each.ruleset is game)
        build = self.app.opener(ArmyList, self._field, game)
        yield ChooserItem("build", "Build or change an army…", "Your own models", build, "", _plus)

    def _own_force(self) -> ChooserItem:
        setup, side = self._setup, self._side
        units = [each for each in setup.without_armies.state.units if each.side is side]
        size = f"{count(len(units), 'unit')}, {count(sum(u.strength for u in units), 'model')}"
        points = f"{sum(each.full_value for each in units):,g} points"
        livery = Livery.in_battle(setup.battle.ruleset, setup.without_armies.state, side)
        picture = partial(draw_portrait, livery, units[0].profile)
        act = partial(setup.field, side, None)
        return ChooserItem("own force", "The battle's own force", size, act, points, picture)

    def _entry(self, listed: LibraryArmy) -> ChooserItem:
        army, whose = listed.army, "Bundled" if listed.is_bundled else "Yours"
        return ChooserItem(
            f"army {listed.path.stem}",
            listed.name,
            " · ".join(filter(None, (whose, size_of(listed), army.about if army else ""))),
            partial(self._setup.field, self._side, listed.path),
            f"{army.points:,g} points" if army else "",
            partial(draw_emblem, listed, self._side),
            refusal=listed.problem.partition("\n")[0],
        )


def _plus(gui: Gui, rect: FRect) -> None:
    gui.icon("plus", rect.center, 22)

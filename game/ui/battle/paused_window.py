"""Showing a window that is about to be answered for a person, who must judge it at a glance."""

from game.bots.candidate import Candidate
from game.engine.answers import React
from game.engine.position import Position, waiting
from game.engine.questions import Window
from game.rules.placing import along
from game.ui.board.scene import Scene
from game.ui.toolkit import theme


class PausedWindow:
    def __init__(self, view: Position, impending: Candidate) -> None:
        assert isinstance(view.question, Window)
        self.window, self._state = view.question, view.state
        self._reason = impending.reason
        self._react = impending.answer if isinstance(impending.answer, React) else None
        self._forecast = view.forecast(self._react) if self._react else None

    @property
    def words(self) -> str:
        """What the enemy is doing, and what will be done about it."""
        window, coming = self.window, f"{self.window.side.label}: {self._reason}"
        if react := self._react:
            label = next(each.label for each in window.openings if each.at(react.at) == react)
            coming = f"{self._state.unit(react.unit).name}: {label}, by standing order"
        return "  ·  ".join((*(line.text for line in waiting(self._state)[:1]), coming))

    def draw(self, scene: Scene) -> None:
        """The enemy, any attack of its own, and any shot that would be taken at it."""
        state, window, react = self._state, self.window, self._react
        name = (react and react.target) or window.unit
        if not (name and (enemy := state.unit(name)).on_table):
            return
        scene.halo(enemy, theme.GOLD)
        if target := next((line.target for line in waiting(state) if line.unit == name), ""):
            scene.line_of_fire(enemy, state.unit(target), theme.side_colour(enemy.side))
        if not (react and self._forecast and self._forecast.spreads):
            return
        if window.paths and react.at > window.done:
            scene.ghosts(enemy := along(enemy, window.paths, react.at))
        scene.line_of_fire(state.unit(react.unit), enemy, theme.side_colour(window.side))
        scene.callout(self._forecast.headline, [model.at for model in enemy.models], theme.GOLD)

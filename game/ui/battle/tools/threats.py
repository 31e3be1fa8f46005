"""Who could react to a planned move, where, and what it would probably cost."""

from collections.abc import Sequence
from functools import partial
from math import dist

from game.engine.ruleset import Threat
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.plane import Path, point_at
from game.rules.threats import move_cost
from game.rules.wording import average
from game.ui.board.scene import Scene
from game.ui.toolkit import theme
from game.ui.toolkit.background import BackgroundTask

NO_KNOWN_THREATS = "No known threats"
"""All that can be said for a path while an enemy is unknown (F5)."""
_MOST_TAGS = 4


class ThreatMarks:
    def __init__(self, mover: Unit) -> None:
        self._side = mover.side
        self._cost = BackgroundTask(partial(move_cost, mover))

    def draw(self, scene: Scene, path: Path, threats: Sequence[Threat]) -> str:
        """Join each enemy to the point where its chance begins. Returns a summary in words."""
        if not threats:
            return ""
        if cost := self._cost(threats):
            shown = [(each.threat, each.wounds) for each in cost.costs]
        else:
            shown = [(each, 0) for each in {each.unit: each for each in threats[::-1]}.values()]
        units = {threat.unit: scene.state.unit(threat.unit) for threat, _ in shown}
        colour = theme.mix(theme.side_colour(units[threats[0].unit].side), theme.WHITE, 0.3)
        for threat, _ in shown[:_MOST_TAGS]:
            there = point_at(path, threat.stretches[0][0])
            places = (model.at for model in units[threat.unit].models)
            scene.dashes(min(places, key=partial(dist, there)), there, colour, 5)
        for unit in units.values():
            scene.halo(unit, theme.GOLD)
        for threat, wounds in shown[:_MOST_TAGS]:
            label = f"{threat.label}: lose {average(wounds)}" if wounds else threat.label
            scene.callout(label, [model.at for model in units[threat.unit].models], colour)
        return self.summary(scene.state, threats)

    def summary(self, state: State, threats: Sequence[Threat]) -> str:
        if not (enemies := len({threat.unit for threat in threats})):
            return ""
        known = " known enemy" if enemies == 1 else " known enemies"
        words = f"{enemies}{known * bool(state.unknown_enemies(self._side))} could react"
        cost = self._cost(threats)
        return f"{words}: expect to lose {average(cost.wounds)}" if cost else words

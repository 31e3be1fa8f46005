"""Who could react to a planned move, where, and what it would probably cost."""

from collections.abc import Sequence
from functools import partial
from math import dist

from game.bots.best_point import likely_losses
from game.engine.answers import Answer
from game.engine.position import Position
from game.engine.ruleset import Threat
from game.geometry.plane import Path, point_at
from game.ui import theme
from game.ui.board.scene import Scene
from game.ui.errand import Errand

_MOST_TAGS = 4


class ThreatMarks:
    def __init__(self, view: Position) -> None:
        self._losses = Errand(partial(likely_losses, view))

    def draw(self, scene: Scene, plan: Answer, path: Path, threats: Sequence[Threat]) -> str:
        """Join each enemy to the point where its chance begins. Returns the sum of it in words."""
        if not threats:
            return ""
        losses = self._losses(plan, threats) or {}
        by_unit = {each.unit: each for each in reversed(threats)}
        worst_first = sorted(by_unit.values(), key=lambda each: -losses.get(each.unit, 0))
        units = {each: scene.state.unit(each) for each in by_unit}
        colour = theme.mix(theme.side_colour(units[threats[0].unit].side), theme.WHITE, 0.3)
        tagged = [(units[each.unit], each) for each in worst_first if each.stretches][:_MOST_TAGS]
        for unit, threat in tagged:
            there = point_at(path, threat.stretches[0][0])
            nearest = min((model.at for model in unit.models), key=partial(dist, there))
            scene.dashes(nearest, there, colour, 5)
        for unit in units.values():
            scene.halo(unit, theme.GOLD)
        for unit, threat in tagged:
            cost = f": −{losses[unit.id]:.1f}" if unit.id in losses else ""
            scene.callout(threat.label + cost, [model.at for model in unit.models], colour)
        words = f"{len(by_unit)} could react"
        return f"{words}: expect to lose {sum(losses.values()):.1f}" if losses else words

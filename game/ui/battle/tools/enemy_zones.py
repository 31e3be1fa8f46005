"""The enemy's rings that set something off, and where a planned move enters them."""

from collections.abc import Iterable
from math import dist

from game.engine.display import Fan, Ring
from game.engine.ruleset import Ruleset
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.plane import Path, point_at
from game.geometry.stretches import merged
from game.geometry.zones import in_zone
from game.rules.display import display_of
from game.ui.board.ribbons import draw_tick
from game.ui.board.scene import Scene
from game.ui.board.shapes import Shape, ring_area
from game.ui.toolkit import theme

_MOST_NAMED = 3
_MARGIN = 3  # Inches, for the spread of both units about their centres.


class EnemyZones:
    def __init__(self, ruleset: Ruleset, state: State, mover: Unit, furthest: float) -> None:
        self._radius, self._colour = mover.radius, theme.side_colour(mover.side.other)
        self._rings = [
            (enemy.name, ring)
            for enemy in state.on_table(mover.side.other)
            for ring in display_of(ruleset).rings(state, enemy)
            if ring.trigger and dist(enemy.centre, mover.centre) < ring.radius + furthest + _MARGIN
        ]

    def shapes(self) -> list[Shape]:
        return [ring_area(each, self._colour, 1) for each in _joined(r for _, r in self._rings)]

    def draw_entered(self, scene: Scene, path: Path) -> None:
        colour = theme.mix(self._colour, theme.WHITE, 0.55)
        scene.paint(ring_area(ring, colour, 1) for _, ring, _ in self._crossings(path))

    def draw_crossings(self, scene: Scene, path: Path) -> None:
        for index, (owner, ring, start) in enumerate(self._crossings(path)):
            draw_tick(scene, path, start, self._colour)
            if index < _MOST_NAMED:
                scene.callout(f"{owner}: {ring.label}", [point_at(path, start)], self._colour)

    def _crossings(self, path: Path) -> list[tuple[str, Ring, float]]:
        """Each ring that a path enters: whose it is and where, the first first."""
        found = []
        for owner, ring in self._rings:
            circles = ((at, radius + self._radius) for at, radius in ring.circles)
            inside = merged(each for circle in circles for each in in_zone(path, *circle))
            found += [(owner, ring, start) for start, _ in inside if start > 0]
        return sorted(found, key=lambda each: each[2])


def _joined(rings: Iterable[Ring]) -> list[Ring]:
    """Those of a kind share one outline, so that a crowd of them is no tangle.

    >>> [each.centres for each in _joined(Ring("Zone", ((x, 0),), 6) for x in (1, 2))]
    [((1, 0), (2, 0))]
    """
    kinds: dict[str, list[Fan]] = {}
    for ring in rings:
        kinds.setdefault(ring.label, []).extend(Fan((each,), 0) for each in ring.circles)
    return [Ring.over(label, fans, trigger=True) for label, fans in kinds.items()]

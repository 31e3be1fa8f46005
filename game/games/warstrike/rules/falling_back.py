"""The forced move towards a unit's own edge (WS5, WS16)."""

from game.engine.frames import Step
from game.games.warstrike.rules.state import Battle, Squad
from game.geometry.movement.manoeuvre import Paths
from game.geometry.plane import Point, length
from game.rules.moving import manoeuvre, move_along


def fall_back_paths(state: Battle, unit: Squad, allowance: float) -> Paths:
    """Each model makes for the edge or, if that would split the squad, all for one point (G8)."""
    move, edge = manoeuvre(state, unit, allowance), state.mission.forces[unit.side].edge
    size, radius = state.board.size, unit.radius

    def home(at: Point) -> Point:
        x, y = edge.nearest(at, size)
        return min(max(x, radius), size[0] - radius), min(max(y, radius), size[1] - radius)

    paths = move.towards([home(model.at) for model in unit.models])
    return move.converge_on(home(move.central.centre)) if move.fault(paths) else paths


def fall_back(step: Step[Battle], unit: Squad, allowance: float, rule: str) -> None:
    paths = fall_back_paths(step.state, unit, allowance)
    inches = round(max(map(length, paths)), 1)
    text = f'fell back {inches:g}"' if inches else "could fall back no further"
    move_along(step, unit, paths, text, rule)

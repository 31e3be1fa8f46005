"""Where in its zone a ship starts, in a mission (G15)."""

from game.bots.missions.journeys import Target
from game.bots.missions.stakes import stake
from game.engine.table_questions import Deployment
from game.games.delta_vector.bot.missions.allocation import jobs_of
from game.games.delta_vector.bot.missions.charts import chart_for
from game.games.delta_vector.bot.missions.stakes import is_mission
from game.games.delta_vector.rules.state import Battle, Ship
from game.geometry.arrays import as_points
from game.geometry.plane import Point, centroid

_STEP = 2.0  # Inches between the places that are tried.
_CENTRAL = 0.1  # Of places that are about as near, it takes the nearest to the zone's middle.


def starting_point(state: Battle, question: Deployment, ship: Ship) -> Point | None:
    """Near its own assignment; or else by the friend with most at stake; or by the enemy's task."""
    if not is_mission(state):
        return None
    for job in jobs_of(state, ship.side):
        placed = [each for each in job.ships if each.on_table]
        is_wanted = not job.needed or len(placed) < job.needed or job.spare_points
        if is_wanted and any(each.id == ship.id for each in job.ships):
            return _nearest_to(state, question, ship, job.assignment.destination)
    ward = max(state.on_table(ship.side), key=lambda each: stake(state, each), default=None)
    if ward and stake(state, ward) > max(stake(state, ship), ward.wounds):
        return ward.drift
    tasks = (each.assignment for each in jobs_of(state, ship.side.other) if each.assignment.task)
    return next((_nearest_to(state, question, ship, each.destination) for each in tasks), None)


def _nearest_to(state: Battle, question: Deployment, ship: Ship, place: Target) -> Point | None:
    chart, points = chart_for(state.table, ship.radius, place), question.points(_STEP)
    if not (chart.is_reachable and points):
        return None
    tried = as_points(points)
    inches = chart.to_go(tried)[0] + _CENTRAL * abs(tried - complex(*centroid(question.zone)))
    return points[inches.argmin()]

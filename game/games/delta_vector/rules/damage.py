"""Losing hull, and the points that the enemy gets for it (DV24, DV25)."""

from game.engine.events import Casualties, Destroyed, Scored
from game.engine.frames import Frames, Step
from game.engine.records import evolve, record
from game.engine.units import Whereabouts
from game.games.delta_vector.rules.state import Battle, Ship
from game.rules.casualties import destroyed
from game.rules.exchanges import Impact
from game.rules.fog.spotting import public_name
from game.rules.leaving import scores_by_leaving
from game.rules.missions.hazards import Hazard
from game.rules.objectives import score


def damage(step: Step[Battle], ship: Ship, amount: int, rule: str, by: str = "") -> None:
    lost, enemy = min(amount, ship.wounds), ship.side.other
    if not lost:
        return
    left, totals = ship.wounds - lost, step.state.score
    if left:
        step.put(ship, models=(evolve(ship.models[0], wounds=left),))
    else:
        step.put(destroyed(ship))
    text = f"{ship.name} lost {lost} hull" + (f", leaving {left}" if left else "")
    fallen = () if left else (ship.at,)
    step.log(Casualties, ship, text, rule, target=by, wounds=lost, fallen=fallen)
    if not left:
        step.log(Destroyed, ship, f"{ship.name} broke up", rule, target=by)
    step.change(score=totals.having(enemy, totals[enemy] + lost))
    step.emit(Scored("", "DV24", side=enemy, points=lost))


@record
class DeltaVectorHazard(Hazard[Battle], tag="delta_vector.hazard"):
    """Each hit takes a point of hull, which the enemy scores as it does an asteroid's (M2)."""

    def conclude(self, step: Step[Battle], impact: Impact) -> Frames:
        damage(step, step.state.unit(self.unit), len(impact.damage), self.attack.rule)
        return ()


def leave(step: Step[Battle], ship: Ship) -> None:
    """A ship whose side scores for leaving by that edge gives nothing away (G16)."""
    before = step.state
    step.put(ship, whereabouts=Whereabouts.LEFT)
    step.note(ship, "left the table, and the battle", "DV25")
    if not scores_by_leaving(before, ship):
        points = ship.wounds * before.rules.leaving_share
        why = f"{public_name(before, ship, 'a ship')} left"
        score(step, ship.side.other, points, why, "DV25")

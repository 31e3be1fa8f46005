"""Which side of a model a shooter has (A6)."""

from game.engine.profiles import GroundProfile
from game.engine.state import State
from game.engine.units import Model, Unit
from game.geometry.footprints import angle_between, bearing
from game.geometry.plane import EPSILON, Point


def flank_penalty(state: State, unit: Unit, model: Model, shooter: Point) -> tuple[str, int] | None:
    """The modifier to a model's save, if a shot from there has one (A6)."""
    profile, rules = unit.profile_of(model), state.rules
    if not (isinstance(profile, GroundProfile) and (profile.flank or profile.rear)):
        return None
    aside = angle_between(model.facing, bearing(model.at, shooter))
    if profile.rear and aside >= 180 - rules.rear_arc / 2 - EPSILON:
        return "rear", -profile.rear
    is_flanked = profile.flank and aside > rules.front_arc / 2 + EPSILON
    return ("flank", -profile.flank) if is_flanked else None


def shows_flank(state: State, unit: Unit, shooter: Unit) -> bool:
    """Whether a shot from the middle of one unit would find a weak side of any model of another."""
    return any(flank_penalty(state, unit, model, shooter.centre) for model in unit.models)

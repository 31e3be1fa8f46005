"""Where a unit should lay smoke, and whether that is better than keeping it (A10)."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from math import dist
from typing import NamedTuple, TypeVar

from game.bots.candidate import Candidate, ranked
from game.bots.heuristics.crossfire import clear_lines
from game.bots.heuristics.fire_lanes import Lane
from game.bots.heuristics.positioning import PlaceRater, RatedPlace
from game.bots.heuristics.smoke_screens import Screening
from game.bots.heuristics.worth import point_worth
from game.engine.answers import Pass, Smoke
from game.engine.state import State
from game.engine.units import ReadyWeapon, Unit
from game.geometry.plane import Base, Point, heading, rounded, shifted
from game.rules.armament import loads_left
from game.rules.placing import centred_on, placed
from game.rules.smoke import SMOKE, SmokeLaying, can_lay_smoke

U = TypeVar("U", bound=Unit)

_LINES = 4  # The weightiest, along which points are tried.
_STEP, _ASIDE = 0.5, 0.4  # Between those points and to each side of them, in the cloud's radii.
_MOST_STEPS = 12  # From each end of a line.
_CORE, _SURENESS = 0.75, 0.2  # A share of a cloud's width, and what the gain of that much adds.
_ASKED, _CHECKED = 8, 2  # Points whose legality is asked, and legal ones that exact sight checks.
_LOAD = 0.12  # What a load is worth if it is kept for a later turn, in victory points.
_LEAST_GAIN = 0.04  # The same for any cloud, since each hides more than is foreseen.

KEEP_SMOKE = Candidate(Pass(), 0, "no cloud that it could lay would cut a line of fire")


def best_clouds(screening: Screening) -> list[Candidate]:
    """Those that are worth laying, the best first."""
    state, unit = screening.state, screening.firer
    question = SmokeLaying(unit.side, "", "A10", state, unit=unit.id)
    weapons = {each.weapon.name: each for each in question.weapons}.values()
    rough = [each for weapon in weapons for each in _rough_clouds(screening, question, weapon)]
    rough.sort(key=lambda each: -each[0])
    legal = (smoke for _, smoke in rough[:_ASKED] if not question.refusal(smoke))
    found = []
    for smoke in islice(legal, _CHECKED):
        ready = question.weapon_for(smoke)
        assert ready
        gain, lane = screening.gain(Base(smoke.at, ready.weapon.smoke / 2))
        if lane and (worth := gain - _price(question, ready)) > 0:
            found.append(Candidate(smoke, worth, _reason(unit, lane)))
    return ranked(found)


def smoke_picks(clouds: list[Candidate]) -> list[Candidate]:
    """For a choice of target: to lay the best of some clouds, if there are any."""
    return [Candidate(SMOKE, each.worth, f"smoke, {each.reason}") for each in clouds[:1]]


class SmokePlan(NamedTuple):
    """To move to a place, and lay smoke from there."""

    place: RatedPlace
    worth: float
    reason: str


def smoke_after_move(
    rater: PlaceRater[U],
    places: Iterable[RatedPlace],
    worth: Callable[[RatedPlace], float],
    clouds_by: Callable[[U], list[Candidate]],
) -> SmokePlan | None:
    """From the best of some places that no watcher sees it reach, if a cloud is then worth laying.

    So a unit comes up to a corner, and throws its smoke round it.
    """
    unit, safe = rater.unit, (each for each in places if not each.reaction_fire)
    if not (can_lay_smoke(unit) and (place := max(safe, key=worth, default=None))):
        return None
    there = unit if place.at == rater.start else centred_on(unit, place.at)
    if place.facing is not None:
        there = placed(
            there, (model.at for model in there.models), [place.facing] * len(unit.models)
        )
    plans = (SmokePlan(place, worth(place) + each.worth, each.reason) for each in clouds_by(there))
    return next(plans, None)


def smoke_worth(state: State, unit: Unit) -> float:
    """Of the loads that a unit has left, while there is time to use them."""
    limited = (e for e in unit.loaded_weapons if e.weapon.smoke and e.weapon.loads)
    loads = sum(loads_left(unit.models[e.model], e.slot, e.weapon) for e in limited)
    return min(loads, _later_uses(state)) * _LOAD * point_worth(state, unit.side) if loads else 0


def _later_uses(state: State) -> int:
    return max(state.rules.turns - state.turn - 1, 0)


def _price(question: SmokeLaying, ready: ReadyWeapon) -> float:
    is_kept = ready.weapon.loads and _later_uses(question.state)
    return (_LOAD if is_kept else _LEAST_GAIN) * point_worth(question.state, question.side)


def _rough_clouds(
    screening: Screening, question: SmokeLaying, ready: ReadyWeapon
) -> Iterator[tuple[float, Smoke]]:
    """Points that a weapon seems to reach, each with a rough gain that is worth its price."""
    state, weapon, unit = question.state, ready.weapon, question.firer
    carriers = [unit.bases[e.model] for e in question.weapons if e.weapon.name == weapon.name]

    def is_in_range(at: Point) -> bool:
        gaps = (dist(at, centre) - radius for centre, radius in carriers)
        return any(weapon.min_range <= each <= ready.reach for each in gaps)

    lines = islice(screening.lines_to_cut(), _LINES)
    near = (at for line in lines for at in _points_on(*line, carriers[0], ready))
    if not (points := [at for at in dict.fromkeys(near) if is_in_range(at)]):
        return
    spotters = (base for each in state.on_table(unit.side) for base in each.bases[::2])
    eyes = tuple(spotters if weapon.indirect else carriers)
    seen = map(any, clear_lines(state.table, tuple(Base(at, 0.1) for at in points), eyes))
    gains, price = screening.rough_gains(points, weapon.smoke / 2), _price(question, ready)
    # Models do not keep exactly to their routes, so a cloud with some to spare is preferred.
    surer = screening.rough_gains(points, _CORE * weapon.smoke / 2)
    for at, gain, sure, is_seen in zip(points, gains, surer, seen, strict=True):
        if gain > price and is_seen:
            yield gain - price + _SURENESS * sure, Smoke(at, weapon.name)


def _points_on(friend: Point, enemy: Point, firer: Base, ready: ReadyWeapon) -> Iterator[Point]:
    """On a line of fire and beside it: near each end, and where it is nearest to the firer."""
    radius, (x, y) = ready.weapon.smoke / 2, heading(friend, enemy)
    step, whole = _STEP * radius, dist(friend, enemy)
    abreast = (firer.centre[0] - friend[0]) * x + (firer.centre[1] - friend[1]) * y
    for index in range(int(whole / step) + 2):
        along = min(index * step, whole)
        if min(along, whole - along, abs(along - abreast)) <= _MOST_STEPS * step:
            at = shifted(friend, (x, y), along)
            for aside in (0, -_ASIDE, _ASIDE):
                yield rounded(shifted(at, (-y, x), aside * radius), 2)


def _reason(unit: Unit, lane: Lane) -> str:
    whom = "itself" if lane.friend.id == unit.id else lane.friend.name
    if lane.is_crossing:
        return f"to hide {whom} from {lane.enemy.name} before crossing that field of fire"
    return f"to hide {whom} from the fire of {lane.enemy.name}"

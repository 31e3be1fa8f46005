"""Suppression: hit-dice, nerve markers, falling back, routing and the test (WS4-WS9)."""

from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import NamedTuple

from game.engine.answers import Faces
from game.engine.dice import Check, shared_check, successes
from game.engine.events import Rolled
from game.engine.frames import Frames, Step, UnitActivity
from game.engine.questions import Roll
from game.engine.records import evolve, record
from game.engine.sides import Side
from game.games.warstrike.rules.state import D6, Battle, Squad, WarStrikeRules
from game.geometry.movement.manoeuvre import Paths
from game.geometry.plane import Point, length
from game.rules.abilities import modified_test, use_abilities
from game.rules.casualties import destroy
from game.rules.fog.spotting import public_name
from game.rules.measuring import is_near
from game.rules.moving import manoeuvre, move_along, short_of_unknown
from game.rules.wording import count


@lru_cache(maxsize=256)
def _chance_of_any(checks: tuple[Check, ...]) -> Fraction:
    return 1 - prod((1 - check.chance for check in checks), start=Fraction(1))


class LeadershipTest(NamedTuple):
    """It is passed if any one of its dice is (WS6).

    >>> LeadershipTest.of(leadership=2, nerve=2, markers=0).chance
    Fraction(5, 9)
    """

    checks: tuple[Check, ...]
    officer: str = ""
    """The name of whoever lends the dice."""

    @classmethod
    def of(cls, leadership: int, nerve: int, markers: int) -> "LeadershipTest":
        die = shared_check("Nerve", nerve, ("nerve markers", -markers), sides=D6)
        return cls((die,) * leadership)

    @property
    def chance(self) -> Fraction:
        return _chance_of_any(self.checks)


def lent_leadership(unit: Squad) -> int:
    """An officer's current Leadership: each of its own nerve markers takes a die (WS9)."""
    return max(unit.officers_leadership - unit.nerve_markers, 0)


def _is_led_by(state: Battle, unit: Squad, friend: Squad) -> bool:
    best, models = friend.officers_leadership, zip(friend.profiles, friend.outlines, strict=True)
    officers = (outline for each, outline in models if each.officer and each.leadership == best)
    return any(is_near(unit, each, state.rules.officer_range) for each in officers)


def leadership_test(state: Battle, unit: Squad) -> LeadershipTest:
    """A unit's test, on a nearby officer's current Leadership if that is better (WS9)."""
    leadership, officer = unit.leader.leadership, ""
    for friend in state.on_table(unit.side):
        lent = lent_leadership(friend)
        if lent > leadership and _is_led_by(state, unit, friend):
            leadership, officer = lent, public_name(state, friend, "an officer")
    die = LeadershipTest.of(1, unit.leader.nerve, unit.nerve_markers).checks[0]
    return LeadershipTest((modified_test(state, unit, die),) * leadership, officer)


def rolls_for_suppression(state: Battle, side: Side) -> Frames:
    """An officer that may shed a marker tests after all that it could lend to (WS9)."""

    def order(unit: Squad) -> int:
        return unit.officers_leadership if unit.nerve_markers else 0

    units = sorted((unit for unit in state.on_table(side) if unit.suppressed), key=order)
    return [RollForSuppression(unit.id) for unit in units]


def recovered(unit: Squad) -> Squad:
    """A unit that has passed its test (WS8)."""
    return evolve(unit, suppressed=False, hit_die=0, nerve_markers=max(unit.nerve_markers - 1, 0))


def hits_to_rout(rules: WarStrikeRules, unit: Squad) -> int:
    """How many more hits would give a unit its last nerve marker (WS4, WS6)."""
    return max((rules.markers_to_rout - unit.nerve_markers) * rules.hits_a_marker - unit.hit_die, 1)


def after_hits(rules: WarStrikeRules, unit: Squad, hits: int) -> Squad:
    """Any hit suppresses, whether or not it is saved (WS4)."""
    gained, shown = divmod(unit.hit_die + hits, rules.hits_a_marker)
    return evolve(unit, suppressed=True, hit_die=shown, nerve_markers=unit.nerve_markers + gained)


def take_hits(step: Step[Battle], unit: Squad, hits: int, by: str) -> None:
    if not (hits and unit.on_table):
        return
    rules, before = step.state.rules, unit.nerve_markers
    step.put(unit := after_hits(rules, unit, hits))
    markers = f", with {count(unit.nerve_markers, 'nerve marker')}" * (unit.nerve_markers > before)
    step.note(unit, f"became suppressed: the hit-die stands at {unit.hit_die}{markers}", "WS4")
    if unit.nerve_markers >= rules.markers_to_rout:
        destroy(step, unit, "routed", "WS6", by)


def fall_back_paths(state: Battle, unit: Squad, allowance: float) -> Paths:
    """Each model makes for the edge or, if that would split the squad, all for one point (G8)."""
    move = manoeuvre(state, unit, state.forced_move(unit, allowance))
    edge = state.mission.forces[unit.side].edge
    size = state.board.size

    def home(at: Point, radius: float) -> Point:
        x, y = edge.nearest(at, size)
        return min(max(x, radius), size[0] - radius), min(max(y, radius), size[1] - radius)

    paths = move.towards([home(*base) for base in unit.bases])
    return move.converge_on(home(*move.lead)) if move.fault(paths) else paths


def fall_back(step: Step[Battle], unit: Squad, allowance: float, rule: str) -> None:
    paths = short_of_unknown(step.state, unit, fall_back_paths(step.state, unit, allowance))
    inches = round(max(map(length, paths)), 1)
    text = f'fell back {inches:g}"' if inches else "could fall back no further"
    move_along(step, unit, paths, text, rule)


@record
class RollForSuppression(UnitActivity[Battle], tag="warstrike.roll_for_suppression"):
    doing = "testing leadership"

    def ask(self, state: Battle) -> Roll:
        unit = state.unit(self.unit)
        checks = leadership_test(state, unit).checks
        prompt = f"Test leadership for {unit.name}"
        return Roll(unit.side, prompt, "WS8", (D6,) * len(checks), checks, unit=unit.id)

    def answer(self, step: Step[Battle], answer: Faces) -> Frames:
        unit, faces = step.state.unit(self.unit), answer.faces
        checks, officer = leadership_test(step.state, unit)
        passed = successes(checks, faces) > 0
        text = f"{unit.name} {'passed' if passed else 'failed'} a leadership test"
        text, rule = (f"{text}, led by {officer}", "WS9") if officer else (text, "WS8")
        step.log(Rolled, unit, text, rule, faces=faces, checks=checks)
        use_abilities(step, checks[0].abilities)
        if passed:
            step.put(recovered(step.state.unit(unit.id)))
            shed = ", and shed a nerve marker" if unit.nerve_markers else ""
            step.note(unit, f"shook off suppression{shed}", "WS8")
        return ()

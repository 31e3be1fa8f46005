"""The question that steers a ship and aims its weapons (DV11, DV21)."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import partial
from math import dist

from game.engine.abilities import AbilityModifiers
from game.engine.frames import Step
from game.engine.questions import Refusal
from game.engine.records import evolve
from game.engine.ruleset import Threat
from game.games.delta_vector.rules.abilities import (
    Claims,
    for_range,
    lasting_thrust,
    needed,
    thrust_with,
    weapon_now,
    weapon_with,
)
from game.games.delta_vector.rules.movement import Ending, Track, can_stop_safely, finish, track
from game.games.delta_vector.rules.reactions import describe_weapon
from game.games.delta_vector.rules.state import Battle, Ship
from game.games.delta_vector.rules.weapons import firing_stretches, loads_left, why_no_shot
from game.geometry.plane import EPSILON, Point, offset, shifted
from game.geometry.stretches import Stretches
from game.rules.leaving import scores_by_leaving
from game.rules.moving import move_along
from game.rules.placing import placed
from game.rules.plotting import Course, PlannedAttack, Plot, Plotting, PlotWeapon, SquadronMate


def ship_along(ship: Ship, flown: Track, fraction: float) -> Ship:
    """The ship as it would be at a fraction of a track."""
    there = placed(ship, [flown.at(fraction)])
    return evolve(ship, models=there.models, velocity=flown.velocity)


def plot_weapons(state: Battle, ship: Ship) -> tuple[PlotWeapon, ...]:
    found = []
    for index, carried in enumerate(state.weapons(ship)):
        weapon, loads = weapon_now(state, ship, carried), loads_left(state, ship, index)
        label = weapon.label if loads is None else f"{weapon.label} ({loads} left)"
        empty = Refusal("the launcher is empty", "DV23") if loads == 0 else None
        about = describe_weapon(weapon)
        found.append(PlotWeapon(label, about, weapon.range, empty, has_loads=loads is not None))
    return tuple(found)


@dataclass(frozen=True)
class ShipPlotting(Plotting):
    _: KW_ONLY
    state: Battle
    """The position with each mate that has already plotted at the end of its course."""
    boosts: AbilityModifiers = ()
    """The abilities that are counted in `thrust`."""
    find_threats: Callable[[Plot], Sequence[Threat]] = lambda *_: ()

    @classmethod
    def of(
        cls, state: Battle, ship: Ship, boosts: AbilityModifiers, prompt: str, rule: str
    ) -> "ShipPlotting":
        """A ship that has evaded has had its move, and stays where it is (DV17)."""
        boosts, thrust = ((), 0) if ship.moved else (boosts, thrust_with(ship, boosts))
        prompt += "".join(f" ({each})" for each in boosts)
        circle = ship.at, ship.drift, thrust
        return cls(ship.side, prompt, rule, *circle, unit=ship.id, state=state, boosts=boosts)

    def armed(
        self, mates: tuple[SquadronMate, ...], threats: Callable[[Plot], Sequence[Threat]]
    ) -> "ShipPlotting":
        targets = tuple(enemy.id for enemy in self.state.known_enemies(self.side))
        weapons = plot_weapons(self.state, self.ship)
        return evolve(self, weapons=weapons, targets=targets, mates=mates, find_threats=threats)

    @property
    def ship(self) -> Ship:
        return self.state.unit(self.unit)

    def boosts_used(self, end: Point) -> AbilityModifiers:
        burn = dist(self.drift, end)
        return needed(self.state, self.boosts, burn - self.ship.profile.thrust) if burn else ()

    def range_abilities(self, weapon: int, target: str, claims: Claims = ()) -> AbilityModifiers:
        """Judged from where the ship begins, so that one range holds all along (DV27)."""
        state, ship = self.state, self.ship
        return for_range(
            state, ship, state.weapons(ship)[weapon], state.unit(target), claims=claims
        )

    def track(self, end: Point) -> Track:
        ship = self.ship
        if ship.moved:
            return Track(ship.at, ship.at, ship.velocity)
        return track(self.state, ship, offset(ship.at, end))

    def course(self, end: Point) -> Course:
        flown = self.track(end)
        if flown.ending is Ending.OFF_TABLE:
            if scores_by_leaving(self.state, ship_along(self.ship, flown, 1)):
                return Course(flown.path, None)
            return Course(flown.path, None, Refusal("It leaves the table, and is lost", "DV25"))
        if flown.ending is Ending.STRIKE:
            words, lost = "It strikes an asteroid and stops", flown.strike_damage(self.state)
            words += f", and loses {lost} hull" if lost else ""
            return Course(flown.path, flown.end, Refusal(words, "DV25"))
        return Course(flown.path, shifted(flown.end, flown.velocity), self._caution(flown))

    def arc(self, end: Point, weapon: int, target: str) -> Stretches:
        carried = self.state.weapons(self.ship)[weapon]
        reach = weapon_with(carried, self.range_abilities(weapon, target)).range
        watcher = self.state.unit(target), reach
        return firing_stretches(self.state, [watcher], self.ship, self.track(end).path)[0]

    def out_of_arc(self, end: Point, attack: PlannedAttack) -> Refusal | None:
        ship = ship_along(self.ship, self.track(end), attack.at)
        abilities = self.range_abilities(attack.weapon, attack.target)
        return why_no_shot(
            self.state, ship, self.state.unit(attack.target), attack.weapon, abilities
        )

    def threats(self, plot: Plot) -> Sequence[Threat]:
        return self.find_threats(plot)

    def _caution(self, flown: Track) -> Refusal | None:
        state = self.state
        ship, flies_again = self.ship, state.turn < state.rules.turns
        going = lasting_thrust(state, ship), flown.end, flown.velocity
        if flies_again and not can_stop_safely(state.table, ship, *going):
            return Refusal("Too fast: it may not be able to miss an asteroid or the edge", "DV25")
        if any(dist(flown.end, each.path[-1]) > each.reach + EPSILON for each in self.mates):
            return Refusal("It ends too far from its squadron", "DV10")
        if flown.ending is Ending.SHORT:
            return Refusal("It stops just short of another ship", "DV25")
        return None


def evade(step: Step[Battle], ship: Ship, end: Point) -> None:
    ship, flown = _set_course(step, ship, end)
    finish(step, ship, flown, "evaded", partial(move_along, step, ship, (flown.path,), rule="DV21"))


def after_evading(state: Battle, ship: Ship, end: Point) -> Battle:
    """For a forecast, which need not work out who sees what on the way."""
    step = Step(state)
    ship, flown = _set_course(step, ship, end)
    finish(step, ship, flown, "evaded", lambda _: step.put(placed(ship, [flown.end])))
    return step.state


def _set_course(step: Step[Battle], ship: Ship, end: Point) -> tuple[Ship, Track]:
    flown = track(step.state, ship, offset(ship.at, end))
    step.put(ship, velocity=flown.velocity, moved=True)
    return step.state.unit(ship.id), flown

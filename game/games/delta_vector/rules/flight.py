"""A plotted move under way: attacks and Offensive reactions, in path order (DV11, DV13, DV16)."""

from dataclasses import KW_ONLY
from functools import partial
from math import dist, inf
from typing import Self

from game.engine.abilities import AbilityModifiers
from game.engine.answers import Pass, Pick, React
from game.engine.display import Forecast, Waiting
from game.engine.events import Reveal
from game.engine.frames import Frames, Step
from game.engine.questions import Barred, Opening, Refusal, Window
from game.engine.records import evolve, record
from game.engine.sides import Side
from game.games.delta_vector.rules.abilities import (
    Claimant,
    Claims,
    for_dice,
    for_range,
    joined,
    weapon_with,
    worth_claiming,
)
from game.games.delta_vector.rules.defence import DeclaredAttack
from game.games.delta_vector.rules.firing import update_activation
from game.games.delta_vector.rules.fleet import control_zone, ends_offensive, has_been_attacked
from game.games.delta_vector.rules.movement import (
    Ending,
    Track,
    finish,
    first_hazard,
    short_of_ships,
)
from game.games.delta_vector.rules.offensive import Offensive
from game.games.delta_vector.rules.plotting import ShipPlotting, ship_along
from game.games.delta_vector.rules.reactions import (
    Reaction,
    log_caught,
    weapons_with_a_shot,
)
from game.games.delta_vector.rules.state import Battle, Ship
from game.games.delta_vector.rules.volleys import Volley, volleys
from game.games.delta_vector.rules.weapons import (
    firing_stretches,
    reacting_weapons,
)
from game.geometry.movement.manoeuvre import Paths
from game.geometry.plane import lerp, shifted
from game.geometry.stretches import intersection
from game.geometry.zones import in_zone
from game.rules.abilities import use_abilities
from game.rules.fog.progress import SeenSpan
from game.rules.fog.spotting import reveal
from game.rules.missions.tasks import work_prompt
from game.rules.pausing_move import PausingMove
from game.rules.plotting import Plot
from game.rules.reaction_windows import first_point

_JUST_BEFORE = 1e-5  # A fraction of the move: a reaction must come strictly before an attack.


@record
class Flight(PausingMove[Battle], Claimant, tag="delta_vector.flight"):
    pause_rule = "DV11"
    track: Track
    volleys: tuple[Volley, ...]
    """Those still to come."""
    _: KW_ONLY
    begun: bool = False
    boosts: AbilityModifiers = ()
    """The abilities that its thrust needs, until it has begun."""

    @classmethod
    def of(cls, plotting: ShipPlotting, plot: Plot) -> "Flight":
        """A plot, with the abilities of its move and then of each attack in turn (DV27)."""
        state, ship, flown = plotting.state, plotting.ship, plotting.track(plot.end)
        attacks = volleys(state, ship, plot.attacks)
        if not state.has_abilities:
            return cls(ship.id, flown, attacks)
        flight = cls(ship.id, flown, (), boosts=plotting.boosts_used(plot.end))
        for volley in attacks:
            abilities = tuple(flight._judge(plotting, volley, each) for each in volley.weapons)
            flight = evolve(flight, volleys=(*flight.volleys, evolve(volley, abilities=abilities)))
        return flight

    def _judge(self, plotting: ShipPlotting, volley: Volley, index: int) -> AbilityModifiers:
        """The abilities of one weapon, in an attack that is to follow this flight's."""
        state, claims = plotting.state, self.claims()
        ship, target = ship_along(plotting.ship, self.track, volley.at), state.unit(volley.target)
        weapon, ranges = (
            state.weapons(ship)[index],
            plotting.range_abilities(index, target.id, claims),
        )
        ranges = worth_claiming(state, ranges, dist(ship.at, target.at) - weapon.range)
        return ranges + for_dice(state, ship, weapon, target, claims=claims)

    def claims(self) -> Claims:
        return self.boosts, *(joined(each.abilities) for each in self.volleys)

    def openings(self, state: Battle) -> tuple[Opening, ...]:
        """The Offensive reactions that could be made from here on."""
        ship = state.unit(self.unit)
        is_moving = ship.on_table and (self.track.length or self.fog.span or self.task)
        if self.passed or self.awaited or not is_moving:
            return ()
        watchers = [
            (enemy, reach)
            for enemy in state.on_table(ship.side.other)
            if in_zone(self.track.path, enemy.at, zone := control_zone(state, enemy))
            and not self._cannot_react(state, enemy)
            and (reach := min(zone, self._longest_reach(state, enemy)))
        ]
        found, arcs = [], firing_stretches(state, watchers, ship, self.track.path)
        for (enemy, _), arc in zip(watchers, arcs, strict=True):
            until = min(self._attacks_at(state, enemy) - _JUST_BEFORE, 1.0)
            if until >= self.done and (stretches := intersection(arc, [(self.done, until)])):
                found.append(Reaction.OFFENSIVE.opening(enemy, stretches))
        return tuple(found)

    def why_not(self, state: Battle, enemy: Ship) -> Refusal:
        name = state.unit(self.unit).name
        if refusal := self._cannot_react(state, enemy):
            return refusal
        inside = in_zone(self.track.path, enemy.at, control_zone(state, enemy))
        if not (ahead := intersection(inside, [(self.done, 1.0)])):
            return Refusal(f"cannot react: {name} will stay outside the Control Zone", "DV13")
        if self._attacks_at(state, enemy) - _JUST_BEFORE < ahead[0][0]:
            return Refusal(f"cannot react offensively, because {name} will attack first", "DV13")
        return Refusal(f"can get no shot at {name} inside the Control Zone", "DV13")

    def living_paths(self, state: Battle) -> Paths:
        return (self.track.path,)

    def ahead(self, state: Battle) -> tuple[Opening, ...]:
        return self.openings(state) if self.begun else ()

    @property
    def admits_events(self) -> bool:
        return self.begun and super().admits_events

    def on_new_terrain(self, state: Battle) -> Self:
        ship, old = state.unit(self.unit), self.track
        if not (ship.on_table and old.length):
            return self
        aim = shifted(old.start, old.velocity)
        reached, ending = first_hazard(state.table, ship.at, aim, ship.radius)
        if Ending.STRIKE not in (ending, old.ending):
            return self
        track = Track(old.start, lerp(ship.at, aim, reached), old.velocity, ending)
        scale = track.length / old.length
        kept = (evolve(v, at=v.at and v.at / scale) for v in self.volleys if v.at <= scale)
        return evolve(self.rescaled(scale), track=track, volleys=tuple(kept))

    def cut_off(self, state: Battle) -> Self:
        at = state.unit(self.unit).at
        track = Track(at, at, self.track.velocity)
        return evolve(self.rescaled(0), track=track, volleys=(), task="", passed=True)

    def open_until(self, state: Battle) -> float:
        final = short_of_ships(state, state.unit(self.unit), self.track)
        return max(final.length / self.track.length, self.done) if self.track.length else 1.0

    def cut_to(self, state: Battle, span: SeenSpan) -> Self:
        track = Track(self.track.at(span.start), self.track.at(span.end), self.track.velocity)
        seen = (
            evolve(each, at=span.on_span(each.at)) for each in self.volleys if each.at <= span.end
        )
        return evolve(self, track=track, volleys=tuple(seen))

    def seen_by(self, state: Battle, side: Side | None) -> Frames:
        """A plot is declared openly (DV11), unless some of it may be flown unseen."""
        ship = state.unit(self.unit)
        if not (self.begun or state.can_be_unknown(ship)):
            return (self,)
        return super().seen_by(state, side)

    def window(self, state: Battle) -> Window | None:
        openings = self.ahead(state)
        if first_point(openings) > self.done:
            return None
        ship, able = state.unit(self.unit), {opening.unit for opening in openings}
        rest = [enemy for enemy in state.on_table(ship.side.other) if enemy.id not in able]
        return Window(
            ship.side.other,
            work_prompt(ship, self.task) or f"React to {ship.name} crossing a Control Zone?",
            "DV13",
            openings,
            lambda: [Barred(enemy.id, *self.why_not(state, enemy)) for enemy in rest],
            (self.track.path,),
            self.done,
            unit=ship.id,
        )

    def take(self, step: Step[Battle], react: React) -> Frames:
        return (evolve(self, awaited=react),)

    def run(self, step: Step[Battle]) -> Frames:
        state, ship = step.state, step.state.unit(self.unit)
        if not self.begun:
            return self._begin(step, ship)
        if not ship.on_table:
            update_activation(step, second=())
            step.lapse(ship, "went down, and the rest of the plot lapsed")
            return ()
        stops = [each.at for each in (self.awaited, *self.volleys[:1]) if each]
        stop = self.done if state.activation.second else min(stops, default=inf)
        if paused := self.next_pause(step, min(stop, 1.0)):
            return (paused,)
        if self.awaited and self.awaited.at <= self.done:
            flight = self._shown(step)
            reaction = flight._react(step, step.state.unit(ship.id), state.unit(self.awaited.unit))
            return *reaction, evolve(flight, awaited=None)
        if self.volleys and self.volleys[0].at <= self.done:
            flight = self._shown(step)
            attack = flight._attack(step, step.state.unit(ship.id))
            return *attack, evolve(flight, volleys=self.volleys[1:])
        if second := state.activation.second:
            update_activation(step, second=())
            return *second, self
        if stop <= (self.end_at(state) if self.fog.is_halted else 1):
            return (self.advance(step, stop),)
        self._finish(step, ship)
        return ()

    def forecast(self, state: Battle, answer: Pick | Pass | React) -> Forecast | None:
        if not isinstance(answer, React):
            return None
        there = state.having(ship_along(state.unit(self.unit), self.track, answer.at))
        return Offensive(answer.unit, self.unit, Reaction.OFFENSIVE).best_forecast(there)

    def way_to_go(self, state: Battle) -> Waiting:
        ship = state.unit(self.unit)
        left = round(self._flown(1 - self.done), 1)
        text = f'{ship.name}: {left}" to fly' if left else f"{ship.name}: at the end of its path"
        if self.volleys:
            names = (state.unit(each.target).name for each in self.volleys)
            points = (self._flown(each.at) for each in self.volleys)
            text += "; attacks " + ", ".join(map('{} at {:.1f}"'.format, names, points))
        return Waiting(ship.side, text, ship.id, paths=(self.track.path,), done=self.done)

    def _shown(self, step: Step[Battle]) -> Self:
        return self.advance(step, self.done) if self.fog.shown_models else self

    def _finish(self, step: Step[Battle], ship: Ship) -> None:
        """A ship that has halted keeps its velocity, as one does that stops short (F5, DV25)."""
        if self.fog.is_halted:
            self._shown(step)
            if self.volleys:
                step.lapse(ship, "lost the attacks that were plotted further on", "F5")
            halted = Track(self.track.start, ship.at, self.track.velocity)
            finish(step, ship, halted, "flew", lambda text: None)
            return
        is_blocked = step.state.has_fog and (end := self.open_until(step.state)) < 1
        flight = self.advance(step, end) if is_blocked else self
        fly = partial(flight.advance, step, 1.0, rule="DV21")
        finish(step, step.state.unit(ship.id), self.track, "flew", fly)

    def _flown(self, fraction: float) -> float:
        return self.track.length * fraction

    def _begin(self, step: Step[Battle], ship: Ship) -> Frames:
        """Log which enemies cannot react as it crosses their zones, since no window will say so."""
        if not ship.on_table:  # An event has struck it since its plot was declared.
            return (evolve(self, begun=True, boosts=()),)
        step.put(ship, velocity=self.track.velocity, moved=True)
        if self.task:
            step.note(ship, f"set to work on {self.task}", "M4")
        use_abilities(step, self.boosts)
        state = step.state
        is_logged = self.track.length and not state.rules.fog
        for enemy in state.on_table(ship.side.other) if is_logged else ():
            crosses = in_zone(self.track.path, enemy.at, control_zone(state, enemy))
            if crosses and (refusal := self._cannot_react(state, enemy)):
                step.explain(enemy, ship, *refusal)
        return (evolve(self, begun=True, boosts=()),)

    def _react(self, step: Step[Battle], ship: Ship, enemy: Ship) -> Frames:
        """A reaction that has waited for its point is checked again (G13)."""
        state = step.state
        if not (enemy.on_table and weapons_with_a_shot(state, enemy, ship)):
            step.lapse(enemy, "lost the shot while waiting for it")
            return ()
        update_activation(step, challengers=(*state.activation.challengers, enemy.id))
        if self.done < 1:
            log_caught(step, ship, self._flown(self.done))
        reveal(step, enemy.id, Reveal.ATTACK)
        return (Offensive(enemy.id, ship.id, Reaction.OFFENSIVE),)

    def _attack(self, step: Step[Battle], ship: Ship) -> Frames:
        state, volley = step.state, self.volleys[0]
        target = state.unit(volley.target)
        fire = volley.fire(state, ship)
        if all(fire.refusals(state).values()):
            return (fire,)  # It lapses there, and nobody has been attacked.
        reveal(step, ship.id, Reveal.ATTACK)
        update_activation(step, attacked=(*state.activation.attacked, (ship.id, target.id)))
        is_paused = self.done < 1 and self.track.length
        return (DeclaredAttack(fire, flown=self._flown(self.done) if is_paused else None),)

    def _cannot_react(self, state: Battle, enemy: Ship) -> Refusal | None:
        if not state.rules.may_react(enemy.side):
            return Refusal("may not react in this game", "G17")
        if enemy.failed:
            return Refusal("failed a reaction, so can make no Offensive one this turn", "DV15")
        if enemy.id in state.activation.challengers:
            return Refusal("already made an Offensive reaction to this activation", "DV16")
        if has_been_attacked(state, enemy):
            attacker = enemy.side.other.label
            return Refusal(f"cannot react offensively, because {attacker} attacked first", "DV13")
        if not reacting_weapons(state, enemy):
            return Refusal("cannot react with any weapon aboard", "DV19")
        return None

    def _attacks_at(self, state: Battle, enemy: Ship) -> float:
        """The fraction at which an attack still to come will end this enemy's chance (DV13)."""
        coming = (each.at for each in self.volleys if ends_offensive(state, each.target, enemy))
        return min(coming, default=inf)

    def _longest_reach(self, state: Battle, enemy: Ship) -> float:
        weapons = [state.weapons(enemy)[index] for index in reacting_weapons(state, enemy)]
        if state.has_abilities:
            ship = ship_along(state.unit(self.unit), self.track, self.done)
            ranges = (for_range(state, enemy, each, ship, is_reacting=True) for each in weapons)
            weapons = list(map(weapon_with, weapons, ranges))
        return max(each.range for each in weapons)

"""An assault: the run into contact, the fight, and parting afterwards (AN10, AN11, AN16, AN24)."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, replace
from math import inf
from typing import Self

from game.engine.answers import Move, Pick
from game.engine.dice import Check
from game.engine.display import Forecast, Waiting
from game.engine.events import Reveal
from game.engine.frames import Frame, Frames, Step
from game.engine.questions import Choice, Refusal, Window
from game.engine.records import evolve, record
from game.games.antares.rules.break_tests import BreakTest
from game.games.antares.rules.moves import Moving
from game.games.antares.rules.odds import describe_reactions, forecast_fight
from game.games.antares.rules.reactions import Trigger
from game.games.antares.rules.shooting import to_save
from game.games.antares.rules.stat_tests import add_pins
from game.games.antares.rules.state import Battle, Squad, Troops
from game.geometry.movement.charges import charge, in_contact, run_at, step_clear
from game.geometry.movement.manoeuvre import Paths
from game.geometry.plane import SLACK, Point, part
from game.geometry.table_cache import table_cache
from game.rules.attack_building import melee_attack
from game.rules.attacks import Attack
from game.rules.exchanges import Exchange, Impact
from game.rules.fog.progress import MoveInFog, SeenSpan
from game.rules.fog.spotting import reveal
from game.rules.hits import Hurdle, Hurdles
from game.rules.measuring import distance_between, is_within
from game.rules.moving import manoeuvre, move_along, reach_of, short_of_unknown
from game.rules.pace import plain_pace, use_pace
from game.rules.reaction_windows import unopposed
from game.rules.targeting import at_each_enemy

_NEARLY = 0.1  # More than the tolerance of base contact, so no charge is wrongly ruled out.
_cached_charge = table_cache(maxsize=64)(charge)


def assault_paths(state: Battle, unit: Squad, target: Squad, spent: float = 0) -> Paths | None:
    """The paths by which a Run, less any inches spent, would reach base contact, if it would."""
    run = max(state.run(unit) - spent, 0)
    if not target.on_table or not is_within(unit, target, reach_of(state, unit, run) + _NEARLY):
        return None
    return _cached_charge(manoeuvre(state, unit, run), target.circles)


def assault_attack(state: Battle, unit: Squad, target: Squad) -> Attack:
    def dice(troops: Troops) -> list[Check]:
        return [Check("Strength", troops.strength)] * troops.attacks

    def save(striker: Troops, victim: Troops) -> Hurdles:
        return (Hurdle(to_save(state.rules, victim, striker.assault_strike, cover=False)),)

    return melee_attack(state, unit, target, "AN24", dice, save)


@record
class ChooseAssault(Frame[Battle], tag="antares.choose_assault"):
    unit: str

    def ask(self, state: Battle) -> Choice | None:
        unit = state.unit(self.unit)
        if not any(assault_paths(state, unit, enemy) for enemy in state.known_enemies(unit.side)):
            return None

        def refusal(pick: Pick) -> Refusal | None:
            target = state.unit(pick.target)
            out_of_reach = Refusal(f"{target.name} cannot be reached by a Run", "AN24")
            return None if assault_paths(state, unit, target) else out_of_reach

        about = "Run into base contact. Both sides strike at once."
        options = tuple(at_each_enemy(state, unit, "assault", about, "AN24"))
        prompt = f"Whom should {unit.name} assault?"
        return Choice(unit.side, prompt, "AN24", options, refusal, unit=unit.id)

    def run(self, step: Step[Battle]) -> Frames:
        step.lapse(step.state.unit(self.unit), "had no enemy in reach, and did not assault")
        return ()

    def answer(self, step: Step[Battle], answer: Pick) -> Frames:
        unit, target = step.state.unit(self.unit), step.state.unit(answer.target)
        reveal(step, unit.id, Reveal.ATTACK)
        step.note(unit := step.state.unit(unit.id), f"assaulted {target.name}", "AN24")
        charging, run = Charging.at(step.state, unit, target), step.state.run(unit)
        move = manoeuvre(step.state, unit, run)
        use_pace(step, unit, step.state.rules.advance, move, charging.paths)
        return (charging,)

    def forecast(self, state: Battle, answer: Pick) -> Forecast:
        unit, target = state.unit(self.unit), state.unit(answer.target)
        charging = Charging.at(state, unit, target)
        there = state.having(charging.mover_at(state, 1))
        forecast = forecast_fight(there, Fight.of(there, there.unit(unit.id), target))
        forecast = forecast._replace(paths=assault_paths(state, unit, target) or ())
        return unopposed(forecast, describe_reactions(state, charging.ahead(state), unit))


@record
class Charging(Moving, tag="antares.charging"):
    """The approach. Escape! is open where it is first seen; shots, all along it."""

    _: KW_ONLY
    target: str
    target_stood: tuple[Point, ...]
    will_reach: bool | None = None
    """Given when this is only the stretch of the charge that the enemy sees (F4)."""
    is_under_way: bool = False
    """The target's side saw it before that stretch, so it is too late to Escape!"""

    @classmethod
    def at(cls, state: Battle, unit: Squad, target: Squad, spent: float = 0) -> "Charging":
        run = manoeuvre(state, unit, max(state.run(unit) - spent, 0))
        paths = assault_paths(state, unit, target, spent) or run_at(run, target.circles)
        stood = tuple(model.at for model in target.models)
        return cls.of(unit, Move(paths), verb="charge", target=target.id, target_stood=stood)

    def trigger(self, state: Battle) -> Trigger:
        trigger = super().trigger(state)
        if not self._will_reach(state):
            return trigger
        assault = [
            each
            for each in state.rules.reactions
            if each.trigger == "assault" and (each.shoots or not self.is_under_way)
        ]
        return replace(trigger, reactions=[*assault, *trigger.reactions], target=self.target)

    def cut_to(self, state: Battle, span: SeenSpan) -> Self:
        cut, is_under_way = super().cut_to(state, span), self._was_seen_before(span.start)
        return evolve(cut, will_reach=self._will_reach(state), is_under_way=is_under_way)

    def ask(self, state: Battle) -> Choice | Window | None:
        return None if self._target_has_fled(state) else super().ask(state)

    def run(self, step: Step[Battle]) -> Frames:
        state = step.state
        if not self._target_has_fled(state):
            return super().run(step)
        step.put(self.unturned(state))
        unit = step.state.unit(self.unit)
        behind = tuple(part(path, 0, self.done) for path in self.living_paths(state))
        spent = manoeuvre(state, unit, inf).cost(behind) if self.done else 0
        new = Charging.at(step.state, unit, state.unit(self.target), spent)
        fog = MoveInFog(is_partly_seen=self.fog.is_partly_seen, is_halted=self.fog.is_halted)
        planned = {"models": new.models, "paths": new.paths, "faced": new.faced, "fog": fog}
        return (evolve(self, target_stood=new.target_stood, done=0.0, **planned),)

    def arrive(self, step: Step[Battle]) -> Frames:
        self.explain_ambushers(step)
        state = step.state
        unit, target = state.unit(self.unit), state.unit(self.target)
        if not target.on_table or not in_contact(state.table, unit.circles, target.circles):
            step.lapse(unit, f"did not reach {target.name}", "AN16")
            return ()
        return (Fight.of(state, unit, target),)

    def waiting(self, state: Battle) -> Waiting | None:
        line = super().waiting(state)
        return line and replace(line, target=self.target)

    def _target_has_fled(self, state: Battle) -> bool:
        unit, target = state.unit(self.unit), state.unit(self.target)
        is_too_late = self._was_seen_before(self.done) or self.must_stop(state)
        if is_too_late or not (unit.on_table and target.on_table):
            return False
        return any(model.at not in self.target_stood for model in target.models)

    def _was_seen_before(self, fraction: float) -> bool:
        return self.is_under_way or fraction > (self.fog.first_seen or 0)

    def _will_reach(self, state: Battle) -> bool:
        if self.will_reach is not None:
            return self.will_reach
        there, target = (
            self.mover_at(state, self.done if self.fog.is_halted else 1),
            state.unit(self.target),
        )
        return target.on_table and in_contact(state.table, there.circles, target.circles)


@record
class Fight(Exchange[Battle], tag="antares.fight"):
    """The assaulting unit comes first in `attacks`."""

    @classmethod
    def of(cls, state: Battle, unit: Squad, target: Squad) -> "Fight":
        return cls((assault_attack(state, unit, target), assault_attack(state, target, unit)))

    def aftermath(self, step: Step[Battle], impacts: Sequence[Impact]) -> Frames:
        for each in impacts:
            add_pins(step, each.unit, len(each.damage), "AN24", each.by)
        attacker, defender = (step.state.unit(attack.unit) for attack in self.attacks)
        if not (attacker.on_table and defender.on_table):
            return ()
        sides = (attacker, defender), (defender, attacker)
        beaten = [(unit, enemy) for unit, enemy in sides if unit.pins >= enemy.pins]
        for unit, enemy in beaten:
            step.note(unit, f"lost the assault, with {unit.pins} pins to {enemy.pins}", "AN24")
        tests = [BreakTest(unit.id, enemy.id) for unit, enemy in beaten]
        return (*tests, Separate(beaten[0][0].id, beaten[0][1].id))


@record
class Separate(Frame[Battle], tag="antares.separate"):
    """The loser steps back, or the attacker after a tie. If it cannot, the other unit does."""

    unit: str
    enemy: str

    def run(self, step: Step[Battle]) -> Frames:
        wanted = step.state.rules.separation
        for ours, theirs in ((self.unit, self.enemy), (self.enemy, self.unit)):
            unit, enemy = step.state.unit(ours), step.state.unit(theirs)
            if not (unit.on_table and enemy.on_table):
                break
            can_move = plain_pace(unit, step.state.rules.advance) > 0
            if can_move and distance_between(unit, enemy) < wanted - SLACK:
                move = manoeuvre(step.state, unit, wanted * step.state.rules.slow_cost * 2)
                paths = short_of_unknown(step.state, unit, step_clear(move, enemy.circles, wanted))
                move_along(step, unit, paths, "", "AN24", facings=move.facings)
        return ()

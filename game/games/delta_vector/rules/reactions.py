"""What every reaction shares: its weapon, its contested roll and the counter (DV14-DV19)."""

from dataclasses import KW_ONLY
from enum import StrEnum, auto
from math import dist
from typing import Self

from game.engine.abilities import AbilityModifiers
from game.engine.answers import Faces, Pick
from game.engine.dice import modifiers
from game.engine.display import Forecast, Waiting
from game.engine.events import Interrupted
from game.engine.frames import Frame, Frames, Step
from game.engine.questions import Choice, Opening, Option, Roll
from game.engine.records import evolve, record
from game.games.delta_vector.rules.abilities import (
    for_contest,
    for_dice,
    for_range,
    weapon_now,
    worth_claiming,
)
from game.games.delta_vector.rules.contested_roll import (
    Contender,
    Contest,
    ContestDice,
    ContestResult,
    winners,
)
from game.games.delta_vector.rules.firing import Fire, count_reactions, update_activation
from game.games.delta_vector.rules.state import Battle, Ship, Weapon
from game.games.delta_vector.rules.weapons import reacting_weapons, reaction_terms, why_no_shot
from game.geometry.stretches import Stretches
from game.rules.abilities import use_abilities
from game.rules.reaction_windows import log_attempt, log_failure
from game.rules.wording import percent


class Reaction(StrEnum):
    OFFENSIVE = auto()
    RETURN_FIRE = auto()
    EVADE = auto()
    SHIELDS = auto()
    POINT_DEFENCE = auto()

    @property
    def shoots(self) -> bool:
        return self in (Reaction.OFFENSIVE, Reaction.RETURN_FIRE)

    @property
    def label(self) -> str:
        words = "offensive fire" if self is Reaction.OFFENSIVE else self.replace("_", " ")
        return words.capitalize()

    @property
    def rule(self) -> str:
        return _RULES[self][0]

    def opening(self, ship: Ship, stretches: Stretches = ((0.0, 0.0),)) -> Opening:
        return Opening(self.value, ship.id, self.label, _RULES[self][1], self.rule, stretches)


_RULES = {
    Reaction.OFFENSIVE: ("DV13", "Pass a contested roll to shoot, anywhere in the Control Zone."),
    Reaction.RETURN_FIRE: ("DV17", "Pass a contested roll to shoot back; win it to shoot first."),
    Reaction.EVADE: ("DV17", "Make this turn's move now. The target is harder to hit."),
    Reaction.SHIELDS: ("DV17", "Pass a contested roll, and then roll to stop each hit."),
    Reaction.POINT_DEFENCE: ("DV23", "Shoot at each missile. Every shot adds to the counter."),
}


def describe_weapon(weapon: Weapon) -> str:
    """A weapon's rule, in one line."""
    traits = {
        "beam": "double on twice the score needed",
        "kinetic": "+1 when closing fast",
        "missile": f"{weapon.shots} a load",
    }
    words = f'{weapon.range:g}", {weapon.damage} damage, {traits[weapon.kind]}'
    if not weapon.reacts:
        return f"{words}; never reacts"
    return f"{words}; reacts at -{weapon.slow}" if weapon.slow else words


def weapons_with_a_shot(state: Battle, ship: Ship, enemy: Ship) -> list[int]:
    """Those with which a ship could react from where the two are."""
    carried, able = state.weapons(ship), reacting_weapons(state, ship)
    ranges = {i: for_range(state, ship, carried[i], enemy, is_reacting=True) for i in able}
    return [i for i in able if not why_no_shot(state, ship, enemy, i, ranges[i])]


def log_caught(step: Step[Battle], ship: Ship, flown: float) -> None:
    """Log, once a move, that a reaction has halted it so many inches in."""
    caught = step.state.activation.caught
    if ship.id not in caught:
        update_activation(step, caught=(*caught, ship.id))
        when = f'{flown:.1f}" into the move' if round(flown, 1) else "setting off"
        when = "during the move" if step.state.can_be_unknown(ship) else when
        text = f"A reaction caught {ship.name} {when}"
        step.log(Interrupted, ship, text, "G11", at=ship.at)


@record
class Attempt(Frame[Battle]):
    """`unit` reacts to the active ship, `target`. A subclass says what comes of the contest."""

    unit: str
    target: str
    reaction: Reaction
    _: KW_ONLY
    weapon: int | None = None

    def after_contest(self, step: Step[Battle], result: ContestResult, before: Battle) -> Frames:
        """The active ship is first in the result. `before` is the position before the roll."""
        raise NotImplementedError

    def odds(self, state: Battle) -> Forecast:
        """The odds, once any weapon has been chosen."""
        raise NotImplementedError

    def best_forecast(self, state: Battle) -> Forecast:
        """The odds with the best weapon."""
        if not self.reaction.shoots:
            return self.odds(state)
        forecasts = [each.odds(state) for each in self._armed(state).values()]
        best = max(forecasts, key=lambda each: each.worth, default=Forecast("no shot"))
        return best._replace(is_best_weapon=len(forecasts) > 1)

    def contest(self, state: Battle) -> Contest:
        ship = state.unit(self.unit)
        slow = 0 if self.weapon is None else state.weapons(ship)[self.weapon].slow
        reactor = Contender(ship, modifiers(("slow weapon", -slow)))
        reactor = reactor.helped_by(self.contest_abilities(state))
        return Contest(ContestDice.of(state.rules), Contender(state.unit(self.target)), reactor)

    def contest_abilities(self, state: Battle) -> AbilityModifiers:
        """Of one ability's uses, the range of its shot has the first claim, and these the next."""
        if not state.has_abilities:
            return ()
        claims = [self._range_abilities(state)]
        return for_contest(state, state.unit(self.unit), state.unit(self.target), claims)

    def contest_lines(self, state: Battle) -> tuple[str, ...]:
        contest = self.contest(state)
        wins, passes = winners(contest.chances)[1], contest.second_passes
        return (
            f"{contest.second} against {contest.first}",
            f"Wins {percent(wins)}, passes but loses {percent(passes - wins)}, "
            f"fails {percent(1 - passes)}",
        )

    def shot(self, state: Battle) -> Fire | None:
        if self.weapon is None:
            return None
        ship, enemy = state.unit(self.unit), state.unit(self.target)
        weapon, claims = state.weapons(ship)[self.weapon], [self.contest_abilities(state)]
        abilities = self._range_abilities(state)
        abilities += for_dice(state, ship, weapon, enemy, is_reacting=True, claims=claims)
        terms = reaction_terms(state.rules, ship, weapon)
        armed = (abilities,) if abilities else ()
        return Fire(self.unit, self.target, (self.weapon,), terms, abilities=armed)

    def ask(self, state: Battle) -> Choice | Roll | None:
        if not self.reaction.shoots or self.weapon is not None:
            return evolve(self.contest(state).ask("DV14"), unit=self.unit * state.has_fog)
        ship = state.unit(self.unit)
        if len(armed := self._armed(state)) < 2:
            return None
        carried = {each.name: weapon_now(state, ship, each) for each in state.weapons(ship)}
        # The first is the one whose odds the reaction was offered with.
        names = sorted(armed, key=lambda name: armed[name].odds(state).worth, reverse=True)
        options = tuple(
            Option(Pick(name), carried[name].label, describe_weapon(carried[name]), "DV22")
            for name in names
        )
        prompt = f"Which weapon will {ship.name} react with?"
        return Choice(ship.side, prompt, "DV24", options, unit=ship.id, is_of_weapon=True)

    def run(self, step: Step[Battle]) -> Frames:
        return (*self._armed(step.state).values(),)

    def answer(self, step: Step[Battle], answer: Pick | Faces) -> Frames:
        state, reaction = step.state, self.reaction
        if isinstance(answer, Pick):
            return (self._armed(state)[answer.action],)
        ship = state.unit(self.unit)
        log_attempt(
            step, ship, self.target, reaction.value, reaction.label, reaction.rule, is_attack=False
        )
        contest = self.contest(state)
        use_abilities(step, contest.second.abilities)
        result = contest.resolve(step, answer, may_be_secret=state.can_be_unknown(ship))
        count_reactions(step, step.state.unit(self.unit), 1)
        if not result.second_passed:
            step.put(step.state.unit(self.unit), failed=True)
            log_failure(step, ship, reaction.value, "DV15")
        return self.after_contest(step, result, state)

    def forecast(self, state: Battle, answer: Pick | Faces) -> Forecast | None:
        armed = self._armed(state).get(answer.action) if isinstance(answer, Pick) else None
        return armed.odds(state) if armed else None

    def waiting(self, state: Battle) -> Waiting:
        ship = state.unit(self.unit)
        return Waiting.of(ship, self.reaction.label, self.target)

    def _range_abilities(self, state: Battle) -> AbilityModifiers:
        if self.weapon is None or not state.has_abilities:
            return ()
        ship, enemy = state.unit(self.unit), state.unit(self.target)
        weapon = state.weapons(ship)[self.weapon]
        ranges = for_range(state, ship, weapon, enemy, is_reacting=True)
        return worth_claiming(state, ranges, dist(ship.at, enemy.at) - weapon.range)

    def _armed(self, state: Battle) -> dict[str, Self]:
        """This attempt with each weapon that has a shot, by the weapon's name."""
        ship = state.unit(self.unit)
        usable = weapons_with_a_shot(state, ship, state.unit(self.target))
        return {ship.profile.weapons[each]: evolve(self, weapon=each) for each in usable}

"""An attack, and the Defensive reactions of its target's squadron (DV12, DV14, DV17, DV23)."""

from collections.abc import Iterator
from dataclasses import KW_ONLY
from typing import Any

from game.engine.answers import Pass, React
from game.engine.dice import Modifiers, modifiers
from game.engine.display import Forecast, Spread, Waiting
from game.engine.frames import Frame, Frames, Step
from game.engine.odds import capped, provided, tally
from game.engine.questions import Barred, Opening, Window
from game.engine.records import evolve, record
from game.rules.common.windows import log_offer
from game.rules.common.words import percent
from game.rules.delta_vector.battle import Battle, Ship
from game.rules.delta_vector.contest import Outcome, winners
from game.rules.delta_vector.firing import Fire
from game.rules.delta_vector.fleet import mates
from game.rules.delta_vector.gunnery import (
    Chances,
    counter,
    explained,
    harm_chances,
    mixed,
    point_defence,
    shield_check,
)
from game.rules.delta_vector.helm import Evade
from game.rules.delta_vector.reactions import Attempt, Reaction, bearing_weapons, log_caught


def attack_terms(state: Battle, ship: Ship, target: str) -> Modifiers:
    """The modifiers to a shot of the ship's own activation (DV18, DV20)."""
    rules, activation = state.rules, state.activation
    linked = {by for by, at in activation.fired if at == target} & {*activation.ships} - {ship.id}
    bonus = rules.linked_bonus * len(linked) * rules.linked_fire
    return counter(rules, ship.reactions, False) + modifiers(("linked fire", bonus))


@record
class Attack(Frame[Battle], tag="delta_vector.attack"):
    """The defenders are asked until they pass or have all reacted. Then the shot is fired."""

    fire: Fire
    _: KW_ONLY
    flown: float | None = None
    """How many inches into its move the attacker is, if it has further to go."""
    tried: tuple[str, ...] = ()
    passed: bool = False
    is_lost: bool = False
    second: tuple[Frame[Any], ...] = ()
    """The reactions that passed but lost their contest."""

    def reactions(self, state: Battle, ship: Ship) -> Iterator[Reaction]:
        """Those open to the target or to one of its mates."""
        rules, is_target = state.rules, ship.id == self.fire.target
        is_salvo = self.fire.is_salvo(state)
        if is_salvo and not self.is_lost and (is_target or rules.mutual_point_defence):
            yield Reaction.POINT_DEFENCE
        if bearing_weapons(state, ship, state.unit(self.fire.unit)):
            yield Reaction.RETURN_FIRE
        if is_target and (rules.shields_stop_missiles or not is_salvo):
            yield Reaction.SHIELDS
        if not ship.moved:
            yield Reaction.EVADE

    def openings(self, state: Battle) -> tuple[Opening, ...]:
        target = state.unit(self.fire.target)
        if self.passed or not (target.on_table and state.unit(self.fire.unit).on_table):
            return ()
        if not state.rules.may_react(target.side):
            return ()
        return tuple(
            reaction.opening(ship)
            for ship in (target, *mates(state, target))
            if ship.id not in self.tried
            for reaction in self.reactions(state, ship)
        )

    def barred(self, state: Battle) -> list[Barred]:
        target = state.unit(self.fire.target)
        able = {opening.unit for opening in self.openings(state)}
        squadron = {ship.id for ship in mates(state, target)}
        found = []
        for ship in (each for each in state.on_table(target.side) if each.id not in able):
            if ship.id in self.tried:
                found.append(Barred(ship.id, "already reacted to this attack", "DV16"))
            elif ship.id in squadron:
                found.append(Barred(ship.id, "already moved, and no shot at the attacker", "DV17"))
            else:
                found.append(Barred(ship.id, "neither the target nor in its squadron", "DV12"))
        return found

    def ask(self, state: Battle) -> Window | None:
        if not (openings := self.openings(state)):
            return None
        ship, target = state.unit(self.fire.unit), state.unit(self.fire.target)
        prompt = f"{ship.name} aimed the {self.fire.label(state)} at {target.name}. React?"
        if self.is_lost:
            prompt = f"React to the failed attack by {ship.name} on {target.name}?"
        return Window(
            target.side, prompt, "DV12", openings, lambda: self.barred(state), unit=ship.id
        )

    def run(self, step: Step[Battle]) -> Frames:
        return self.second if self.is_lost else (self.fire, *self.second)

    def answer(self, step: Step[Battle], answer: Pass | React) -> Frames:
        ship = step.state.unit(self.fire.unit)
        log_offer(step, ship, self.openings(step.state), answer)
        if isinstance(answer, Pass):
            return (evolve(self, passed=True),)
        if self.flown is not None:
            log_caught(step, ship, self.flown)
        return (self._met_by(answer),)

    def forecast(self, state: Battle, answer: Pass | React) -> Forecast:
        if isinstance(answer, React):
            return self._met_by(answer).best_forecast(state)
        taken = Spread(self.fire.target, self.harm(state))
        lines = () if self.is_lost else explained(self.fire.shots(state))
        return Forecast(f"takes {taken.mean:.1f}", lines, (taken,), -taken.mean)

    def waiting(self, state: Battle) -> Waiting | None:
        return None if self.is_lost else self.fire.waiting(state)

    def harm(self, state: Battle, defender: Ship | None = None) -> Chances:
        """The hull that the target stands to lose, perhaps with one more ship's point defence."""
        fire, rules = self.fire, state.rules
        volley = () if self.is_lost else fire.shots(state)
        counters = [state.unit(each).reactions - 1 for each in fire.defenders]
        left: Chances = (*[0.0] * len(volley), 1.0)
        for earlier in counters + ([defender.reactions] if defender else []):
            downed = (
                tally(float(each.chance) for each in point_defence(rules, earlier, missiles))
                for missiles in range(len(left))
            )
            left = mixed((share, each[::-1]) for share, each in zip(left, downed, strict=True))
        through = float(1 - shield_check(rules).chance) if fire.shielded else 1.0
        harm = mixed(
            (share, harm_chances(volley[:n], through)) for n, share in enumerate(left) if share
        )
        return capped(harm, state.unit(fire.target).wounds)

    def _met_by(self, react: React) -> "Defence":
        attack = evolve(self, tried=(*self.tried, react.unit))
        return Defence(react.unit, self.fire.unit, Reaction(react.reaction), attack)


@record
class Defence(Attempt, tag="delta_vector.defence"):
    attack: Attack

    def blunted(self, state: Battle, outcome: Outcome) -> Attack:
        """The attack as the contest leaves it, apart from point defence."""
        attack, fire = self.attack, self.attack.fire
        if self.unit != fire.target:
            return attack
        if outcome.second_passed and self.reaction is Reaction.SHIELDS:
            fire = evolve(fire, shielded=True)
        if outcome.second_passed and self.reaction is Reaction.EVADE:
            fire = evolve(fire, terms=fire.terms + modifiers(("evasion", -state.rules.evasion)))
        is_lost = state.rules.attacker_can_fail and not outcome.first_passed
        return evolve(attack, fire=fire, is_lost=is_lost)

    def follow(self, step: Step[Battle], outcome: Outcome, shot: Fire | None) -> Frames:
        attack = self.blunted(step.state, outcome)
        if attack.is_lost and not self.attack.is_lost:
            step.lapse(step.state.unit(self.target), "failed, and lost the attack", "DV14")
        if not outcome.second_passed:
            return (attack,)
        if self.reaction is Reaction.POINT_DEFENCE:
            defenders = (*attack.fire.defenders, self.unit)
            return (evolve(attack, fire=evolve(attack.fire, defenders=defenders)),)
        effect = Evade(self.unit) if self.reaction is Reaction.EVADE else shot
        if effect is None:
            return (attack,)
        if outcome.second_wins:
            return effect, attack
        return (evolve(attack, second=(*attack.second, effect)),)

    def foresee(self, state: Battle) -> Forecast:
        ship, enemy = state.unit(self.unit), state.unit(self.target)
        victim, shot = state.unit(self.attack.fire.target), self.shot(state)
        volley = shot.shots(state) if shot else ()
        reply = capped(harm_chances(volley), enemy.wounds)
        taken, dealt, harms = [], [], dict[tuple[bool, bool], Chances]()
        for outcome, chance in self.contest(state).chances.items():
            if (case := (outcome.first_passed, outcome.second_passed)) not in harms:
                defends = outcome.second_passed and self.reaction is Reaction.POINT_DEFENCE
                harms[case] = self.blunted(state, outcome).harm(state, ship if defends else None)
            harm, fires = harms[case], float(outcome.second_passed)
            # Whoever fires second does so only if it survives (DV14).
            if outcome.second_wins:
                harm = provided(sum(reply[: enemy.wounds]), harm)
            elif ship is victim:
                fires *= sum(harm[: ship.wounds])
            taken.append((float(chance), harm))
            dealt.append((float(chance), provided(fires, reply)))
        loss, gain = Spread(victim.id, mixed(taken)), Spread(enemy.id, mixed(dealt))
        lines = (*self.contest_lines(state), *explained(volley), *self._notes(state))
        if shot:
            headline = f"deals {gain.mean:.1f}, takes {loss.mean:.1f}"
            return Forecast(headline, lines, (gain, loss), gain.mean - loss.mean)
        headline = f"takes {loss.mean:.1f}"
        if self.reaction is Reaction.EVADE and ship is victim and not self.attack.is_lost:
            _, wins = winners(self.contest(state).chances)
            headline += f", moves first at {percent(wins)}"
        return Forecast(headline, lines, (loss,), -loss.mean)

    def _notes(self, state: Battle) -> Iterator[str]:
        rules, ship, fire = state.rules, state.unit(self.unit), self.attack.fire
        if self.reaction is Reaction.SHIELDS:
            yield f"Each hit is stopped at {percent(shield_check(rules).chance)}"
        if self.reaction is Reaction.POINT_DEFENCE:
            checks = point_defence(rules, ship.reactions, len(fire.shots(state)))
            yield f"Missiles are downed at {', '.join(percent(each.chance) for each in checks)}"
        if self.reaction is Reaction.EVADE:
            is_target = ship.id == fire.target
            yield (
                f"-{rules.evasion} to be hit. If it wins it moves first, and the shot is measured "
                "again: it takes nothing if it gets out of range or sight"
                if is_target
                else "It moves, which does not help the target"
            )
        if ship.id == fire.target and rules.attacker_can_fail:
            odds = self.contest(state).chances.items()
            fails = sum(chance for outcome, chance in odds if not outcome.first_passed)
            yield f"The attacker fails and loses its shot at {percent(fails)}"

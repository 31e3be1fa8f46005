"""An attack, and the Defensive reactions of its target's squadron (DV12, DV14, DV17, DV23)."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import KW_ONLY

from game.engine.abilities import AbilityModifiers
from game.engine.answers import Pass, React
from game.engine.dice import Modifiers, modifiers
from game.engine.display import Forecast, Spread, Waiting
from game.engine.events import Reveal
from game.engine.frames import Frame, Frames, Step, UnitActivity
from game.engine.questions import Barred, Opening, Window
from game.engine.records import evolve, record
from game.engine.sides import Side
from game.games.delta_vector.rules.abilities import (
    Claimant,
    Claims,
    claims_of,
    for_saves,
    for_thrust,
    joined,
    weapon_with,
)
from game.games.delta_vector.rules.contested_roll import ContestResult, winners
from game.games.delta_vector.rules.firing import Fire
from game.games.delta_vector.rules.fleet import mates
from game.games.delta_vector.rules.odds import (
    FireOdds,
    attack_damage,
    distinct_courses,
    exchange_forecast,
    exchange_losses,
    fire_odds,
)
from game.games.delta_vector.rules.plotting import ShipPlotting, after_evading, evade
from game.games.delta_vector.rules.reactions import (
    Attempt,
    Reaction,
    log_caught,
    weapons_with_a_shot,
)
from game.games.delta_vector.rules.state import Battle, Ship
from game.games.delta_vector.rules.weapons import (
    Chances,
    counter_terms,
    describe_dice,
    mixture,
    point_defence,
    shield_check,
)
from game.geometry.plane import Point
from game.rules.abilities import use_abilities
from game.rules.fog.spotting import reveal
from game.rules.plotting import Plot
from game.rules.reaction_windows import log_offer
from game.rules.wording import percent


def attack_terms(state: Battle, ship: Ship, target: str) -> Modifiers:
    """The modifiers to a shot of the ship's own activation (DV18, DV20)."""
    rules, activation = state.rules, state.activation
    linked = {by for by, at in activation.fired if at == target} & {*activation.ships} - {ship.id}
    bonus = rules.linked_bonus * len(linked) * rules.linked_fire
    return counter_terms(rules, ship.reactions, False) + modifiers(("linked fire", bonus))


@record
class DeclaredAttack(Frame[Battle], Claimant, tag="delta_vector.attack"):
    """The defenders are asked until they pass or have all reacted. Then the shot is fired."""

    fire: Fire
    _: KW_ONLY
    flown: float | None = None
    """How many inches into its move the attacker is, if it has further to go."""
    tried: tuple[str, ...] = ()
    passed: bool = False
    is_lost: bool = False
    second: tuple[Frame, ...] = ()
    """The reactions that passed but lost their contest."""

    def claims(self) -> Claims:
        return claims_of(self.second if self.is_lost else (self.fire, *self.second))

    def reactions(self, state: Battle, ship: Ship) -> Iterator[Reaction]:
        """Those open to the target or to one of its mates."""
        rules, is_target = state.rules, ship.id == self.fire.target
        is_salvo = self.fire.is_salvo(state)
        if is_salvo and not self.is_lost and (is_target or rules.mutual_point_defence):
            yield Reaction.POINT_DEFENCE
        if weapons_with_a_shot(state, ship, state.unit(self.fire.unit)):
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
        if Reaction(answer.reaction) in (Reaction.RETURN_FIRE, Reaction.POINT_DEFENCE):
            reveal(step, answer.unit, Reveal.ATTACK)
        return (self.defence_for(answer),)

    def seen_by(self, state: Battle, side: Side | None) -> Frames:
        if state.unit(self.fire.target).side is side:
            return (evolve(self, flown=None),)  # The attacker may have come part of the way unseen.
        # Who has been asked, and who has yet to act, is the defender's secret.
        (fire,) = self.fire.seen_by(state, side) or (None,)
        return (DeclaredAttack(fire, is_lost=self.is_lost),) if isinstance(fire, Fire) else ()

    def forecast(self, state: Battle, answer: Pass | React) -> Forecast:
        """The odds if nobody else reacts, with those of the reactions that have been made."""
        if isinstance(answer, React):
            return self.defence_for(answer).best_forecast(state)
        losses = self.losses(state, self.harm(state))
        lines = () if self.is_lost else describe_dice(self.fire.shots(state))
        return exchange_forecast(self.fire, *losses, lines)

    def waiting(self, state: Battle) -> Waiting | None:
        return None if self.is_lost else self.fire.waiting(state)

    def harm(self, state: Battle, defender: Ship | None = None) -> Chances:
        """The hull that the target stands to lose, perhaps with one more ship's point defence."""
        return (1.0,) if self.is_lost else attack_damage(state, self.fire, defender)

    def losses(
        self,
        state: Battle,
        harm: Chances,
        first: Sequence[FireOdds] = (),
        last: Sequence[FireOdds] = (),
    ) -> tuple[Chances, Chances]:
        """The attacker's and the target's losses, if the attack comes between these shots."""
        in_order = *first, FireOdds(self.fire.unit, harm), *fire_odds(state, self.second), *last
        return exchange_losses(state.unit(self.fire.unit), state.unit(self.fire.target), in_order)

    def defence_for(self, react: React) -> "Defence":
        attack = evolve(self, tried=(*self.tried, react.unit))
        return Defence(react.unit, self.fire.unit, Reaction(react.reaction), attack)


@record
class Defence(Attempt, Claimant, tag="delta_vector.defence"):
    attack: DeclaredAttack

    def claims(self) -> Claims:
        return self.attack.claims()

    def seen_by(self, state: Battle, side: Side | None) -> Frames:
        attack = self.attack.seen_by(state, side)
        return (
            [evolve(self, attack=each) for each in attack]
            if state.knows(side, self.unit)
            else attack
        )

    def saves(self, state: Battle) -> AbilityModifiers:
        """The abilities of the shields or the point defence that it attempts."""
        if self.reaction not in (Reaction.SHIELDS, Reaction.POINT_DEFENCE):
            return ()
        ship, enemy = state.unit(self.unit), state.unit(self.target)
        return for_saves(state, ship, enemy, [self.contest_abilities(state)])

    def evasion(self, state: Battle) -> "Evade":
        claims = [self.contest_abilities(state)]
        return Evade(self.unit, for_thrust(state, state.unit(self.unit), claims))

    def attack_after(self, state: Battle, result: ContestResult) -> DeclaredAttack:
        """The attack as the contest leaves it, apart from point defence."""
        attack, fire = self.attack, self.attack.fire
        if result.second_passed and (saves := self.saves(state)):
            fire = evolve(fire, saves=(*fire.saves, (self.unit, saves)))
            attack = evolve(attack, fire=fire)
        if self.unit != fire.target:
            return attack
        if result.second_passed and self.reaction is Reaction.SHIELDS:
            fire = evolve(fire, shielded=True)
        if result.second_passed and self.reaction is Reaction.EVADE:
            fire = evolve(fire, terms=fire.terms + modifiers(("evasion", -state.rules.evasion)))
        is_lost = state.rules.attacker_can_fail and not result.first_passed
        return evolve(attack, fire=fire, is_lost=is_lost)

    def after_contest(self, step: Step[Battle], result: ContestResult, before: Battle) -> Frames:
        attack = self.attack_after(before, result)
        if attack.is_lost and not self.attack.is_lost:
            step.lapse(step.state.unit(self.target), "failed, and lost the attack", "DV14")
        if not result.second_passed:
            return (attack,)
        if self.reaction is Reaction.POINT_DEFENCE:
            defenders = (*attack.fire.defenders, self.unit)
            return (evolve(attack, fire=evolve(attack.fire, defenders=defenders)),)
        effect = self.evasion(before) if self.reaction is Reaction.EVADE else self.shot(before)
        if effect is None:
            return (attack,)
        if result.second_wins:
            return effect, attack
        return (evolve(attack, second=(*attack.second, effect)),)

    def odds(self, state: Battle) -> Forecast:
        if not self.may_move_first:
            return exchange_forecast(self.attack.fire, *self._losses(state), self._lines(state))
        plotting, fire = self.evasion(state).plotting(state), self.attack.fire
        attacker = state.unit(fire.unit)
        carried = state.weapons(attacker)
        weapons = [weapon_with(carried[index], each) for index, each in fire.armed.items()]
        return self.forecast_courses(state, distinct_courses(plotting, attacker, weapons))

    @property
    def may_move_first(self) -> bool:
        """Whether it is the target's evasion, whose course may then alter the shot (DV17)."""
        return self.reaction is Reaction.EVADE and self.unit == self.attack.fire.target

    def forecast_courses(self, state: Battle, ends: Iterable[Point]) -> Forecast:
        """The range of an evasion's odds over some courses. Its worth is the best safe one's."""
        odds, evasion = self.contest(state).chances, self.evasion(state)
        harms: dict[Point, Chances] = {}
        for result in (each for each in odds if each.second_wins):
            attack = self.attack_after(state, result)
            if not attack.is_lost:
                harms = evasion.harms(state, attack, ends)
                break
        ranked = sorted(harms, key=lambda end: Spread(self.unit, harms[end]).mean)
        plotting, lines = evasion.plotting(state), self._lines(state)
        safe = next((end for end in ranked if not plotting.course(end).warning), None)
        least, most = (harms[ranked[0]], harms[ranked[-1]]) if ranked else ((1.0,), (1.0,))
        at_most = self._losses(state, most)[1] if least != most else ()
        forecast = exchange_forecast(self.attack.fire, *self._losses(state, least), lines, at_most)
        # With no safe course, it is judged as if it stayed where it is.
        losses = self._losses(state, harms[safe] if safe else None)
        return forecast._replace(
            headline=f"{forecast.headline}, moves first at {percent(winners(odds)[1])}",
            worth=exchange_forecast(self.attack.fire, *losses, lines).worth,
        )

    def _losses(self, state: Battle, once_moved: Chances | None = None) -> tuple[Chances, Chances]:
        """`once_moved` is the attack's damage if the ship wins, and so has moved."""
        ship, reply = state.unit(self.unit), fire_odds(state, filter(None, [self.shot(state)]))
        dealt, taken, harms = [], [], dict[tuple[bool, bool], Chances]()
        for result, chance in self.contest(state).chances.items():
            attack = self.attack_after(state, result)
            if (case := (result.first_passed, result.second_passed)) not in harms:
                defends = result.second_passed and self.reaction is Reaction.POINT_DEFENCE
                harms[case] = attack.harm(state, ship if defends else None)
            if result.second_wins:
                harm = once_moved if once_moved and not attack.is_lost else harms[case]
                ours, theirs = attack.losses(state, harm, first=reply)
            else:
                ours, theirs = attack.losses(state, harms[case], last=reply * result.second_passed)
            dealt.append((float(chance), ours))
            taken.append((float(chance), theirs))
        return mixture(dealt), mixture(taken)

    def _lines(self, state: Battle) -> tuple[str, ...]:
        volley = shot.shots(state) if (shot := self.shot(state)) else ()
        return *self.contest_lines(state), *describe_dice(volley), *self._notes(state)

    def _notes(self, state: Battle) -> Iterator[str]:
        rules, ship, fire = state.rules, state.unit(self.unit), self.attack.fire
        saves = self.saves(state)
        if self.reaction is Reaction.SHIELDS:
            yield f"Each hit is stopped at {percent(shield_check(rules, saves).chance)}"
        if self.reaction is Reaction.POINT_DEFENCE:
            checks = point_defence(rules, ship.reactions, len(fire.shots(state)), saves)
            if checks:
                yield f"Missiles are downed at {', '.join(percent(each.chance) for each in checks)}"
        yield from map(str, saves)
        if self.reaction is Reaction.EVADE:
            yield from map(str, self.evasion(state).boosts)
            yield (
                f"-{rules.evasion} to be hit. If it wins it moves first, and its course decides "
                "the range, the relative velocity and the cover"
                if self.may_move_first
                else "It moves, which does not help the target"
            )
        if fire.abilities and not self.attack.is_lost:
            yield from map(str, dict.fromkeys(joined(s.check.abilities for s in fire.shots(state))))
        if ship.id == fire.target and rules.attacker_can_fail:
            fails = self.contest(state).first_fails
            yield f"The attacker fails and loses its shot at {percent(fails)}"


@record
class Evade(UnitActivity[Battle], Claimant, tag="delta_vector.evade"):
    """The ship's move for the turn, made as a reaction. It opens no other (DV11, DV17)."""

    doing = "evading"

    boosts: AbilityModifiers = ()
    """What abilities do to its Thrust."""

    def claims(self) -> Claims:
        return (self.boosts,)

    def plotting(self, state: Battle) -> ShipPlotting:
        ship = state.unit(self.unit)
        return ShipPlotting.of(state, ship, self.boosts, f"Evade with {ship.name}", "DV17")

    def ask(self, state: Battle) -> ShipPlotting | None:
        return self.plotting(state) if state.unit(self.unit).on_table else None

    def run(self, step: Step[Battle]) -> Frames:
        step.lapse(step.state.unit(self.unit), "went down before moving away")
        return ()

    def answer(self, step: Step[Battle], answer: Plot) -> Frames:
        use_abilities(step, self.plotting(step.state).boosts_used(answer.end))
        evade(step, step.state.unit(self.unit), answer.end)
        return ()

    def awaited(self, state: Battle) -> DeclaredAttack | None:
        """The attack on this ship that waits for it to move, if there is one."""
        top = state.stack[0]
        attack = state.stack[1] if isinstance(top, Evade) and top.unit == self.unit else None
        if isinstance(attack, DeclaredAttack) and not attack.is_lost:
            return attack if attack.fire.target == self.unit else None
        return None

    def forecast(self, state: Battle, answer: Plot) -> Forecast | None:
        if not (attack := self.awaited(state)):
            return None
        there = self._after(state, answer.end)
        return attack.forecast(there, Pass()) if there.unit(self.unit).on_table else None

    def harms(
        self, state: Battle, attack: DeclaredAttack, ends: Iterable[Point]
    ) -> dict[Point, Chances]:
        """An attack's damage after each course that leaves the ship in the battle."""
        moved = ((end, self._after(state, end)) for end in ends)
        return {end: attack.harm(there) for end, there in moved if there.unit(self.unit).on_table}

    def _after(self, state: Battle, end: Point) -> Battle:
        return after_evading(state, state.unit(self.unit), end)

"""Naming a target, and the window that opens before any die is rolled (AN12-AN15)."""

from functools import partial

from game.engine.answers import Pass, Pick, React, WeaponChoice
from game.engine.display import Forecast, Waiting
from game.engine.events import Aside, Note, Reveal
from game.engine.frames import Frame, Frames, Step
from game.engine.questions import Choice, Opening, Option, WeaponOptions, Window
from game.engine.records import evolve, record
from game.engine.sides import Side
from game.games.antares.rules.moves import attempt
from game.games.antares.rules.odds import (
    Incoming,
    as_loss,
    describe_reactions,
    forecast_reaction,
    forecast_volley,
)
from game.games.antares.rules.reactions import Trigger
from game.games.antares.rules.shooting import Shoot, volley
from game.games.antares.rules.state import Battle, Order, Reaction
from game.rules.attacks import Attack
from game.rules.fog.spotting import reveal
from game.rules.reaction_windows import log_offer, unopposed
from game.rules.shooting import LineOfFire
from game.rules.smoke import SMOKE, LaySmoke, can_lay_smoke, smoke_options
from game.rules.targeting import (
    at_each_enemy,
    has_target,
    log_no_shot,
    target_choice,
    weapon_options,
)

HOLD_FIRE = Pick("hold_fire")


def forecast_shot(state: Battle, attack: Attack, weapons: WeaponChoice | None = None) -> Forecast:
    """The odds of a volley whose target has yet to be named, and so may still react."""
    openings = TakeAim(attack.unit, attack.target).trigger(state).openings
    lines = describe_reactions(state, openings, state.unit(attack.unit), attack.target, weapons)
    return unopposed(forecast_volley(state, attack), lines)


@record
class ChooseTarget(Frame[Battle], tag="antares.choose_target"):
    unit: str

    def ask(self, state: Battle) -> Choice | None:
        unit = state.unit(self.unit)
        if not unit.on_table or unit.order is Order.DOWN:
            return None
        if not (can_lay_smoke(unit) or has_target(state, unit)):
            return None

        about = "Each model that sees the target and has it in range shoots."
        options = at_each_enemy(state, unit, "shoot", about, "AN23")
        options += [*smoke_options(unit), Option(HOLD_FIRE, "Hold fire")]
        prompt = f"Pick a target for {unit.name}"
        return target_choice(state, unit, prompt, "AN23", options)

    def run(self, step: Step[Battle]) -> Frames:
        unit = step.state.unit(self.unit)
        if unit.on_table and unit.order is not Order.DOWN:
            log_no_shot(step, Aside, unit, "had no target in sight and range", "G14")
        elif unit.on_table:
            step.lapse(unit, "went Down, and did not shoot")
        return ()

    def answer(self, step: Step[Battle], answer: Pick) -> Frames:
        if answer == HOLD_FIRE:
            log_no_shot(step, Note, step.state.unit(self.unit), "held fire", "AN23")
            return ()
        if answer == SMOKE:
            return (LaySmoke(self.unit),)
        reveal(step, self.unit, Reveal.ATTACK)
        return (TakeAim(self.unit, answer.target, weapons=answer.weapons),)

    def forecast(self, state: Battle, answer: Pick) -> Forecast | None:
        if not answer.target:
            return None
        attack = volley(state, state.unit(self.unit), state.unit(answer.target), answer.weapons)
        return forecast_shot(state, attack, answer.weapons) if attack else None


@record
class TakeAim(Frame[Battle], tag="antares.take_aim"):
    unit: str
    target: str
    tried: tuple[str, ...] = ()
    weapons: WeaponChoice | None = None

    def trigger(self, state: Battle) -> Trigger:
        is_open = self._goes_on(state) and state.unit(self.target).on_table
        reactions = [each for each in state.rules.reactions if is_open and each.trigger == "shot"]
        if not state.knows(state.unit(self.target).side, self.unit):
            reactions = list(filter(needs_no_enemy, reactions))
        return Trigger(state, state.unit(self.unit), reactions, self.target, tried=self.tried)

    def seen_by(self, state: Battle, side: Side | None) -> Frames:
        if not state.knows(side, self.target):
            return ()
        if state.knows(side, self.unit):
            return (self,)
        return (
            UnseenShot(self.target, tuple(each.reaction for each in self.trigger(state).openings)),
        )

    def ask(self, state: Battle) -> Window | None:
        trigger = self.trigger(state)
        if not (openings := tuple(trigger.openings)):
            return None
        unit, target = trigger.enemy, state.unit(self.target)
        prompt = f"React to the shot by {unit.name} at {target.name}?"

        def weapons(react: React) -> WeaponOptions:
            if not state.rules.reaction(react.reaction).shoots:
                return {}
            line = LineOfFire(state, state.unit(react.unit), unit, is_reaction=True)
            return weapon_options(line.unit, lambda: line)

        barred = partial(trigger.barred, openings)
        return Window(target.side, prompt, "AN15", openings, barred, weapons=weapons, unit=unit.id)

    def run(self, step: Step[Battle]) -> Frames:
        if not self._goes_on(step.state):
            step.lapse(step.state.unit(self.unit), "could no longer shoot")
            return ()
        if not self.tried:
            target = step.state.unit(self.target)
            reason, rule = self.trigger(step.state).why_not(target)
            step.explain(target, step.state.unit(self.unit), f"could not react: {reason}", rule)
        return (self._shot,)

    def answer(self, step: Step[Battle], answer: Pass | React) -> Frames:
        state = step.state
        log_offer(step, state.unit(self.unit), self.trigger(state).openings, answer)
        if isinstance(answer, Pass):
            return (self._shot,)
        goes_on = evolve(self, tried=(*self.tried, answer.unit))
        # A Firefight takes the waiting shot into itself, so that both are rolled at once (AN12).
        if state.rules.reaction(answer.reaction).effect == "exchange_fire":
            return (attempt(step, answer, self.unit, (goes_on,), incoming=self.weapons),)
        return attempt(step, answer, self.unit), goes_on

    def waiting(self, state: Battle) -> Waiting:
        unit, target = state.unit(self.unit), state.unit(self.target)
        return Waiting.of(unit, f"aiming at {target.name}", target.id)

    def forecast(self, state: Battle, answer: Pass | React) -> Forecast | None:
        enemy, target = state.unit(self.unit), state.unit(self.target)
        if isinstance(answer, Pass):
            shot = volley(state, enemy, target, self.weapons)
            return as_loss(forecast_volley(state, shot)) if shot else None
        unit, reaction = state.unit(answer.unit), state.rules.reaction(answer.reaction)
        incoming = Incoming(self.weapons) if unit is target else None
        return forecast_reaction(state, unit, reaction, enemy, answer.weapons, incoming)

    @property
    def _shot(self) -> Shoot:
        return Shoot(self.unit, self.target, weapons=self.weapons)

    def _goes_on(self, state: Battle) -> bool:
        unit = state.unit(self.unit)
        return unit.on_table and unit.order is not Order.DOWN


def needs_no_enemy(reaction: Reaction) -> bool:
    """Whether a target can make it without knowing the shooter, as it can Go Down (AN14, F6)."""
    is_at_any_range = reaction.within is None and reaction.over is None
    return reaction.effect == "none" and reaction.who == "target" and is_at_any_range


@record
class UnseenShot(Frame[Battle], tag="antares.unseen_shot"):
    """What its target knows of a `TakeAim` by an unknown unit. It is only in observations."""

    target: str
    reactions: tuple[str, ...]

    def ask(self, state: Battle) -> Window | None:
        target, reactions = state.unit(self.target), map(state.rules.reaction, self.reactions)
        openings = tuple(Opening(r.name, target.id, r.label, r.about, r.rule) for r in reactions)
        prompt = f"React to a shot at {target.name} by an unseen unit?"
        return Window(target.side, prompt, "AN15", openings) if openings else None

    def answer(self, step: Step[Battle], answer: Pass | React) -> Frames:
        return (attempt(step, answer, ""),) if isinstance(answer, React) else ()

    def waiting(self, state: Battle) -> Waiting:
        target = state.unit(self.target)
        return Waiting(target.side.other, f"An unseen unit: aiming at {target.name}", "", target.id)

"""The bot that answers from doctrines, and leaves the rest to their `otherwise` bot."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile
from math import inf
from random import Random
from typing import Any

from propcache.api import cached_property

from game.bots.bot import Bot, BotRandom
from game.bots.candidate import Candidate
from game.bots.doctrine import choices, courses, movement
from game.bots.doctrine.contacts import on_contact
from game.bots.doctrine.context import UnitContext
from game.bots.doctrine.draws import Drawn
from game.bots.doctrine.memory import Memory
from game.bots.doctrine.plans import UnitOrder
from game.bots.doctrine.reactions import dodge_order, react, reaction_weapon
from game.bots.doctrine.rule_matching import may_improvise, unit_orders
from game.bots.doctrine.schema import (
    NO_PLAYBOOK,
    RULE_LISTS,
    Doctrine,
    Playbook,
    SideDoctrines,
    rule_ref,
)
from game.bots.doctrine.vocabulary import Intent, Vocabulary
from game.bots.followed_rules import RuleRef
from game.bots.ladder import BOTS
from game.bots.strategy import strategy_of
from game.engine.answers import Pass, Pick
from game.engine.observation import Observation
from game.engine.position import Position
from game.engine.questions import Choice, Window
from game.engine.records import evolve
from game.engine.sides import Side
from game.engine.state import State
from game.engine.table_questions import Deployment, Movement
from game.geometry.plane import centroid
from game.rules.fog.contact import is_contact
from game.rules.placing import placed
from game.rules.plotting import Plotting
from game.rules.smoke import SmokeLaying
from game.rules.zones import zone_of


@dataclass(frozen=True)
class DoctrineBot(Bot):
    """Follows `doctrine` with the whole side or, if it is given none, the playbook's doctrines."""

    playbook: Playbook = NO_PLAYBOOK
    doctrine: Doctrine | None = None

    @cached_property
    def about(self) -> str:  # type: ignore[override]
        if not self.doctrine:
            return "The scenario's own enemy, as its author scripted it."
        return " ".join(self.doctrine.about.split()) or "Follows a doctrine."

    def choose(self, seen: Observation, random: Random) -> Candidate:
        assert seen.question
        side = seen.question.side
        memory = Memory(side, seen.history)
        return _Decision(seen, random, self.playbook, self._doctrines(side), memory).answer()

    def rules(self, side: Side) -> list[RuleRef]:
        """All that it has for a side, with those of units' own doctrines first."""
        doctrines = self._doctrines(side)
        return [
            rule_ref(side, owner, doctrine, section, number)
            for owner, doctrine in (*doctrines.by_unit, ("", doctrines.shared))
            if doctrine
            for section in RULE_LISTS
            for number, _ in enumerate(getattr(doctrine, section), start=1)
        ]

    def _doctrines(self, side: Side) -> SideDoctrines:
        return SideDoctrines(self.doctrine) if self.doctrine else self.playbook.sides[side]


def with_playbook(bot: Bot, playbook: Playbook) -> Bot:
    """A bot that was loaded without a scenario, ready to play one."""
    return replace(bot, playbook=playbook) if isinstance(bot, DoctrineBot) else bot


@dataclass(frozen=True)
class _Decision:
    seen: Observation
    random: Random
    playbook: Playbook
    doctrines: SideDoctrines
    memory: Memory

    def answer(self) -> Candidate:
        scripted: Candidate | Drawn | None
        match question := self.seen.question:
            case Window():
                return self._reaction(question)
            case Choice() if is_contact(question):
                scripted = on_contact(self._contexts(question.unit), self._orders(question.unit))
            case Choice(is_of_weapon=True):
                scripted = reaction_weapon(self._contexts(question.unit), question)
            case Choice():
                scripted = self._pick(question)
            case Deployment():
                scripted = self._deployment(question)
            case Movement() | Plotting():
                scripted = self._move(question)
            case SmokeLaying():
                scripted = self._smoke(question)
            case _:
                scripted = None
        if isinstance(scripted, Candidate):
            return scripted
        own = self._improvised(self.seen.position)
        return own._replace(followed=(scripted.followed,)) if scripted else self._credited(own)

    def _credited(self, own: Candidate) -> Candidate:
        """The bot's own choice, with the rule that told its unit to `improvise`, if one did."""
        question = self.seen.question
        if not isinstance(question, Choice | Plotting) or is_contact(question):
            return own
        unit = question.unit or getattr(own.answer, "unit", "")
        if not (unit and any(map(may_improvise, self._doctrines(unit).values()))):
            return own
        orders = (each for each in self._orders(unit) if not each.plan.intents)
        return next((own._replace(followed=(each.drawn.followed,)) for each in orders), own)

    @property
    def _vocabulary(self) -> Vocabulary[Any, Any]:
        return strategy_of(self.seen.ruleset).vocabulary

    def _doctrines(self, unit: str) -> dict[str, Doctrine]:
        """By their owners: its own, and then the side's."""
        both = {unit: dict(self.doctrines.by_unit).get(unit), "": self.doctrines.shared}
        return {owner: doctrine for owner, doctrine in both.items() if doctrine}

    def _contexts(self, unit: str) -> list[UnitContext]:
        state, subject = self._state, self._state.unit(unit)
        if not subject.on_table:
            subject = placed(subject, [centroid(zone_of(state, subject))] * len(subject.models))
        context = partial(
            UnitContext,
            vocabulary=self._vocabulary,
            memory=self.memory,
            playbook=self.playbook,
            guesses=lambda: self._guesses,
            random=self.random,
            seed=self._seed,
            forcible=self._forcible,
        )
        doctrines = self._doctrines(unit).items()
        return [context(state, subject, doctrine=each, owner=owner) for owner, each in doctrines]

    @cached_property
    def _forcible(self) -> frozenset[str]:
        if not isinstance(choice := self.seen.question, Choice):
            return frozenset()
        return frozenset(each.target for each in self._vocabulary.picks(choice, [Intent.HAND_OVER]))

    @cached_property
    def _seed(self) -> int:
        """A caller that gives a plain `Random` has the same draws in every game."""
        return self.random.game_seed if isinstance(self.random, BotRandom) else 0

    @cached_property
    def _state(self) -> Any:
        """Whether to stop waiting is asked as a turn ends, so the next turn's rules apply."""
        state, question = self.seen.state, self.seen.question
        if isinstance(question, Choice) and self._vocabulary.picks(question, [Intent.STOP_WAITING]):
            return evolve(state, turn=state.turn + 1)
        return state

    @cached_property
    def _guesses(self) -> State:
        return strategy_of(self.seen.ruleset).best_guess(self.seen).state

    def _orders(self, unit: str) -> Iterator[UnitOrder]:
        return unit_orders(self._contexts(unit))

    def _improvised(self, position: Position) -> Candidate:
        assert position.question
        doctrines = self._doctrines(position.question.unit) or dict(self.doctrines.by_unit)
        doctrine = next(iter(doctrines.values()), Doctrine("The scenario"))
        chosen = BOTS[doctrine.otherwise].choose(evolve(self.seen, position=position), self.random)
        reason = f"{doctrine.name} leaves it to {doctrine.otherwise}: {chosen.reason}"
        return chosen._replace(reason=reason)

    def _pick(self, choice: Choice) -> Candidate | None:
        if not choice.unit:
            return self._next_unit(choice)
        found = list(self._orders(choice.unit))
        if aimed := choices.choose_target(self._contexts(choice.unit), found, self.seen.position):
            return aimed
        acting = choices.choose_action(found, choice)
        return acting[1] if acting else None

    def _next_unit(self, choice: Choice) -> Candidate | None:
        """A unit with an order goes before those left to the bot, unless it is more tired."""
        state = self.seen.state
        units = dict.fromkeys(each.pick.unit for each in choice.options if each.pick.unit)
        actions = {unit: choices.choose_action(self._orders(unit), choice) for unit in units}
        if not (acting := {unit: each for unit, each in actions.items() if each}):
            return None
        order, first = min(acting.values(), key=lambda each: choices.precedence(each[0]))
        is_tired, can_sit_out, effort, _ = choices.precedence(order)
        others = [self._vocabulary.effort(state, state.unit(u)) for u in units if u not in acting]
        if others and (can_sit_out or effort > min(others)):
            free = self._improvised(self.seen.position)
            unit = free.answer.unit if isinstance(free.answer, Pick) else ""
            return acting[unit][1] if unit in acting else self._credited(free)
        ends = self._vocabulary.picks(choice, [Intent.END_ROUND])
        if ends and (is_tired or can_sit_out):
            return order.gives(ends[0], "no fresh unit has more to do")
        return first

    def _deployment(self, question: Deployment) -> Candidate | None:
        for unit in question.units:
            for order in self._orders(unit):
                if place := movement.deployment(order, question):
                    return order.gives(place)
        return None

    def _smoke(self, question: SmokeLaying) -> Candidate | None:
        orders = takewhile(lambda each: each.plan.intents, self._orders(question.unit))
        found = (each.gives(each.plan.smoke) for each in orders if each.plan.smoke)
        return next(found, None)

    def _move(self, question: Movement | Plotting) -> Candidate | None:
        orders = self._orders(question.unit)
        if self._vocabulary.is_dodging(self.seen.state):
            orders = filter(None, [dodge_order(self._contexts(question.unit))])
        for order in takewhile(lambda each: each.plan.intents, orders):
            if isinstance(question, Plotting):
                return order.gives(courses.plot(order, question))
            # An order that only shoots cannot have begun this move.
            if order.plan.goal or order.plan.faces or Intent.WAIT in order.plan.intents:
                return order.gives(movement.move(order, question))
        return None

    def _reaction(self, window: Window) -> Candidate:
        """The unit that wants the earliest point reacts first, or it would miss it (G11)."""
        units = dict.fromkeys(each.unit for each in window.openings)
        found = {unit: react(self._contexts(unit), self.seen.position, window) for unit in units}
        scripted = {unit: each for unit, each in found.items() if isinstance(each, Candidate)}
        wanted = [*scripted.values()]
        if free := tuple(each for each in window.openings if each.unit not in scripted):
            own = self._improvised(Position(self.seen.state, replace(window, openings=free)))
            left = tuple(each.followed for each in found.values() if isinstance(each, Drawn))
            if getattr(own.answer, "unit", "") not in scripted:
                wanted.append(own._replace(followed=left))
        first = min(wanted, key=lambda each: getattr(each.answer, "at", inf))  # A pass comes last.
        passes = (each for each in wanted if each is first or isinstance(each.answer, Pass))
        return first._replace(followed=tuple(rule for each in passes for rule in each.followed))

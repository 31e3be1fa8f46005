"""Answering a game's question from doctrines, and leaving the rest to a bot."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from random import Random
from typing import Any

from game.bots.bot import Bot
from game.bots.candidate import Candidate
from game.bots.doctrine import choices, movement
from game.bots.doctrine.context import Case
from game.bots.doctrine.memory import Past
from game.bots.doctrine.orders import Order, orders
from game.bots.doctrine.reactions import react
from game.bots.doctrine.schema import NO_PLAYBOOK, Doctrine, Playbook, SideDoctrines
from game.bots.doctrine.vocabulary import Deed
from game.bots.ladder import BOTS
from game.bots.strategy import strategy_of
from game.engine.answers import Pass, Pick, React
from game.engine.observation import Observation
from game.engine.position import Position
from game.engine.questions import Choice, Window
from game.engine.records import evolve
from game.engine.table_questions import Deployment, Movement
from game.geometry.plane import centroid
from game.rules.moving import placed
from game.rules.plotting import Plotting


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
        side, playbook = seen.question.side, self.playbook
        doctrines = SideDoctrines(self.doctrine) if self.doctrine else playbook.sides[side]
        return _Decision(seen, random, playbook, doctrines, Past(side, seen.history)).advice()


def with_playbook(bot: Bot, playbook: Playbook) -> Bot:
    """A bot that was loaded without a scenario, ready to play one."""
    return replace(bot, playbook=playbook) if isinstance(bot, DoctrineBot) else bot


@dataclass(frozen=True)
class _Decision:
    seen: Observation
    random: Random
    playbook: Playbook
    doctrines: SideDoctrines
    past: Past

    def advice(self) -> Candidate:
        match question := self.seen.question:
            case Window():
                return self._reaction(question)
            case Choice():
                advice = self._pick(question)
            case Deployment():
                advice = self._deployment(question)
            case Movement() | Plotting():
                advice = self._move(question)
            case _:
                advice = None
        return advice or self._improvised(self.seen.position)

    def _doctrines(self, unit: str) -> list[Doctrine]:
        return [*filter(None, (dict(self.doctrines.by_unit).get(unit), self.doctrines.shared))]

    def _cases(self, unit: str) -> list[Case]:
        state, subject = self._state, self._state.unit(unit)
        if not subject.on_table:
            zone = state.mission.forces[subject.side].zone
            subject = placed(subject, [centroid(zone)] * len(subject.models))
        book = strategy_of(self.seen.ruleset).vocabulary
        return [
            Case(state, book, self.past, self.playbook, each, subject)
            for each in self._doctrines(unit)
        ]

    @cached_property
    def _state(self) -> Any:
        """Whether to stand to is asked as a turn ends, but is a matter for the next."""
        state, question = self.seen.state, self.seen.question
        book = strategy_of(self.seen.ruleset).vocabulary
        if isinstance(question, Choice) and choices.offered(book, question, [Deed.STAND_TO]):
            return evolve(state, turn=state.turn + 1)
        return state

    def _orders(self, unit: str) -> Iterator[Order]:
        return (order for case in self._cases(unit) for order in orders(case))

    def _improvised(self, view: Position) -> Candidate:
        assert view.question
        doctrines = self._doctrines(view.question.unit) or dict(self.doctrines.by_unit).values()
        doctrine = next(iter(doctrines), Doctrine("The scenario"))
        advice = BOTS[doctrine.otherwise].choose(evolve(self.seen, position=view), self.random)
        reason = f"{doctrine.name} leaves it to {doctrine.otherwise}: {advice.reason}"
        return advice._replace(reason=reason)

    def _pick(self, choice: Choice) -> Candidate | None:
        if not choice.unit:
            return self._next_unit(choice)
        found = list(self._orders(choice.unit))
        if aimed := choices.target(self._cases(choice.unit), found, self.seen.position):
            return aimed
        acting = choices.action(found, choice)
        return acting[1] if acting else None

    def _next_unit(self, choice: Choice) -> Candidate | None:
        """Units with an order go before those that are left to the bot, unless they are wearier."""
        state, book = self.seen.state, strategy_of(self.seen.ruleset).vocabulary
        units = dict.fromkeys(each.pick.unit for each in choice.options if each.pick.unit)
        acting = {
            unit: each for unit in units if (each := choices.action(self._orders(unit), choice))
        }
        if not acting:
            return None
        order, advice = min(acting.values(), key=lambda each: choices.precedence(each[0]))
        is_weary, can_sit_out, effort, _ = choices.precedence(order)
        others = [book.effort(state, state.unit(unit)) for unit in units if unit not in acting]
        if others and (can_sit_out or effort > min(others)):
            free = self._improvised(self.seen.position)
            unit = free.answer.unit if isinstance(free.answer, Pick) else ""
            return acting[unit][1] if unit in acting else free
        for rest in choices.offered(book, choice, [Deed.REST]) if is_weary or can_sit_out else ():
            return Candidate(rest, 0, f"{order.reason}; no fresh unit has more to do")
        return advice

    def _deployment(self, question: Deployment) -> Candidate | None:
        for unit in question.units:
            for order in self._orders(unit):
                if order.plan.goal and (place := question.first_fit(unit, order.plan.goal)):
                    return Candidate(place, 0, order.reason)
        return None

    def _move(self, question: Movement | Plotting) -> Candidate | None:
        if strategy_of(self.seen.ruleset).vocabulary.is_dodging(self.seen.state):
            return None
        for order in takewhile(lambda each: each.plan.deeds, self._orders(question.unit)):
            if isinstance(question, Plotting):
                return Candidate(movement.plot(order, question), 0, order.reason)
            # An order that only shoots cannot have begun this move.
            if order.plan.goal or Deed.WATCH in order.plan.deeds:
                return Candidate(movement.move(order, question), 0, order.reason)
        return None

    def _reaction(self, window: Window) -> Candidate:
        """Whoever wants the earliest point goes first, or its chance would go by (G11)."""
        units = dict.fromkeys(each.unit for each in window.openings)
        said = {unit: react(self._cases(unit), self.seen.position, window) for unit in units}
        advice = [*filter(None, said.values())]
        if free := tuple(each for each in window.openings if not said[each.unit]):
            own = self._improvised(Position(self.seen.state, replace(window, openings=free)))
            if isinstance(own.answer, Pass) or not said.get(getattr(own.answer, "unit", "")):
                advice.append(own)
        return min(advice, key=lambda each: each.answer.at if isinstance(each.answer, React) else 2)

"""An answer with the rest of its unit's action, and what the rules forecast for them."""

from dataclasses import dataclass
from heapq import nsmallest
from math import dist
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar, cast

from propcache.api import cached_property

from game.bots.heuristics.worth import wound_worth
from game.engine.answers import Answer, Move, Pick, Place, React
from game.engine.display import Forecast
from game.engine.position import Position
from game.engine.questions import Choice, Question
from game.engine.ruleset import Ruleset, Threat
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Unit
from game.rules.move_under_way import MoveUnderWay
from game.rules.placing import after, placed
from game.rules.plotting import Plot, Plotting
from game.rules.threats import MoveCost, move_cost, threats_to_answer
from game.rules.wording import average

if TYPE_CHECKING:  # A game's tactics are themselves given plans.
    from game.bots.reasons.tactics import Tactics

S = TypeVar("S", bound=State)
U = TypeVar("U", bound=Unit)

SLIGHT = 0.05
"""Wounds that are too few to mention."""
_MOST_SHOOTERS = 8  # The nearest, which bounds the work.
_STILL = 0.1  # Inches.


class Decision(NamedTuple):
    position: Position
    answer: Answer


class Shooter(NamedTuple, Generic[U]):
    """An enemy with a shot, and the wounds that it would take on average."""

    unit: U
    wounds: float


@dataclass(frozen=True, eq=False)
class Plan(Generic[S, U]):
    """Every state in it is the player's own view, apart from `believed`."""

    ruleset: Ruleset[Any, Any]
    tactics: "Tactics[S, U]"
    believed: S
    """With each unknown enemy where it most likely is. No reason states a figure from it."""
    decisions: tuple[Decision, ...]
    """The answer, and then a veteran's up to the unit's attack, if no test or enemy stops it."""

    @property
    def state(self) -> S:
        return cast(S, self.decisions[0].position.state)

    @property
    def question(self) -> Question:
        question = self.decisions[0].position.question
        assert question
        return question

    @property
    def answer(self) -> Answer:
        return self.decisions[0].answer

    @property
    def action(self) -> str:
        """The name of the option or the reaction, if it is one."""
        if isinstance(self.answer, React):
            return self.answer.reaction
        return self.answer.action if isinstance(self.answer, Pick) else ""

    @property
    def side(self) -> Side:
        return self.question.side

    @property
    def has_unit(self) -> bool:
        return bool(actor_of(self.decisions[0]))

    @cached_property
    def unit(self) -> U:
        """The one that the answer is for, if it `has_unit`."""
        return cast(U, self.state.unit(actor_of(self.decisions[0])))

    def is_for_same_unit(self, other: "Plan[S, U]") -> bool:
        return self.has_unit and other.has_unit and self.unit.id == other.unit.id

    @cached_property
    def friends(self) -> list[U]:
        actor = actor_of(self.decisions[0])
        return [each for each in self.state.on_table(self.side) if each.id != actor]

    @cached_property
    def enemies(self) -> list[U]:
        return self.state.known_enemies(self.side)

    @cached_property
    def forecast(self) -> Forecast | None:
        """Of the answer itself."""
        return self.decisions[0].position.forecast(self.answer)

    @cached_property
    def move(self) -> Decision | None:
        return next((each for each in self.decisions if isinstance(each.answer, Move | Plot)), None)

    @cached_property
    def moved(self) -> U:
        """The unit where the plan leaves it."""
        if isinstance(self.answer, Place):
            return placed(self.unit, self.answer.positions, self.answer.facings)
        if not self.move:
            return self.unit
        position, answer = self.move
        unit: U = position.state.unit(self.unit.id)
        if isinstance(answer, Plot) and isinstance(position.question, Plotting):
            return placed(unit, position.question.course(answer.end).path[-1:])
        return after(unit, cast(Move, answer))

    @cached_property
    def there(self) -> S:
        return self.state.having(self.moved)

    @property
    def inches(self) -> float:
        inches = dist(self.unit.centre, self.moved.centre)
        return inches if inches > _STILL else 0

    @cached_property
    def warning(self) -> str:
        """What the rules say against the course that it plots, if it does."""
        position, plot = self.move or self.decisions[0]
        if not (isinstance(plot, Plot) and isinstance(position.question, Plotting)):
            return ""
        warning = position.question.course(plot.end).warning
        return warning.reason if warning else ""

    @cached_property
    def threats(self) -> list[Threat]:
        """The reactions that its move opens."""
        return list(threats_to_answer(self.ruleset, *self.move)) if self.move else []

    @cached_property
    def reactors(self) -> list[U]:
        """The enemies that could make them, the most harmful first."""
        threats = [each.threat for each in self._cost.costs] if self._cost else self.threats
        return [*map(self.state.unit, dict.fromkeys(each.unit for each in threats))]

    @property
    def risk(self) -> float:
        """The wounds that they would take on average, if all were made."""
        return self._cost.wounds if self._cost else 0

    @cached_property
    def _cost(self) -> MoveCost | None:
        if not (self.move and self.threats):
            return None
        return move_cost(self.move.position.state.unit(self.unit.id), self.threats)

    @cached_property
    def attack(self) -> Decision | None:
        return next(filter(target_of, self.decisions), None)

    @property
    def holds_fire(self) -> bool:
        """It was asked for a target, and takes none."""
        question = self.question
        if not (isinstance(question, Choice) and question.unit and self.has_unit):
            return False
        has_targets = any(
            target_of(Decision(self.decisions[0].position, e)) for e in question.legal()
        )
        return has_targets and len(self.decisions) == 1 and not self.attack

    @cached_property
    def at_attack(self) -> S:
        """With the attacker and its target where they then stand."""
        assert self.attack
        state, answer = cast(S, self.attack.position.state), self.attack.answer
        if isinstance(answer, React) and isinstance(move := state.stack[0], MoveUnderWay):
            return state.having(move.mover_at(state, answer.at))
        return state

    @cached_property
    def target(self) -> U:
        assert self.attack
        return cast(U, self.at_attack.unit(target_of(self.attack)))

    @cached_property
    def odds(self) -> Forecast:
        """Of its attack."""
        assert self.attack
        return self.attack.position.forecast(self.attack.answer) or Forecast("")

    @cached_property
    def kills(self) -> float:
        """The wounds that its attack takes from the target, on average."""
        spreads = self.odds.spreads if self.attack else ()
        return sum(each.mean for each in spreads if each.unit == self.target.id)

    @property
    def chance_to_destroy(self) -> float:
        spreads = (each for each in self.odds.spreads if each.unit == self.target.id)
        return sum(sum(each.chances[self.target.wounds :]) for each in spreads)

    def wounds(self, state: S, unit: U, target: U, is_reaction: bool = False) -> float:
        """What one volley would take on average, from where the two stand."""
        attack = self.tactics.volley(state, unit, target, is_reaction)
        return attack.spread(state).mean if attack else 0

    def guns_on(self, state: S, unit: U) -> list[Shooter[U]]:
        """The known enemies that could shoot at a unit without moving, the most harmful first."""
        near = nsmallest(_MOST_SHOOTERS, self.enemies, lambda e: dist(e.centre, unit.centre))
        guns = (Shooter(each, self.wounds(state, each, unit)) for each in near)
        return sorted((each for each in guns if each.wounds), key=lambda each: -each.wounds)

    @cached_property
    def guns_before(self) -> list[Shooter[U]]:
        return self.guns_on(self.state, self.unit)

    @cached_property
    def guns_after(self) -> list[Shooter[U]]:
        return self.guns_on(self.there, self.moved) if self.move else self.guns_before

    def worst_shot(self, state: S, enemy: U) -> tuple[U, float]:
        """The unit of the side that an enemy could hurt most, and the wounds that it would take."""
        own = state.on_table(self.side)
        near = nsmallest(_MOST_SHOOTERS, own, lambda each: dist(each.centre, enemy.centre))
        shots = ((each, self.wounds(state, enemy, each)) for each in near)
        return max(shots, key=lambda shot: shot[1] * wound_worth(self.believed, shot[0]))

    def losses(self, unit: Unit, wounds: float) -> str:
        """What a unit loses on average, as in "1.2 models"."""
        noun = "wounds" if unit.full_wounds > unit.strength else "models"
        shown = average(min(wounds, unit.wounds))
        return f"{shown} {'hull' if self.ruleset.setting == 'space' else noun}"


def total(guns: list[Shooter[U]]) -> float:
    return sum(each.wounds for each in guns)


def actor_of(decision: Decision) -> str:
    """The id of the deciding side's unit that an answer is for, if there is one."""
    state, question = decision.position.state, decision.position.question
    assert question
    named = getattr(decision.answer, "unit", "") or question.unit
    return named if named and state.unit(named).side is question.side else ""


def target_of(decision: Decision) -> str:
    """The id of the enemy that an answer attacks, if it does."""
    position, answer = decision
    if isinstance(answer, Plot):
        return next((each.target for each in answer.attacks), "")
    if not (isinstance(answer, React) or (isinstance(answer, Pick) and answer.target)):
        return ""
    assert position.question
    forecast, target = position.forecast(answer), answer.target or position.question.unit
    return target if forecast and any(each.unit == target for each in forecast.spreads) else ""

"""What the reactions that a planned move opens would cost the mover."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from game.engine.answers import Answer, Move
from game.engine.display import Spread
from game.engine.frames import Frame
from game.engine.position import Position
from game.engine.questions import Opening
from game.engine.records import evolve
from game.engine.ruleset import Outcomes, Ruleset, Threat
from game.engine.state import State
from game.engine.units import Unit
from game.rules.attacks import Attack
from game.rules.casualties import damaged
from game.rules.pausing_move import PausingMove
from game.rules.plotting import Plot, Plotting
from game.rules.reaction_points import points_and_ends

_SAMPLES = 5
_NEGLIGIBLE = 1e-7  # Chances that are too small to show, even all together.


class ReactionCost(NamedTuple):
    """An enemy's most harmful reaction, at its best point."""

    threat: Threat
    at: float
    wounds: float
    """What the mover would lose on average, if this were the only reaction."""


class MoveCost(NamedTuple):
    costs: tuple[ReactionCost, ...]
    """One for each enemy, the worst first."""
    wounds: float
    """What the mover would lose on average, if every enemy that can were to react."""


def outcomes_of(unit: Unit, spread: Spread) -> Outcomes:
    """What each of a spread's losses would leave of its unit."""
    wounds = {model.number: model.wounds for model in reversed(unit.models)}
    queue = [each for each in spread.victims or wounds for _ in range(wounds.get(each, 0))]
    in_order = ((queue[:lost], chance) for lost, chance in enumerate(spread.chances))
    outcomes: Outcomes = defaultdict(float)
    for damage, chance in spread.damages or in_order:
        if chance:
            outcomes[damaged(unit, damage)] += chance
    return outcomes


def outcomes_under(attack: Attack | None, unit: Unit) -> Outcomes:
    """What an attack would leave of a unit, in a game where it only takes wounds."""
    if not attack:
        return {unit: 1.0}
    return mixed(
        ({damaged(attack.with_uses_spent(unit, bool(hits)), damage): 1.0}, chance)
        for (hits, damage), chance in attack.results(unit, bool(unit.abilities)).items()
    )


def mixed(cases: Iterable[tuple[Outcomes, float]]) -> Outcomes:
    """The outcomes of several cases, each with its own chance, added together."""
    found: Outcomes = defaultdict(float)
    for outcomes, chance in cases:
        for unit, share in outcomes.items():
            found[unit] += chance * share
    return found


def threats_to(state: State, move: Frame, openings: Iterable[Opening]) -> list[Threat]:
    """The openings of a move under way, each with the odds that the move's forecast gives it."""

    def fire(opening: Opening, mover: Unit, at: float) -> Outcomes:
        forecast = move.forecast(state.having(mover), opening.at(at))
        spreads = (each for each in (forecast.spreads if forecast else ()) if each.unit == mover.id)
        return outcomes_of(mover, next(spreads, Spread(mover.id, (1.0,))))

    return [Threat(each.unit, each.label, each.stretches, partial(fire, each)) for each in openings]


def threats_to_answer(ruleset: Ruleset, position: Position, answer: Answer) -> Sequence[Threat]:
    """Who could react to it, if it is a move."""
    question = position.question
    match answer, question:
        case Move(), _ if question:
            mover = position.state.unit(question.unit)
            return ruleset.threats_to_move(position.state, mover, answer)
        case Plot(), Plotting():
            return question.threats(answer)
    return ()


def threats_if_halted(ruleset: Ruleset, state: State) -> list[Threat]:
    """Who could react if a move that has paused on finding an enemy went no further (F5)."""
    move, *rest = state.stack
    assert isinstance(move, PausingMove)
    return ruleset.threats_ahead(evolve(state, stack=(move.halted(state), *rest)))


def move_cost(mover: Unit, threats: Sequence[Threat]) -> MoveCost | None:
    """What the threats to a move would cost. None if the game does not give the odds of each."""
    if not all(threat.fire for threat in threats):
        return None
    worst: dict[str, ReactionCost] = {}
    for cost in sorted(map(partial(_reaction_cost, mover), threats), key=lambda each: -each.wounds):
        worst.setdefault(cost.threat.unit, cost)
    made: dict[tuple[bool, str], ReactionCost] = {}
    for cost in worst.values():
        made.setdefault((bool(cost.threat.limit), cost.threat.limit or cost.threat.unit), cost)

    # Each fires in path order, at whatever those before it have left (G12).
    outcomes: Outcomes = {mover: 1.0}
    for threat, at, _ in sorted(made.values(), key=lambda each: each.at):
        outcomes = mixed(
            (_fired_at(unit, threat, at) if chance > _NEGLIGIBLE else {unit: 1.0}, chance)
            for unit, chance in outcomes.items()
        )
    return MoveCost(tuple(worst.values()), _mean_loss(mover, outcomes))


def _reaction_cost(mover: Unit, threat: Threat) -> ReactionCost:
    points = points_and_ends(threat.stretches, _SAMPLES)
    costs = (
        ReactionCost(threat, at, _mean_loss(mover, _fired_at(mover, threat, at))) for at in points
    )
    return max(costs, key=lambda each: round(each.wounds, 9))


def _fired_at(unit: Unit, threat: Threat, at: float) -> Outcomes:
    return threat.fire(unit, at) if threat.fire and unit.on_table else {unit: 1.0}


def _mean_loss(mover: Unit, outcomes: Outcomes) -> float:
    return sum((mover.wounds - left.wounds) * chance for left, chance in outcomes.items())

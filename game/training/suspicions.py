"""Saying when a judgement rests on enemies that the player did not know (F8)."""

from collections.abc import Sequence
from random import Random

from game.bots.candidate import ranked
from game.bots.strategy import strategy_of
from game.engine.answers import Answer
from game.engine.observation import Observation
from game.engine.position import Position
from game.engine.records import evolve
from game.engine.units import Unit, Whereabouts
from game.rules.fog.likelihoods import unknown_in
from game.rules.threats import threats_to_answer
from game.rules.wording import listed

_MOST_NAMED = 2


def remarks_on_unknown(
    seen: Observation, worlds: Sequence[Position], taken: Answer, better: Answer
) -> str:
    """About the answer taken. `worlds` are those in which the two were compared."""
    if not (unknown := unknown_in(seen.state)):
        return ""

    def ambushers(answer: Answer) -> list[Unit]:
        """Each is listed once for every world in which it could react."""
        threats = (threats_to_answer(seen.ruleset, world, answer) for world in worlds)
        reacting = [{threat.unit for threat in each} for each in threats]
        return [unit for unit in unknown for ids in reacting if unit.id in ids]

    if len(feared := ambushers(taken)) > len(ambushers(better)):
        return f"it risked an ambush: {_names(feared)}, unseen, might have covered that path"
    return f"this rests on guesses at where {_names(unknown)}, unseen, might have been"


def is_swayed_by_unknown(seen: Observation) -> bool:
    """Whether a veteran would answer otherwise if the unknown enemies were not on the table."""
    if not (unknown := unknown_in(seen.state)):
        return False
    strategy = strategy_of(seen.ruleset)
    guess = strategy.best_guess(seen)
    if not any(guess.state.unit(each.id).on_table for each in unknown):
        return False
    away = seen.state.having(*(evolve(each, whereabouts=Whereabouts.WAITING) for each in unknown))
    wary, heedless = (
        ranked(strategy.candidates(each, Random(0)))[0].answer
        for each in (guess, Position(away, seen.question))
    )
    return wary != heedless


def _names(units: Sequence[Unit]) -> str:
    names = list({each.id: each.name for each in units}.values())
    return listed(names) if len(names) <= _MOST_NAMED else f"{len(names)} enemies"

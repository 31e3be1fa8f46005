"""The beginner. It knows what the objectives are for, and says what it overlooks."""

from math import dist
from random import Random
from typing import Any

from game.bots.bot import Bot
from game.bots.candidate import Candidate
from game.bots.heuristics.goals import errands, has_arrived, middle_of
from game.bots.strategy import strategy_of
from game.engine.answers import Pass
from game.engine.observation import Observation
from game.engine.questions import Choice, Window
from game.engine.state import State
from game.engine.table_questions import Movement
from game.geometry.movement.formations import Formation
from game.geometry.plane import Base
from game.rules.plotting import Aimed, Plot, Plotting

_CARELESS = 0.9  # How often it makes the mistake that a question invites.
_FORGETFUL = 0.7  # How often that mistake, in a window, is not to react at all.


class Recruit(Bot):
    about = "Goes for the objectives, but forgets cover, reactions and its best targets."

    def choose(self, seen: Observation, random: Random) -> Candidate:
        ruleset, view = seen.ruleset, seen.position
        ideas = sorted(
            strategy_of(ruleset).candidates(view, random), key=lambda each: each.worth, reverse=True
        )
        mistake = None
        match view.question if random.random() < _CARELESS else None:
            case Window() as window:
                mistake = _slow_or_hasty(window, random)
            case Movement() as movement:
                mistake = _straight_there(view.state, movement)
            case Plotting() as plotting:
                mistake = _headlong(view.state, plotting, ideas[0])
            case Choice() as choice:
                mistake = _nearest_target(view.state, choice) or _first_idea(ideas, random)
        return mistake or ideas[0]


def _slow_or_hasty(window: Window, random: Random) -> Candidate:
    if random.random() < _FORGETFUL or not window.openings:
        return Candidate(Pass(), 0, "it did not notice that it could react")
    opening = random.choice(window.openings)
    return Candidate(opening.at(), 0, "it reacts at the first chance, without weighing it")


def _straight_there(state: State[Any], question: Movement) -> Candidate:
    errand = errands(state, question.side)[question.unit]
    if has_arrived(state.table, [Base(middle_of(state.unit(question.unit)), 0)], errand):
        return Candidate(
            question.stay(), 0, f"it is near {errand.name}, and looks for nothing better"
        )
    move = question.propose(errand.at, Formation.LINE)
    return Candidate(move, 0, f"straight for {errand.name}, with no thought of cover")


def _headlong(state: State[Any], question: Plotting, careful: Candidate) -> Candidate | None:
    """It burns for the nearest enemy, unless the plot warns against that, and fires too soon."""
    enemies = map(state.unit, question.targets)
    enemy = min(enemies, key=lambda each: dist(each.centre, question.start), default=None)
    if enemy is None or not isinstance(careful.answer, Plot):
        return None
    end, reason = question.within_thrust(enemy.centre), f"full thrust at {enemy.name}"
    if question.course(end).warning:
        end, reason = careful.answer.end, "it steers clear of trouble"
    arcs = [question.arc(end, weapon, enemy.id) for weapon in range(len(question.weapons))]
    aimed = (Aimed(weapon, enemy.id, arc[0][0]) for weapon, arc in enumerate(arcs) if arc)
    if attacks := tuple(each for each in aimed if not question.refusal(end, each)):
        reason += ", and it fires the moment that it is in range"
    return Candidate(Plot(end, attacks), 0, reason)


def _nearest_target(state: State[Any], choice: Choice) -> Candidate | None:
    if not choice.unit:
        return None
    at = state.unit(choice.unit).centre
    picks = [option.pick for option in choice.options if option.pick.target]
    for pick in sorted(picks, key=lambda pick: dist(at, state.unit(pick.target).centre)):
        if not choice.refusal(pick):
            return Candidate(pick, 0, "it picks on the nearest enemy, whatever the odds")
    return None


def _first_idea(ideas: list[Candidate], random: Random) -> Candidate | None:
    """Any that does some good."""
    if not (useful := [each for each in ideas[:3] if each.worth > 0]):
        return None
    idea = random.choice(useful)
    if idea is ideas[0]:
        return idea
    return idea._replace(reason=f"{idea.reason}; it looked no further")

"""The recruit: the veteran's policy with a beginner's mistakes, each named in its reason."""

from math import dist
from random import Random
from typing import Any

from game.bots.bot import Bot
from game.bots.candidate import Candidate, ranked
from game.bots.heuristics.destinations import (
    Destination,
    assign_destinations,
    has_arrived,
    middle_of,
    route_to,
)
from game.bots.missions.jumps import first_jump, jump_range, landing_on
from game.bots.missions.stakes import stake
from game.bots.strategy import Strategy, strategy_of
from game.engine.answers import Pass, Pick
from game.engine.observation import Observation
from game.engine.questions import Choice, Window
from game.engine.state import State
from game.engine.table_questions import Movement
from game.geometry.movement.formations import Formation
from game.geometry.plane import Base, Point
from game.rules.fog.contact import GO_ON, is_contact
from game.rules.plotting import PlannedAttack, Plot, Plotting

_CARELESS = 0.9  # How often it makes the mistake that a question invites.
_FORGETFUL = 0.7  # How often that mistake, in a window, is not to react at all.
_CONSIDERED = 3  # The best candidates, among which it picks at random.


class Recruit(Bot):
    about = "Goes for the objectives, but forgets cover, reactions and its best targets."

    def choose(self, seen: Observation, random: Random) -> Candidate:
        strategy = strategy_of(seen.ruleset)
        guess = strategy.best_guess(seen)
        candidates = ranked(strategy.candidates(guess, random))
        mistake = None
        match seen.question if random.random() < _CARELESS else None:
            case Window() as window:
                mistake = _forget_or_react_at_once(window, random)
            case Movement() as movement:
                mistake = _walk_straight(guess.state, movement)
            case Plotting() as plotting:
                has_assignment = strategy.has_assignment(
                    guess.state, guess.state.unit(plotting.unit)
                )
                mistake = _full_thrust(guess.state, plotting, candidates[0], has_assignment)
            case Choice() as choice if is_contact(choice):
                mistake = Candidate(GO_ON, 0, "it walks on, whatever it has found")
            case Choice() if _is_for_the_mission(strategy, guess.state, candidates[0]):
                pass
            case Choice() as choice:
                mistake = _nearest_target(seen.state, choice) or _any_useful(candidates, random)
        return mistake or candidates[0]


def _is_for_the_mission(strategy: Strategy[Any], state: State, best: Candidate) -> bool:
    """Even a beginner does its task, and hurries a unit that has somewhere to be."""
    unit = best.answer.unit if isinstance(best.answer, Pick) else ""
    return bool(unit) and strategy.has_assignment(state, state.unit(unit))


def _forget_or_react_at_once(window: Window, random: Random) -> Candidate:
    if random.random() < _FORGETFUL or not window.openings:
        return Candidate(Pass(), 0, "it did not notice that it could react")
    opening = random.choice(window.openings)
    return Candidate(opening.at(), 0, "it reacts at the first chance, without weighing it")


def _walk_straight(state: State, question: Movement) -> Candidate:
    name, at, _, duty = destination = assign_destinations(state, question.side)[question.unit]
    if duty:
        at = _next_stop(state, question, destination)
    if has_arrived(state.table, [Base(middle_of(state.unit(question.unit)), 0)], destination):
        return Candidate(question.stay(), 0, f"it is near {name}, and looks for nothing better")
    move = question.propose(at, Formation.LINE)
    return Candidate(move, 0, f"straight for {name}, with no thought of cover")


def _next_stop(state: State, question: Movement, destination: Destination) -> Point:
    """The end of a unit's route, or else of its first jump, or of the walk up to that."""
    unit = state.unit(question.unit)
    table, jump = state.table.for_mover(unit.mobility), jump_range(state, unit)
    route = route_to(table, Base(middle_of(unit), unit.radius), destination, jump)
    if (take_off := first_jump(table.ground, route, unit.radius)) is None:
        return route[-1]
    landing = None if question.can_bend else landing_on(table.ground, route, unit.radius, jump)
    return landing or route[take_off]


def _full_thrust(
    state: State, question: Plotting, careful: Candidate, has_assignment: bool
) -> Candidate | None:
    """It burns for the nearest enemy, unless the plot warns against that, and fires too soon.

    In a mission it keeps to its assignment, and otherwise picks on an enemy with points at stake.
    """
    enemies = [state.unit(each) for each in question.targets]
    most = max((stake(state, each) for each in enemies), default=0)
    enemies = [each for each in enemies if has_assignment or stake(state, each) >= most / 2]
    enemy = min(enemies, key=lambda each: dist(each.centre, question.start), default=None)
    if enemy is None or not isinstance(careful.answer, Plot):
        return None
    end, reason = question.within_thrust(enemy.centre), f"full thrust at {enemy.name}"
    if has_assignment:
        end, reason = careful.answer.end, careful.reason.partition(";")[0]
    elif question.course(end).warning:
        end, reason = careful.answer.end, "it steers clear of trouble"
    arcs = [question.arc(end, weapon, enemy.id) for weapon in range(len(question.weapons))]
    aimed = (PlannedAttack(weapon, enemy.id, arc[0][0]) for weapon, arc in enumerate(arcs) if arc)
    if attacks := tuple(each for each in aimed if not question.refusal(end, each)):
        reason += ", and it fires the moment that it is in range"
    return Candidate(Plot(end, attacks), 0, reason)


def _nearest_target(state: State, choice: Choice) -> Candidate | None:
    if not choice.unit:
        return None
    at = state.unit(choice.unit).centre
    picks = [option.pick for option in choice.options if option.pick.target]
    for pick in sorted(picks, key=lambda pick: dist(at, state.unit(pick.target).centre)):
        if not choice.refusal(pick):
            return Candidate(pick, 0, "it picks on the nearest enemy, whatever the odds")
    return None


def _any_useful(candidates: list[Candidate], random: Random) -> Candidate | None:
    useful = [each for each in candidates[:_CONSIDERED] if each.worth > 0]
    if not useful or (chosen := random.choice(useful)) is candidates[0]:
        return None
    return chosen._replace(reason=f"{chosen.reason}; it looked no further")

"""Describing an answer, its odds and its risks in a player's words."""

from collections.abc import Sequence
from math import dist

from game.bots.reasons.landmarks import (
    ahead_of,
    compass_point,
    heading_for,
    landmarks_of,
    scoring_landmarks,
    spot_of,
)
from game.engine.answers import Answer, Move, Pass, Pick, Place, React, Smoke, WeaponChoice
from game.engine.position import Position
from game.engine.questions import Choice, Window
from game.engine.records import evolve
from game.engine.ruleset import Ruleset
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.footprints import bearing, direction
from game.geometry.plane import Point, offset
from game.rules.placing import after, placed
from game.rules.plotting import Plot, Plotting
from game.rules.smoke import SmokeLaying
from game.rules.threats import threats_to_answer
from game.rules.wording import listed
from game.scripting.script.terms import move_length

_NEGLIGIBLE, _ON_A_UNIT = 0.1, 1.5  # Inches.


def describe_answer(position: Position, answer: Answer) -> str:
    state, question = position.state, position.question
    assert question
    if isinstance(answer, Pick | React) and answer.weapons:
        return describe_answer(position, evolve(answer, weapons=None)) + _weapons(answer.weapons)
    match answer, question:
        case Pick(_, unit, target), Choice():
            label = next(option.label for option in question.options if option.pick == answer)
            return _with_names(state, unit or question.unit, label, target)
        case React(_, unit, at, target), Window():
            label = next(each.label for each in question.openings if each.at(at) == answer)
            inches = at * move_length(question.paths)
            return _with_names(state, unit, label, target) + f' after {inches:.1f}"' * (
                inches >= _NEGLIGIBLE
            )
        case Smoke(at), SmokeLaying():
            way = _cloud(state, question.firer, at)
            return f"{question.firer.name}: Lay smoke {way}"
        case Pass(), SmokeLaying():
            return _with_names(state, question.unit, "Lay no smoke")
        case Pass(), _:
            return "No reaction"
        case Move(), _:
            return _with_names(
                state, question.unit, _move(state, state.unit(question.unit), answer)
            )
        case Plot(_, attacks), Plotting():
            targets = dict.fromkeys(state.unit(attack.target).name for attack in attacks)
            fire = f", and fire at {listed([*targets])}" * bool(targets)
            return _with_names(state, question.unit, _course(state, question, answer) + fire)
        case Place(unit, positions, facings), _:
            there = placed(state.unit(unit), positions, facings)
            facing = _facing(state, there, facings)
            return _with_names(state, unit, f"Deploy {_starting_place(state, there)}{facing}")
    return answer.tag.capitalize()


def describe_odds(ruleset: Ruleset, position: Position, answer: Answer) -> str:
    """The odds and the threats that the window would have shown for it."""
    forecast, threats = position.forecast(answer), threats_to_answer(ruleset, position, answer)
    names = dict.fromkeys(position.state.unit(threat.unit).name for threat in threats)
    odds = (forecast.in_full or forecast.headline) if forecast else ""
    parts = odds, f"open to {', '.join(names)}" * bool(names)
    return "; ".join(filter(None, parts))


def _weapons(choice: WeaponChoice) -> str:
    """
    >>> _weapons(WeaponChoice(fire=("Rocket",), hold=("Mortar", "Grenade")))
    ', firing Rocket, holding Mortar and Grenade'
    """
    verbs = ("firing", choice.fire), ("holding", choice.hold)
    return "".join(f", {verb} {listed(names)}" for verb, names in verbs if names)


def _move(state: State, unit: Unit, move: Move) -> str:
    moved = after(unit, move)
    goes = dist(unit.centre, moved.centre) > _NEGLIGIBLE
    words = f"Move {_whither(state, unit, moved)}" if goes else "Stay put"
    return words + _facing(state, moved, move.facings)


def _whither(state: State, unit: Unit, moved: Unit) -> str:
    """Where a move ends or, in the open, what it makes for. The compass is the last resort."""
    start, end = spot_of(state, unit), spot_of(state.having(moved), moved)
    way = heading_for(state, unit, moved.centre)
    way = "" if end and way.endswith(end.name) else way
    if end and end != start:
        is_vague = way and end.preposition == "beside"
        return f"{end.reached}, {way}" if is_vague else end.reached
    way = way or compass_point(offset(unit.centre, moved.centre))
    return f"{way}, staying {end}" if end and end.preposition != "beside" else way


def _course(state: State, plotting: Plotting, plot: Plot) -> str:
    ship, course = state.unit(plotting.unit), plotting.course(plot.end)
    moved = placed(ship, course.path[-1:])
    if dist(plotting.start, moved.centre) <= _NEGLIGIBLE:
        return "Stay put" if plotting.drift == plotting.start else "Stop"
    if course.next_drift is None:
        return "Fly off the table"
    drifts = dist(plotting.drift, plot.end) <= _NEGLIGIBLE
    slows = 2 * dist(plotting.start, plot.end) < dist(plotting.start, plotting.drift)
    return f"{'Drift' if drifts else 'Brake' if slows else 'Steer'} {_whither(state, ship, moved)}"


def _starting_place(state: State, unit: Unit) -> str:
    marks = [*scoring_landmarks(state), *landmarks_of(state.on_table(unit.side))]
    nearest = min(marks, key=lambda each: dist(each.at, unit.centre), default=None)
    where = str(spot_of(state, unit) or "in the open")
    if not nearest:
        return where
    return f"{where}, {compass_point(offset(nearest.at, unit.centre))} of {nearest.name}"


def _cloud(state: State, firer: Unit, at: Point) -> str:
    nearest = min(state.on_table(), key=lambda each: dist(each.centre, at))
    if dist(nearest.centre, at) <= _ON_A_UNIT:
        return "on itself" if nearest.id == firer.id else f"on {nearest.name}"
    enemies = landmarks_of(state.known_enemies(firer.side))
    for friend in sorted(state.on_table(firer.side), key=lambda each: dist(each.centre, at)):
        if enemy := ahead_of(at, bearing(friend.centre, at), enemies):
            return f"between {friend.name} and {enemy.name}"
    return f"{compass_point(offset(nearest.centre, at))} of {nearest.name}"


def _facing(state: State, unit: Unit, facings: Sequence[float]) -> str:
    if not facings:
        return ""
    enemy = ahead_of(unit.centre, facings[0], landmarks_of(state.known_enemies(unit.side)))
    return f", facing {enemy.name if enemy else compass_point(direction(facings[0]))}"


def _with_names(state: State, unit: str, label: str, target: str = "") -> str:
    names = {each.id: each.name for each in state.units}
    if label == names.get(target):
        label = f"Target {label}"
    elif target in names and names[target] not in label:
        label = f"{label}, against {names[target]}"
    return f"{names[unit]}: {label}" if unit in names and names[unit] not in label else label

"""Describing an answer, its odds and its risks in a player's words."""

from collections.abc import Sequence
from math import atan2, dist, tau

from game.engine.answers import Answer, Move, Pass, Pick, Place, React, Smoke, WeaponChoice
from game.engine.position import Position
from game.engine.questions import Choice, Window
from game.engine.records import evolve
from game.engine.ruleset import Ruleset, Threat
from game.engine.state import State
from game.geometry.footprints import direction
from game.geometry.plane import Point, centroid, offset
from game.rules.plotting import Plot, Plotting
from game.rules.smoke import SmokeLaying
from game.rules.wording import listed
from game.scripting.script.terms import move_length

_COMPASS = "east south-east south south-west west north-west north north-east".split()  # noqa: SIM905
_NEGLIGIBLE = 0.1  # Inches.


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
            return _with_names(state, unit, label, target) + f' at {inches:.1f}"' * (inches > 0)
        case Smoke(at), SmokeLaying():
            way = _distance_and_bearing(question.firer.centre, at) or "on itself"
            return _with_names(state, question.unit, f"Lay smoke {way}")
        case Pass(), SmokeLaying():
            return _with_names(state, question.unit, "Lay no smoke")
        case Pass(), _:
            return "No reaction"
        case Move(paths, facings), _:
            start, end = (centroid([path[index] for path in paths]) for index in (0, -1))
            way = _distance_and_bearing(start, end)
            return _with_names(
                state, question.unit, (f"Move {way}" if way else "Stay put") + _facing(facings)
            )
        case Plot(end, attacks), Plotting():
            way = _distance_and_bearing(question.drift, end)
            targets = dict.fromkeys(state.unit(attack.target).name for attack in attacks)
            fire = f"fire at {' and '.join(targets)}" if targets else "hold fire"
            course = f"Thrust {way}" if way else "Drift"
            return _with_names(state, question.unit, f"{course}, {fire}")
        case Place(unit, positions, facings), _:
            x, y = centroid(positions)
            return _with_names(
                state, unit, f'Deploy {x:.0f}" across and {y:.0f}" down{_facing(facings)}'
            )
    return answer.tag.capitalize()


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


def _facing(facings: Sequence[float]) -> str:
    """
    >>> _facing([0]), _facing([130]), _facing([])
    (', facing north', ', facing south-east', '')
    """
    return f", facing {_compass_point(direction(facings[0]))}" if facings else ""


def _with_names(state: State, unit: str, label: str, target: str = "") -> str:
    names = {each.id: each.name for each in state.units}
    if label == names.get(target):
        label = f"Target {label}"
    elif target in names and names[target] not in label:
        label = f"{label}, against {names[target]}"
    return f"{names[unit]}: {label}" if unit in names and names[unit] not in label else label


def _distance_and_bearing(start: Point, end: Point) -> str:
    """
    >>> _distance_and_bearing((0, 0), (3, -4)), _distance_and_bearing((1, 1), (1, 1))
    ('5.0" north-east', '')
    """
    point = _compass_point(offset(start, end))
    return f'{dist(start, end):.1f}" {point}' if dist(start, end) > _NEGLIGIBLE else ""


def _compass_point(way: Point) -> str:
    return _COMPASS[round(atan2(way[1], way[0]) / tau * 8) % 8]

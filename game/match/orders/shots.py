"""The attacks that a unit could make, and which of them is obvious."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import dist
from typing import NamedTuple

from game.engine.answers import Answer
from game.engine.display import Forecast
from game.engine.position import Position
from game.engine.questions import Choice, Opening, Window
from game.engine.state import State
from game.engine.units import Unit
from game.match.orders.look_ahead import Preview
from game.rules.armament import loads_by_weapon
from game.rules.missions.briefing import as_briefed
from game.rules.reaction_points import best_point

_SETBACK_LEFT = 0.25  # About the chance that a volley leaves its target unsuppressed.


class Shot(NamedTuple):
    unit: str
    target: str
    label: str
    """Of the order or the reaction."""
    answers: tuple[Answer, ...]
    forecast: Forecast
    is_plain: bool
    """It can do harm, and costs its side no hiding, no load, no move and no loss."""
    preview: Preview | None = None
    """A reaction has none."""


def shots_in(previews: Iterable[Preview]) -> list[Shot]:
    """Order by order, and the most harmful first."""
    found: list[Shot] = []
    for preview in (each for each in previews if each.is_attack):
        found += _by_harm(preview.position.state, _shots_of(preview))
    return found


def reaction_shots(view: Position, openings: Sequence[Opening]) -> list[Shot]:
    """Those of one unit's reactions that shoot, each at its best point. The best is first."""
    window, found = view.question, []
    assert isinstance(window, Window)
    for opening in openings:
        slides = opening.stretches[0][0] < opening.stretches[-1][1]
        react = best_point([opening], view.forecast) if slides else opening.at()
        forecast, target = view.forecast(react), opening.target or window.unit
        if forecast and shoots(window, opening, forecast):
            is_plain = _is_plain(view.state, opening.unit, forecast)
            found.append(Shot(opening.unit, target, opening.label, (react,), forecast, is_plain))
    return _by_harm(view.state, found)


def shoots(window: Window, opening: Opening, forecast: Forecast | None) -> bool:
    """Whether a reaction with these odds is an attack on the enemy."""
    target = opening.target or window.unit
    return bool(forecast and any(each.unit == target for each in forecast.spreads))


def harm_of(state: State, shot: Shot, earlier: Iterable[Shot] = ()) -> float:
    """The points that the enemy can expect to lose, less any that the firer's side can.

    `earlier` shots at the same target leave less of it to destroy, or to suppress.
    """
    side, before = state.unit(shot.unit).side, [e for e in earlier if e.target == shot.target]
    setback = shot.forecast.setback * _SETBACK_LEFT ** len(before)
    points = setback * _points(state.unit(shot.target))
    for spread in shot.forecast.spreads:
        unit = state.unit(spread.unit)
        lost = sum(s.mean for e in before for s in e.forecast.spreads if s.unit == unit.id)
        wounds = min(spread.mean, max(unit.wounds - lost, 0))
        points += (-1 if unit.side is side else 1) * wounds * _points(unit) / unit.wounds
    return round(points, 6)


def shared_fire(view: Position, unit: str) -> list[Shot]:
    """Where a unit is asked for a target model by model: each time, the one that adds most harm."""
    shared: list[Shot] = []
    position, harm_so_far = Position(as_briefed(view.state), view.question), dict[str, float]()

    def added(shot: Shot) -> float:
        return harm_of(view.state, shot) - harm_so_far.get(shot.target, 0)

    while isinstance(position.question, Choice) and position.question.unit == unit:
        if position.happenings or not (shots := list(_shots_of(Preview(unit, position)))):
            break
        shared.append(best := max(shots, key=added))
        harm_so_far[best.target] = harm_of(view.state, best)
        position = position.after(best.answers[0])
    return shared


def obvious(shots: Sequence[Shot]) -> Shot | None:
    """The first, if it is plain. If it is not, the player has something to weigh."""
    return shots[0] if shots and shots[0].is_plain else None


def obvious_for_all(state: State, shots: Mapping[str, Sequence[Shot]]) -> list[Shot]:
    """Each time, the shot of any unit that adds the most harm to those before it."""
    left = [each for own in shots.values() if obvious(own) for each in own if each.is_plain]
    chosen: list[Shot] = []
    while left:
        chosen.append(max(left, key=lambda each: harm_of(state, each, chosen)))
        left = [each for each in left if each.unit != chosen[-1].unit]
    return chosen


def _shots_of(preview: Preview) -> Iterator[Shot]:
    position, unit = preview.position, preview.unit
    assert isinstance(position.question, Choice)
    for pick in position.question.legal():
        if pick.target and (forecast := position.forecast(pick)):
            is_plain = _is_plain(position.state, unit, forecast)
            answers = *preview.picks, pick
            yield Shot(unit, pick.target, preview.label, answers, forecast, is_plain, preview)


def _by_harm(state: State, shots: Iterable[Shot]) -> list[Shot]:
    """Of equals, the nearest is first."""

    def rank(shot: Shot) -> tuple[float, float]:
        places = (state.unit(each).centre for each in (shot.unit, shot.target))
        return -harm_of(state, shot), dist(*places)

    return sorted(shots, key=rank)


def _points(unit: Unit) -> float:
    """A force that has been given no costs is counted in wounds."""
    return unit.value or unit.wounds


def _is_plain(state: State, unit_id: str, forecast: Forecast) -> bool:
    unit = state.unit(unit_id)
    fired = forecast.weapons or unit.weapon_names
    spends_a_load = any(name in fired for name in loads_by_weapon(unit))
    hurt = {state.unit(each.unit).side for each in forecast.spreads if each.mean}
    return hurt == {unit.side.other} and not (unit.hidden or spends_a_load or forecast.paths)

"""The attacks that a unit could make, and which of them is obvious."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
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


class Shot(NamedTuple):
    unit: str
    target: str
    label: str
    """Of the order or the reaction."""
    answers: tuple[Answer, ...]
    forecast: Forecast
    is_obvious: bool
    preview: Preview | None = None
    """A reaction has none."""


def shots_in(previews: Iterable[Preview]) -> list[Shot]:
    """Order by order, and the most harmful first. Only the very first can be obvious."""
    found: list[Shot] = []
    for preview in (each for each in previews if each.is_attack):
        found += _by_harm(preview.position.state, _shots_of(preview))
    return _only_first_obvious(found)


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
    return _only_first_obvious(_by_harm(view.state, found))


def shoots(window: Window, opening: Opening, forecast: Forecast | None) -> bool:
    """Whether a reaction with these odds is an attack on the enemy."""
    target = opening.target or window.unit
    return bool(forecast and any(each.unit == target for each in forecast.spreads))


def harm_of(state: State, shot: Shot) -> float:
    """The points that the enemy can expect to lose, less any that the firer's side can."""
    side = state.unit(shot.unit).side
    points: float = shot.forecast.setback * _points(state.unit(shot.target))
    for spread in shot.forecast.spreads:
        unit = state.unit(spread.unit)
        points += (-1 if unit.side is side else 1) * spread.mean * _points(unit) / unit.wounds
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
    return next((each for each in shots if each.is_obvious), None)


def _shots_of(preview: Preview) -> Iterator[Shot]:
    position, unit = preview.position, preview.unit
    assert isinstance(position.question, Choice)
    for pick in position.question.legal():
        if pick.target and (forecast := position.forecast(pick)):
            is_plain = _is_plain(position.state, unit, forecast)
            answers = *preview.picks, pick
            yield Shot(unit, pick.target, preview.label, answers, forecast, is_plain, preview)


def _by_harm(state: State, shots: Iterable[Shot]) -> list[Shot]:
    return sorted(shots, key=partial(harm_of, state), reverse=True)


def _points(unit: Unit) -> float:
    """A force that has been given no costs is counted in wounds."""
    return unit.value or unit.wounds


def _only_first_obvious(shots: list[Shot]) -> list[Shot]:
    return shots[:1] + [each._replace(is_obvious=False) for each in shots[1:]]


def _is_plain(state: State, unit_id: str, forecast: Forecast) -> bool:
    """Whether a shot can do harm, and costs its side no hiding, no load, no move and no loss."""
    unit = state.unit(unit_id)
    fired = forecast.weapons or unit.weapon_names
    spends_a_load = any(name in fired for name in loads_by_weapon(unit))
    hurt = {state.unit(each.unit).side for each in forecast.spreads if each.mean}
    return hurt == {unit.side.other} and not (unit.hidden or spends_a_load or forecast.paths)

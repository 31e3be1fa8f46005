"""The slips that a hand can make in what a save says of hidden units and of fog (F3-F5)."""

from collections.abc import Iterable, Iterator

from game.engine.errors import suggest
from game.engine.records import evolve
from game.engine.state import State
from game.engine.units import Model, Unit, Whereabouts
from game.formats.problems import KeyPath, Problem
from game.match.save_format.force_checks import model_problems
from game.rules.fog.progress import MoveInProgress
from game.rules.fog.spotting import Spotting
from game.rules.fog.worlds import PlaceUnknown


def fog_problems(state: State, where: KeyPath) -> Iterator[Problem]:
    for key in ("revealed", "in_sight"):
        yield from _unknown_ids(state, getattr(state, key), (*where, key))
    yield from _sighting_problems(state, (*where, "sightings"))
    for index, frame in enumerate(state.stack):
        if isinstance(frame, MoveInProgress):
            yield from _progress_problems(state, frame, (*where, "stack", index, "fog"))


def play_problems(state: State, where: KeyPath) -> Iterator[Problem]:
    """What a history may show, but would keep a unit from ever being found if play went on."""
    if state.result:
        return
    will_be_placed = any(isinstance(frame, PlaceUnknown) for frame in state.stack)
    for index, unit in enumerate(state.units):
        if unit.whereabouts is Whereabouts.UNKNOWN and not will_be_placed:
            cause = "cannot be unknown: a save holds the truth"
            yield Problem((*where, "units", index, "whereabouts"), cause)
    if state.has_fog and state.turn and Spotting() not in state.monitors:
        cause = 'must hold {"type": "spotting"} in a battle with fog or hidden units'
        yield Problem((*where, "monitors"), cause)


def _sighting_problems(state: State, where: KeyPath) -> Iterator[Problem]:
    units, seen = {unit.id: unit for unit in state.units}, set[str]()
    for index, each in enumerate(state.sightings):
        if not (unit := units.get(each.unit)):
            yield _no_such_unit(state, each.unit, (*where, index, "unit"))
            continue
        if unit.id in seen:
            yield Problem((*where, index, "unit"), f"{unit.name} has two sightings; keep the later")
        seen.add(unit.id)
        if not 0 <= each.turn <= state.turn:
            yield Problem((*where, index, "turn"), f"must be from 0 to this turn, {state.turn}")
        yield from _model_problems(unit, each.models, (*where, index))


def _progress_problems(
    state: State, move: MoveInProgress[State], where: KeyPath
) -> Iterator[Problem]:
    progress = move.fog
    for key in ("met", "found"):
        yield from _unknown_ids(state, getattr(progress, key), (*where, key))
    if progress.span and progress.span.start > progress.span.end:
        yield Problem((*where, "span"), "must not end before it starts")
    mover = next((unit for unit in state.units if unit.id == move.unit), None)
    if mover and progress.shown_models:
        if not {each.number for each in progress.shown_models} <= {*range(mover.strength)}:
            yield Problem((*where, "shown_models"), f"has a model that {mover.name} never had")
        for problem in _model_problems(mover, progress.shown_models, ()):
            yield problem._replace(where=(*where, "shown_models", *problem.where[1:]))


def _model_problems(unit: Unit, models: tuple[Model, ...], where: KeyPath) -> Iterator[Problem]:
    return model_problems(evolve(unit, models=models), where)


def _unknown_ids(state: State, ids: Iterable[str], where: KeyPath) -> Iterator[Problem]:
    for index, each in enumerate(ids):
        if all(unit.id != each for unit in state.units):
            yield _no_such_unit(state, each, (*where, index))


def _no_such_unit(state: State, name: str, where: KeyPath) -> Problem:
    hint = suggest(name, (unit.id for unit in state.units))
    return Problem(where, f"there is no unit {name!r} in this save; {hint}")

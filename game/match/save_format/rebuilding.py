"""The states of a history that did not record them, as in a save of format 1.

The rules are run for as long as they give what the log says. The rest is rebuilt from the log's
moves and casualties, so the game can be watched to its end however the rules have changed.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import MISSING
from math import dist
from typing import Any, TypeVar

from game.engine import events
from game.engine.answers import Answer, Place
from game.engine.controller import Game
from game.engine.events import Event
from game.engine.frames import Happening
from game.engine.history import Entry, History
from game.engine.interventions import MoveModel, TurnModel
from game.engine.markers import Cloud
from game.engine.position import Position
from game.engine.records import added_fields, evolve, to_data
from game.engine.ruleset import Ruleset
from game.engine.state import State
from game.engine.units import Unit, Whereabouts
from game.match.save_format.checks import STATE_ERRORS
from game.match.save_format.history import StoredEntry, recorded_entries
from game.rules.casualties import wrecks_of
from game.rules.goals import GoalScoring
from game.rules.placing import along, placed

T = TypeVar("T")

_WORDS_ONLY = (events.Aside, events.Offered)
_WORDING = ("text", "rule", "checks", "lines")
_DIGITS = 6  # Another machine's arithmetic may differ beyond these.


def whole_history(
    ruleset: Ruleset, start: State, stored: Sequence[StoredEntry], end: State
) -> History:
    """Each entry from the best source that it has: the record, the rules, or its events."""
    history = list(recorded_entries(start, stored))
    if len(history) < len(stored):
        history += _rerun(ruleset, start, history[-1:], stored[len(history) :])
        history += _rebuilt(history[-1].state if history else start, stored[len(history) :], end)
        history[-1] = evolve(history[-1], state=end, is_partial=False)
    return tuple(history)


def _rerun(
    ruleset: Ruleset, start: State, last: list[Entry], stored: Sequence[StoredEntry]
) -> Iterator[Entry]:
    """For as long as the rules agree with the log, whose own words and figures are kept."""
    if last and last[0].is_partial:
        return
    with suppress(*STATE_ERRORS):
        begun = last[0].state if last else start
        position = Game.begin(ruleset, begun, seed=0, rolls_dice=False).position
        for each in stored:
            before, prompt = position.state, position.question.prompt if position.question else ""
            position = position.after(each.answer) if each.answer else position
            # Format 1 scored goals only as the game ended.
            monitors = tuple(m for m in position.state.monitors if m != GoalScoring())
            state, happenings = evolve(position.state, monitors=monitors), position.happenings
            position = Position(state, position.question)
            is_mark = each.events and not (each.answer or happenings)
            if not (is_mark or agree(happenings, each.events)):
                return
            paired = tuple(_paired(each.events, happenings, before))
            prompt *= each.answer is not None
            yield Entry(each.side, each.answer, paired, position.state, prompt, each.reason)


def agree(happenings: Sequence[Happening], logged: Sequence[Event]) -> bool:
    """Whether the same things happened, in whatever words."""
    return _essentials([event for event, _ in happenings]) == _essentials(logged)


def _essentials(happened: Sequence[Event]) -> list[Any]:
    """A note is all that the log has of a token, such as a pin, so its numbers count."""
    return [
        (event.unit, re.findall(r"\d+", event.text))
        if isinstance(event, events.Note)
        else {key: _rounded(value) for key, value in to_data(event).items() if key not in _WORDING}
        for event in happened
        if not isinstance(event, _WORDS_ONLY)
    ]


def _rounded(value: Any) -> Any:
    if isinstance(value, list):
        return [_rounded(each) for each in value]
    return round(value, _DIGITS) if isinstance(value, float) else value


def _paired(
    logged: Sequence[Event], happenings: Sequence[Happening], state: State
) -> Iterator[Happening]:
    """Each logged event with the state after its like. An aside may have none."""
    left = list(happenings)
    for event in logged:
        for index, (other, after) in enumerate(left):
            if (type(other), other.unit) == (type(event), event.unit):
                state, left = after, left[index + 1 :]
                break
            if not isinstance(other, _WORDS_ONLY):
                break
        yield Happening(event, state)


def _rebuilt(state: State, stored: Sequence[StoredEntry], end: State) -> Iterator[Entry]:
    state = evolve(state, stack=(), units=tuple(_without_tokens(u, Unit) for u in state.units))
    state = _without_tokens(state, State)
    # Leaving the table has no event of its own, but is the last thing that a unit does.
    last_events = {event.unit: event for each in stored for event in each.events}
    exits = [last_events.get(unit.id) for unit in end.units if unit.whereabouts is Whereabouts.LEFT]
    for each in stored:
        with suppress(*STATE_ERRORS):
            state = _after_answer(state, each.answer)
        happenings = []
        for event in each.events:
            with suppress(*STATE_ERRORS):
                state = _after_event(state, event, any(event is exit for exit in exits))
            happenings.append(Happening(event, state))
        yield Entry(each.side, each.answer, tuple(happenings), state, "", each.reason, True)


def _without_tokens(whole: T, base: type) -> T:
    """What a game keeps for itself is not in the log, and would be out of date."""
    own = added_fields(type(whole), base).items()
    return evolve(whole, **{name: default for name, default in own if default is not MISSING})


def _after_answer(state: State, answer: Answer | None) -> State:
    match answer:
        case Place():
            unit = evolve(state.unit(answer.unit), whereabouts=Whereabouts.ON_TABLE)
            return state.having(placed(unit, answer.positions, answer.facings))
        case MoveModel():
            return state.having(_with_model(state.unit(answer.unit), answer.model, at=answer.to))
        case TurnModel():
            unit = _with_model(state.unit(answer.unit), answer.model, facing=answer.facing % 360)
            return state.having(unit)
    return state


def _after_event(state: State, event: Event, is_exit: bool) -> State:
    match event:
        case events.Moved():
            state = state.having(_moved(state.unit(event.unit), event))
        case events.Casualties():
            left = _wounded(unit := state.unit(event.unit), event)
            living = {each.number for each in left.models}
            wrecks = wrecks_of(unit, [each for each in unit.models if each.number not in living])
            state = evolve(state.having(left), wrecks=(*state.wrecks, *wrecks))
        case events.SmokeLaid():
            cloud = Cloud(event.at, event.diameter, state.turn + state.rules.smoke_turns)
            state = evolve(state, clouds=(*state.clouds, cloud))
        case events.SmokeLifted():
            lifted = next(
                c for c in state.clouds if (c.at, c.diameter) == (event.at, event.diameter)
            )
            state = evolve(state, clouds=tuple(c for c in state.clouds if c is not lifted))
        case events.Scored() if event.side:
            points = state.score[event.side] + event.points
            state = evolve(state, score=state.score.having(event.side, points))
        case events.TurnBegan():
            state = evolve(state, turn=event.turn)
    if is_exit:
        state = state.having(evolve(state.unit(event.unit), whereabouts=Whereabouts.LEFT))
    return state


def _with_model(unit: Unit, number: int, **changes: Any) -> Unit:
    models = (evolve(each, **changes) if each.number == number else each for each in unit.models)
    return evolve(unit, models=tuple(models))


def _moved(unit: Unit, move: events.Moved) -> Unit:
    paths = dict(zip(move.models, move.paths, strict=True))
    turned = dict(zip(move.models, move.facings, strict=False))
    unit = along(unit, [paths.get(each.number, (each.at,)) for each in unit.models], move.end)
    facings = [turned.get(each.number, each.facing) for each in unit.models]
    return placed(unit, (each.at for each in unit.models), facings)


def _wounded(unit: Unit, loss: events.Casualties) -> Unit:
    """The log does not say who took a wound and lived, so it goes to the worst hurt."""
    living, wounds = list(unit.models), loss.wounds
    for at in loss.fallen:
        fallen = min(living, key=lambda model: dist(model.at, at))
        living.remove(fallen)
        wounds -= fallen.wounds
    if not living:
        return evolve(unit, models=(), whereabouts=Whereabouts.DESTROYED)
    leader = min(living, key=lambda model: dist(model.at, unit.models[0].at))  # G14
    living.sort(key=lambda model: model is not leader)
    if wounds > 0:
        hurt = min(reversed(living), key=lambda model: model.wounds)
        living[living.index(hurt)] = evolve(hurt, wounds=max(hurt.wounds - wounds, 1))
    return evolve(unit, models=tuple(living))

"""Why an event's conditions cannot hold, when they wait on what cannot have come about."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from game.engine.errors import InvalidInputError
from game.engine.mission import ScriptedEvent
from game.engine.mission_events import PieceChange
from game.engine.names import names_in_state
from game.engine.spelling import as_name, is_same_name
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.board import DoorState, Kind, Piece
from game.rules.conditions.context import IT, pieces_named
from game.rules.conditions.grammar import (
    EVENT,
    NUMBER,
    PIECE,
    PLACE,
    SIDE,
    TASK,
    UNIT,
    Needs,
    Phrase,
)
from game.rules.conditions.location import NEAR
from game.rules.conditions.phrases import read_conditions
from game.rules.leaving import exit_goals
from game.rules.missions.when import Condition, read_when
from game.rules.wording import count
from game.scenarios.fixed_places import place_shape
from game.scenarios.idle_abilities import never_holds
from game.scenarios.mission_warnings.clashes import clash_in

if TYPE_CHECKING:
    from game.scenarios.mission_warnings.prospects import Prospects

LEAVING = {"after UNIT leaves", "UNIT has left", "after N of UNIT leave", "after all of UNIT leave"}
HOLDING = {"SIDE holds PLACE", "we hold PLACE", "enemy holds PLACE"}
AFTER_CHANGE = {f"after PIECE is {each.participle}": each for each in PieceChange}
PIECE_IS = {
    "PIECE is open": PieceChange.OPEN,
    "PIECE is shut": PieceChange.SHUT,
    "PIECE is locked": PieceChange.LOCK,
    "PIECE is gone": PieceChange.REMOVE,
}
"""With the change that makes each hold."""
_GROUND = {
    "in woods": Kind.WOODS,
    "in rough ground": Kind.ROUGH,
    "in a nebula": Kind.NEBULA,
    "on a hill": Kind.HILL,
    "on a roof": Kind.BUILDING,
}


def conditions_of(event: ScriptedEvent) -> list[Condition]:
    """Those that can be read."""
    found: list[Condition] = []
    for text in event.when:
        with suppress(InvalidInputError):
            found += read_conditions(text)
    return found


def fill(phrase: Phrase[bool], blank: str) -> str:
    return next((words for kind, words in phrase.slots if kind == blank), "")


def piece_is(form: str, pieces: Sequence[Piece]) -> bool:
    """Whether one of `PIECE_IS` holds."""
    present = [each for each in pieces if not each.absent]
    if PIECE_IS[form] is PieceChange.REMOVE:
        return not present
    return any(
        each.kind is Kind.DOOR and each.state is DoorState(form.split()[-1]) for each in present
    )


def holds_in_turn(condition: Condition, turn: int, last_turns: Sequence[int]) -> bool:
    """True of a condition that is not about the turn. The game may end in any of `last_turns`."""
    phrase, wanted = condition
    number = float(fill(phrase, NUMBER) or 0)
    tests = {
        "always": True,
        "turn N": turn == number,
        "from turn N": turn >= number,
        "before turn N": turn < number,
        "first turn": turn == 1,
        "last turn": turn >= (min(last_turns) if wanted else max(last_turns)),
    }
    return tests.get(phrase.form, wanted) == wanted


def obstacle_to(event: ScriptedEvent, prospects: "Prospects") -> str:
    """Why it cannot happen in the turn that the prospects have got to, or nothing if it can."""
    conditions, last = (
        conditions_of(event),
        [prospects.last_turn, *(r.turns for r in prospects.rules)],
    )
    if not all(holds_in_turn(each, prospects.turn, last) for each in conditions):
        return "it is the wrong turn"
    return clash_in(conditions) or next(obstacles(event, prospects), "")


def obstacles(event: ScriptedEvent, prospects: "Prospects") -> Iterator[str]:
    """What it waits on that cannot have come about."""
    try:
        its = read_when(event.when).bound or IT
    except InvalidInputError:
        return
    for phrase, wanted in conditions_of(event):
        if name := fill(phrase, PIECE):
            cause = _piece_obstacle(prospects, phrase, wanted, name)
        else:
            cause = _obstacle(prospects, phrase, its) if wanted else ""
        if cause:
            yield cause


def _obstacle(prospects: "Prospects", phrase: Phrase[bool], its: str) -> str:
    mission, ruleset = prospects.state.mission, prospects.ruleset
    for blank, listed, possible, never in (
        (EVENT, mission.events, prospects.happened, "never happens"),
        (TASK, mission.tasks, prospects.done, "is never done"),
    ):
        names = {as_name(each.name): each.name for each in listed}
        if (name := as_name(fill(phrase, blank))) in names.keys() - possible:
            return f"it waits for {names[name]}, which {never}"
    if never_holds(phrase.text, ruleset):
        return f"{phrase.text!r} never holds in {ruleset.title}"
    kinds = {each.kind for each in prospects.state.board.terrain}
    if any(phrase.form.endswith(words) and kind not in kinds for words, kind in _GROUND.items()):
        return f"the table has no such ground as {phrase.text!r} asks for"
    words = fill(phrase, UNIT) or fill(phrase, SIDE) * (phrase.form in HOLDING)
    is_about_it = phrase.form == "within N of PLACE"
    units = prospects.named(words or (its if is_about_it else IT))
    return _unit_obstacle(prospects, phrase, units) if units else ""


def _unit_obstacle(prospects: "Prospects", phrase: Phrase[bool], units: list[Unit]) -> str:
    form, state, reach, turn = phrase.form, prospects.state, prospects.reach, prospects.turn
    who = units[0].name if len(units) == 1 else "any such unit"
    if form == "after UNIT is revealed" and not any(each.hidden for each in units):
        return f"{phrase.text!r} needs a unit that is hidden"
    needed = float(fill(phrase, NUMBER)) if form.startswith("after N of") else 1
    needed = len(units) if form.startswith("after all of") else needed
    if needed > len(units):
        return f"{phrase.text!r} asks for more than its {count(len(units), 'unit')}"
    if Needs.SECRETS in phrase.needs or not (fill(phrase, UNIT) or fill(phrase, PLACE)):
        return ""
    if sum(bool(prospects.starts[each.id]) for each in units) < needed and form != "it is UNIT":
        return f"{phrase.text!r} needs a unit that never arrives"
    if form == "after UNIT shoots" and not any(map(state.weapon_range, units)):
        return f"{phrase.text!r} needs a unit that has a weapon"
    if form in LEAVING:
        exits = [(unit, exit_goals(state, unit)) for unit in units]
        if sum(bool(goals) for _, goals in exits) < needed:
            return f"{phrase.text!r} needs a goal to leave, without which no unit can"
        able = sum(
            any(reach.can_score(unit, each, turn) for each in goals) for unit, goals in exits
        )
        return f"{phrase.text!r} needs a unit that cannot get to its exit" * (able < needed)
    # "At" a place is as near as the ground allows, which a unit can always get.
    place = place_shape(state, fill(phrase, PLACE)) if form != "at PLACE" else None
    if place is None:
        return ""
    is_held = form in HOLDING
    inches = state.rules.objective_range if is_held else float(fill(phrase, NUMBER) or NEAR)
    for by_turn, when in ((float("inf"), ""), (turn, f" by turn {turn}")):
        if not any(
            reach.turns_to_spare(each, place, inches, by_turn, is_held) >= 0 for each in units
        ):
            subject = f"{who} cannot" if len(units) == 1 else "no such unit can"
            name = _as_written(state, fill(phrase, PLACE))
            return f'{subject} get within {inches:g}" of {name}{when}'
    return ""


def _as_written(state: State, words: str) -> str:
    """A phrase has its names in lower case."""
    return next((each for each in names_in_state(state) if is_same_name(each, words)), words)


def _piece_obstacle(prospects: "Prospects", phrase: Phrase[bool], wanted: bool, name: str) -> str:
    board, changes = prospects.state.board, prospects.changes.get(as_name(name), set())
    if not (pieces := [board.terrain[each] for each in pieces_named(board, name)]):
        return ""
    if change := AFTER_CHANGE.get(phrase.form):
        is_possible = change in changes or not wanted
    elif piece_is(phrase.form, pieces) == wanted:
        return ""
    elif wanted:
        change = PIECE_IS[phrase.form]
        is_possible = change in changes or (PieceChange.PLACE in changes and pieces[0].absent)
    else:
        is_possible = bool(changes - {PIECE_IS[phrase.form]})
    verb = f"{change}s" if change and wanted else "changes"
    return "" if is_possible else f"nothing that can happen {verb} {pieces[0].name}"

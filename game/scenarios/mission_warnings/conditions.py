"""Why a condition cannot hold, given all that may have happened by some turn."""

from collections.abc import Sequence
from functools import partial
from math import inf

from game.engine.errors import InvalidInputError
from game.engine.mission import ScriptedEvent, Task
from game.engine.mission_events import PieceChange
from game.engine.spelling import as_name, is_same_name
from game.engine.units import Unit
from game.geometry.board import Kind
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
from game.rules.leaving import exit_goals
from game.rules.missions.when import read_when
from game.rules.wording import count
from game.scenarios.idle_abilities import never_holds
from game.scenarios.mission_warnings.forms import (
    AFTER_CHANGE,
    HOLDING,
    LEAVING,
    PIECE_IS,
    conditions_of,
    piece_is,
)
from game.scenarios.mission_warnings.prospects import Prospects

_GROUND = {
    "in woods": Kind.WOODS,
    "in rough ground": Kind.ROUGH,
    "in a nebula": Kind.NEBULA,
    "on a hill": Kind.HILL,
    "on a roof": Kind.BUILDING,
}


def obstacle_to(event: ScriptedEvent, prospects: Prospects) -> str:
    """Something that it waits on which cannot have come about, in words; or nothing."""
    try:
        its = read_when(event.when).bound or IT
    except InvalidInputError:
        return ""
    for phrase, wanted in conditions_of(event):
        if name := phrase.fill(PIECE):
            cause = _piece_obstacle(prospects, phrase, wanted, name)
        else:
            cause = _obstacle(prospects, phrase, its) if wanted else ""
        if cause:
            return cause
    return ""


def _obstacle(prospects: Prospects, phrase: Phrase[bool], its: str) -> str:
    """`its` are the words for the units that may be "it"."""
    state, ruleset = prospects.state, prospects.ruleset
    if name := phrase.fill(EVENT):
        return _awaited(name, state.mission.events, prospects.happened, "never happens")
    if name := phrase.fill(TASK):
        return _awaited(name, state.mission.tasks, prospects.done, "is never done")
    if never_holds(phrase.text, ruleset):
        return f"{phrase.text!r} never holds in {ruleset.title}"
    for words, kind in _GROUND.items():
        if phrase.form.endswith(words) and all(
            each.kind is not kind for each in state.board.terrain
        ):
            return f"the table has no such ground as {phrase.text!r} asks for"
    anyone = its if phrase.form == "within N of PLACE" else IT
    if not (units := prospects.named(phrase.fill(UNIT) or phrase.fill(SIDE) or anyone)):
        return ""
    if phrase.fill(UNIT) and (need := _unmet_need(prospects, phrase, units)):
        return f"{phrase.text!r} {need}"
    return _place_obstacle(prospects, phrase, units) if phrase.fill(PLACE) else ""


def _awaited(
    words: str, scripts: Sequence[ScriptedEvent | Task], possible: set[str], never: str
) -> str:
    names = (each.name for each in scripts if is_same_name(each.name, words))
    name = "" if as_name(words) in possible else next(names, "")
    return name and f"it waits for {name}, which {never}"


def _unmet_need(prospects: Prospects, phrase: Phrase[bool], units: Sequence[Unit]) -> str:
    form, state = phrase.form, prospects.state
    needed = float(phrase.fill(NUMBER)) if form.startswith("after N of") else 1
    needed = len(units) if form.startswith("after all of") else needed
    if needed > len(units):
        return f"asks for more than its {count(len(units), 'unit')}"
    if form == "after UNIT is revealed" and not any(each.hidden for each in units):
        return "needs a unit that is hidden"
    if Needs.SECRETS in phrase.needs:
        return ""
    if sum(bool(prospects.starts[each.id]) for each in units) < needed:
        return "needs a unit that never arrives"
    if form == "after UNIT shoots" and not any(map(state.weapon_range, units)):
        return "needs a unit that has a weapon"
    if form not in LEAVING:
        return ""
    if sum(bool(exit_goals(state, each)) for each in units) < needed:
        return "needs a goal to leave, without which no unit can"
    can_score = partial(prospects.reach.can_score, by_turn=prospects.turn)
    able = sum(any(can_score(unit, goal) for goal in exit_goals(state, unit)) for unit in units)
    return "needs a unit that cannot get to its exit in time" if able < needed else ""


def _place_obstacle(prospects: Prospects, phrase: Phrase[bool], units: Sequence[Unit]) -> str:
    """A unit is "at" a place when it is as near as the ground allows, which it can always get."""
    state, words, is_held = prospects.state, phrase.fill(PLACE), phrase.form in HOLDING
    if phrase.form == "at PLACE" or Needs.SECRETS in phrase.needs:
        return ""
    if (place := prospects.place(words)) is None:
        return ""
    inches = state.rules.objective_range if is_held else float(phrase.fill(NUMBER) or NEAR)
    for by_turn, when in ((inf, ""), (prospects.turn, f" by turn {prospects.turn}")):
        if not any(prospects.reach.gets_near(u, place, inches, by_turn, is_held) for u in units):
            who = "no such unit can" if units[1:] else f"{units[0].name} cannot"
            return f'{who} get within {inches:g}" of {prospects.as_written(words)}{when}'
    return ""


def _piece_obstacle(prospects: Prospects, phrase: Phrase[bool], wanted: bool, name: str) -> str:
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

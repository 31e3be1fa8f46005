"""Writing part of a played game as a situation that passes."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import tomlkit

from game.bots.bot import HUMAN
from game.engine.controller import Game
from game.engine.errors import InvalidInputError
from game.engine.events import Event
from game.engine.interventions import Concede, MoveModel, SetToken, TurnModel
from game.engine.observation import Observation
from game.engine.position import Position
from game.engine.questions import Window
from game.engine.ruleset import Ruleset
from game.engine.sides import BySide, Side
from game.engine.state import State
from game.formats.documents import FORMAT
from game.formats.text import printable
from game.match import saves
from game.match.match import Match
from game.scripting.script.facings import format_facings
from game.scripting.script.terms import format_points, format_unit
from game.scripting.script.writing import write_step
from game.scripting.situations.context import ScriptContext
from game.scripting.situations.expect_events import log_of
from game.scripting.situations.expect_fields import KNOWLEDGE, game_fields, is_by_side
from game.scripting.situations.expect_mission import changes_in_mission
from game.scripting.situations.expect_questions import VERBS
from game.scripting.situations.export_knowledge import (
    changes_in_knowledge,
    frozen,
    has_secret_steps,
    known_units,
)
from game.scripting.situations.export_points import (
    ReplayedAnswer,
    explain_break,
    first_break,
    points_of,
)
from game.scripting.situations.unit_fields import changing_fields
from game.scripting.situations.values import format_value

_ALWAYS = {"turn", "score", "winner"}
_COUNTED = {"clouds", "wrecks"}
_NEVER = {"stack", "units", "whereabouts", *KNOWLEDGE}


def export(seen: Observation, start: int = 0, stop: int | None = None) -> str:
    """The text of a situation that plays `seen.history[start:stop]`, wherever those fall."""
    points, entries = points_of(seen), range(len(seen.history))[start:stop]
    if not (wanted := [each for each in points if each.entry in entries]):
        raise InvalidInputError("nothing was decided or rolled in that stretch")
    if has_secret_steps(seen):
        return _export_known(seen, entries)
    if broken := first_break(wanted, start) if wanted[0].replayed else wanted[0]:
        raise InvalidInputError(explain_break(points, broken))
    stretch = [each.replayed for each in wanted if each.replayed]
    before, after = stretch[0].before, stretch[-1].after
    script = [*_steps(stretch), "", *_outcome(seen.ruleset, before, after)]
    name = _name(before.state, stretch[-1].before.state)
    return _file(name, script, seen.ruleset, before.state)


def _export_known(seen: Observation, entries: range) -> str:
    """What was witnessed in a stretch, and the position as it was known at the end of it."""
    history = seen.history[entries.start : entries.stop]
    first, last = history[0].state, history[-1].state
    log = _comments(event for entry in history for event in entry.events)
    name = f"{_name(first, last)}, as {seen.side.label if seen.side else 'both sides'} knew it"
    return _file(name, [*log, "", *known_units(last)], seen.ruleset, frozen(last))


def _name(first: State, last: State) -> str:
    turns = dict.fromkeys(str(each.turn) for each in (first, last))
    return f"{first.mission.title}, turn{'s' * (len(turns) > 1)} {' to '.join(turns)}"


def _file(name: str, lines: Sequence[str], ruleset: Ruleset, start: State) -> str:
    script = "\n".join(lines)
    return (
        f"format = {FORMAT}\nname = {tomlkit.string(printable(name)).as_string()}\n\n"
        f"script = '''\n{script}\n'''\n\n"
        "# The game as it stood before the first line, with its map, rules and profiles.\n"
        f"start = '''\n{_snapshot(ruleset, start)}\n'''\n"
    )


def _snapshot(ruleset: Ruleset, state: State) -> str:
    game = Game.begin(ruleset, state, seed=0, rolls_dice=False)
    data = json.loads(saves.dumps(Match(game, BySide(HUMAN, HUMAN))))
    text = json.dumps(data, separators=(",", ":"))
    return text.replace("'", "\\u0027").replace("\x7f", "\\u007f")  # For a TOML literal string.


def _steps(stretch: Sequence[ReplayedAnswer]) -> Iterator[str]:
    for replayed in stretch:
        state, question = replayed.before.state, replayed.before.question
        if isinstance(question, Window):
            names = dict.fromkeys(format_unit(state, each.unit) for each in question.openings)
            yield f"expect only {', '.join(names)} may react"
        yield _step(replayed)
        yield from _comments(event for event, _ in replayed.after.happenings)


def _comments(events: Iterable[Event]) -> Iterator[str]:
    for line in log_of(events):
        yield "  # " + " ".join(printable(line).replace("''", '"').split())


def _step(replayed: ReplayedAnswer) -> str:
    state = replayed.before.state
    match replayed.answer:
        case Concede(side):
            return f"{side.label}: concede"
        case SetToken(unit, token, value):
            return f"set {format_unit(state, unit)} {token} = {format_value(value)}"
        case MoveModel(unit, model, to):
            return f"set {_model(state, unit, model)} at = {format_points(to)}"
        case TurnModel(unit, model, facing):
            return f"set {_model(state, unit, model)} facing = {format_facings([facing])}"
    return write_step(replayed.before, replayed.answer)


def _model(state: State, unit: str, number: int) -> str:
    place = [each.number for each in state.unit(unit).models].index(number) + 1
    return f"{format_unit(state, unit)} model {place}"


def _outcome(ruleset: Ruleset, before: Position, after: Position) -> Iterator[str]:
    """Whatever the stretch changed, the score, and what is asked next."""
    for unit in after.state.units:
        name, was = format_unit(after.state, unit.id), changing_fields(before.state.unit(unit.id))
        for key, value in changing_fields(unit).items():
            if value != was.get(key) and key not in _NEVER:
                yield from _expect(name, key, value)
    yield from changes_in_knowledge(before.state, after.state)
    yield from changes_in_mission(before.state, after.state)
    was, now = (game_fields(ScriptContext(ruleset, each)) for each in (before, after))
    for key, value in now["rules"].items():
        if value != was["rules"][key] and not isinstance(value, list):
            yield from _expect("rules", key, value)
    for key, value in now.items():
        if key in _ALWAYS or (value != was[key] and key not in _NEVER):
            for side in Side if is_by_side(value) else ():
                yield from _expect(key, side, value[side])
            yield from _expect("", key, len(value) if key in _COUNTED else value)
    if question := after.question:
        verb = next(verb for verb, kind in VERBS.items() if isinstance(question, kind))
        yield f"expect {question.side.label} is asked to {verb}"


def _expect(owner: str, key: str, value: Any) -> Iterator[str]:
    """A field that is a table is internal to the rules, and is left out."""
    if not isinstance(value, dict):
        yield f"expect {f'{owner} {key}'.strip()} = {format_value(value)}"

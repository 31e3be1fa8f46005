"""A stretch of a played game, written as a situation that passes."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

import tomlkit

from game.bots.bot import HUMAN
from game.engine.controller import Game
from game.engine.errors import InvalidInputError
from game.engine.interventions import Concede, MoveModel, SetToken
from game.engine.observation import Observation
from game.engine.position import Position
from game.engine.questions import Window
from game.engine.ruleset import Ruleset
from game.engine.sides import BySide, Side
from game.formats.documents import FORMAT
from game.match import saves
from game.match.match import Match
from game.scripting.script.terms import called, written
from game.scripting.script.writing import phrase
from game.scripting.situations.context import Scene
from game.scripting.situations.expect_events import log_of
from game.scripting.situations.expect_fields import game_facts, is_by_side, unit_facts
from game.scripting.situations.expect_questions import VERBS
from game.scripting.situations.export_points import Ruling, departure, first_break, moments_of
from game.scripting.situations.results import printable
from game.scripting.situations.values import shown

_ALWAYS = {"turn", "score", "winner"}
_NEVER = {"stack", "units", "whereabouts"}


def export(seen: Observation, start: int = 0, stop: int | None = None) -> str:
    """The text of a situation that plays `seen.history[start:stop]`, wherever those fall."""
    moments, entries = moments_of(seen), range(len(seen.history))[start:stop]
    if not (wanted := [each for each in moments if each.entry in entries]):
        raise InvalidInputError("nothing was decided or rolled in that stretch")
    if broken := first_break(wanted, start) if wanted[0].ruling else wanted[0]:
        raise InvalidInputError(departure(moments, broken))
    stretch = [each.ruling for each in wanted if each.ruling]
    before, after = stretch[0].before, stretch[-1].after
    turns = dict.fromkeys(str(each.before.state.turn) for each in (stretch[0], stretch[-1]))
    name = f"{before.state.mission.title}, turn{'s' * (len(turns) > 1)} {' to '.join(turns)}"
    script = "\n".join([*_steps(stretch), "", *_outcome(seen.ruleset, before, after)])
    return (
        f"format = {FORMAT}\nname = {tomlkit.string(printable(name)).as_string()}\n\n"
        f"script = '''\n{script}\n'''\n\n"
        "# The game as it stood before the first line, with its map, rules and profiles.\n"
        f"start = '''\n{_snapshot(seen.ruleset, before)}\n'''\n"
    )


def _snapshot(ruleset: Ruleset[Any, Any], position: Position) -> str:
    game = Game.begin(ruleset, position.state, seed=0, rolls_dice=False)
    data = json.loads(saves.dumps(Match(game, BySide(HUMAN, HUMAN))))
    return (
        json.dumps(data, separators=(",", ":")).replace("'", "\\u0027").replace("\x7f", "\\u007f")
    )


def _steps(stretch: Sequence[Ruling]) -> Iterator[str]:
    for ruling in stretch:
        state, question = ruling.before.state, ruling.before.question
        if isinstance(question, Window):
            names = dict.fromkeys(called(state, each.unit) for each in question.openings)
            yield f"expect only {', '.join(names)} may react"
        yield _step(ruling)
        for line in log_of(event for event, _ in ruling.after.happenings):
            yield "  # " + " ".join(printable(line).replace("''", '"').split())


def _step(ruling: Ruling) -> str:
    state = ruling.before.state
    match ruling.answer:
        case Concede(side):
            return f"{side.label}: concede"
        case SetToken(unit, token, value):
            return f"set {called(state, unit)} {token} = {shown(value)}"
        case MoveModel(unit, model, to):
            place = [each.number for each in state.unit(unit).models].index(model) + 1
            return f"set {called(state, unit)} model {place} at = {written(to)}"
    return phrase(ruling.before, ruling.answer)


def _outcome(ruleset: Ruleset[Any, Any], before: Position, after: Position) -> Iterator[str]:
    """Whatever the stretch changed, the score, and what is asked next."""
    for unit in after.state.units:
        was, now = unit_facts(before.state.unit(unit.id)), unit_facts(unit)
        was["models"], now["models"] = len(was["models"]), len(now["models"])
        if unit.profile.wounds == 1:
            del now["wounds"]
        for key, value in now.items():
            if value != was[key] and key not in _NEVER:
                yield from _expect(called(after.state, unit.id), key, value)
    was, now = (game_facts(Scene(ruleset, each)) for each in (before, after))
    for key, value in now.items():
        if key in _ALWAYS or (value != was[key] and key not in _NEVER):
            for side in Side if is_by_side(value) else ():
                yield from _expect(key, side, value[side])
            yield from _expect("", key, value)
    if question := after.question:
        verb = next(verb for verb, kind in VERBS.items() if isinstance(question, kind))
        yield f"expect {question.side.label} is asked to {verb}"


def _expect(owner: str, key: str, value: Any) -> Iterator[str]:
    """Tables of keys are the rules' own workings, and are left out."""
    if not isinstance(value, dict):
        yield f"expect {f'{owner} {key}'.strip()} = {shown(value)}"

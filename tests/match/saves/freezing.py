"""The saves that are kept for ever, and the shape of today's format.

    python -m tests.match.saves.freezing

It adds a save for each kind of frame that no kept save holds, and records the shape of a new
format. It never rewrites what is kept.
"""

import gzip
import json
import sys
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from importlib import import_module
from itertools import takewhile
from pathlib import Path
from typing import Annotated, Literal, get_args, get_origin, get_type_hints
from unittest.mock import patch

from game.engine import position
from game.engine.answers import Answer
from game.engine.controller import Game
from game.engine.events import Event
from game.engine.frames import Frame, Monitor
from game.engine.position import Position
from game.engine.questions import Window
from game.engine.records import Tagged
from game.engine.sides import BySide
from game.games import rulesets
from game.match import saves
from game.match.match import Match
from game.match.replay import Replay
from tests.fog.battles import random_battle
from tests.random_armies import army_scenario
from tests.random_games import play, random_scenario
from tests.random_missions import random_mission

KEPT = Path(__file__).parent / f"format-{saves.FORMAT}"
SHAPE = KEPT / "shape.txt"
_MOST_GAMES, _MOST_MODELS = 400, 30


def ours(family):
    """Tests and other packages define frames of their own."""
    rulesets(), import_module("game.rules.basic_actions")
    return {tag: kind for tag, kind in family.members.items() if kind.__module__[:5] == "game."}


def bundled_frames():
    """No bundled game uses the ready-made frames, so only their shape is kept."""
    return {tag for tag in ours(Frame) if not tag.startswith(("alternating.", "basic."))}


def kept_saves():
    return sorted(KEPT.parent.glob("format-*/*.json.gz"))


def text_of(path):
    return gzip.decompress(path.read_bytes())


def frames_kept():
    """Each save is named for the frame that is next in it."""
    return {json.loads(text_of(path))["state"]["stack"][0]["type"] for path in kept_saves()}


def shape():
    """A line for each tag, field and named value that a save can hold."""
    lines = set()
    roots = [saves._SaveFile, *(each.state_type for each in rulesets().values())]
    for root in roots:
        _described(root, lines)
    for family in (Frame, Monitor, Answer, Event):
        for member in ours(family).values():
            lines.add(f"{family.__name__}: {_described(member, lines)}")
    return {line for line in lines if ": " in line}


def _described(hint, lines):
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _described(parts[0], lines)
    if origin is Literal:
        return " | ".join(map(repr, parts))
    if origin:
        inner = ", ".join(_described(each, lines) for each in parts)
        is_union = "Union" in origin.__name__
        return f"({inner})" if is_union else f"{_described(origin, lines)}[{inner}]"
    if not isinstance(hint, type) or not hint.__module__.startswith("game."):
        return getattr(hint, "__name__", "...")
    is_tagged = issubclass(hint, Tagged) and "tag" in vars(hint)
    game = hint.__module__.split(".")[2] if hint.__module__.startswith("game.games.") else ""
    name = f"<{hint.tag}>" if is_tagged else ".".join(filter(None, (game, hint.__name__)))
    if name not in lines:
        lines.add(name)
        lines.update([f"{name}.{member}" for member in _members(hint, lines)])
    return name


def _members(kind, lines):
    if issubclass(kind, Enum):
        return [f"{each.value}: a value" for each in kind]
    if is_dataclass(kind):
        optional = {f.name: f.default is not MISSING for f in fields(kind)}
    else:
        optional = {name: name in kind._field_defaults for name in getattr(kind, "_fields", ())}
    hints = get_type_hints(kind) if optional else {}
    return [
        f"{name}: {_described(hints[name], lines)}{', optional' * has_default}"
        for name, has_default in optional.items()
    ]


def _states_between(game):
    """Each state that the last answer led through. Some frames ask nothing, and soon go."""
    states, replace_top = [], position._replace_top

    def noted(step, frames):
        replace_top(step, frames)
        states.append(step.state)

    if game._past:
        with patch.object(position, "_replace_top", noted):
            Position.of(game._past[-1].state).after(game.history[-1].answer)
    return [game.state, *states]


def _freeze_missing_frames():
    missing = bundled_frames() - frames_kept()

    def keep(game):
        for state in _states_between(game):
            if state.stack and (tag := state.stack[0].tag) in missing:
                frozen = game.copy()
                frozen.position = game.position if state == game.state else Position(state, None)
                text = saves.dumps(Match(frozen, BySide("human", "veteran")))
                (KEPT / f"{tag}.json.gz").write_bytes(gzip.compress(text, mtime=0))
                missing.remove(tag)
        return game

    def keep_with_views(game):
        """Some frames come into a game only when it is played on from one side's view."""
        if game.state.has_fog and isinstance(game.question, Window) and not game.question.unit:
            replay = Replay(game.observe(game.question.side))
            keep(branch := replay.play_on(replay.last, seed=1))
            branch.roll()
            keep(branch)
        return keep(game)

    for number in takewhile(lambda _: missing, range(_MOST_GAMES)):
        make = (random_scenario, army_scenario, random_battle, random_mission)[number % 4]
        scenario = make(number // 4)
        if scenario.models < _MOST_MODELS:
            game = Game.begin(scenario.ruleset, scenario.state, number, False)
            play(game, number, keep_with_views, shown=0)
    return missing


if __name__ == "__main__":
    KEPT.mkdir(exist_ok=True)
    if not SHAPE.exists():
        SHAPE.write_text("".join(f"{line}\n" for line in sorted(shape())))
    if unseen := _freeze_missing_frames():
        sys.exit(f"No game came to {', '.join(sorted(unseen))}")

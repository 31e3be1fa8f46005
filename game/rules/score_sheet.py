"""Where each side's points came from, and what more it would score as things stand (G16, M5).

A sheet is worked out from an observed state and its events, so it knows what its viewer knows.
"""

from collections.abc import Iterable, Iterator
from enum import StrEnum, auto
from typing import NamedTuple

from game.engine.events import Event, Scored, TurnBegan
from game.engine.frames import Step
from game.engine.records import evolve
from game.engine.ruleset import Ruleset
from game.engine.sides import BySide, Side
from game.engine.state import Decider, Ending, Result, State
from game.formats.text import capitalised
from game.rules.goals import describe_goal, points_pending
from game.rules.objectives import holder, reason_for, scored_objectives
from game.rules.victory import value_lost, verdict_on

DAMAGE = "Damage to the enemy"
"""The name of the points that a game scores without a word in the log."""

_PLACES = 6  # A sum of fractions is rounded to so many, so that nothing seems to be left over.


class Source(StrEnum):
    OBJECTIVE = auto()
    GOAL = auto()
    SECRET = auto()
    EVENT = auto()
    """Or a task."""
    RULE = auto()
    """One of the game's own, such as points for damage."""
    OTHER = auto()
    """What the log does not account for, as in a game that began from a position."""


class ScoreLine(NamedTuple):
    side: Side
    source: Source
    name: str
    scored: float = 0
    """The points that are in the score."""
    in_hand: float = 0
    """Those that would be added if the battle ended with this turn, and nothing else changed."""
    turns: tuple[int, ...] = ()
    """In which it scored."""


class ScoreSheet(NamedTuple):
    lines: tuple[ScoreLine, ...]
    score: BySide[float]
    in_hand: BySide[float]
    destroyed: BySide[float]
    """The value of the enemy's losses, which breaks a tie."""
    outlook: Result
    """The result, or what it would be with the points in hand."""

    def of(self, side: Side) -> list[ScoreLine]:
        return [each for each in self.lines if each.side is side]

    @property
    def is_tie_broken(self) -> bool:
        return self.outlook.decider is Decider.TIE_BREAK


def score_sheet(state: State, events: Iterable[Event], first_turn: int = 0) -> ScoreSheet:
    """`events` led to `state`, from a position in `first_turn`."""
    scored = [*_scored(state, events, first_turn)]
    pending = [each for each in in_hand(state) if not _has_just_scored(state, each, scored)]
    for side in Side:
        if rest := round(state.score[side] - total(scored, side), _PLACES):
            scored.append(ScoreLine(side, Source.OTHER, "Earlier points", rest))
    held = BySide(*(total(pending, side) for side in Side))
    ended = evolve(state, score=BySide(*(state.score[side] + held[side] for side in Side)))
    return ScoreSheet(
        _merged((*scored, *pending)),
        state.score,
        held,
        BySide(*(value_lost(state, side.other) for side in Side)),
        state.result or verdict_on(ended, Ending.TURN_LIMIT),
    )


def total(lines: Iterable[ScoreLine], side: Side) -> float:
    return round(sum(e.scored + e.in_hand for e in lines if e.side is side), _PLACES) + 0.0


def in_hand(state: State) -> list[ScoreLine]:
    """The objectives that are held, the goals that are met, and what the game keeps for its end."""
    if state.result:
        return []
    ruleset, mission = Ruleset.of(state), state.mission
    ruleset.conclude(ending := Step(state))
    holders = ((holder(state, each.at), each.name) for each in mission.objectives)
    lines = [
        ScoreLine(side, Source.OBJECTIVE, name, in_hand=1)
        for side, name in holders
        if side and ruleset.will_score_objectives(state, side)
    ]
    lines += (
        ScoreLine(side, Source.GOAL, capitalised(describe_goal(state, goal)), in_hand=points)
        for side in Side
        for goal in mission.forces[side].goals
        if (points := points_pending(state, side, goal))
    )
    concluded = _scored(state, (event for event, _ in ending.happenings), state.turn)
    return lines + [each._replace(scored=0, in_hand=each.scored, turns=()) for each in concluded]


def _scored(state: State, events: Iterable[Event], turn: int) -> Iterator[ScoreLine]:
    for event in events:
        if isinstance(event, TurnBegan):
            turn = event.turn
        elif isinstance(event, Scored) and event.side and event.points:
            if held := scored_objectives(state, event):
                for name in held:
                    yield ScoreLine(event.side, Source.OBJECTIVE, name, 1, turns=(turn,))
            else:
                source, name = _source_of(state, event.side, event)
                yield ScoreLine(event.side, source, name, event.points, turns=(turn,))


def _source_of(state: State, side: Side, event: Scored) -> tuple[Source, str]:
    reason, goals = reason_for(event), state.mission.forces[side].goals
    if event.rule == "M2":
        return Source.EVENT, reason
    if event.rule == "G16" and any(describe_goal(state, each) == reason for each in goals):
        return Source.GOAL, capitalised(reason)
    if event.rule == Ruleset.of(state).secret_rule:
        return Source.SECRET, capitalised(reason.partition(", to ")[2] or reason)
    return Source.RULE, capitalised(reason) or DAMAGE


def _has_just_scored(state: State, line: ScoreLine, scored: list[ScoreLine]) -> bool:
    """While the end of a game is shown, what has gone into the score is no longer in hand."""
    is_last = state.turn >= state.rules.turns and not state.rules.extra_turn_chance
    if line.source is Source.GOAL or (line.source is Source.OBJECTIVE and not is_last):
        return False
    return any(each[:3] == line[:3] and state.turn in each.turns for each in scored)


def _merged(lines: Iterable[ScoreLine]) -> tuple[ScoreLine, ...]:
    """One line for each source, the largest first."""
    merged: dict[tuple[Side, Source, str], ScoreLine] = {}
    for line in lines:
        if same := merged.get(key := (line.side, line.source, line.name)):
            turns = tuple(dict.fromkeys(same.turns + line.turns))
            line = ScoreLine(*key, same.scored + line.scored, same.in_hand + line.in_hand, turns)
        merged[key] = line
    return tuple(sorted(merged.values(), key=lambda each: -each.scored - each.in_hand))

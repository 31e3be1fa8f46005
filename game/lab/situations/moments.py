"""A played game's history as positions, and the points at which a stretch may begin or end."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from game.engine.answers import Answer, Faces
from game.engine.controller import Game
from game.engine.errors import InvalidInputError
from game.engine.interventions import Intervention
from game.engine.position import Position, waiting
from game.files.script import phrase
from game.files.script.words import matching
from game.lab.replay import Replay


class Moment(NamedTuple):
    """One answer or roll, and the positions on either side of it."""

    entry: int
    """Its place in the game's history."""
    before: Position
    answer: Answer
    after: Position

    @property
    def is_decision(self) -> bool:
        return not isinstance(self.answer, Faces | Intervention)


def moments_of(game: Game) -> list[Moment]:
    """The history played again, for as long as the rules give what it records."""
    replay, moments = Replay(game), []
    for stop, following in pairwise(replay.stops[:-1] if replay.fault else replay.stops):
        position = stop.position
        for entry in range(stop.played, following.played):
            if answer := game.history[entry].answer:
                moments.append(Moment(entry, position, answer, position.after(answer)))
                position = moments[-1].after
    return moments


def departure(game: Game, moments: Sequence[Moment]) -> str:
    """Why the replay stopped short of the history's end, if it did."""
    if len(moments) == sum(entry.answer is not None for entry in game.history):
        return ""
    done = sum(each.is_decision for each in moments)
    return f"the history replays only to decision {done}: the rules or the save have changed since"


def points(moments: Sequence[Moment]) -> Iterator[dict[str, Any]]:
    """Each decision, numbered from 1."""
    for number, moment in enumerate((each for each in moments if each.is_decision), start=1):
        state, question = moment.before.state, moment.before.question
        assert question
        yield {
            "decision": number,
            "turn": state.turn,
            "side": question.side.value,
            "asked": question.prompt,
            "answer": phrase(moment.before, moment.answer),
            "paused_move": any(line.paths for line in waiting(state)),
        }


def entries_of(moments: Sequence[Moment], point: str) -> range:
    """The history's entries for `12`, a decision and its dice; or for `turn 3`."""
    found = matching(r"(turn[ :-]?)?(\d{1,9})", point.strip())
    if not found:
        raise InvalidInputError("write a decision's number, such as 12, or a turn, such as turn3")
    number, decisions = int(found[2]), [each.entry for each in moments if each.is_decision]
    if not found[1]:
        if number not in range(1, len(decisions) + 1):
            raise InvalidInputError(f"the decisions run from 1 to {len(decisions)}; see --list")
        return range(*[*decisions, moments[-1].entry + 1][number - 1 : number + 1])
    entries = [each.entry for each in moments if each.before.state.turn == number]
    if not entries:
        first, last = (moments[n].before.state.turn for n in (0, -1))
        raise InvalidInputError(f"the turns played run from {first} to {last}")
    return range(entries[0], entries[-1] + 1)

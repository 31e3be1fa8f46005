"""A played game's history as positions, and the points at which a stretch may begin or end."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from game.engine.answers import Answer, Faces
from game.engine.controller import Game
from game.engine.errors import IllegalAnswerError, InvalidInputError
from game.engine.events import Event
from game.engine.interventions import Intervention
from game.engine.position import Position, waiting
from game.engine.records import evolve
from game.files.script import phrase
from game.files.script.words import matching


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


def replay(game: Game) -> Iterator[Moment]:
    """The history played again, for as long as the rules give what it records."""
    position = Game.begin(game.ruleset, game.start, seed=0, rolls_dice=False).position
    for index, entry in enumerate(game.history):
        if entry.answer is None:
            continue
        try:
            after = position.after(entry.answer)
        except (IllegalAnswerError, LookupError):
            return
        if [_gist(event) for event, _ in after.happenings] != list(map(_gist, entry.events)):
            return
        yield Moment(index, position, entry.answer, after)
        position = after


def _gist(event: Event) -> Event:
    """A later version may word the same event otherwise."""
    return evolve(event, text="")


def departure(game: Game, moments: Sequence[Moment]) -> str:
    """Why the replay stopped short of the history's end, if it did."""
    if len(moments) == sum(entry.answer is not None for entry in game.history):
        return ""
    done = sum(each.is_decision for each in moments)
    return f"the history cannot be replayed past decision {done}, as the rules have since changed"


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

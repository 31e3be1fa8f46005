"""Whose knowledge a replay or an export shows, and who may choose it (F9)."""

from enum import StrEnum, auto

from game.engine.answers import Unseen
from game.engine.events import Rolled
from game.engine.frames import Happening
from game.engine.history import Entry
from game.engine.observation import UNSEEN_ROLL, Observation
from game.engine.position import Position
from game.engine.records import evolve
from game.engine.sides import Side
from game.engine.state import State
from game.engine.witnessing import witnessed
from game.match.match import Match


class Viewpoint(StrEnum):
    TRUTH = auto()
    RED = auto()
    BLUE = auto()
    BOTH = auto()
    """What both sides know."""

    @classmethod
    def of(cls, side: Side | None) -> "Viewpoint":
        return cls(side.value) if side else cls.BOTH

    @classmethod
    def to_export(cls, match: Match) -> "Viewpoint":
        """For a file that may be sent to anyone.

        Under fog a lone player gets their own, since what both know shows what the bot has seen.
        """
        if match.game.state.result:
            return cls.TRUTH
        return cls.of(match.audience if match.game.state.has_fog else None)

    @property
    def side(self) -> Side | None:
        return {Viewpoint.RED: Side.RED, Viewpoint.BLUE: Side.BLUE}.get(self)

    @property
    def in_words(self) -> str:
        if self.side:
            return f"what {self.side.label} knows"
        return "the truth" if self is Viewpoint.TRUTH else "what both know"

    def refusal(self, match: Match) -> str:
        """Why it may not be shown now, even to a player who asks for it."""
        if match.game.state.result or self is Viewpoint.to_export(match):
            return ""
        if not match.humans and self is not Viewpoint.TRUTH:
            return ""
        if self.side in match.humans and match.audience in (None, self.side):
            return ""
        return f"{self.in_words} cannot be shown until the battle is over (F9)"

    def observe(self, match: Match) -> Observation:
        """Every viewpoint of a finished game has the same entries, so a replay can switch."""
        truth, side = match.game.reveal(), self.side
        if self is Viewpoint.TRUTH:
            return truth
        if not truth.state.result:
            return match.observe(side)
        history = tuple(_as_witnessed(entry, side) for entry in truth.history)
        end = Position(_as_known(truth.state, side), None)
        return Observation(truth.ruleset, side, truth.start.seen_by(side), end, history)


def _as_witnessed(entry: Entry, side: Side | None) -> Entry:
    happenings = tuple(
        Happening(event, _as_known(state, side) if state.result else state)
        for event, state in witnessed(entry.happenings, side)
    )
    seen = evolve(entry, happenings=happenings, state=_as_known(entry.state, side))
    if entry.is_decision:
        is_own = entry.side is side
        return seen if is_own else evolve(seen, answer=Unseen(), prompt="", reason="")
    if entry.answer and not any(isinstance(each, Rolled) and each.unit for each in seen.events):
        return evolve(seen, answer=UNSEEN_ROLL, prompt="")
    return seen


def _as_known(state: State, side: Side | None) -> State:
    """The end of a game tells all, so its last states are taken as they stood before it."""
    if not state.result:
        return state.seen_by(side)
    return evolve(evolve(state, result=None).seen_by(side), result=state.result)

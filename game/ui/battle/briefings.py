"""Who may read which briefing and which messages, and who has yet to be shown them (M2, M6)."""

from collections import Counter
from collections.abc import Iterable

from game.engine.events import Event, Note
from game.engine.mission_events import Message
from game.engine.sides import Side
from game.match.match import Match
from game.ui.battle.battle_session import BattleSession
from game.ui.battle.mission_dialog import MissionView
from game.ui.battle.session import Session


def mission_view(session: Session, reader: Side | None = None) -> MissionView:
    """For `reader`, or else for whoever has the screen."""
    reader = reader or session.viewer
    readers = [*Side] if session.is_open_to_all else [reader] if reader else []
    is_shared = _is_shared(session) and not session.is_open_to_all
    return MissionView(
        session.seen.ruleset,
        session.state,
        readers,
        _words(session.told),
        _private_messages(session, reader) if is_shared and reader else (),
        is_shared,
        session.private.state if session.viewer else None,
    )


class Briefings:
    """Each player gets theirs unasked once, before the first decision of a new battle."""

    def __init__(self, session: BattleSession) -> None:
        self._session, match = session, session.match
        forces = session.state.mission.forces
        self._due = [side for side in match.humans if forces[side].briefing and _is_new(match)]
        self._announced = dict.fromkeys(Side, 0)
        """How many private messages each player has been told of."""

    def take_due(self) -> MissionView | None:
        """The next that should be shown now. Behind the curtain it waits for its player."""
        session = self._session
        if not self._due or session.curtain.is_down:
            return None
        present = (side for side in self._due if session.match.audience in (side, None))
        if not (side := next(present, None)):
            return None
        self._due.remove(side)
        return mission_view(session, side)

    def announce_private_messages(self, key: str) -> None:
        """On a shared screen, tell the player who is asked that there is one to read."""
        session, side = self._session, self._session.viewer
        mission = session.state.mission
        if not (side and _is_shared(session) and (mission.events or mission.tasks)):
            return
        before, self._announced[side] = self._announced[side], len(_private_messages(session, side))
        if self._announced[side] > before:
            text = f"A private message for {side.label}: press {key.upper()}"
            session.playback.notices.post(Note(text, side=side))


def _is_new(match: Match) -> bool:
    game = match.game
    has_begun = game.start.turn or any(e.is_decision and not e.reason for e in game.history)
    return not (has_begun or match.source or match.is_redacted or game.state.result)


def _is_shared(session: Session) -> bool:
    return len(session.match.humans) == 2 and session.match.audience is None


def _private_messages(session: Session, side: Side) -> list[str]:
    public = Counter(_words(session.match.observe(None).events()))
    return [*(Counter(_words(session.match.observe(side).events())) - public).elements()]


def _words(events: Iterable[Event]) -> list[str]:
    return [each.words for each in events if isinstance(each, Message)]

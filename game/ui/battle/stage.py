"""What a session's events put on the table: animations, scorch marks and stills."""

from game.engine.events import Event, Moved
from game.engine.history import History
from game.engine.narration import Moment, MomentKind
from game.ui.battle.session import Session
from game.ui.board.effects import draw_effect, draw_words
from game.ui.board.move_effects import draw_wake
from game.ui.board.scene import Scene
from game.ui.board.scorch_marks import Scorches
from game.ui.board.stills import draw_stills

_MOST_STILLS = 3


class Stage:
    """Its methods are in the order in which they are drawn."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._opened_at = len(session.seen.history)
        """What happened before the battle was opened has no stills."""
        self._scorches: tuple[list[Event] | None, Scorches] = None, Scorches(())
        self._stills: tuple[History | None, list[tuple[Event, Moment]]] = None, []

    def scorches(self) -> Scorches:
        if self._scorches[0] is not (told := self._session.told):
            self._scorches = told, Scorches.after(told, self._session.state)
        return self._scorches[1]

    def draw_under_models(self, scene: Scene) -> None:
        playback = self._session.playback
        for cue in playback.cues:
            if isinstance(cue.event, Moved) and cue.event.unit:
                draw_wake(scene, cue, cue.event, playback.progress if cue is playback.cue else 1)

    def draw_over_models(self, scene: Scene) -> None:
        for cue in self._session.playback.cues:
            draw_effect(scene, cue)
        if self._session.playback.is_off and (moments := self.stills()):
            draw_stills(scene, moments)

    def draw_over_labels(self, scene: Scene) -> None:
        draw_words(scene, self._session.playback.cues)

    def stills(self) -> list[tuple[Event, Moment]]:
        """The last few moments since a person at the screen decided anything."""
        session = self._session
        if self._stills[0] is not (history := session.seen.history):
            found: list[tuple[Event, Moment]] = []
            for entry in reversed(history[self._opened_at :]):
                for event, state in reversed(entry.happenings):
                    moment = session.playback.narrator.moment(event, state)
                    is_stale = moment and moment.kind is MomentKind.DRAW and found
                    found += [(event, moment)] if moment and not is_stale else []
                is_own = entry.is_decision and entry.side in session.match.humans
                if (is_own and not entry.reason) or len(found) >= _MOST_STILLS:
                    break
            self._stills = history, found[:_MOST_STILLS][::-1]
        return self._stills[1]

"""The marks of a mission that depend on who has the screen: landmarks and a secret objective."""

from collections.abc import Sequence

from game.engine.events import Event
from game.engine.mission import Objective
from game.engine.mission_events import Message
from game.engine.sides import Side
from game.rules.display import display_of
from game.ui.battle.session import Session
from game.ui.board.goals import draw_goal
from game.ui.board.landmarks import landmarks, mark_landmarks
from game.ui.board.scene import Scene
from game.ui.toolkit import theme


class MissionMarks:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._landmarks: tuple[object, list[Objective]] = None, []
        self._reader: Side | None = None
        """The last viewer, so that the marks do not blink while nobody is being asked."""

    def draw_landmarks(self, scene: Scene, past: Sequence[Event]) -> None:
        session, state = self._session, scene.state
        self._reader = session.viewer or self._reader
        if self._landmarks[0] != (key := (state.board, self._reader, len(past))):
            sides = [self._reader] if self._reader else [*Side] * session.is_open_to_all
            messages = (each.words for each in past if isinstance(each, Message))
            self._landmarks = key, landmarks(state, sides, messages)
        mark_landmarks(scene, self._landmarks[1])

    def draw_secret(self, scene: Scene, is_peeking: bool) -> None:
        """Behind the curtain it stays on show, but gives way to whatever it would hide."""
        session = self._session
        if not (session.viewer and (is_peeking or session.is_behind_curtain)):
            return
        private = session.private
        for goal in private.ruleset.secret_goals(private.state):
            draw_goal(scene, goal, theme.WHITE, "Secret objective")
        for words in display_of(private.ruleset).secrets(private.state):
            scene.headline(words, theme.WHITE, is_optional=not is_peeking)

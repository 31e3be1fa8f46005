"""A replay at the table. The panels read it as they read a game, but nobody is asked anything."""

from functools import cache

from game.engine.observation import Observation
from game.engine.position import Position
from game.engine.questions import Roll
from game.engine.records import evolve
from game.engine.sides import Side
from game.match.match import Match
from game.match.replay import PARTIAL, Replay
from game.match.viewpoints import Viewpoint
from game.reports.battle_summary import verdict
from game.ui.battle.session import Session

_PAUSE = 0.2  # Seconds at each stop, so that a decision with nothing to animate is still seen.


class ReplaySession(Session):
    def __init__(self, match: Match, viewpoint: Viewpoint | None = None) -> None:
        super().__init__(match.copy())
        state = match.game.state
        self.has_viewpoints = state.has_fog or viewpoint is not None
        """Whether to say whose knowledge is on show."""
        usual = Viewpoint.TRUTH if state.result else Viewpoint.of(match.audience)
        self.viewpoint = viewpoint or usual
        self.replay_from = cache(lambda viewpoint: Replay(viewpoint.observe(self.match)))
        self.replay: Replay = self.replay_from(self.viewpoint)
        self.index = 0
        """The stop that is on show, or that the playback is leading to."""
        turns = (stop.state.turn for stop in self.replay.stops[:-1])
        self.first_turn = next((at for at, turn in enumerate(turns) if turn), 0)
        """The first stop after the set-up, before which the table may be bare."""
        self.is_playing = False
        self._until: int | None = None
        """The stop at which playing is to pause, if not the last."""
        self._rested = 0.0
        self._seen = self.replay.seen_at(0)

    @property
    def seen(self) -> Observation:
        return self._seen

    @property
    def viewer(self) -> Side | None:
        return self.viewpoint.side if self.has_viewpoints else self.match.audience

    @property
    def whole_replay(self) -> Replay:
        """The truth of a finished game, which has the same stops; or else the one on show."""
        return self.replay if self.replay.seen.question else self.replay_from(Viewpoint.TRUTH)

    def refusal_of(self, viewpoint: Viewpoint) -> str:
        """While people are playing, nobody at the screen may look over another's shoulder (F9)."""
        if viewpoint is self.viewpoint:
            return ""
        is_played = self.match.humans and self.replay.seen.question
        if is_played or viewpoint.refusal(self.match):
            return "That can be shown when the battle is over (F9)."
        return ""

    def look_from(self, viewpoint: Viewpoint) -> None:
        """A finished game stays at its step. Any other goes to its end, as the steps differ."""
        if viewpoint is not self.viewpoint:
            self.viewpoint, self.replay = viewpoint, self.replay_from(viewpoint)
            self.selected = ""
            self.go_to(self.replay.last if self.replay.seen.question else self.index)

    @property
    def private(self) -> Observation:
        """The replay of a finished game holds both sides' secrets."""
        return evolve(self.seen, position=Position(self.seen.state.seen_by(self.viewer), None))

    @property
    def caption(self) -> tuple[str, Side | None]:
        """What is happening, or what is about to be decided, and whose it is."""
        question, result = self.seen.question, self.state.result
        if self.playback:
            return self.playback.caption
        if self.index == self.first_turn < self.replay.last and not self.is_playing:
            return "Space plays. Left and Right step, and N goes to the next reaction.", None
        if question and not question.prompt and not self.has_viewpoints:
            return f"No tokens are shown here: {PARTIAL}.", None
        if question and not question.prompt:  # Even whose decision it is may be a secret (F6).
            return self._last_witnessed
        if question and self._is_rolling:
            return question.prompt, None
        if question:
            return f"{self.match.sides[question.side]}: {question.prompt}", question.side
        assert result
        return f"{verdict(self.match)}: {result.reason}", result.winner

    @property
    def _last_witnessed(self) -> tuple[str, Side | None]:
        happened = (event for event, _ in reversed(self.replay.stops[self.index].happenings))
        return next(((e.text, e.side) for e in happened if e.text), ("Nothing is seen.", None))

    @property
    def is_partial(self) -> bool:
        """Whether what is on show was rebuilt from the log, and so has no tokens."""
        shown = self.replay.stops[max(self.index - bool(self.playback), 0) : self.index + 1]
        return any(stop.is_partial for stop in shown)

    @property
    def _is_rolling(self) -> bool:
        following = self.replay.seen.history[len(self.seen.history) :]
        return not following[0].is_decision if following else isinstance(self.seen.question, Roll)

    def go_to(self, index: int) -> None:
        self.playback.clear()
        self._stand_at(index)

    def _stand_at(self, index: int) -> None:
        self.index = min(max(index, 0), self.replay.last)
        self._seen = self.replay.seen_at(self.index)
        if self.playback:
            self.playback.skip()
        self._rested = 0.0

    def pause_at(self, index: int) -> None:
        self.is_playing = False
        self.go_to(index)

    def show_step(self, index: int) -> None:
        """Animate what led to a stop. A message that is being read stays."""
        self._stand_at(index)
        stops = self.replay.stops
        self.playback.extend(stops[self.index].happenings, stops[max(self.index - 1, 0)].state)

    def step_forward(self) -> None:
        self.is_playing = False
        if self.index < self.replay.last:
            self.show_step(self._beside(1))
        else:
            self.playback.skip()

    def step_back(self) -> None:
        self.pause_at(self._beside(-1))

    def _beside(self, way: int) -> int:
        """The next stop, past any that only an unwitnessed decision leads to."""
        index = self.index + way
        while 0 < index < self.replay.last and self.replay.is_unwitnessed(index):
            index += way
        return index

    def play_between(self, stop: int, end: int) -> None:
        self.go_to(stop)
        self.is_playing, self._until = True, end

    def play_or_pause(self) -> None:
        self._until = None
        if not self.is_playing and self.index == self.replay.last and not self.playback:
            self.go_to(0)
        self.is_playing = not self.is_playing

    def update(self, seconds: float, speed: float) -> bool:
        self.playback.update(seconds, speed)
        if self.is_playing and not self.playback:
            self._rested += seconds * (speed or 0.5)
            self.is_playing = self.index < (self._until or self.replay.last)
            if self.is_playing and self._rested >= _PAUSE:
                self.show_step(self._beside(1))
        return self.is_playing or self.playback.is_busy

"""The session of a tutorial, in which a script plays the enemy and the dice."""

from game.engine.answers import Answer
from game.engine.questions import Question
from game.engine.witnessing import witnessed
from game.training.tutorial_progress import TutorialProgress
from game.training.tutorials import PLAYER_SIDE, TutorialMatch, TutorialStep
from game.ui.battle.battle_session import BattleSession


class TutorialSession(BattleSession):
    def __init__(self, match: TutorialMatch) -> None:
        super().__init__(match, is_temporary=True)
        self.progress = TutorialProgress(match.tutorial)
        self.objection = ""
        """Why the last answer was not taken."""
        self._follow_progress()

    @property
    def number(self) -> int:
        """Of the step on show, from 1. A step stays up while its results are animated."""
        progress = self.progress
        return progress.done + (not (self.playback or progress.is_finished))

    @property
    def step(self) -> TutorialStep:
        return self.progress.steps[self.number - 1]

    @property
    def question(self) -> Question | None:
        return super().question if self.progress.wanted else None

    @property
    def pause(self) -> str:
        return "" if self.playback or self.progress.wanted else "Read the card"

    @property
    def is_over(self) -> bool:
        """There may be more cards after the battle is won."""
        return False

    @property
    def undo_refusal(self) -> str:
        return "" if self.progress.done else "This is the first step."

    def answer(self, answer: Answer) -> None:
        if question := self.question:
            question.check(answer)
            self.objection = self.progress.objection(answer)
            if not self.objection:
                self.go_on(answer)

    def go_on(self, answer: Answer | None = None) -> None:
        """With no answer, the step gives its own."""
        before = self.seen.state
        self.playback.extend(witnessed(self.progress.advance(answer), PLAYER_SIDE), before)
        self.objection = ""

    def undo(self) -> None:
        self.progress.go_back()
        self.gestures.stop()
        self.playback.skip()
        self._follow_progress()

    def _follow_progress(self) -> None:
        self.match.game = self.progress.game
        self.match.game.practice = True  # So that Esc opens the menu, and never goes back a step.
        self.objection = ""

    @property
    def _is_answered_unasked(self) -> bool:
        """The script has a step for each question."""
        return False

    def _step_runner(self, speed: float) -> bool:
        """The script answers for the enemy and the dice."""
        return False

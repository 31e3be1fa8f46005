"""A tutorial at the table: its script plays the enemy and the dice, and waits for the reader."""

from game.engine.answers import Answer
from game.engine.observation import witnessed
from game.engine.questions import Question
from game.training.tutorial_progress import Course
from game.training.tutorials import PUPIL, Lesson, TutorialMatch
from game.ui.battle.session import BattleSession


class TutorialSession(BattleSession):
    def __init__(self, match: TutorialMatch) -> None:
        super().__init__(match, is_temporary=True)
        self.course = Course(match.tutorial)
        self.objection = ""
        """Why the last answer was not taken."""
        self._follow_course()

    @property
    def number(self) -> int:
        """Of the lesson on show, from 1. One stays up while what it led to is played."""
        course = self.course
        return course.done + (not (self.playback or course.is_finished))

    @property
    def lesson(self) -> Lesson:
        return self.course.lessons[self.number - 1]

    @property
    def question(self) -> Question | None:
        return super().question if self.course.wanted else None

    @property
    def pause(self) -> str:
        return "" if self.playback or self.course.wanted else "Read the card"

    @property
    def is_over(self) -> bool:
        """The script may win the battle and still have something to say."""
        return False

    @property
    def undo_refusal(self) -> str:
        return "" if self.course.done else "This is the first step."

    def answer(self, answer: Answer) -> None:
        if question := self.question:
            question.check(answer)
            self.objection = self.course.objection(answer)
            if not self.objection:
                self.go_on(answer)

    def go_on(self, answer: Answer | None = None) -> None:
        """With no answer, the lesson gives its own."""
        self.playback.extend(witnessed(self.course.advance(answer), PUPIL))
        self.objection = ""

    def undo(self) -> None:
        self.course.go_back()
        self.playback.skip()
        self._follow_course()

    def _follow_course(self) -> None:
        self.match.game = self.course.game
        self.match.game.practice = True  # So that Esc opens the menu, and never goes back a step.
        self.objection = ""

    def _step_runner(self) -> bool:
        """The script answers for the enemy and the dice."""
        return False

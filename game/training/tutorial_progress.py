"""A player's progress through a tutorial: which answers are accepted, and going back a step."""

from math import dist

from game.engine.answers import Answer, Move, React
from game.engine.controller import Game
from game.engine.errors import SnapfireError
from game.engine.frames import Happening
from game.engine.questions import Question, Window
from game.engine.records import evolve
from game.geometry.plane import Point, centroid
from game.rules.plotting import Plot
from game.scripting.script.terms import move_length
from game.training.tutorials import Tutorial, TutorialStep


def end_of(move: Move) -> Point:
    return centroid([path[-1] for path in move.paths])


def distance_from(question: Question, given: Answer, wanted: Answer) -> float | None:
    """How many inches apart two answers are, or None if they differ in more than place."""
    match given, wanted:
        case Move() as ours, Move() as theirs:
            return dist(end_of(ours), end_of(theirs))
        case Plot() as ours, Plot() as theirs:
            aims = [{(a.weapon, a.target) for a in plot.attacks} for plot in (ours, theirs)]
            return dist(ours.end, theirs.end) if aims[0] == aims[1] else None
        case React() as ours, React() as theirs if isinstance(question, Window):
            is_alike = evolve(ours, at=theirs.at) == theirs
            return abs(ours.at - theirs.at) * move_length(question.paths) if is_alike else None
    return 0 if given == wanted else None


class TutorialProgress:
    def __init__(self, tutorial: Tutorial) -> None:
        self.steps = tutorial.steps
        self.game = tutorial.begin()
        self._before: list[Game] = []
        """The game as it was before each finished step."""
        self.wanted = self.step.wanted(self.game)

    @property
    def done(self) -> int:
        return len(self._before)

    @property
    def is_finished(self) -> bool:
        return self.done == len(self.steps)

    @property
    def step(self) -> TutorialStep:
        return self.steps[min(self.done, len(self.steps) - 1)]

    def wanted_next(self) -> Answer | None:
        """The next step's answer, which a drag gives together with this one's."""
        if self.done + 1 >= len(self.steps):
            return None
        self.step.play(game := self.game.copy())
        return self.steps[self.done + 1].wanted(game)

    def objection(self, answer: Answer) -> str:
        """Why a legal answer is not accepted for this step."""
        assert self.game.question
        inches = distance_from(self.game.question, answer, self.wanted) if self.wanted else None
        if inches is None:
            return self.step.wrong or "The rules allow that, but this lesson needs another choice."
        is_near = inches <= self.step.leeway
        return "" if is_near else f'That is {inches:.1f}" from the green mark. Try nearer to it.'

    def advance(self, answer: Answer | None = None) -> list[Happening]:
        """The player's own answer stands, unless the rest of the script needs the exact one."""
        is_kept = answer and answer != self.wanted and self._fits_the_script(answer)
        step, before = self.step, self.game.copy()
        happenings = step.play(self.game, answer if is_kept else None)
        self._before.append(before)
        self.wanted = None if self.is_finished else self.step.wanted(self.game)
        return happenings

    def go_back(self) -> None:
        self.game = self._before.pop()
        self.wanted = self.step.wanted(self.game)

    def _fits_the_script(self, answer: Answer) -> bool:
        game = self.game.copy()
        try:
            self.step.play(game, answer)
            for step in self.steps[self.done + 1 :]:
                step.play(game)
        except SnapfireError:
            return False
        return True

"""The questions that frames ask. They are worked out from the state and never saved."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field
from random import Random
from typing import NamedTuple, TypeVar

from game.engine.answers import Answer, Faces, Pass, Pick, React
from game.engine.dice import Check
from game.engine.errors import IllegalAnswerError
from game.engine.sides import Side
from game.geometry.plane import Path
from game.geometry.stretches import Stretches, covers

A = TypeVar("A", bound=Answer)
Cases = Mapping[tuple[int, ...], float]


@dataclass(frozen=True)
class Question(ABC):
    side: Side
    prompt: str
    rule: str
    _: KW_ONLY
    unit: str = ""
    """The unit that the question is about, if there is just one."""

    @abstractmethod
    def check(self, answer: Answer) -> None:
        """Raise `IllegalAnswerError` unless the rules allow this answer."""

    @abstractmethod
    def any_answer(self, random: Random) -> Answer:
        """A legal answer, chosen at random. There always is one."""

    def expect(self, answer: Answer, kind: type[A]) -> A:
        if not isinstance(answer, kind):
            raise IllegalAnswerError(f"{answer} does not answer '{self.prompt}'", self.rule)
        return answer


@dataclass(frozen=True)
class Roll(Question):
    dice: tuple[int, ...]
    """The number of sides of each die."""
    checks: tuple[Check, ...] = ()
    """Given when all that matters is how many of these pass, which makes odds quick to count."""
    cases: Callable[[], Cases] | None = field(default=None, compare=False)
    """For other rolls: one set of faces for each distinct outcome, with that outcome's chance."""
    _: KW_ONLY
    names: tuple[str, ...] = ()
    """What each face stands for, where the one die stands for a draw from a bag."""
    is_secret: bool = False
    """Nobody may see it, so the program rolls it even when players type their own dice."""

    @classmethod
    def against(cls, side: Side, prompt: str, rule: str, checks: tuple[Check, ...]) -> "Roll":
        return cls(side, prompt, rule, tuple(check.sides for check in checks), checks)

    def check(self, answer: Answer) -> None:
        faces = self.expect(answer, Faces).faces
        if len(faces) != len(self.dice):
            reason = f"'{self.prompt}' needs {len(self.dice)} dice, not {len(faces)}"
            raise IllegalAnswerError(reason, self.rule)
        for face, sides in zip(faces, self.dice, strict=True):
            if face not in range(1, sides + 1):
                raise IllegalAnswerError(f"a d{sides} cannot show {face}", self.rule)

    def any_answer(self, random: Random) -> Faces:
        return Faces(tuple(random.randint(1, sides) for sides in self.dice))


class Refusal(NamedTuple):
    reason: str
    rule: str


class Option(NamedTuple):
    pick: Pick
    label: str
    about: str = ""
    """Its rule, in one line."""
    rule: str = ""


@dataclass(frozen=True)
class Choice(Question):
    """The window shows an option when its unit is selected, and a click on its target picks it."""

    options: tuple[Option, ...]
    refusal: Callable[[Pick], Refusal | None] = lambda _: None
    """Why a listed option is barred. Asked only when needed, because it may have to find routes."""
    is_of_weapon: bool = False
    """It only arms a reaction that has been chosen, and its first option has the best odds."""

    def legal(self) -> Iterator[Pick]:
        return (option.pick for option in self.options if not self.refusal(option.pick))

    def check(self, answer: Answer) -> None:
        pick = self.expect(answer, Pick)
        if all(option.pick != pick for option in self.options):
            words = " ".join(filter(None, (pick.unit, pick.action, pick.target)))
            raise IllegalAnswerError(f"'{words}' is not a choice for '{self.prompt}'", self.rule)
        if refusal := self.refusal(pick):
            raise IllegalAnswerError(*refusal)

    def any_answer(self, random: Random) -> Pick:
        options = random.sample(self.options, len(self.options))
        return next(option.pick for option in options if not self.refusal(option.pick))


class Opening(NamedTuple):
    """A reaction that a unit may make."""

    reaction: str
    unit: str
    label: str
    about: str
    rule: str
    stretches: Stretches = ((0.0, 0.0),)
    """The fractions of a paused move at which it may be made."""
    target: str = ""
    """Whom it is made against, where that is a choice."""

    def at(self, fraction: float | None = None) -> React:
        """The answer that makes it at a fraction of the move, or as early as it can."""
        when = self.stretches[0][0] if fraction is None else fraction
        return React(self.reaction, self.unit, when, self.target)


class Barred(NamedTuple):
    unit: str
    reason: str
    rule: str


@dataclass(frozen=True)
class Window(Question):
    """A chance to react to `unit`. It lists who may and, for the rest, why not."""

    openings: tuple[Opening, ...]
    barred: Callable[[], list[Barred]] = list
    paths: tuple[Path, ...] = ()
    """The whole of a paused move (G11)."""
    done: float = 0.0

    def check(self, answer: Answer) -> None:
        if isinstance(answer, Pass):
            return
        react = self.expect(answer, React)
        for opening in self.openings:
            if opening.at(react.at) == react:
                if covers(opening.stretches, react.at):
                    return
                raise IllegalAnswerError(f"{opening.label} cannot be made at that point", "G11")
        for barred in self.barred():
            if barred.unit == react.unit:
                raise IllegalAnswerError(f"{react.unit}: {barred.reason}", barred.rule)
        raise IllegalAnswerError(f"{react.reaction} is not open to {react.unit}", self.rule)

    def any_answer(self, random: Random) -> Answer:
        opening = random.choice((None, *self.openings))
        if opening is None:
            return Pass()
        start, end = random.choice(opening.stretches)
        return opening.at(min(random.uniform(start, end), end))

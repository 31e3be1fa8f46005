"""The questions that frames ask. They are worked out from the state and never saved."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from itertools import chain
from random import Random
from typing import NamedTuple, NoReturn, TypeVar

from game.engine.answers import Answer, Faces, Pass, Pick, React, WeaponChoice
from game.engine.dice import Check
from game.engine.errors import IllegalAnswerError, suggest
from game.engine.records import evolve
from game.engine.sides import Side
from game.geometry.plane import Path
from game.geometry.stretches import Stretches, covers, intersection, merged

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
    pools: tuple[int, ...] = ()
    """A number for each check, if it matters which pass. Those with one number are alike."""

    @classmethod
    def against(
        cls,
        side: Side,
        prompt: str,
        rule: str,
        checks: tuple[Check, ...],
        pools: Sequence[int] = (),
        unit: str = "",
    ) -> "Roll":
        dice, unlike = tuple(check.sides for check in checks), len(set(pools)) > 1
        return cls(
            side, prompt, rule, dice, checks, pools=tuple(pools) if unlike else (), unit=unit
        )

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


@dataclass(frozen=True)
class Undisclosed(Question):
    """Stands in an observation for a question that the observer may not read (F6)."""

    def check(self, answer: Answer) -> NoReturn:
        raise IllegalAnswerError("that question is not this side's to answer", "F2")

    def any_answer(self, random: Random) -> NoReturn:
        self.check(Pass())


@dataclass(frozen=True)
class Pause(Question):
    """No rule's question: a draw is waiting, so that a player can still take an action back.

    Only the window asks for one. No bot, script or save ever meets it.
    """

    def check(self, answer: Answer) -> NoReturn:
        raise IllegalAnswerError("nothing is being asked until the draw has been made", self.rule)

    def any_answer(self, random: Random) -> NoReturn:
        self.check(Pass())


class Refusal(NamedTuple):
    reason: str
    rule: str


WeaponOptions = Mapping[str, Refusal | None]
"""The weapons that a shot may name, each with the reason that it cannot be fired, if any (A3)."""

_Shot = TypeVar("_Shot", Pick, React)


def _check_weapons(choice: WeaponChoice, options: WeaponOptions) -> None:
    if not options:
        raise IllegalAnswerError("no weapon can be chosen for that", "A3")
    for name in (*choice.fire, *choice.hold):
        if name not in options:
            raise IllegalAnswerError(f"there is no weapon {name!r}; {suggest(name, options)}", "A3")
    for name in choice.fire:
        if name in choice.hold:
            raise IllegalAnswerError(f"{name} cannot be both fired and held", "A3")
        if refusal := options[name]:
            raise IllegalAnswerError(*refusal)
    if all(refusal or name in choice.hold for name, refusal in options.items()):
        raise IllegalAnswerError("no weapon would be left to fire", "A3")


def _with_any_weapon(answer: _Shot, options: WeaponOptions, random: Random) -> _Shot:
    """Half of the time, it fires or holds one of the weapons that bear."""
    names = [name for name, refusal in options.items() if not refusal]
    if len(names) < 2 or random.random() < 0.5:
        return answer
    name = (random.choice(names),)
    return evolve(answer, weapons=random.choice([WeaponChoice(name), WeaponChoice(hold=name)]))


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
    weapons: Callable[[Pick], WeaponOptions] = lambda _: {}
    is_routine: bool = False
    """A standing order may take the option with the best odds or, of equals, the first (F7)."""

    def legal(self) -> Iterator[Pick]:
        return (option.pick for option in self.options if not self.refusal(option.pick))

    def check(self, answer: Answer) -> None:
        pick = self.expect(answer, Pick)
        plain = evolve(pick, weapons=None) if pick.weapons else pick
        if all(option.pick != plain for option in self.options):
            words = " ".join(filter(None, (pick.unit, pick.action, pick.target)))
            raise IllegalAnswerError(f"'{words}' is not a choice for '{self.prompt}'", self.rule)
        if refusal := self.refusal(plain):
            raise IllegalAnswerError(*refusal)
        if pick.weapons:
            _check_weapons(pick.weapons, self.weapons(plain))

    def any_answer(self, random: Random) -> Pick:
        options = random.sample(self.options, len(self.options))
        pick = next(option.pick for option in options if not self.refusal(option.pick))
        return _with_any_weapon(pick, self.weapons(pick), random)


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
    weapons: Callable[[React], WeaponOptions] = lambda _: {}
    field_of: Callable[[str, str], Stretches] | None = None
    """Given a unit and a weapon's name: the stretches of a paused move on which it bears."""

    def stretches_with(self, opening: Opening, choice: WeaponChoice | None) -> Stretches:
        """Where a reaction may be made with a choice of weapons."""
        found, field_of = opening.stretches, self.field_of
        if not (choice and field_of and (options := self.weapons(opening.at()))):
            return found
        for name in choice.fire:
            found = intersection(found, field_of(opening.unit, name))
        rest = (field_of(opening.unit, name) for name in options if name not in choice.hold)
        return intersection(found, merged(chain(*rest)))

    def check(self, answer: Answer) -> None:
        if isinstance(answer, Pass):
            return
        react = self.expect(answer, React)
        plain = evolve(react, weapons=None)
        for opening in self.openings:
            if opening.at(react.at) == plain:
                if not covers(opening.stretches, react.at):
                    raise IllegalAnswerError(f"{opening.label} cannot be made at that point", "G11")
                if react.weapons:
                    _check_weapons(react.weapons, self.weapons(plain))
                return
        for barred in self.barred():
            if barred.unit == react.unit:
                raise IllegalAnswerError(f"{react.unit}: {barred.reason}", barred.rule)
        raise IllegalAnswerError(f"{react.reaction} is not open to {react.unit}", self.rule)

    def any_answer(self, random: Random) -> Answer:
        opening = random.choice((None, *self.openings))
        if opening is None:
            return Pass()
        start, end = random.choice(opening.stretches)
        react = opening.at(min(random.uniform(start, end), end))
        return _with_any_weapon(react, self.weapons(react), random)

"""Steps that name weapons: a shot or a reaction `with` or `without` some, and laying smoke."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from game.engine.answers import Answer, Pick, React, Smoke, WeaponChoice
from game.engine.errors import IllegalAnswerError, InvalidInputError, suggest
from game.engine.position import Position
from game.engine.questions import Choice, Opening, Window
from game.engine.records import evolve
from game.engine.spelling import folded
from game.engine.units import Unit
from game.geometry.plane import Point
from game.rules.armament import unit_weapon_names
from game.rules.smoke import SMOKE, SmokeLaying
from game.scripting.script.choice_steps import ChoiceStep, UnclearStepError
from game.scripting.script.move_points import WHEN, MovePart, MovePoint
from game.scripting.script.steps import ScriptStep
from game.scripting.script.terms import POINT, matching, points

_BEFORE_WEAPONS = re.compile(r" (?=with(?:out)? )", re.IGNORECASE)
_BETWEEN_NAMES = re.compile(
    r"((?:,? (?:and|but))? with(?:out)? |,? (?:and|or) |, ?)", re.IGNORECASE
)
_MOST_NAMES = 40  # In one step, so that a hopeless one is refused at once.


def _weapon_named(names: Sequence[str], words: str) -> str | None:
    """By its number, by its name as it is written, or by its name in any case and spelling."""
    if found := matching(r"weapon ([1-9]\d{0,2})", words):
        return next(iter(names[int(found[1]) - 1 :]), None)
    if words in names:
        return words
    wanted = folded(words)
    for spelling in (wanted, wanted.removeprefix("the ")) if wanted else ():
        for name in names:
            if folded(name).replace(" ", "") == spelling.replace(" ", ""):
                return name
    return None


def _unknown_weapon(unit: Unit, words: str) -> UnclearStepError:
    hint = suggest(words, unit_weapon_names(unit))
    return UnclearStepError(f"{unit.name} has no weapon {words!r}; {hint}", "A3")


def format_weapon(unit: Unit, name: str) -> str:
    """How a step refers to a weapon: by its name, or by its number if that could be misread."""
    names = unit_weapon_names(unit)
    is_words = matching(r"\w+(?:[ '-]\w+)*", name) and not _BETWEEN_NAMES.search(f" {name} ")
    is_plain = is_words and not matching(rf"(?:.* )?{WHEN}|weapon \d+", name)
    return name if is_plain else f"weapon {names.index(name) + 1}"


def format_weapons(unit: Unit, choice: WeaponChoice | None) -> str:
    """The words that follow a shot or a reaction, with a space before them."""
    lists = (("with", choice.fire), ("without", choice.hold)) if choice else ()
    return "".join(
        f" {word} {' and '.join(format_weapon(unit, name) for name in names)}"
        for word, names in lists
        if names
    )


def _read_weapons(unit: Unit, text: str) -> WeaponChoice:
    """`with A and B without C`. A name may itself hold those words, so the longest wins."""
    names, parts = unit_weapon_names(unit), _BETWEEN_NAMES.split(f" {text}")[1 : 2 * _MOST_NAMES]
    fire, hold = list[str](), list[str]()
    chosen = fire
    while parts:
        joiner = parts[0].lower().split()[-1]
        chosen = {"with": fire, "without": hold}.get(joiner, chosen)
        for size in range(len(parts), 1, -1):
            if size % 2 == 0 and (name := _weapon_named(names, "".join(parts[1:size]))):
                chosen.append(name)
                break
        else:
            raise _unknown_weapon(unit, "".join(parts[1:2]))
        parts = parts[size:]
    return WeaponChoice(tuple(fire), tuple(hold))


@dataclass(frozen=True)
class ArmedStep(ScriptStep):
    """`shoot Birch with Cannon`, `ambush after 4" with Rifle and Pistol`, `... without Mortar`."""

    @classmethod
    def read(cls, text: str) -> Self | None:
        return cls() if _BEFORE_WEAPONS.search(text) else None

    def answer(self, position: Position) -> Answer:
        readings = list(self._readings())
        plain = self.choice, readings[0][1]
        step, words = next((each for each in readings if each[0].matches(position)), plain)
        answer, question = step.answer(position), position.question
        if not (isinstance(answer, Pick | React) and question):
            raise IllegalAnswerError("only a shot or a reaction names its weapons", "A3")
        if isinstance(answer, Pick) and not answer.target:
            reason = "name the weapon with the target, as in 'shoot Birch with Cannon'"
            raise UnclearStepError(reason, "A3")
        unit = position.state.unit(answer.unit or question.unit)
        weapons, after = _weapons_and_point(unit, words)
        if isinstance(question, Window):
            (opening,) = (each.source for each in step.matches(position))
            assert isinstance(opening, Opening)
            answer = _timed(position, opening, weapons, after or step.after)
        return evolve(answer, weapons=weapons)

    @property
    def choice(self) -> ChoiceStep:
        """What it is with no weapons named."""
        head = _BEFORE_WEAPONS.split(self.text)[0]
        return replace(ChoiceStep.read(head) or ChoiceStep(head), who=self.who)

    def is_offered(self, position: Position) -> bool:
        return any(step.matches(position) for step, _ in self._readings())

    def _readings(self) -> Iterator[tuple[ChoiceStep, str]]:
        """Each way to part it into a choice and its weapons: a name may hold the word `with`."""
        for found in list(_BEFORE_WEAPONS.finditer(self.text))[:_MOST_NAMES]:
            head = self.text[: found.start()].rstrip(",")
            for step in (ChoiceStep(head), ChoiceStep.read(head)):
                if step:
                    yield replace(step, who=self.who), self.text[found.end() :]


def _weapons_and_point(unit: Unit, words: str) -> tuple[WeaponChoice, MovePoint | None]:
    try:
        return _read_weapons(unit, words), None
    except UnclearStepError:
        if not (found := matching(rf"(.+) ({WHEN})", words)):
            raise
    return _read_weapons(unit, found[1]), MovePoint.read(found[2])


def _timed(
    position: Position, opening: Opening, weapons: WeaponChoice, after: MovePoint | None
) -> React:
    """At the point that is given or, if none is, as soon as the weapons bear."""
    window, part = position.question, MovePart.asked_at(position)
    assert isinstance(window, Window)
    answer = opening.at(after and after.fraction(part, opening.stretches))
    try:
        window.check(evolve(answer, weapons=weapons))
    except IllegalAnswerError:
        if part.whole and (stretches := window.stretches_with(opening, weapons)):
            return opening.at(after.fraction(part, stretches) if after else stretches[0][0])
    return answer


@dataclass(frozen=True)
class SmokeStep(ScriptStep):
    """`smoke at 20,14 with Mortar`; or `smoke towards 20,14`, as near as the weapon reaches."""

    at: Point
    weapon: str
    must_be_there: bool

    @classmethod
    def read(cls, text: str) -> Self | None:
        if found := matching(rf"(?:lay )?smoke (at|on|towards?) ({POINT})(?: with (.+))?", text):
            return cls(points(found[2])[0], found[3] or "", found[1].lower() in ("at", "on"))
        if matching(r"(?:lay )?smoke .*", text):
            forms = "'smoke at 20,14', 'smoke towards 20,14' or 'smoke at 20,14 with Mortar'"
            raise InvalidInputError(f"write it as {forms}")
        return None

    def answers(self, position: Position) -> Iterator[Answer]:
        """In place of a choice of target, it first picks smoke."""
        if isinstance(position.question, Choice):
            yield ChoiceStep(SMOKE.action, who=self.who).answer(position)
            position = position.after(SMOKE)
        yield self.answer(position)

    def answer(self, position: Position) -> Smoke:
        laying = self.expect_question(position, SmokeLaying, of_unit=True)
        name = self.weapon and _weapon_named(unit_weapon_names(laying.firer), self.weapon)
        if name is None:
            raise _unknown_weapon(laying.firer, self.weapon)
        exact = Smoke(self.at, name)
        return exact if self.must_be_there else laying.propose(self.at, name) or exact

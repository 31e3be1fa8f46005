"""Expectations of what is asked, of whom, and which answers the rules allow."""

import re
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Any, Self

from game.engine.answers import Faces
from game.engine.errors import IllegalAnswerError, InvalidInputError, suggest
from game.engine.events import Rolled
from game.engine.questions import Choice, Opening, Question, Roll, Window
from game.engine.sides import Side
from game.engine.table_questions import Deployment, Movement
from game.engine.units import Unit
from game.rules.plotting import Plotting
from game.scripting.script.choice_steps import (
    AmbiguousStepError,
    Choose,
    named,
    offers,
    open_offers,
)
from game.scripting.script.parsing import answer_to
from game.scripting.script.steps import OutOfTurnError, Step, asking
from game.scripting.script.terms import (
    INCHES,
    NUMBER,
    ROUNDING,
    listed,
    matching,
    numbers,
    plain,
    side_named,
    span,
    unit_named,
    unit_or_side,
)
from game.scripting.situations.context import Scene, Statement, UnmetError, step_in

VERBS: dict[str, type[Any]] = {
    "choose": Choice,
    "react": Window,
    "move": Movement,
    "deploy": Deployment,
    "plot": Plotting,
    "roll": Roll,
}

_RULE = r"(?: \(([a-z]+\d+)\))?"
_STRETCH = rf"from {NUMBER}{INCHES} to {NUMBER}{INCHES}"
_AND = re.compile(r",(?: and)? ?| and | or ", re.IGNORECASE)


@dataclass(frozen=True)
class Asked(Statement):
    """`expect Blue is asked to react "the run by Ash"`."""

    who: Unit | Side
    kind: type[Question]
    prompt: str

    @classmethod
    def read(cls, text: str, start: Scene) -> Self | None:
        if not (found := matching(r'expect (.+?) (?:is|are) asked(?: to (\w+))?( ["“].*)?', text)):
            return None
        verb = (found[2] or "").lower()
        if verb and verb not in VERBS:
            raise InvalidInputError(f"nobody is asked to {verb!r}; {suggest(verb, VERBS)}")
        who = side_named(found[1]) or unit_named(start.state, found[1])
        return cls(who, VERBS.get(verb, Question), plain(found[3] or ""))

    def run(self, scene: Scene) -> None:
        question, who = scene.position.question, self.who
        if not (
            isinstance(question, self.kind)
            and question.side is (who.side if isinstance(who, Unit) else who)
            and (not isinstance(who, Unit) or _concerns(question, who))
            and self.prompt in plain(question.prompt)
        ):
            raise UnmetError(asking(question))


def _concerns(question: Question, unit: Unit) -> bool:
    if isinstance(question, Roll) and not question.unit:
        return f" {plain(unit.name)} " in f" {plain(question.prompt)} "
    deploying = question.units if isinstance(question, Deployment) else ()
    return unit.id in {question.unit, *deploying, *(each.unit for each in open_offers(question))}


@dataclass(frozen=True)
class DiceAsked(Statement):
    """`expect 3 dice needing 5`."""

    count: int
    needs: list[float]

    @classmethod
    def read(cls, text: str, start: Scene) -> Self | None:
        found = matching(r"expect (\d{1,4}) (?:dice|die)(?:,? needing ([-\d][-\d+, ]*))?", text)
        return cls(int(found[1]), numbers(found[2] or "")) if found else None

    def run(self, scene: Scene) -> None:
        roll = scene.position.question
        if not isinstance(roll, Roll):
            raise UnmetError(asking(roll))
        # Not every roll gives its target numbers beforehand, but its event always does.
        events = (event for event, _ in scene.position.after(Faces(roll.dice)).happenings)
        checks = roll.checks or next((e.checks for e in events if isinstance(e, Rolled)), ())
        needs = [check.target for check in checks]
        wanted = self.needs * self.count if len(self.needs) == 1 else self.needs
        if len(roll.dice) != self.count or (wanted and wanted != needs):
            needing = f", needing {' '.join(map(str, needs))}" if needs else ""
            raise UnmetError(asking(roll) + needing)


@dataclass(frozen=True)
class Reactors(Statement):
    """`expect only Birch and Fir may react`, or `expect nobody may react`."""

    units: frozenset[str]

    @classmethod
    def read(cls, text: str, start: Scene) -> Self | None:
        if not (found := matching(r"expect (?:nobody|only (.+)) may react", text)):
            return None
        names = _AND.split(found[1]) if found[1] else []
        return cls(frozenset(unit_named(start.state, name).id for name in names))

    def run(self, scene: Scene) -> None:
        if {each.unit for each in _openings(scene)} != self.units:
            raise UnmetError(_who_may_react(scene))


@dataclass(frozen=True)
class MayReact(Statement):
    """`expect Birch may react`, or `expect Fir may not react (AN6)`."""

    who: Unit | Side
    may: bool
    rule: str

    @classmethod
    def read(cls, text: str, start: Scene) -> Self | None:
        if not (found := matching(rf"expect (.+?) may( not)? react{_RULE}", text)):
            return None
        return cls(unit_or_side(start.state, found[1]), not found[2], found[3] or "")

    def run(self, scene: Scene) -> None:
        own = [self.who] if isinstance(self.who, Unit) else scene.state.on_table(self.who)
        ids = {unit.id for unit in own}
        openings = [each for each in _openings(scene) if each.unit in ids]
        if bool(openings) != self.may:
            raise UnmetError("; ".join([_who_may_react(scene), *_reasons(scene, ids).values()]))
        _check_rule(self.rule, {e.rule: f"{e.label} ({e.rule})" for e in openings}, scene, ids)


def _openings(scene: Scene) -> tuple[Opening, ...]:
    question = scene.position.question
    return question.openings if isinstance(question, Window) else ()


def _who_may_react(scene: Scene) -> str:
    if names := [scene.state.unit(each.unit).name for each in _openings(scene)]:
        return f"{listed(names)} may react"
    return f"nobody may react; {asking(scene.position.question)}"


def _reasons(scene: Scene, units: set[str]) -> dict[str, str]:
    """Why these units may not react, by rule: from the window, or from the log if none opened."""
    question = scene.position.question
    if isinstance(question, Window):
        barred = (each for each in question.barred() if each.unit in units)
        return {b.rule: f"{scene.state.unit(b.unit).name} {b.reason} ({b.rule})" for b in barred}
    events = (each for each in scene.events[scene.decided :] if each.unit in units and each.text)
    return {each.rule: f"{each.text} ({each.rule})" for each in events}


def _check_rule(rule: str, given: dict[str, str], scene: Scene, units: set[str]) -> None:
    reasons = given or _reasons(scene, units)
    if rule and rule.upper() not in ", ".join(reasons).split(", "):
        raise UnmetError("; ".join(reasons.values()) or asking(scene.position.question))


@dataclass(frozen=True)
class MayOnly(Statement):
    """`expect Birch may only firefight or go down`."""

    step: Choose
    wanted: list[str]

    @classmethod
    def read(cls, text: str, start: Scene) -> Self | None:
        if not (found := matching(r"expect (.+?) may only (.+)", text)):
            return None
        unit_or_side(start.state, found[1])
        return cls(Choose("", who=found[1]), _AND.split(found[2]))

    def run(self, scene: Scene) -> None:
        state, question = scene.state, scene.position.question
        try:
            self.step.asked(scene.position, Question)  # type: ignore[type-abstract]
        except OutOfTurnError as error:
            raise UnmetError(str(error)) from None
        own = self.step.own(scene.position, open_offers(question))
        if self.step.actor(scene.position) and any(each.unit for each in own):
            own = [each for each in own if each.unit]  # Ending a phase is not the unit's doing.
        found = [named(state, words, own) for words in self.wanted]
        if not all(found) or {each for some in found for each in some} != set(own):
            words = listed(each.words(state) for each in own)
            raise UnmetError(f"{self.step.who} may: {words}" if own else asking(question))


@dataclass(frozen=True)
class May(Statement):
    """`expect Birch may ambush from 2" to 10"`, or `expect Ash may not move 11" east (G8)`."""

    step: Step
    may: bool
    ends: list[float]
    rule: str

    @classmethod
    def read(cls, text: str, start: Scene) -> Self | None:
        stretches = rf"(?: ({_STRETCH}(?:,? and {_STRETCH})*))?"
        if not (found := matching(rf"expect (.+?) may( not)? (.+?){stretches}{_RULE}", text)):
            return None
        if found[2] and found[4]:
            raise InvalidInputError("give one point, as in 'may not ambush after 2\"'")
        if found[5] and not found[2]:
            raise InvalidInputError("a rule in brackets is for what 'may not' be done")
        unit_or_side(start.state, found[1])
        step = replace(step_in(found[3], start), who=found[1])
        return cls(step, not found[2], numbers(found[4] or ""), found[5] or "")

    def run(self, scene: Scene) -> None:
        try:
            answer = answer_to(self.step, scene.position)
        except IllegalAnswerError as error:
            if self.may or isinstance(error, AmbiguousStepError):
                raise UnmetError(str(error)) from None
            self._check_spelling(scene)
            actor = self.step.actor(scene.position)
            given = {} if isinstance(error, OutOfTurnError) else {error.rule: f"refused: {error}"}
            _check_rule(self.rule, given, scene, {actor.id} if actor else set())
            return
        if not self.may:
            raise UnmetError("the rules allow it")
        if self.ends:
            at = getattr(answer, "at", None)
            self._check_stretches(scene, [o for o in _openings(scene) if o.at(at) == answer])

    def _check_stretches(self, scene: Scene, openings: list[Opening]) -> None:
        inches = span(getattr(scene.position.question, "paths", ()))
        found = [(a * inches, b * inches) for each in openings for a, b in each.stretches]
        ends = [end for stretch in found for end in stretch]
        misses = (abs(a - b) > ROUNDING + 1e-9 for a, b in zip(ends, self.ends, strict=False))
        if len(ends) != len(self.ends) or any(misses):
            words = " and ".join(f'from {a:.2f}" to {b:.2f}"' for a, b in found)
            raise UnmetError(f"it may, {words if inches else 'but no move is under way'}")

    def _check_spelling(self, scene: Scene) -> None:
        """A slip of the pen is refused too, and must not pass for the rules' doing."""
        if not isinstance(self.step, Choose):
            return
        known = [*scene.ruleset.reactions(scene.state), "pass", "stay"]
        known += [f"{each.action} {each.label}" for each in offers(scene.position.question)]
        known += [f"{unit.id} {unit.name}" for unit in scene.state.units]
        words = set(plain(" ".join(known)).split())
        for word in plain(self.step.words).split():
            if word not in words and (close := get_close_matches(word, words, 1, 0.8)):
                raise InvalidInputError(f"{word!r} is not known; did you mean {close[0]!r}?")

"""Expectations about the pending question: who is asked, and which answers are legal."""

import re
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

from game.engine.answers import Answer, Faces, React
from game.engine.errors import IllegalAnswerError, InvalidInputError, suggest
from game.engine.events import Rolled
from game.engine.position import Position
from game.engine.questions import Choice, Opening, Question, Roll, Window
from game.engine.records import evolve
from game.engine.spelling import folded
from game.engine.table_questions import Deployment, Movement
from game.engine.units import Unit
from game.rules.fog.contact import is_contact
from game.rules.plotting import Plotting
from game.rules.smoke import SmokeLaying
from game.scripting.script.choice_steps import (
    ChoiceStep,
    UnclearStepError,
    best_matches,
    legal_offers,
    offers,
)
from game.scripting.script.move_points import ROUNDING, MovePart
from game.scripting.script.parsing import answer_to
from game.scripting.script.steps import OutOfTurnError, describe_question
from game.scripting.script.terms import (
    INCHES,
    NUMBER,
    comma_list,
    numbers,
    side_named,
    unit_named,
    unit_or_side,
)
from game.scripting.script.weapon_steps import ArmedStep
from game.scripting.situations.context import (
    ScriptContext,
    Statement,
    StatementError,
    read_checked_step,
)

_ON_CONTACT = "go on or halt"
VERBS: dict[str, type[Any]] = {
    "choose": Choice,
    "react": Window,
    "move": Movement,
    "deploy": Deployment,
    "plot": Plotting,
    "roll": Roll,
    "lay smoke": SmokeLaying,
    _ON_CONTACT: Choice,
}

_TYPO_LIKENESS = 0.8  # How like a known word, from 0 to 1, an unknown one is taken for a typo.
_RULE = r"(?: \(([a-z]+\d+)\))?"
_STRETCH = rf"from {NUMBER}{INCHES} to {NUMBER}{INCHES}"
_AND = re.compile(r",(?: and)? ?| and | or ", re.IGNORECASE)


class ExpectQuestion(Statement):
    """`expect Blue is asked to react "the run by Ash"`."""

    pattern = r'expect (.+?) (?:is|are) asked(?: to (go on or halt|\w+(?: smoke)?))?( ["“].*)?'

    def __init__(self, found: re.Match[str], start: ScriptContext) -> None:
        verb = (found[2] or "").lower()
        if verb and verb not in VERBS:
            raise InvalidInputError(f"nobody is asked to {verb!r}; {suggest(verb, VERBS)}")
        self.who = side_named(found[1]) or unit_named(start.state, found[1])
        self.kind: type[Question] = VERBS.get(verb, Question)
        self.prompt, self.is_contact = folded(found[3] or ""), verb == _ON_CONTACT

    def run(self, ctx: ScriptContext) -> None:
        question, who = ctx.position.question, self.who
        if not (
            isinstance(question, self.kind)
            and question.side is (who.side if isinstance(who, Unit) else who)
            and (not isinstance(who, Unit) or _concerns(question, who))
            and (is_contact(question) or not self.is_contact)
            and self.prompt in folded(question.prompt)
        ):
            raise StatementError(describe_question(question))


def _concerns(question: Question, unit: Unit) -> bool:
    if isinstance(question, Roll) and not question.unit:
        return f" {folded(unit.name)} " in f" {folded(question.prompt)} "
    deploying = question.units if isinstance(question, Deployment) else ()
    return unit.id in {question.unit, *deploying, *(each.unit for each in legal_offers(question))}


class ExpectDice(Statement):
    """`expect 3 dice needing 5`."""

    pattern = r"expect (\d{1,4}) (?:dice|die)(?:,? needing ([-\d][-\d+, ]*))?"

    def __init__(self, found: re.Match[str], start: ScriptContext) -> None:
        self.count, self.needs = int(found[1]), numbers(found[2] or "")

    def run(self, ctx: ScriptContext) -> None:
        roll = ctx.position.question
        if not isinstance(roll, Roll):
            raise StatementError(describe_question(roll))
        # Not every roll gives its target numbers beforehand, but its event always does.
        events = (event for event, _ in ctx.position.after(Faces(roll.dice)).happenings)
        checks = roll.checks or next((e.checks for e in events if isinstance(e, Rolled)), ())
        needs = [check.target for check in checks]
        wanted = self.needs * self.count if len(self.needs) == 1 else self.needs
        if len(roll.dice) != self.count or (wanted and wanted != needs):
            needing = f", needing {' '.join(map(str, needs))}" if needs else ""
            raise StatementError(describe_question(roll) + needing)


class ExpectReactors(Statement):
    """`expect only Birch and Fir may react`, or `expect nobody may react`."""

    pattern = r"expect (?:nobody|only (.+)) may react"

    def __init__(self, found: re.Match[str], start: ScriptContext) -> None:
        names = _AND.split(found[1]) if found[1] else []
        self.units = {unit_named(start.state, name).id for name in names}

    def run(self, ctx: ScriptContext) -> None:
        if {each.unit for each in _openings(ctx)} != self.units:
            raise StatementError(_who_may_react(ctx))


class ExpectMayReact(Statement):
    """`expect Birch may react`, or `expect Fir may not react (AN6)`."""

    pattern = rf"expect (.+?) may( not)? react{_RULE}"

    def __init__(self, found: re.Match[str], start: ScriptContext) -> None:
        self.who = unit_or_side(start.state, found[1])
        self.may, self.rule = not found[2], found[3] or ""

    def run(self, ctx: ScriptContext) -> None:
        own = [self.who] if isinstance(self.who, Unit) else ctx.state.on_table(self.who)
        ids = {unit.id for unit in own}
        openings = [each for each in _openings(ctx) if each.unit in ids]
        if bool(openings) != self.may:
            raise StatementError("; ".join([_who_may_react(ctx), *_reasons(ctx, ids).values()]))
        _check_rule(self.rule, {e.rule: f"{e.label} ({e.rule})" for e in openings}, ctx, ids)


def _openings(ctx: ScriptContext) -> tuple[Opening, ...]:
    question = ctx.position.question
    return question.openings if isinstance(question, Window) else ()


def _who_may_react(ctx: ScriptContext) -> str:
    if names := [ctx.state.unit(each.unit).name for each in _openings(ctx)]:
        return f"{comma_list(names)} may react"
    return f"nobody may react; {describe_question(ctx.position.question)}"


def _reasons(ctx: ScriptContext, units: set[str]) -> dict[str, str]:
    """Why these units may not react, by rule: from the window, or from the log if none opened."""
    question = ctx.position.question
    if isinstance(question, Window):
        barred = (each for each in question.barred() if each.unit in units)
        return {b.rule: f"{ctx.state.unit(b.unit).name} {b.reason} ({b.rule})" for b in barred}
    recent = ctx.events[ctx.events_before_decision :]
    return {e.rule: f"{e.text} ({e.rule})" for e in recent if e.unit in units and e.text}


def _check_rule(rule: str, given: dict[str, str], ctx: ScriptContext, units: set[str]) -> None:
    reasons = given or _reasons(ctx, units)
    if rule and rule.upper() not in ", ".join(reasons).split(", "):
        why = "; ".join(reasons.values())
        raise StatementError(why or describe_question(ctx.position.question))


class ExpectOptions(Statement):
    """`expect Birch may only firefight or go down`."""

    pattern = r"expect (.+?) may only (.+)"

    def __init__(self, found: re.Match[str], start: ScriptContext) -> None:
        unit_or_side(start.state, found[1])
        self.step, self.wanted = ChoiceStep("", who=found[1]), _AND.split(found[2])

    def run(self, ctx: ScriptContext) -> None:
        state, question = ctx.state, ctx.position.question
        try:
            self.step.expect_question(ctx.position, Question)  # type: ignore[type-abstract]
        except OutOfTurnError as error:
            raise StatementError(str(error)) from None
        own = self.step.for_actor(ctx.position, legal_offers(question))
        if self.step.actor(ctx.position) and any(each.unit for each in own):
            own = [each for each in own if each.unit]  # Ending a phase is the side's option.
        found = [best_matches(state, words, own) for words in self.wanted]
        if not all(found) or {each for some in found for each in some} != set(own):
            words = comma_list(each.words(state) for each in own)
            actual = f"{self.step.who} may: {words}" if own else describe_question(question)
            raise StatementError(actual)


class ExpectLegal(Statement):
    """`expect Birch may ambush from 2" to 10"`, or `expect Ash may not move 11" east (G8)`."""

    pattern = rf"expect (.+?) may( not)? (.+?)(?: ({_STRETCH}(?:,? and {_STRETCH})*))?{_RULE}"

    def __init__(self, found: re.Match[str], start: ScriptContext) -> None:
        if found[2] and found[4]:
            raise InvalidInputError("give one point, as in 'may not ambush after 2\"'")
        if found[5] and not found[2]:
            raise InvalidInputError("a rule in brackets is for what 'may not' be done")
        unit_or_side(start.state, found[1])
        self.step = replace(read_checked_step(found[3], start), who=found[1])
        self.may, self.ends, self.rule = not found[2], numbers(found[4] or ""), found[5] or ""

    def run(self, ctx: ScriptContext) -> None:
        try:
            answer = answer_to(self.step, ctx.position)
        except IllegalAnswerError as error:
            if self.may or isinstance(error, UnclearStepError):
                raise StatementError(str(error)) from None
            self._check_spelling(ctx)
            actor = self.step.actor(ctx.position)
            given = {} if isinstance(error, OutOfTurnError) else {error.rule: f"refused: {error}"}
            _check_rule(self.rule, given, ctx, {actor.id} if actor else set())
            return
        if not self.may:
            raise StatementError("the rules allow it")
        if self.ends:
            self._check_stretches(ctx.position, answer)

    def _check_stretches(self, position: Position, answer: Answer) -> None:
        question, inches, found = position.question, 0.0, list[tuple[float, float]]()
        if isinstance(question, Window) and isinstance(answer, React):
            part, plain = MovePart.asked_at(position), evolve(answer, weapons=None)
            opening = next(each for each in question.openings if each.at(answer.at) == plain)
            stretches = question.stretches_with(opening, answer.weapons)
            inches, found = part.whole, [(part.inches(a), part.inches(b)) for a, b in stretches]
        ends = [end for stretch in found for end in stretch]
        misses = (abs(a - b) > ROUNDING + 1e-9 for a, b in zip(ends, self.ends, strict=False))
        if len(ends) != len(self.ends) or any(misses):
            words = " and ".join(f'from {a:.2f}" to {b:.2f}"' for a, b in found)
            raise StatementError(f"it may, {words if inches else 'but no move is under way'}")

    def _check_spelling(self, ctx: ScriptContext) -> None:
        """A misspelt step is refused too, and must not count as refused by the rules."""
        step = self.step.choice if isinstance(self.step, ArmedStep) else self.step
        if not isinstance(step, ChoiceStep):
            return
        known = [*ctx.ruleset.reactions(ctx.state), "pass", "stay"]
        known += [f"{each.action} {each.label}" for each in offers(ctx.position.question)]
        known += [f"{unit.id} {unit.name}" for unit in ctx.state.units]
        words = set(folded(" ".join(known)).split())
        for word in folded(step.words).split():
            if word not in words and (close := get_close_matches(word, words, 1, _TYPO_LIKENESS)):
                raise InvalidInputError(f"{word!r} is not known; did you mean {close[0]!r}?")


STATEMENTS = ExpectDice, ExpectQuestion, ExpectReactors, ExpectMayReact, ExpectOptions, ExpectLegal
"""In the order in which they are tried: the last one's pattern matches any line with `may`."""

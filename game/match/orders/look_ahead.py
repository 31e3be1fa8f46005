"""What each of a unit's orders would lead to, found by playing it out on its player's view.

>>> from game.match.loading import open_match
>>> game = open_match("cross-the-street", 1, {}).game
>>> view = game.observe(game.question.side).position
>>> previews = previews_of(view, view.question.options[0].pick.unit)
>>> [each.label for each in previews if each.is_move]
['Advance', 'Run']
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from game.engine.answers import Answer, Faces, Pass, Pick
from game.engine.events import Moved
from game.engine.position import Position
from game.engine.questions import Choice, Option, Roll, Window
from game.engine.table_questions import Movement
from game.engine.units import Unit
from game.geometry.plane import Path
from game.rules.missions.briefing import as_briefed
from game.rules.plotting import Plotting

_MOST_CHOICES = 3


@dataclass(frozen=True, eq=False)
class Preview:
    """An order, up to the question of where or at whom, if it is obeyed and nobody reacts."""

    unit: str
    position: Position
    """At that question."""
    options: tuple[Option, ...] = ()
    """What is chosen on the way."""
    enemy_turns: tuple[Position, ...] = ()
    """Where the enemy is asked on the way."""
    forced_paths: tuple[Path, ...] = ()
    """Given if the rules make the move, so that there is no such question."""
    shot_first: "Preview | None" = None
    """Given if the unit is asked for a target before it moves."""

    @property
    def actor(self) -> Unit:
        unit: Unit = self.position.state.unit(self.unit)
        return unit

    @property
    def label(self) -> str:
        return ", ".join(each.label for each in self.options)

    @property
    def picks(self) -> tuple[Pick, ...]:
        return tuple(each.pick for each in self.options)

    @property
    def is_move(self) -> bool:
        return isinstance(self.position.question, Movement)

    @property
    def is_plot(self) -> bool:
        return isinstance(self.position.question, Plotting)

    @property
    def is_attack(self) -> bool:
        return isinstance(self.position.question, Choice) and not self.forced_paths

    def after(self, answer: Answer) -> "Preview":
        return replace(self, position=self.position.after(answer))


def previews_of(view: Position, unit: str) -> list[Preview]:
    """In the game's own order. The present question is one of them, if it asks for a target."""
    question = view.question
    if not isinstance(question, Choice):
        return []
    # A roll for the initiative cannot be played out against ships that are not known (F2).
    if question.is_routine and (question.unit or view.state.unknown_enemies(question.side)):
        return []
    return list(_choose(Preview(unit, Position(as_briefed(view.state), question)), question))


def previews_after(preview: Preview, answer: Answer) -> list[Preview]:
    """What the unit could go on to do, before any other acts."""
    return list(_follow(Preview(preview.unit, preview.position.after(answer))))


def _follow(so_far: Preview, may_roll: bool = True) -> Iterator[Preview]:
    position = so_far.position
    question, side = position.question, so_far.actor.side
    if isinstance(question, Roll):
        if may_roll:
            outcomes = (
                list(_follow(so_far.after(each), False)) for each in _rolls_to_try(question)
            )
            yield from next(filter(None, outcomes), ())
    elif question and question.side is not side:
        waited = replace(so_far, enemy_turns=(*so_far.enemy_turns, position))
        if isinstance(question, Window):
            yield from _follow(waited.after(Pass()), may_roll)
        elif isinstance(question, Choice) and question.is_routine and not question.unit:
            yield from _follow(waited.after(next(question.legal())), may_roll)
    elif question and question.unit == so_far.unit:
        if isinstance(question, Movement | Plotting):
            yield so_far
        elif isinstance(question, Choice) and not question.is_routine:
            yield from _choose(so_far, question)


def _choose(so_far: Preview, question: Choice) -> Iterator[Preview]:
    position, unit = so_far.position, so_far.unit
    targets = (each for each in question.legal() if each.target)
    is_attack = question.unit == unit and any(map(position.forecast, targets))
    if is_attack:
        yield so_far
    # A task that comes up on the way is left for the player to take or refuse.
    is_left = bool(so_far.options) and any(each.pick.task for each in question.options)
    for option in question.options if len(so_far.options) < _MOST_CHOICES else ():
        pick = option.pick
        if (pick.unit or question.unit) != unit or pick.target or pick.task:
            continue
        if question.refusal(pick):
            continue
        chosen = so_far if is_left else replace(so_far, options=(*so_far.options, option))
        taken = chosen.after(pick)
        if not any(isinstance(event, Moved) for event, _ in taken.position.happenings):
            yield from _past_target(so_far, taken) if is_attack else _follow(taken)
        elif (forecast := position.forecast(pick)) and forecast.paths:
            yield replace(chosen, forced_paths=forecast.paths)


def _past_target(aiming: Preview, taken: Preview) -> Iterator[Preview]:
    """Where an answer that names no target leads: to a better shot, or to the order's move."""
    for each in _follow(taken):
        if each.is_attack:
            yield each
        elif aiming.options and each.is_move:
            yield replace(each, options=aiming.options, shot_first=aiming)


def _rolls_to_try(roll: Roll) -> list[Faces]:
    """Those of a contest or of a test. A 1 is last, since it often does more than pass."""
    if roll.names or roll.is_secret:
        return []
    if roll.cases:
        return [Faces(faces) for faces in roll.cases()]
    faces = (*range(2, min(roll.dice, default=0) + 1), 1)
    return [Faces((each,) * len(roll.dice)) for each in faces]

"""Writing any answer as a step, in the simplest words that give exactly that answer."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product

from game.engine.answers import Answer, Faces, Move, Pass, Pick, Place, React, Smoke, WeaponChoice
from game.engine.errors import SnapfireError
from game.engine.position import Position
from game.engine.questions import Question, Window
from game.engine.records import evolve
from game.geometry.plane import centroid, offset, rounded
from game.rules.plotting import Plot, Plotting
from game.rules.smoke import SmokeLaying
from game.scripting.script.choice_steps import offers
from game.scripting.script.facings import format_facings
from game.scripting.script.move_points import MovePart
from game.scripting.script.parsing import disambiguate, read_step
from game.scripting.script.plot_steps import weapon_names
from game.scripting.script.steps import draw_faces, drawn_side
from game.scripting.script.terms import (
    format_points,
    format_side,
    format_unit,
)
from game.scripting.script.weapon_steps import format_weapon, format_weapons


def write_step(position: Position, answer: Answer) -> str:
    """The line for a legal answer. A draw is written by its side, as its face does not matter."""
    assert position.question
    if isinstance(answer, Faces):
        side = drawn_side(position, answer) if draw_faces(position) else None
        return f"draw {side}" if side else f"roll {' '.join(map(str, answer.faces))}"
    if isinstance(answer, Pick | React) and answer.weapons == WeaponChoice():
        answer = evolve(answer, weapons=None)  # It departs from nothing.
    for line in _wordings(position, position.question, answer):
        with suppress(SnapfireError):
            if disambiguate(read_step(line), position).answer(position) == answer:
                return line
    raise SnapfireError(f"{answer} cannot be written as a line of a script")


def _wordings(position: Position, question: Question, answer: Answer) -> Iterator[str]:
    state = position.state
    match answer:
        case Pass() if isinstance(question, SmokeLaying):
            yield f"{format_unit(state, question.unit)}: no smoke"
        case Smoke(at, weapon):
            named = f" with {format_weapon(state.unit(question.unit), weapon)}" if weapon else ""
            yield f"{format_unit(state, question.unit)}: smoke at {format_points(at)}{named}"
        case Pass():
            yield f"{format_side(state, question.side)}: pass"
        case Pick() | React():
            yield from _choices(position, question, answer)
        case Move():
            yield from (f"{format_unit(state, question.unit)}: {each}" for each in _moves(answer))
        case Place(unit, positions, facings):
            where = format_points(*positions)
            yield f"{format_unit(state, unit)}: deploy at {where}{_facing(facings)}"
        case Plot() if isinstance(question, Plotting):
            yield from _plots(position, question, answer)


def _choices(position: Position, question: Question, answer: Pick | React) -> Iterator[str]:
    action, task = (
        (answer.action, answer.task) if isinstance(answer, Pick) else (answer.reaction, "")
    )
    wanted = action, answer.unit, answer.target, task
    for offer in offers(question):
        if (offer.action, offer.unit, offer.target, offer.task) == wanted:
            line, weapons = offer.line(position), ""
            if answer.weapons:
                unit = position.state.unit(answer.unit or question.unit)
                weapons = format_weapons(unit, answer.weapons)
            yield line + weapons
            if isinstance(answer, React) and isinstance(question, Window):
                part = MovePart.asked_at(position)
                yield f'{line} after {part.inches(answer.at):.1f}"{weapons}'
                yield f"{line} after {part.percentage(answer.at)}{weapons}"


def _moves(move: Move) -> Iterator[str]:
    starts, ends = ([path[n] for path in move.paths] for n in (0, -1))
    facing, by = _facing(move.facings), rounded(offset(centroid(starts), centroid(ends)), 2)
    if starts == ends:
        yield f"face {format_facings(move.facings)}" if facing else "stay"
    yield f"move by {format_points(by)}{facing}"
    yield f"move along {'; '.join(format_points(*path) for path in move.paths)}{facing}"


def _facing(facings: Sequence[float]) -> str:
    return f" facing {format_facings(facings)}" if facings else ""


def _plots(position: Position, plotting: Plotting, plot: Plot) -> Iterator[str]:
    state, names = position.state, weapon_names(plotting)
    part = MovePart.all_of([plotting.course(plot.end).path])
    thrust = format_points(rounded(offset(plotting.drift, plot.end), 2))
    courses = "drift", f"thrust {thrust}", f"steer to {format_points(plot.end)}"
    for by_name, precision, course in product((True, False), range(3), courses):
        parts = [f"{format_unit(state, plotting.unit)}: {course}"]
        for attack in plot.attacks:
            weapon = names[attack.weapon] if by_name else f"weapon {attack.weapon + 1}"
            inches, share = part.inches(attack.at), part.percentage(attack.at)
            when = "", f' after {inches:.1f}"', f" after {share}"
            parts.append(f"fire {weapon} at {format_unit(state, attack.target)}{when[precision]}")
        yield "; ".join(parts)

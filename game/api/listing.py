"""Listing a question's legal answers as choices."""

from collections.abc import Iterator
from dataclasses import replace

from game.api.choices import Choice, Kind
from game.engine import questions
from game.engine.answers import Pick, Smoke
from game.engine.position import Position
from game.engine.questions import Opening, Question, Window
from game.engine.table_questions import Deployment, Movement
from game.engine.units import Unit
from game.geometry.footprints import direction
from game.geometry.plane import centroid, rounded, shifted
from game.rules.armament import unit_weapon_names
from game.rules.plotting import Plotting
from game.rules.reaction_points import points_and_ends
from game.rules.smoke import SmokeLaying
from game.scripting.script.choice_steps import OfferedAnswer, legal_offers
from game.scripting.script.plot_steps import weapon_names
from game.scripting.script.terms import format_points, format_side, format_unit, move_length
from game.scripting.script.weapon_steps import format_weapon

_POINTS_TRIED = 4  # Of a move, besides the ends of its stretches, for the weapons that bear.


def choices_at(position: Position) -> Iterator[Choice]:
    state, question = position.state, position.question
    if question is None:
        return
    yield from (_offered(position, question, offer) for offer in legal_offers(question))

    def basic(kind: Kind, unit: str, words: str) -> Choice:
        who = format_unit(state, unit) if unit else format_side(state, question.side)
        return Choice(text=f"{who}: {words}", kind=kind, unit=unit, rule=question.rule)

    match question:
        case Window():
            yield basic("pass", "", "pass")
        case Movement(unit=unit, manoeuvre=move):
            stay = basic("move", unit, "stay")
            yield replace(stay, centre=state.unit(unit).centre, reach=move.furthest)
        case Deployment(units=units, zone=zone):
            for unit in units:
                near = basic("deploy", unit, f"deploy near {format_points(centroid(zone))}")
                yield replace(near, centre=centroid(zone))
        case Plotting(unit=unit, weapons=mounts):
            named = zip(weapon_names(question), mounts, strict=True)
            yield replace(
                basic("plot", unit, "drift"),
                centre=question.drift,
                reach=question.thrust,
                weapons=tuple(name for name, mount in named if not mount.refusal),
            )
        case SmokeLaying(unit=unit, weapons=ready):
            if smoke := _smoke_ahead(question):
                yield replace(
                    basic("smoke", unit, f"smoke at {format_points(smoke.at)}"),
                    centre=question.firer.centre,
                    reach=max(each.reach for each in ready),
                    weapons=tuple(dict.fromkeys(each.weapon.name for each in ready)),
                    _spellings=_spellings(question.firer),
                )
            yield basic("pass", unit, "no smoke")


def _offered(position: Position, question: Question, offer: OfferedAnswer) -> Choice:
    inches = move_length(question.paths) if isinstance(question, Window) else 0.0
    stretches = offer.source.stretches if isinstance(offer.source, Opening) else ()
    choice = Choice(
        text=offer.line(position),
        kind="react" if stretches else "pick",
        action=offer.action,
        unit=offer.unit or question.unit,
        target=offer.target,
        task=offer.task,
        rule=offer.rule,
        stretches=tuple((a * inches, b * inches) for a, b in stretches if inches),
    )
    if not choice.unit or len((unit := position.state.unit(choice.unit)).weapon_names) < 2:
        return choice
    bearing = set(_weapons_that_bear(question, offer.source))
    weapons = tuple(name for name in unit.weapon_names if name in bearing)
    return replace(choice, weapons=weapons, _spellings=_spellings(unit))


def _weapons_that_bear(question: Question, source: Pick | Opening) -> Iterator[str]:
    options: list[questions.WeaponOptions] = []
    if isinstance(question, Window) and isinstance(source, Opening):
        points = points_and_ends(source.stretches, _POINTS_TRIED)
        options = [question.weapons(source.at(each)) for each in points]
    elif isinstance(question, questions.Choice) and isinstance(source, Pick):
        options = [question.weapons(source)]
    return (name for each in options for name, refusal in each.items() if not refusal)


def _spellings(unit: Unit) -> dict[str, str]:
    return {name: format_weapon(unit, name) for name in unit_weapon_names(unit)}


def _smoke_ahead(laying: SmokeLaying) -> Smoke | None:
    """As far as it can be laid in front of a firer or, failing that, beside or behind one."""
    for turn in (0, 45, -45, 90, -90, 135, -135, 180):
        for ready in laying.weapons:
            model = laying.firer.models[ready.model]
            ahead = shifted(model.at, direction(model.facing + turn), ready.reach)
            if smoke := laying.propose(rounded(ahead, 2)):
                return smoke
    return None

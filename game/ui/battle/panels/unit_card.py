"""The card of the unit that is selected or pointed at."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

from pygame import FRect

from game.engine.display import Card, CardEntry, CardMember, Stat, Token
from game.engine.ruleset import Ruleset
from game.engine.state import State
from game.engine.units import Unit, Whereabouts
from game.formats.lengths import Verbatim
from game.reports.mission_summary import describe_arrival
from game.rules.display import display_of, goal_tokens
from game.rules.wording import count
from game.ui.art.liveries import Livery
from game.ui.art.looks import Look, is_ship
from game.ui.art.portraits import draw_portrait
from game.ui.board.unit_label import draw_token, token_width
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Control, Gui, Tip
from game.ui.toolkit.theme import DIM, SMALL, TINY

HEIGHT = 186
"""The least that it is given, so that the panel below seldom moves."""
BRIEF_HEIGHT = 204
"""Enough to name all of a squad's weapons and kinds of model."""

_WHEREABOUTS = {
    Whereabouts.WAITING: "Still to come",
    Whereabouts.ON_TABLE: "On the table",
    Whereabouts.DESTROYED: "Destroyed",
    Whereabouts.LEFT: "Left the table",
}
_LARGER = 13  # The size of its words, where there is room.
_TOKEN_ROWS, _TOKEN_ROW = 3, 21
_HEADER, _PHOTO, _STATS, _LINE, _CHIP = 44, (92, 69), 46, 15, 20


class _Row(NamedTuple):
    height: float
    words: tuple[str, ...]
    """What it says, for when there is no room to draw it."""
    draw: Callable[[FRect], object]


def draw_unit_card(gui: Gui, rect: FRect, ruleset: Ruleset, state: State, unit: Unit) -> float:
    """What does not fit in the rectangle is shown when pointed at. Returns its bottom."""
    display, livery = display_of(ruleset), Livery.in_battle(ruleset, state, unit.side)
    card, tokens = (
        display.card(state, unit),
        [*display.tokens(state, unit)] if unit.on_table else [],
    )
    if unit.group:
        card = card._replace(lines=(f"Group: {unit.group}", *card.lines))
    y = _draw_header(gui, rect, unit, card, livery)
    if unit.whereabouts is Whereabouts.UNKNOWN:
        gui.icon("hidden", (rect.left + 9, y + 7), 16, theme.GOLD)
        at, words = (rect.left + 24, y + 7), describe_whereabouts(state, unit)
        gui.text(words, at, SMALL, theme.GOLD, bold=True, room=rect.width - 24)
        y += _TOKEN_ROW
    _draw_stats(gui, FRect(rect.left, y, rect.width, _STATS - 6), card.stats)
    y += _STATS
    for rows in _layouts(gui, rect.width, unit, livery, card, tokens, goal_tokens(state, unit)):
        if fits := y + sum(row.height for row in rows) <= rect.bottom:
            break
    for index, row in enumerate(rows):
        if not fits and y + row.height > rect.bottom - _LINE:
            rest = tuple(words for each in rows[index:] for words in each.words)
            gui.text(f"and {len(rest)} more (point here)", (rect.left, y + 8), TINY, theme.FAINT)
            place = FRect(rect.left, y, rect.width, _LINE)
            gui.add(Control("card more", place, tip=Tip(unit.name, rest)))
            return place.bottom
        row.draw(FRect(rect.left, y, rect.width, row.height))
        y += row.height
    return y


def describe_strength(unit: Unit) -> str:
    if unit.strength == 1 and unit.full_wounds > 1:
        noun = "hull" if is_ship(unit.profile) else "wounds"
        return f"{unit.wounds} of {unit.full_wounds} {noun}"
    return f"{len(unit.models)} of {count(unit.strength, 'model')}"


def describe_whereabouts(state: State, unit: Unit) -> str:
    """Of an enemy, as far as an observed state tells (F2, F4)."""
    if unit.whereabouts is Whereabouts.WAITING and unit.arrives:
        return describe_arrival(state, unit)
    if unit.whereabouts is not Whereabouts.UNKNOWN:
        return _WHEREABOUTS[unit.whereabouts]
    if sighting := state.sighting(unit.id):
        return f"Last seen in turn {sighting.turn}" + ", and since gone" * (not sighting.is_marked)
    return "Unknown: set up hidden" if unit.hidden else "Unknown: never seen"


def _layouts(
    gui: Gui,
    width: float,
    unit: Unit,
    livery: Livery,
    card: Card,
    tokens: Sequence[Token],
    goals: Sequence[Token],
) -> Iterator[list[_Row]]:
    """The rows under the stats, ever briefer. The weapons are the last to give way."""
    marks = [*_token_rows(gui, unit, tokens, "token"), *_token_rows(gui, unit, goals, "goal")]
    abilities = [*_ability_rows(gui, width, card.abilities)]
    members = [_member_row(gui, width, livery, each) for each in card.members]
    members += [_Row(4, (), lambda _: None)] * bool(members)
    notes = [CardEntry("", each) for each in card.lines]
    for size in (_LARGER, TINY):
        weapons = [_weapon_row(gui, width, each, size=size) for each in card.weapons]
        lines = [_text_row(gui, width, "card lines", each, size=size) for each in notes]
        yield [*marks, *abilities, *members, *weapons, *lines]
    members = [_names_row(gui, width, "Models", [m.entry for m in card.members], 1)] * bool(members)
    yield [*marks, *abilities, *members, *weapons, *lines]
    marks = [_token_strip(gui, unit, [*tokens, *goals])] if marks[1:] else marks
    weapons = [_weapon_row(gui, width, each, 1) for each in card.weapons]
    yield [*marks, *abilities, *members, *weapons, *lines]
    if weapons[1:]:
        weapons = [_names_row(gui, width, "Weapons", card.weapons, 3)]
    yield [*marks, *abilities, *members, *weapons, *lines]
    yield [*marks, *weapons, *abilities, *members, *lines]


def _draw_header(gui: Gui, rect: FRect, unit: Unit, card: Card, livery: Livery) -> float:
    """The portrait is of the first living model that has a photo, or else of the leader."""
    kinds = [each.profile for each in card.members] or [unit.profile]
    pictured = next((each for each in kinds if Look.of(livery, each).photo), None)
    size = _PHOTO if pictured else (52 if unit.leader.footprint.is_oblong else 32, 32)
    picture = FRect((rect.left + 1, rect.top + 3 * (not pictured)), size)
    draw_portrait(livery, pictured or unit.leader, gui, picture)
    left, room = picture.right + 9, rect.right - picture.right - 9
    ink = theme.side_colour(unit.side)
    gui.text(unit.name, (left, rect.top + 10), theme.LARGE, ink, bold=True, room=room)
    kind, strength = unit.profile.name, describe_strength(unit)
    words = strength if unit.members else f"{kind}, {strength}"
    gui.paragraph(words, (left, rect.top + 21), room, SMALL, DIM, max_lines=3 if pictured else 1)
    height = _PHOTO[1] + 6 if pictured else _HEADER
    about = Tip(unit.name, (strength,)) if unit.members else Tip(kind, (unit.profile.about,))
    about = about._replace(lines=(*about.lines, *card.all_lines))
    gui.add(Control("card", FRect(rect.topleft, (rect.width, height - 4)), tip=about))
    return rect.top + height


def _draw_stats(gui: Gui, rect: FRect, stats: Sequence[Stat]) -> None:
    """A cell whose value is long, as one in centimetres is, takes room from the others."""
    wanted = [max(gui.width_of(each.value, bold=True) + 8, 40) for each in stats]
    left, share = rect.left, (rect.width + 4) / max(sum(wanted), 1)
    for stat, width in zip(stats, wanted, strict=True):
        cell = FRect(left, rect.top, width * share - 4, rect.height)
        gui.box(cell, theme.RAISED, 5)
        x, room, left = cell.centerx, cell.width, cell.right + 4
        gui.text(stat.label, (x, cell.top + 11), TINY - 1, DIM, align=0.5, room=room + 2)
        size = gui.size_to_fit(stat.value, room - 2, TINY - 1, bold=True)
        gui.text(stat.value, (x, cell.top + 27), size, bold=True, align=0.5, room=room)
        gui.add(Control(f"stat {stat.label}", cell, tip=Tip(stat.label, (stat.about,))))


def _token_rows(gui: Gui, unit: Unit, tokens: Sequence[Token], name: str) -> Iterator[_Row]:
    """Short ones share a row."""
    are_short = all(len(each.about) < 12 for each in tokens)
    across = max(ceil(len(tokens) / _TOKEN_ROWS), min(len(tokens), 2) if are_short else 1, 1)

    def draw(first: int, rect: FRect) -> None:
        for column, token in enumerate(tokens[first : first + across]):
            width = rect.width / across
            place = FRect(rect.left + column * width, rect.top, width, _TOKEN_ROW - 1)
            draw_token(gui, token, place.left, place.centery)
            left = place.left + token_width(gui, token) + 5
            room = place.right - left - 4
            size = SMALL if gui.width_of(token.about, SMALL) <= room else TINY
            gui.text(token.about, (left, place.centery), size, room=room)
            gui.add(Control(f"{name} {first + column}", place, tip=Tip(unit.name, (token.about,))))

    for first in range(0, len(tokens), across):
        words = tuple(each.about for each in tokens[first : first + across])
        yield _Row(_TOKEN_ROW, words, partial(draw, first))


def _token_strip(gui: Gui, unit: Unit, tokens: Sequence[Token]) -> _Row:
    """All in one row, with their words shown when pointed at."""

    def draw(rect: FRect) -> None:
        left = rect.left
        for index, token in enumerate(tokens):
            place = FRect(left, rect.top, token_width(gui, token), _TOKEN_ROW - 1)
            draw_token(gui, token, left, place.centery)
            gui.add(Control(f"token {index}", place, tip=Tip(unit.name, (token.about,))))
            left = place.right + 4

    return _Row(_TOKEN_ROW, tuple(each.about for each in tokens), draw)


def _names_row(
    gui: Gui, width: float, title: str, entries: Sequence[CardEntry], max_lines: int
) -> _Row:
    """Only their names, with the rest shown when pointed at."""
    names, words = Verbatim(", ".join(each.name for each in entries)), tuple(map(str, entries))

    def draw(rect: FRect) -> None:
        gui.paragraph(names, rect.topleft, width, TINY, max_lines=max_lines)
        gui.add(Control(f"card {title.lower()}", rect, tip=Tip(title, words)))

    return _Row(gui.height_of(names, width, TINY, max_lines) + 1, words, draw)


def _member_row(gui: Gui, width: float, livery: Livery, member: CardMember) -> _Row:
    entry, indent = member.entry, 22
    text = _text_row(gui, width - indent, f"card member {member.profile.name}", entry)

    def draw(rect: FRect) -> None:
        draw_portrait(livery, member.profile, gui, FRect(rect.topleft, (16, 16)))
        text.draw(FRect(rect.left + indent, rect.top + 1, rect.width - indent, rect.height - 1))

    return _Row(text.height + 3, text.words, draw)


def _weapon_row(
    gui: Gui, width: float, weapon: CardEntry, max_lines: int = 99, size: int = TINY
) -> _Row:
    return _text_row(gui, width, f"card weapon {weapon.name}", weapon, max_lines, size)


def _text_row(
    gui: Gui, width: float, name: str, entry: CardEntry, max_lines: int = 99, size: int = TINY
) -> _Row:
    """Its name is brighter than the rest."""
    lines, pitch = gui.wrap(str(entry), width, size), _LINE * size / TINY
    if len(lines) > max_lines:
        lines = (*lines[: max_lines - 1], " ".join(lines[max_lines - 1 :]))
    ink, dim = (theme.FAINT, theme.FAINT) if entry.is_spent else (theme.TEXT, DIM)

    def draw(rect: FRect) -> None:
        for row, line in enumerate(lines):
            left, y = rect.left, rect.top + (row + 0.5) * pitch
            if not row and entry.name and line.startswith(entry.name):
                left += gui.text(Verbatim(entry.name), (left, y), size, ink)
                line = line.removeprefix(entry.name)
            gui.text(Verbatim(line), (left, y), size, dim, room=rect.right - left + 2)
        tip = Tip(entry.name, (entry.text, *entry.about)) if entry.name else None
        gui.add(Control(name, rect, tip=tip))

    return _Row(len(lines) * pitch, (str(entry),), draw)


def _ability_rows(gui: Gui, width: float, abilities: Sequence[CardEntry]) -> Iterator[_Row]:
    def chip_width(ability: CardEntry) -> float:
        return min(gui.width_of(str(ability), TINY, bold=True) + 12, width)

    def draw(row: Sequence[CardEntry], rect: FRect) -> None:
        left = rect.left
        for ability in row:
            chip = FRect(left, rect.top + 2, chip_width(ability), _CHIP - 3)
            ink = theme.FAINT if ability.is_spent else theme.GOLD
            gui.box(chip, theme.RAISED, 8)
            gui.text(str(ability), chip.center, TINY, ink, bold=True, align=0.5, room=width - 10)
            gui.add(
                Control(f"card ability {ability.name}", chip, tip=Tip(ability.name, ability.about))
            )
            left = chip.right + 4

    rows: list[list[CardEntry]] = []
    for ability in abilities:
        if not rows or sum(chip_width(each) + 4 for each in (*rows[-1], ability)) > width + 4:
            rows.append([])
        rows[-1].append(ability)
    for row in rows:
        yield _Row(_CHIP + 2, tuple(map(str, row)), partial(draw, row))

"""The card of the unit that is selected or pointed at."""

from collections.abc import Iterable
from math import ceil

from pygame import FRect

from game.engine.ruleset import Ruleset
from game.engine.state import State
from game.engine.units import Unit
from game.rules.display import display_of
from game.rules.wording import count
from game.ui.art.looks import is_ship
from game.ui.art.portraits import draw_portrait
from game.ui.board.labels import draw_token, token_width
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Control, Gui, Tip
from game.ui.toolkit.theme import DIM, SMALL, TINY

HEIGHT = 186
_TOKEN_ROWS = 3


def draw_unit_card(
    gui: Gui, rect: FRect, ruleset: Ruleset, state: State, unit: Unit | None
) -> None:
    if unit is None or not unit.models:
        title = state.mission.title
        y = gui.paragraph(title, rect.topleft, rect.width, theme.LARGE, bold=True, max_lines=2)
        gui.paragraph(state.mission.about, (rect.left, y + 4), rect.width, SMALL, DIM, max_lines=7)
        return
    profile, card = unit.profile, display_of(ruleset).card(state, unit)
    draw_portrait(unit.side, profile, gui, FRect(rect.left + 2, rect.top + 4, 30, 30))
    left, room = rect.left + 42, rect.width - 42
    colour = theme.side_colour(unit.side)
    gui.text(unit.name, (left, rect.top + 10), theme.LARGE, colour, bold=True, room=room)
    strength = f"{len(unit.models)} of {count(unit.strength, 'model')}"
    if unit.strength == 1 and profile.wounds > 1:
        noun = "hull" if is_ship(profile) else "wounds"
        strength = f"{unit.wounds} of {profile.wounds} {noun}"
    gui.text(f"{profile.name}, {strength}", (left, rect.top + 29), SMALL, DIM, room=room)
    about = Tip(profile.name, (profile.about, *card.lines))
    gui.add(Control("card", FRect(rect.topleft, (rect.width, 40)), tip=about))

    pitch = (rect.width + 4) / max(len(card.stats), 1)
    for index, stat in enumerate(card.stats):
        cell = FRect(rect.left + index * pitch, rect.top + 44, pitch - 4, 40)
        gui.box(cell, theme.RAISED, 5)
        x, room = cell.centerx, cell.width
        gui.text(stat.label, (x, cell.top + 11), TINY - 1, DIM, align=0.5, room=room)
        size = gui.size_to_fit(stat.value, room - 2, TINY - 1, bold=True)
        gui.text(stat.value, (x, cell.top + 27), size, bold=True, align=0.5, room=room)
        gui.add(Control(f"stat {stat.label}", cell, tip=Tip(stat.label, (stat.about,))))

    y = rect.top + 90
    tokens = [*display_of(ruleset).tokens(state, unit)] if unit.on_table else []
    across = ceil(len(tokens) / _TOKEN_ROWS)
    for index, token in enumerate(tokens):
        row, column = divmod(index, across)
        place = FRect(rect.left, rect.top + 90 + row * 21, rect.width / across, 20)
        place.left += column * place.width
        draw_token(gui, token, place.left, place.centery)
        left, y = place.left + token_width(gui, token) + 5, place.bottom + 1
        room = place.right - left - 4
        gui.text(token.about, (left, place.centery), _size(gui, [token.about], room), room=room)
        gui.add(Control(f"token {index}", place, tip=Tip(unit.name, (token.about,))))
    most = max(int((rect.bottom - y) / (SMALL * 1.38)), 1)
    lines = (*card.lines[: most - 1], "  ·  ".join(card.lines[most - 1 :]))
    size = _size(gui, lines, rect.width)
    gui.paragraph("\n".join(lines), (rect.left, y), rect.width, size, DIM, max_lines=most)
    gui.add(Control("card lines", FRect(rect.left, y, rect.width, rect.bottom - y), tip=about))


def _size(gui: Gui, lines: Iterable[str], room: float) -> int:
    """Smaller, if a line would otherwise be cut or broken."""
    return SMALL if all(gui.width_of(line, SMALL) <= room for line in lines) else TINY

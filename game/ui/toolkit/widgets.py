"""Buttons and their layouts, pickers, small marks, dice and tooltips."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from pygame import FRect

from game.engine.display import Forecast
from game.engine.events import Rolled
from game.formats.lengths import Verbatim
from game.geometry.plane import Point
from game.ui.art import sprites
from game.ui.toolkit import theme
from game.ui.toolkit.canvas import LEADING, Canvas
from game.ui.toolkit.controls import Control, Gui, Tip
from game.ui.toolkit.spread_chart import draw_spread
from game.ui.toolkit.theme import BODY, DIM, GAP, NIGHT, PAD, SMALL, TEXT, TINY, Colour, mix

T = TypeVar("T")

_KEY_LABELS = {"return": "Enter", "ctrl+return": "Ctrl+Enter", "escape": "Esc"}
_TIP_WIDTH, _CHART_HEIGHT = 320, 66
_LEFT_EDGE = 50  # A button this near the left edge is one of a column, so its tip goes beside it.


@dataclass(frozen=True)
class UiAction:
    """What a button says and does."""

    name: str
    label: str
    act: Callable[[], object]
    key: str = ""
    detail: str = ""
    refusal: str = ""
    tip: Tip | None = None
    icon: str = ""
    is_main: bool = False
    unit: str = ""
    """The unit to highlight while the button is hovered."""
    forecast: Forecast | None = None
    is_bare: bool = False
    """Its key is not shown, because the label says it."""


def icon_action(
    name: str, act: Callable[[], object], key: str, tip: str, refusal: str = ""
) -> UiAction:
    """A button that shows only the icon of its name."""
    return UiAction(name, "", act, key, refusal=refusal, tip=Tip(tip), icon=name)


def following(values: Sequence[T], value: T) -> T:
    """The next value, for a button that cycles through them."""
    return values[(values.index(value) + 1) % len(values)]


def key_label(key: str) -> str:
    return _KEY_LABELS.get(key, key.title())


def _keycap_width(canvas: Canvas, action: UiAction) -> float:
    if action.is_bare or not (action.key and action.label):
        return 0
    return max(canvas.width_of(key_label(action.key), TINY, bold=True) + 10, 19)


def button_width(canvas: Canvas, action: UiAction) -> float:
    words = max(canvas.width_of(action.label, bold=True), canvas.width_of(action.detail, TINY))
    return words + _keycap_width(canvas, action) + 28


def button(gui: Gui, rect: FRect, action: UiAction, accent: Colour = theme.GOLD) -> bool:
    """Draw a button. Returns whether it is hovered or has the focus."""
    tip = Tip(action.label or "Not now", (action.refusal,)) if action.refusal else action.tip
    keys = (action.key,) if action.key else ()
    is_on = gui.add(Control(action.name, rect, action.act, keys, action.refusal, tip))
    fill: Colour = theme.HOVER if is_on else theme.RAISED
    ink, dim_ink = TEXT, mix(accent, TEXT, 0.45)
    if action.refusal:
        fill, ink, dim_ink = theme.PANEL, theme.FAINT, theme.FAINT
    elif action.is_main:
        fill, ink, dim_ink = mix(accent, TEXT, 0.25 * is_on), NIGHT, NIGHT
    has_focus = gui.focus == action.name
    gui.box(rect, fill, 6, TEXT if has_focus else accent if is_on and ink == TEXT else theme.LINE)
    if action.icon:
        gui.icon(action.icon, rect.center, min(rect.height * 0.56, 20), ink)
        return is_on

    left, align = rect.centerx, 0.5
    room = rect.width - 16
    if keycap := _keycap_width(gui, action):
        place = FRect(rect.left + 8, rect.centery - 10, keycap, 20)
        gui.box(place, mix(fill, NIGHT, 0.2 if action.is_main else 0.55), 4)
        gui.text(key_label(action.key), place.center, TINY, dim_ink, bold=True, align=0.5)
        left, align, room = place.right + 8, 0.0, rect.right - place.right - 14
    y = rect.centery - (8 if action.detail else 0)
    gui.text(action.label, (left, y), BODY, ink, bold=True, align=align, room=room)
    if action.detail:
        gui.text(action.detail, (left, rect.centery + 9), TINY, dim_ink, align=align, room=room)
    return is_on


def button_grid(
    gui: Gui, row: FRect, actions: Sequence[UiAction], columns: int = 0, gap: float = GAP
) -> None:
    """Equal buttons that fill a row. After `columns` of them, they go on in a row below."""
    columns = columns or len(actions)
    pitch = (row.width + gap) / columns
    for index, action in enumerate(actions):
        down, across = divmod(index, columns)
        corner = row.left + across * pitch, row.top + down * (row.height + gap)
        button(gui, FRect(corner, (pitch - gap, row.height)), action)


def button_row(gui: Gui, row: FRect, actions: Sequence[UiAction], widest: float) -> None:
    """Equal buttons from the left of a row, which are narrowed if they would not fit."""
    width = min(row.width, len(actions) * (widest + GAP) - GAP)
    button_grid(gui, FRect(row.topleft, (width, row.height)), actions)


def back_button(gui: Gui, corner: Point, height: float, act: Callable[[], object]) -> None:
    button(gui, FRect(corner, (130, height)), UiAction("back", "Back", act, "escape"))


def picker(
    gui: Gui,
    rect: FRect,
    label: str,
    values: Sequence[T],
    value: T,
    choose: Callable[[T], object],
    about: str = "",
    show: Callable[[T], str] = str,
    name: str = "",
) -> None:
    """A label, and a value between two arrows. Its controls are named by `name`, or the label."""
    name = name or label
    index = values.index(value) if value in values else -1
    tip = Tip(label, (about,)) if about else None
    field = FRect(rect.right - 150, rect.top, 150, rect.height)
    caption = FRect(rect.topleft, (rect.width - field.width, rect.height))
    gui.add(Control(f"about {name}", caption, tip=tip))
    gui.text(label, rect.midleft, BODY, DIM, room=rect.width - 156)
    gui.box(field, NIGHT, 6, theme.LINE)
    for step, side, word in ((-1, "left", "previous"), (1, "right", "next")):
        width = 32 if step < 0 else field.width - 32
        place = FRect(field.left + 32 * (step > 0), field.top, width, field.height)
        neighbour = values[(index + step) % len(values)]
        control = Control(f"{word} {name}", place, partial(choose, neighbour), tip=tip)
        middle = (field.centerx + step * (field.width / 2 - 16), field.centery)
        if is_on := gui.add(control):
            gui.circle(middle, 11, theme.HOVER)
        gui.icon(side, middle, 12, theme.GOLD if is_on else DIM)
    words = show(value)
    gui.text(
        words, field.center, BODY, DIM if words == "Off" else TEXT, bold=True, align=0.5, room=96
    )


def heading(canvas: Canvas, text: str, at: Point) -> None:
    canvas.text(Verbatim(canvas.shown(text).upper()), at, TINY, theme.FAINT, bold=True)


def draw_keycap(canvas: Canvas, key: str, midleft: Point) -> None:
    cap = FRect(midleft[0], midleft[1] - 10, 19, 20)
    canvas.box(cap, theme.PANEL, 4)
    canvas.text(key, cap.center, TINY, theme.GOLD, bold=True, align=0.5)


def progress_bar(canvas: Canvas, track: FRect, share: float, colour: Colour = theme.GOLD) -> None:
    for width, fill in ((track.width, theme.RAISED), (track.width * share, colour)):
        canvas.box(FRect(track.topleft, (width, track.height)), fill, track.height / 2)


def draw_die(
    canvas: Canvas, event: Rolled, index: int, at: Point, size: float, face: int = 0
) -> None:
    """A die that passed is solid and one that failed is hollow. `face` shows it still tumbling."""
    check = event.checks[index] if index < len(event.checks) else None
    roller = event.rollers[index] if index < len(event.rollers) else None
    colour = theme.side_colour(roller or event.side) if check or roller else TEXT
    is_solid = not check or (not face and check.passes(event.faces[index]))
    sides = check.sides if check else 6 if max(event.faces) <= 6 else 10
    fill = colour if is_solid else NIGHT
    canvas.stamp(sprites.die(sides, canvas.px(size), fill, mix(colour, NIGHT, 0.3)), at)
    number = str(face or event.faces[index])
    letters = size * (0.52 if len(number) < 3 else 0.4)
    canvas.text(number, at, letters, NIGHT if is_solid else DIM, bold=True, align=0.5)


def draw_tip(canvas: Canvas, tip: Tip, anchor: FRect) -> None:
    spreads = tip.forecast.spreads if tip.forecast else ()
    extra = tip.forecast.lines if tip.forecast else ()
    lines = [(line, TEXT) for line in tip.lines if line] + [(line, DIM) for line in extra]
    widths = [canvas.width_of(tip.title, bold=True), *(canvas.width_of(t, SMALL) for t, _ in lines)]
    room = _TIP_WIDTH if spreads else min(max(widths) + 2, _TIP_WIDTH)
    rows = sum(len(canvas.wrap(line, room, SMALL)) for line, _ in lines)
    height = 2 * PAD + 18 + rows * SMALL * LEADING + 3 * len(lines) + len(spreads) * _CHART_HEIGHT
    rect = FRect(anchor.left, anchor.top - height - GAP, room + 2 * PAD, height)
    if anchor.right < _LEFT_EDGE and anchor.width:
        rect.topleft = anchor.right + GAP, anchor.top
    elif rect.top < GAP:
        rect.top = anchor.bottom + GAP
    rect.clamp_ip(canvas.area.inflate(-2 * GAP, -2 * GAP))
    canvas.box(rect, theme.faded(NIGHT, 0.96), 8, theme.LINE)
    x, y = rect.left + PAD, rect.top + PAD + 18
    canvas.text(tip.title, (x, y - 11), BODY, bold=True, room=room)
    for line, colour in lines:
        y = canvas.paragraph(line, (x, y + 3), room, SMALL, colour)
    for spread, name in zip(spreads, tip.names, strict=False):
        draw_spread(canvas, FRect(x, y + GAP, room, _CHART_HEIGHT - GAP), spread, name)
        y += _CHART_HEIGHT

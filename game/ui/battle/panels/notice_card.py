"""The card of the messages that are being read. It lies where it hides the least."""

from itertools import islice

from pygame import FRect

from game.engine.events import Event
from game.engine.mission_events import Message
from game.ui.battle.notices import Notices, words_of
from game.ui.board.label_placement import overlaps
from game.ui.board.scene import Scene
from game.ui.toolkit import theme
from game.ui.toolkit.canvas import LEADING, Canvas
from game.ui.toolkit.controls import Control
from game.ui.toolkit.theme import GOLD, PAD, TINY

_SIZE, _INDENT, _FOOT, _BETWEEN = 16, 44, 22, 8
_NARROWEST, _WIDEST, _MOST_NOTICES, _MOST_LINES = 190, 520, 3, 8
_CORNERS = ("midtop", "midbottom", "topright", "topleft", "bottomright", "bottomleft")


class NoticeCard:
    def __init__(self) -> None:
        self._corner: tuple[Event | None, str] = None, _CORNERS[0]
        """Chosen once for each notice, so that it does not jump about while it is read."""

    def draw(self, scene: Scene, notices: Notices) -> None:
        if not notices:
            return
        gui, shown = scene.gui, [*islice(notices.waiting, _MOST_NOTICES)]
        room = min(max(_NARROWEST, *(gui.width_of(words_of(e), _SIZE) + 2 for e in shown)), _WIDEST)
        while shown[1:] and sum(_lines(gui, each, room) for each in shown) > _MOST_LINES:
            shown.pop()
        lines = sum(min(_lines(gui, each, room), _MOST_LINES) for each in shown)
        height = lines * _SIZE * LEADING + _BETWEEN * (len(shown) - 1) + PAD + _FOOT
        card = self._place(scene, shown[0], FRect(0, 0, room + _INDENT + PAD, height))
        scene.reserve(card)
        notices.is_held = gui.add(Control("notice", card, notices.dismiss))
        gui.box(card, theme.faded(theme.NIGHT, 0.95), 10, GOLD)
        y = card.top + PAD
        for each in shown:
            icon = "message" if isinstance(each, Message) else "warning"
            gui.icon(icon, (card.left + _INDENT / 2 + 2, y + _SIZE * LEADING / 2), 19, GOLD)
            at = card.left + _INDENT, y
            y = gui.paragraph(words_of(each), at, room, _SIZE, max_lines=_MOST_LINES) + _BETWEEN
        words = "Click or Esc"
        if _lines(gui, shown[0], room) > _MOST_LINES:
            words = f"The Mission page has it all  ·  {words}"
        elif more := len(notices.waiting) - len(shown):
            words = f"{more} more  ·  {words}"
        y = card.bottom - _FOOT / 2 - 1
        track = room - gui.text(words, (card.right - PAD, y), TINY, theme.FAINT, align=1) - PAD
        gui.box(FRect(card.left + _INDENT, y, track * notices.share_left, 2), theme.LINE)

    def _place(self, scene: Scene, first: Event, card: FRect) -> FRect:
        view = scene.camera.viewport.inflate(-20, -20)
        places = {each: card.move_to(**{each: getattr(view, each)}) for each in _CORNERS}
        if self._corner[0] is not first:
            models = scene.footprints(scene.state.on_table())

            def hidden(corner: str) -> tuple[int, int]:
                place = places[corner].inflate(30, 30)
                return overlaps(place, models), overlaps(place, scene.occupied)

            self._corner = first, min(_CORNERS, key=hidden)
        return places[self._corner[1]]


def _lines(canvas: Canvas, notice: Event, room: float) -> int:
    return len(canvas.wrap(words_of(notice), room, _SIZE))

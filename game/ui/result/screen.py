"""What every result has: a headline, the table as it finished, the turning point, and buttons."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import chain

import pygame
from pygame import FRect

from game.engine.names import names_in_state
from game.engine.sides import Side
from game.formats.lengths import Verbatim
from game.formats.side_names import SideNames
from game.match.match import Match
from game.reports.score_summary import why_it_was_won
from game.rules.score_sheet import score_sheet
from game.ui import loading
from game.ui.app import App, Screen
from game.ui.replay.screen import ReplayScreen
from game.ui.result.chances_panel import ChancesPanel
from game.ui.result.final_table import FinalTable
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Gui
from game.ui.toolkit.side_mark import draw_side_name
from game.ui.toolkit.widgets import UiAction, button, button_width

_MARGIN, _GUTTER, _BANNER, _BUTTON = 28, 28, 128, 46
_TALLY = 330  # The room at the banner's right.
_TABLE_SHARES = 0.42, 0.56  # Of the width: the least and the most.
_HEADLINE_SIZES = 38, 32, 26


class ResultScreen(Screen):
    is_poster = True

    def __init__(self, app: App, match: Match, play: Callable[[Match], None]) -> None:
        super().__init__(app)
        self.match, self.seen, self._play = match, match.observe(None), play
        self.sheet = score_sheet(self.seen.state, self.seen.events(), self.seen.start.turn)
        self.reason = why_it_was_won(self.seen.state, self.sheet)
        self.chances = ChancesPanel(match, self._show_stop)
        self._table = FinalTable(self.seen)

    @property
    @abstractmethod
    def headline(self) -> str: ...

    @abstractmethod
    def draw_tally(self, gui: Gui, rect: FRect) -> None:
        """The score or the stars, at the right of the banner."""

    @abstractmethod
    def draw_details(self, gui: Gui, rect: FRect) -> None:
        """The column beside the table."""

    @abstractmethod
    def actions(self) -> Sequence[UiAction]: ...

    @property
    def sides(self) -> SideNames:
        return self.match.sides

    def names(self) -> Iterable[str]:
        return chain((self.sides[side] for side in Side), names_in_state(self.seen.state))

    def update(self, seconds: float) -> bool:
        if self._table.is_painted:  # The table has the processor first.
            self.chances.update()
        return False

    def close(self) -> None:
        self.chances.close()

    def draw(self, gui: Gui) -> None:
        whole = gui.area
        gui.box(whole, theme.NIGHT)
        self._draw_banner(gui, FRect(whole.topleft, (whole.width, _BANNER)))
        foot = FRect(_MARGIN, whole.bottom - _BUTTON - 18, whole.width - 2 * _MARGIN, _BUTTON)
        body = FRect(foot.left, _BANNER + 18, foot.width, foot.top - _BANNER - 36)
        across, down = self.seen.state.board.size
        least, most = (share * body.width for share in _TABLE_SHARES)
        table = FRect(
            body.topleft, (min(max(body.height * across / down, least), most), body.height)
        )
        self._table.draw(gui, table, self.chances.chances)
        left = table.right + _GUTTER
        self.draw_details(gui, FRect(left, body.top, body.right - left, body.height))
        _draw_buttons(gui, foot, self.actions())

    @loading.saying("Opening the replay")
    def open_replay(self) -> ReplayScreen:
        screen = ReplayScreen(self.app, self.match, self._play, chances=self.chances.chances)
        self.app.push(screen)
        return screen

    def turning_point_action(self) -> UiAction:
        chances = self.chances.chances
        stretch = chances.turning_point if chances else None
        is_coming = self.chances.is_possible and not chances
        why_not = "It is still being worked out." if is_coming else "This battle had none."

        def watch() -> None:
            assert stretch
            self.open_replay().session.play_between(stretch.stop, stretch.end)

        refusal = "" if stretch else why_not
        return UiAction("turning point", "Turning point", watch, "w", "Watch it", refusal)

    def _show_stop(self, stop: int) -> None:
        if self.app.screens[-1] is self:  # The rest of a drag must not open more replays.
            self.open_replay().session.pause_at(stop)

    def _draw_banner(self, gui: Gui, rect: FRect) -> None:
        state, winner = self.seen.state, self.sheet.outlook.winner
        colour = theme.side_colour(winner) if winner else theme.GOLD
        gui.surface.blit(_glow(gui.pixels(rect).size, colour), gui.pixels(rect))
        gui.box(FRect(rect.left, rect.bottom - 3, rect.width, 3), colour)
        left, room = rect.left + _MARGIN, rect.width - 2 * _MARGIN - _TALLY - _GUTTER
        where = Verbatim(f"{state.mission.title}  ·  {self.seen.ruleset.title}")
        gui.text(where, (left, rect.top + 21), theme.SMALL + 1, theme.DIM, bold=True, room=room)
        words, at = self.headline, (left, rect.top + 54)
        fitting = (e for e in _HEADLINE_SIZES if gui.width_of(words, e, True) + 2 * e < room)
        size = next(fitting, _HEADLINE_SIZES[-1])
        if winner:
            draw_side_name(gui, winner, at, size, words=words, room=room)
        else:
            gui.text(words, at, size, colour, bold=True, room=room)
        is_short = gui.width_of(self.reason, theme.LARGE) <= room
        size = theme.LARGE if is_short else theme.BODY
        gui.paragraph(self.reason, (left, rect.top + 81 + 4 * is_short), room, size, max_lines=2)
        self.draw_tally(gui, FRect(rect.right - _MARGIN - _TALLY, rect.top, _TALLY, rect.height))


@lru_cache(maxsize=1)
def _glow(size: tuple[int, int], colour: theme.Colour) -> pygame.Surface:
    """The winner's colour, fading from left to right."""
    shares = 0.2, 0.13, 0.06, 0.03, 0.03
    strip = pygame.Surface((len(shares), 1), depth=32)
    for x, share in enumerate(shares):
        strip.set_at((x, 0), theme.mix(theme.PANEL, colour, share))
    return pygame.transform.smoothscale(strip, size)


def _draw_buttons(gui: Gui, row: FRect, actions: Sequence[UiAction]) -> None:
    """Each has the width that its words need, and an equal share of what is left."""
    widths, gap = [min(button_width(gui, each), 220) for each in actions], 8
    spare = (row.width + gap - sum(widths)) / len(actions) - gap
    left = row.left
    for action, width in zip(actions, widths, strict=True):
        button(gui, FRect(left, row.top, width + spare, row.height), action)
        left += width + spare + gap

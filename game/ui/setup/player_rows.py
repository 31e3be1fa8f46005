"""The rows that say who plays each side, and whether with a coach: before a battle or in one."""

from collections.abc import Sequence
from functools import partial
from typing import Protocol

from pygame import FRect

from game.bots.bot import HUMAN
from game.bots.fallback import STAND_IN
from game.bots.ladder import BOTS
from game.engine.records import evolve
from game.engine.sides import BySide, Side
from game.formats.lengths import Verbatim
from game.match.seating import LONGEST_NAME, Seating
from game.scenarios.opponents import Opponent
from game.ui.app import App
from game.ui.toolkit import theme
from game.ui.toolkit.chooser import Chooser, ChooserItem
from game.ui.toolkit.controls import Gui, Tip
from game.ui.toolkit.side_mark import draw_side_name
from game.ui.toolkit.text_field import TextField
from game.ui.toolkit.widgets import UiAction, button, picker

_FIELD = 150
_HUMAN = Opponent(HUMAN, "Someone at this PC. Two humans play in hotseat.")
_COACH = "Whether H gives hints during the battle. The debrief comes afterwards either way."
_SWAP = Tip("Swap sides", ("Each player takes the other's force.",))


class Seats(Protocol):
    """The choices that the rows show and change."""

    seating: Seating
    opponents: BySide[dict[str, Opponent]]

    def look_for_opponents(self) -> None: ...

    def player(self, side: Side) -> str: ...

    def seat(self, side: Side, who: str) -> None: ...


class PlayerRows:
    def __init__(self, app: App, seats: Seats) -> None:
        self._app, self._seats = app, seats
        self._names = self._name_fields()

    def draw(self, gui: Gui, rows: Sequence[FRect]) -> None:
        """It takes three rows, and puts a small button above the first."""
        place = FRect(rows[0].right - 70, rows[0].top - 27, 70, 24)
        button(gui, place, UiAction("swap sides", "Swap", self._swap, tip=_SWAP))
        for side, row in zip(Side, rows, strict=False):
            self._draw_player(gui, row, side)
        is_on, words = self._seats.seating.coach, {False: "Off", True: "On"}
        picker(
            gui, rows[2], "Coach", [*words], is_on, self._switch_coach, _COACH, words.__getitem__
        )

    def _draw_player(self, gui: Gui, row: FRect, side: Side) -> None:
        who, colour = self._seats.player(side), theme.side_colour(side)
        draw_side_name(gui, side, row.midleft, words=Verbatim(side.label))
        if who == HUMAN:
            place = FRect(row.left + 60, row.top, row.width - _FIELD - 66, row.height)
            self._names[side].draw(gui, place, "Your name")
        tip = Tip(_shown(who), (self._players(side)[who].about, "Click to choose another."))
        action = UiAction(f"player {side}", _shown(who), partial(self._offer, side), tip=tip)
        button(gui, FRect(row.right - _FIELD, row.top, _FIELD, row.height), action, colour)
        gui.icon("right", (row.right - 12, row.centery), 10, theme.DIM)

    def _name_fields(self) -> dict[Side, TextField]:
        names = self._seats.seating.names
        return {
            side: TextField(f"name {side}", names[side], partial(self._name, side), LONGEST_NAME)
            for side in Side
        }

    def _name(self, side: Side, name: str) -> None:
        seating = self._seats.seating
        self._seats.seating = evolve(seating, names=seating.names.having(side, name))

    def _switch_coach(self, is_on: bool) -> None:
        self._seats.seating = evolve(self._seats.seating, coach=is_on)

    def _swap(self) -> None:
        seats = self._seats
        for side, who in {side: seats.player(side.other) for side in Side}.items():
            offered = self._players(side).get(who)
            seats.seat(side, who if offered and not offered.problem else STAND_IN)
        seats.seating = seats.seating.swapped()
        self._names = self._name_fields()

    def _players(self, side: Side) -> dict[str, Opponent]:
        return {HUMAN: _HUMAN} | self._seats.opponents[side]

    def _offer(self, side: Side) -> None:
        self._seats.look_for_opponents()
        entries = [
            ChooserItem(
                f"seat {who}",
                _shown(who),
                about,
                partial(self._seats.seat, side, who),
                "" if who == HUMAN else "Bot" if who in BOTS else "Doctrine",
                refusal=problem,
            )
            for who, about, problem in self._players(side).values()
        ]
        chosen = f"seat {self._seats.player(side)}"
        self._app.push(Chooser(self._app, f"Who plays {side.label}?", entries, chosen))


def _shown(who: str) -> str:
    return who.replace("_", " ").capitalize()

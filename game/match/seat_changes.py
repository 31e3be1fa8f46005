"""Changing the players, or the coach, in the middle of a battle. The log marks each change."""

from game.bots.bot import HUMAN
from game.engine.sides import Side
from game.match.match import Match
from game.match.seating import Seating


def change_hands(match: Match, side: Side, who: str) -> None:
    """What the last player did stands."""
    before = match.players[side]
    match.seat(side, who)
    old, new = ("a person" if each == HUMAN else each for each in (before, who))
    match.game.mark(f"{side.label} changed hands, from {old} to {new}", side)
    match.game.forget_past()
    match.at_screen = None


def change_seating(match: Match, seating: Seating) -> None:
    if seating.coach != match.seating.coach:
        match.game.mark(f"The coach was switched {'on' if seating.coach else 'off'}", None)
    match.seating = seating

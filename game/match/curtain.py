"""The curtain, behind which two people who have secrets take turns at one screen (F7).

>>> from game.match.loading import open_match
>>> from game.match.runner import MatchRunner
>>> runner = MatchRunner(open_match("relay-raid", 1, {"rules.fog": True}), autosaves=False)
>>> curtain, first = runner.curtain, runner.run().side
>>> curtain.waits_for is first
True
>>> recap = curtain.lift()
>>> runner.seen.side is first
True
>>> runner.close()
"""

from typing import NamedTuple

from game.engine.answers import Place
from game.engine.frames import Happening
from game.engine.questions import Roll
from game.engine.records import evolve
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Whereabouts
from game.engine.witnessing import witnessed
from game.match.match import Match
from game.rules.deployment import deployment


class Recap(NamedTuple):
    """What a player witnessed while away from the screen."""

    happenings: list[Happening]
    before: State


class Curtain:
    """It keeps `Match.at_screen`. In a match that needs no curtain it never comes down."""

    def __init__(self, match: Match) -> None:
        self._match, game = match, match.game
        undrawn = evolve(game.state.seen_by(None), stack=())
        self._draws_secrets = bool(game.ruleset.secret_draws(undrawn))
        self._has_secret_goals = self._draws_secrets and not match.seating.shares_screen
        self.is_in_use = self._is_needed
        self.waits_for: Side | None = None
        """The player for whom it is down, if it is."""
        self._left_at = {side: self._last_decision(side) or 0 for side in Side}
        """How much of the history each player has been shown."""
        self._recap_from = 0
        if self.is_in_use:
            # Standing orders must find the screen as it was when the game was saved.
            deciders = (each.side for each in reversed(game.history) if each.is_by_hand)
            match.at_screen = next(deciders, None) if self._hides_anything else None

    @property
    def is_down(self) -> bool:
        return self.waits_for is not None

    @property
    def is_optional(self) -> bool:
        """Whether it has only secret objectives to hide, so that the players may do without it."""
        match = self._match
        return self._draws_secrets and len(match.humans) == 2 and not match.game.state.has_fog

    @property
    def due(self) -> Side | None:
        """Who must take the screen before the game can go on."""
        asked, at_screen = self._match.game.question, self._match.at_screen
        if not self.is_in_use or self.is_down or asked is None or asked.side is at_screen:
            return None
        if at_screen:
            return None if isinstance(asked, Roll) else asked.side
        return asked.side if self._hides_anything else None

    def is_away(self, side: Side) -> bool:
        """Whether asking a player would bring it down."""
        at_screen = self._match.at_screen
        return self.is_in_use and at_screen is not side and bool(at_screen or self._hides_anything)

    def open(self) -> None:
        """A game begins or resumes with it down, since nobody can tell who is looking.

        A player whose units begin hidden on the table goes first, to give them standing orders,
        unless that can be done while deploying.
        """
        asked = self._match.game.question
        if self.is_in_use and asked and self._hides_anything:
            state, other = self._match.game.state, asked.side.other
            will_deploy = not state.turn and deployment(state, other)
            is_new = self._last_decision(other) is None
            goes_first = is_new and self.awaits_orders(other) and not will_deploy
            self.waits_for = other if goes_first else asked.side

    def awaits_orders(self, side: Side) -> bool:
        """Whether a player has hidden units on the table, and has done no more than deploy."""
        game = self._match.game
        own = (each.answer for each in game.history if each.side is side and each.is_by_hand)
        is_hiding = any(unit.hidden for unit in game.state.on_table(side))
        return is_hiding and all(isinstance(answer, Place) for answer in own)

    def follow(self) -> None:
        """The game has moved on. An event may have brought fog to a battle that had none (M2)."""
        self.is_in_use |= self._is_needed
        if not (self._match.at_screen or self.is_down or self._hides_anything):
            self._left_at = dict.fromkeys(Side, len(self._match.game.history))  # Both saw it.

    def lower(self, side: Side) -> None:
        """Pass the screen to a player, who need not be the one that is asked."""
        if (at_screen := self._match.at_screen) and not self.is_down:
            self._left_at[at_screen] = len(self._match.game.history)
        self.waits_for = side

    def lift(self) -> Recap:
        """Once nothing is hidden, both players share the screen from here on."""
        assert self.waits_for
        side, self.waits_for = self.waits_for, None
        self._match.at_screen = side if self._hides_anything else None
        self._recap_from = self._left_at[side]
        return self.recap()

    def recap(self) -> Recap:
        """All that the player at the screen has witnessed since last leaving it."""
        game, side = self._match.game, self._match.at_screen
        shown, since = game.history[: self._recap_from], game.history[self._recap_from :]
        happenings = witnessed((each for entry in since for each in entry.happenings), side)
        return Recap(happenings, (shown[-1].state if shown else game.start).seen_by(side))

    def rewind(self) -> None:
        """An undo has shortened the history."""
        played = len(self._match.game.history)
        self._left_at = {side: min(shown, played) for side, shown in self._left_at.items()}
        self._recap_from = min(self._recap_from, played)

    @property
    def _is_needed(self) -> bool:
        match = self._match
        has_secrets = self._has_secret_goals or match.game.state.has_fog
        return has_secrets and len(match.humans) == 2 and not match.is_redacted

    @property
    def _hides_anything(self) -> bool:
        """A unit counts for as long as its owner thinks it hidden, or this would say otherwise."""
        state = self._match.game.state
        if self._has_secret_goals or state.rules.fog:
            return True
        in_play = Whereabouts.ON_TABLE, Whereabouts.WAITING
        hiding = (unit.hidden and unit.whereabouts in in_play for unit in state.units)
        return any(hiding) or any(map(state.unknown_enemies, Side))

    def _last_decision(self, side: Side) -> int | None:
        entries = reversed([*enumerate(self._match.game.history)])
        return next((at for at, each in entries if each.side is side and each.is_by_hand), None)

"""Working out the chances of a finished battle.

Each step is a decision and the dice that follow it. The dice are thrown again in several ways. The
mean of the chances that they lead to, less the chance before, is what the decision did. What
happened, less that mean, is luck, which therefore averages to nothing.
"""

from contextlib import suppress
from random import Random

from game.bots.heuristics.evaluation import log_odds, shifted
from game.bots.strategy import strategy_of
from game.engine.answers import Faces
from game.engine.dice import derive_seed
from game.engine.errors import IllegalAnswerError
from game.engine.events import Sighted
from game.engine.interventions import Concede, Intervention
from game.engine.mission_events import EventHappened
from game.engine.position import Position
from game.engine.records import evolve
from game.engine.sides import Side
from game.match.match import Match
from game.match.replay import Replay, position_of
from game.rules.missions.briefing import as_briefed
from game.training.chances.expectation import Expectation, Outcomes
from game.training.chances.swings import Chances, Swing
from game.training.jobs import Progress


def chances_of(match: Match) -> Chances | None:
    return chances_in(Replay(match.game.reveal()), viewer_of(match))


def viewer_of(match: Match) -> Side | None:
    """A lone player sees the chances as the coach would have. Two, or none, see the true ones."""
    return match.humans[0] if len(match.humans) == 1 else None


def has_chances(replay: Replay) -> bool:
    """Until a battle is over they would be a hint, and might tell a secret."""
    is_whole = not any(stop.is_partial for stop in replay.stops)
    return bool(replay.seen.state.result and replay.seen.state.turn and replay.last and is_whole)


def chances_in(
    replay: Replay, viewer: Side | None = None, progress: Progress = lambda _: None
) -> Chances | None:
    """`replay` is of the truth. `progress` is told the share done, and may raise to stop it."""
    if not has_chances(replay):
        return None
    first = next(at for at, stop in enumerate(replay.stops) if stop.state.turn)
    reckoning = _Reckoning(replay, viewer, first)
    swings = []
    for stop in reversed(range(first, replay.last)):
        progress((replay.last - 1 - stop) / (replay.last - first))
        swings.append(reckoning.swing_from(stop))
    # Half a deployment says nothing of the battle, so the chances begin when it is complete.
    red = tuple(reckoning.chance(max(stop, first)) for stop in range(replay.last + 1))
    breaks = sorted({first, *filter(reckoning.is_break, range(first, replay.last + 1))})
    return Chances(replay, viewer, red, (*[Swing()] * first, *reversed(swings)), tuple(breaks))


class _Reckoning:
    """It works back from the end, since what followed a stop often spares a look-ahead from it.

    A viewer's chance is the true one, shifted in log-odds by the error of that side's guesses.
    """

    def __init__(self, replay: Replay, viewer: Side | None, first: int) -> None:
        self._replay, self._viewer, self._first = replay, viewer, first
        random = Random(derive_seed("chances"))
        self._expectation = Expectation(strategy_of(replay.seen.ruleset), random)
        self._positions = [position_of(e.state) or Position(e.state, None) for e in replay.stops]
        self._entries = [replay.seen.history[each.played] for each in replay.stops[:-1]]
        self._truths = {replay.last: self._expectation.as_it_stands(replay.seen.state)}
        self._errors = {replay.last: 0.0}

    def chance(self, stop: int) -> float:
        return shifted(self._truths[stop], self._errors[stop])

    def is_break(self, stop: int) -> bool:
        return self._expectation.is_settled(self._positions[stop])

    def swing_from(self, stop: int) -> Swing:
        """To the next stop, which must have been reckoned."""
        entry, outcomes = self._entries[stop], self._outcomes(self._positions[stop], stop)
        is_open = self._is_follow_up(stop) or self._is_foreseen(stop)
        truth = _mean(outcomes) if is_open else self._expectation.at(self._positions[stop])
        self._truths[stop], self._errors[stop] = truth, self._error(stop)
        before, after = self.chance(stop), self.chance(stop + 1)
        if isinstance(entry.answer, Intervention) and not isinstance(entry.answer, Concede):
            return Swing(events=after - before)

        # The end tells all that was still unknown.
        error = 0 if stop + 1 == self._replay.last else self._errors[stop]
        fell, expected = shifted(self._truths[stop + 1], error), _mean(outcomes, error)
        happened = [event for event, _ in self._replay.stops[stop + 1].happenings]
        has_found = any(isinstance(e, Sighted) and e.side is self._viewer for e in happened)
        discoveries = shifted(truth, error) - before + (after - fell) * has_found
        events = 0.0
        if any(isinstance(each, EventHappened) for each in happened):
            briefed = evolve(self._positions[stop], state=as_briefed(self._positions[stop].state))
            if briefed.state is not self._positions[stop].state:
                events = expected - _mean(self._outcomes(briefed, stop), error)
        unplayed = Swing(fell - expected, discoveries, events)
        decided = after - before - unplayed.total
        return Swing(*unplayed[:3], *(decided * (side is entry.side) for side in Side))

    def _is_follow_up(self, stop: int) -> bool:
        """Whether a side goes on from its own last decision, as when it moves after an order."""
        if not self._first < stop < self._replay.last or self.is_break(stop):
            return False
        stops, (before, entry) = self._replay.stops, self._entries[stop - 1 : stop + 1]
        has_no_dice = stops[stop].played == stops[stop - 1].played + 1
        return has_no_dice and before.side is entry.side and self._is_plain(stop)

    def _is_foreseen(self, stop: int) -> bool:
        """Whether a look-ahead from within an activation would only do what was done."""
        if self.is_break(stop) or not self._is_plain(stop):
            return False
        is_alike = self._expectation.is_foreseen(self._positions[stop], self._entries[stop].answer)
        return is_alike and (not self._is_follow_up(stop + 1) or self._is_foreseen(stop + 1))

    def _is_plain(self, stop: int) -> bool:
        """Whether a step is a player's decision, with nothing but dice to follow."""
        entry, happenings = self._entries[stop], self._replay.stops[stop + 1].happenings
        is_surprising = any(isinstance(event, EventHappened) for event, _ in happenings)
        return entry.is_decision and not (is_surprising or isinstance(entry.answer, Intervention))

    def _error(self, stop: int) -> float:
        state = self._positions[stop].state
        if not self._viewer or (view := state.seen_by(self._viewer)) is state:
            return 0.0
        believed, true = map(self._expectation.as_it_stands, (view, state))
        return log_odds(believed) - log_odds(true)

    def _outcomes(self, position: Position, stop: int) -> Outcomes:
        answer, actual = self._entries[stop].answer, self._positions[stop + 1]
        with suppress(IllegalAnswerError):  # Today's rules may refuse an old answer.
            if answer and not isinstance(answer, Faces):
                position = position.after(answer)
            if position.question or position.state.result:
                return self._expectation.outcomes(position, actual, self._truths[stop + 1])
        return [(self._truths[stop + 1], 1)]


def _mean(outcomes: Outcomes, error: float = 0) -> float:
    return sum(share * shifted(chance, error) for chance, share in outcomes)

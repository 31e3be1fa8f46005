"""A score sheet in words, for the window and the battle report."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from game.engine.ruleset import Ruleset
from game.engine.sides import Side
from game.engine.state import Decider, Ending, State
from game.engine.units import Unit
from game.formats.text import capitalised
from game.reports.mission_summary import how_it_ended
from game.rules.score_sheet import DAMAGE, ScoreLine, ScoreSheet, Source, in_hand
from game.rules.wording import count

_KINDS = {
    Source.OBJECTIVE: "Objective",
    Source.GOAL: "Goal",
    Source.SECRET: "Secret objective",
    Source.EVENT: "Event",
}


def figure(points: float) -> str:
    """
    >>> figure(3.0), figure(-0.5), figure(1 / 3), figure(1_000_000)
    ('3', '−0.5', '0.33', '1000000')
    """
    return f"{round(points, 2) + 0.0:.12g}".replace("-", "−")


def signed(points: float) -> str:
    return "+" * (points >= 0) + figure(points)


def when_scored(line: ScoreLine) -> str:
    """
    >>> when_scored(ScoreLine(Side.RED, Source.OBJECTIVE, "The well", 4, turns=(1, 3, 4, 5)))
    'Objective, turns 1, 3–5'
    """
    turns = [each for each in line.turns if each]
    runs = (
        [turn for _, turn in run] for _, run in groupby(enumerate(turns), lambda e: e[1] - e[0])
    )
    spans = ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)
    when = f"turn{'s' * (len(turns) > 1)} {spans}" * bool(turns)
    return ", ".join(filter(None, (_KINDS.get(line.source), when))).capitalize()


def outlook(sheet: ScoreSheet) -> str:
    """Who would win if the battle ended with this turn."""
    winner, decider = sheet.outlook.winner, sheet.outlook.decider
    if not winner:
        return "As things stand, it would be a draw."
    how = f": {sheet.outlook.reason}"
    if decider:
        totals = (sheet.score[side] + sheet.in_hand[side] for side in (winner, winner.other))
        how = ", " + " to ".join(map(figure, totals))
        how = " on the tie-break" if decider is Decider.TIE_BREAK else how
    return f"As things stand, {winner.label} would win{how}."


def caveats(state: State) -> Iterator[str]:
    """What the points in hand cannot allow for, because the viewer does not know it."""
    if state.result:
        return
    if Ruleset.of(state).secret_draws(state):
        yield "A secret objective that you do not know is not counted."
    if state.has_fog and state.turn:
        yield "An unknown unit may contest a place, or have met a goal."


def why_it_was_won(state: State, sheet: ScoreSheet) -> str:
    """A sentence or two about a finished battle."""
    result, when = sheet.outlook, f"in turn {state.turn}" if state.turn else "before it began"
    winner = result.winner or Side.RED
    points = [figure(sheet.score[side]) for side in (winner, winner.other)]
    destroyed = " to ".join(f"{sheet.destroyed[side]:.4g}" for side in (winner, winner.other))
    if result.ending is Ending.CONCEDED:
        return f"{winner.other.label} conceded {when}."
    if result.decider is None:
        is_wiped_out = result.ending is Ending.WIPE_OUT and result.winner
        return f"{capitalised(result.reason)}{f' {when}' if is_wiped_out else ''}."
    level = f"The sides ended level on {count(sheet.score[winner], 'point')}"
    if result.decider is Decider.POINTS:
        why = f"{winner.label} won on points, {' to '.join(points)}{_decisive(sheet, winner)}"
    elif result.decider is Decider.TIE_BREAK:
        why = f"{level}, and {winner.label} destroyed more of the enemy, {destroyed}"
    else:
        why = f"{level}, and neither destroyed more than the other"
    is_early = result.ending not in (Ending.TURN_LIMIT, None)
    return f"{how_it_ended(state)}. " * is_early + f"{why}."


def _decisive(sheet: ScoreSheet, winner: Side) -> str:
    """The kind of scoring in which the winner gained most on the loser."""
    lead: dict[tuple[Source, str], float] = defaultdict(float)
    for line in sheet.lines:
        name = "" if line.source in (Source.OBJECTIVE, Source.SECRET) else line.name
        lead[line.source, name] += line.scored if line.side is winner else -line.scored
    (source, name), margin = max(lead.items(), key=lambda each: each[1])
    if margin <= 0 or source is Source.OTHER:
        return ""
    return {
        Source.OBJECTIVE: ", by holding the objectives",
        Source.SECRET: ", by a secret objective",
        Source.GOAL: f", by the goal “{name}”",
    }.get(source, f", by {name.lower()}" if name == DAMAGE else f", by “{name}”")


def effects_of_move(state: State, moved: Unit) -> Iterator[str]:
    """What would change in the points in hand, if a unit ended its move there unharmed."""
    changes: dict[tuple[Side, str], float] = defaultdict(float)
    for way, position in ((1, state.having(moved)), (-1, state)):
        for line in in_hand(position):
            changes[line.side, line.name] += way * line.in_hand
    for (side, name), points in changes.items():
        if points:
            whose = "" if side is moved.side else f" for {side.label}"
            yield f"{signed(points)} in hand{whose}: {name}"

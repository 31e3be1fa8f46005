"""A flat row for each game, for `games.csv` and for `simulate(rows=True)` (M9, M11)."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import product
from typing import Any

from game.engine.sides import Side
from game.formats.text import slug
from game.lab.discoveries import Discoveries
from game.lab.outcome import Outcome
from game.lab.totals import Totals
from game.rules.goals import describe_goal

Row = dict[str, Any]
"""Text, numbers and None, which stands for what never happened or is not known."""
_Cells = Iterator[tuple[str, Any]]

_COLUMNS = (
    *("variant", "scenario", "ruleset", "seed", "red_bot", "blue_bot"),
    *("error", "winner", "reason", "first", "turns", "red_score", "blue_score"),
    *("red_destroyed", "blue_destroyed", "decisions", "paused_moves", "ending", "decided_by"),
)
_UNIT_FIGURES = ("models_left", "kills", "left")


class RowMaker:
    """For the games of one variant. Every row has all of the `columns`."""

    def __init__(self, label: str, totals: Totals) -> None:
        self._label, self._totals = label, totals
        mission, state = totals.mission, totals.scenario.state
        self._goals = _apart(
            f"goals.{side}.{slug(describe_goal(state, goal))}" for (side, goal), _ in mission.goals
        )
        self._events = _apart(f"events.{slug(name)}" for name in mission.events)
        self._tasks = _apart(f"tasks.{slug(name)}" for name in mission.tasks)
        self._rules = _apart(
            f"doctrines.{ref.side}.{ref.owner or slug(ref.doctrine)}.{ref.section}.{ref.number}"
            for ref in mission.rules
        )
        self.columns = [
            *_COLUMNS,
            *(f"reactions.{name}" for name in totals.reaction_names),
            *(f"tactics.{name}" for name in totals.tactic_names),
            *(f"units.{unit.id}.{each}" for unit, each in product(state.units, _UNIT_FIGURES)),
            *(key for key, _ in self._discoveries(Discoveries())),
            *(*self._goals, *self._events, *self._tasks, *self._rules),
        ]

    def row(self, outcome: Outcome) -> Row:
        scenario, bots = self._totals.scenario, self._totals.seats.names(outcome.seed)
        setup = self._label, scenario.name, scenario.ruleset.name, outcome.seed, bots.red, bots.blue
        row = dict.fromkeys(self.columns) | dict(zip(_COLUMNS, setup, strict=False))
        return row | ({"error": outcome.error} if outcome.error else dict(self._results(outcome)))

    def _results(self, outcome: Outcome) -> _Cells:
        yield "winner", str(outcome.winner or "draw")
        yield "reason", outcome.reason
        yield "first", str(outcome.first)
        yield "turns", outcome.turns
        score, destroyed = outcome.scores_by_turn[outcome.turns]
        for side in Side:
            yield f"{side}_score", score[side]
            yield f"{side}_destroyed", round(destroyed[side], 2)
        yield "decisions", outcome.decisions
        yield "paused_moves", len(outcome.interruptions)
        for name in self._totals.tactic_names:
            yield f"tactics.{name}", outcome.tactics[name]
        for name in self._totals.reaction_names:
            yield f"reactions.{name}", outcome.reactions[name]["attempts"]
        for unit, figure in product(outcome.units, _UNIT_FIGURES):
            yield f"units.{unit}.{figure}", int(outcome.units[unit][figure])
        yield from self._discoveries(outcome.discoveries)
        yield from self._mission(outcome)

    def _discoveries(self, game: Discoveries) -> _Cells:
        found = self._totals.discoveries
        if found.limits_sight:
            yield "first_attack_turn", game.first_attack
        for unit in found.revealed:
            turn, how = game.revealed.get(unit, (None, None))
            yield f"units.{unit}.revealed_turn", turn
            yield f"units.{unit}.revealed_by", how and str(how)
        for unit in found.sighted:
            yield f"units.{unit}.sighted_turn", game.sighted.get(unit)

    def _mission(self, outcome: Outcome) -> _Cells:
        """1 or 0, so that a column's mean is a rate. A rule has the times that it was followed."""
        if not (game := outcome.mission):
            return
        mission = self._totals.mission
        yield "ending", game.ending and str(game.ending)
        yield "decided_by", str(game.decider or "outright")
        yield from zip(self._goals, (int(each.is_met) for each in game.goals), strict=True)
        yield from zip(self._events, (int(e in game.events) for e in mission.events), strict=True)
        yield from zip(self._tasks, (int(game.tasks[t].is_met) for t in mission.tasks), strict=True)
        yield from zip(self._rules, map(game.rules.get, mission.rules), strict=True)


def _apart(columns: Iterable[str]) -> list[str]:
    """
    >>> _apart(["events.mines", "events.dawn", "events.mines"])
    ['events.mines', 'events.dawn', 'events.mines.2']
    """
    seen, found = Counter[str](), []
    for column in columns:
        seen[column] += 1
        found.append(f"{column}.{seen[column]}" if seen[column] > 1 else column)
    return found

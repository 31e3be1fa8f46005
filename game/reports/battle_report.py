"""A battle as one web page that needs no other file. The window draws its pictures."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

from game.engine import events
from game.engine.events import Event
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Unit, Whereabouts
from game.formats.lengths import IN_INCHES, Lengths
from game.match.match import Match
from game.match.naming import authors_words
from game.match.replay import Replay, turn_name
from game.match.viewpoints import Viewpoint
from game.reports.action_log import ActionLog, log_items
from game.reports.action_summary import summaries
from game.reports.ambushes import Ambush, ambushes, never_revealed
from game.reports.battle_summary import figures, force_beside, makeup, player, verdict
from game.reports.best_unit import best_unit
from game.reports.chance_chart import chance_chart
from game.reports.mission_summary import (
    STORY_EVENTS,
    outcome_sections,
)
from game.reports.pages import inline, render
from game.reports.score_summary import caveats, figure, outlook, when_scored, why_it_was_won
from game.rules.display import display_of
from game.rules.score_sheet import score_sheet
from game.training.chances.swings import Chances
from game.training.debrief import METHOD, NO_MISTAKES, Mistake

_FATES = {
    Whereabouts.WAITING: "Not yet arrived",
    Whereabouts.DESTROYED: "Destroyed",
    Whereabouts.LEFT: "Left the table",
}
_MOST_AMBUSH_PICTURES = 6


class Illustrator(NamedTuple):
    """Each draws a JPEG picture."""

    turn: Callable[["Chapter"], bytes]
    ambush: Callable[[Ambush], bytes]
    mistake: Callable[[Mistake], bytes]


@dataclass(frozen=True)
class Chapter:
    """The set-up, or one turn."""

    turn: int
    log: list[Event]
    state: State
    """At its end."""

    @property
    def title(self) -> str:
        return turn_name(self.turn)

    @property
    def reactions(self) -> list[Event]:
        return [event for event in self.log if isinstance(event, events.Reacted)]

    @property
    def sightings(self) -> list[Event]:
        """The first time in this turn that each unit was sighted or revealed."""
        kinds = events.Sighted, events.Revealed
        first = {e.unit: e for e in reversed(self.log) if isinstance(e, kinds) and e.text}
        return [each for each in self.log if first.get(each.unit) is each]

    @property
    def story(self) -> list[Event]:
        """The mission's events, messages and tasks."""
        return [event for event in self.log if isinstance(event, STORY_EVENTS) and event.text]

    @property
    def highlights(self) -> list[Event]:
        return [event for event in self.log if isinstance(event, events.Destroyed | events.Scored)]

    def points(self, side: Side) -> float:
        return sum(e.points for e in self.log if isinstance(e, events.Scored) and e.side is side)

    def fallen(self, side: Side) -> int:
        casualties = (e for e in self.log if isinstance(e, events.Casualties))
        return sum(len(e.fallen) for e in casualties if e.side is side)


def chapters(replay: Replay) -> list[Chapter]:
    seen, logs = replay.seen, defaultdict[int, list[Event]](list)
    ends: dict[int, State] = {}
    for event, state in (each for stop in replay.stops for each in stop.happenings):
        ends[state.turn] = state
        if not isinstance(event, events.TurnBegan):
            logs[state.turn].append(event)
    ends[seen.state.turn] = seen.state
    return [Chapter(turn, logs[turn], ends[turn]) for turn in sorted({*logs, seen.state.turn})]


def battle_report(
    match: Match,
    replay: Replay,
    viewpoint: Viewpoint,
    chances: Chances | None,
    mistakes: list[Mistake] | None,
    draw: Illustrator,
    lengths: Lengths = IN_INCHES,
) -> str:
    """`replay` is from that `viewpoint`. If `mistakes` is None, the page has no debrief."""
    seen, story = replay.seen, chapters(replay)
    log, scores = list(seen.events()), {side: seen.start.score[side] for side in Side}
    running_scores = []
    for chapter in story:
        scores = {side: scores[side] + chapter.points(side) for side in Side}
        running_scores += [(chapter, scores)] * bool(chapter.turn)
    most_points = max((each[side] for _, each in running_scores for side in Side), default=0)
    sheet = score_sheet(seen.state, log, seen.start.turn)
    return render(
        "battle_report.html",
        lengths=lengths.sparing(authors_words(seen.state)),
        names=match.sides,
        title=seen.state.mission.title,
        ruleset=seen.ruleset,
        state=seen.state,
        sides=list(Side),
        players={side: player(match, side) for side in Side},
        verdict=verdict(match),
        forces_named={side: force_beside(match, side) for side in Side},
        reason=why_it_was_won(seen.state, sheet) if seen.state.result else outlook(sheet),
        sheet=sheet,
        score_notes=" ".join(caveats(seen.state)),
        best=best_unit(seen) if seen.state.result else None,
        figure=figure,
        when_scored=when_scored,
        caveat=replay.caveat,
        knowledge=_knowledge(viewpoint, seen.state),
        figures=figures(seen),
        briefings=_briefings(viewpoint, seen.state),
        outcome=outcome_sections(seen.ruleset, seen.state),
        forces={
            side: [
                (u, _fate(seen.state, u), _dealt(u, log))
                for u in seen.state.units
                if u.side is side
            ]
            for side in Side
        },
        running=running_scores,
        most_points=most_points or 1,
        story=[(each, inline(draw.turn(each), "jpeg")) for each in story],
        ambushes=[
            (each, inline(draw.ambush(each), "jpeg") if number < _MOST_AMBUSH_PICTURES else "")
            for number, each in enumerate(ambushes(seen))
        ],
        never_revealed=never_revealed(seen),
        mistakes=mistakes and [(each, inline(draw.mistake(each), "jpeg")) for each in mistakes],
        chart=chances and chance_chart(chances),
        method=METHOD,
        no_mistakes=NO_MISTAKES,
        dice=_dice,
        entries=ActionLog(display_of(seen.ruleset).narrator, log_items(seen.history)).entries,
        summaries=summaries,
        makeup=makeup,
        is_aside=lambda event: isinstance(event, events.Aside),
    )


def _briefings(viewpoint: Viewpoint, state: State) -> dict[Side, str]:
    """While a game goes on, a report may be sent to the other player."""
    sides = (side for side in Side if state.result or side is viewpoint.side)
    return {side: words for side in sides if (words := state.mission.forces[side].briefing)}


def _knowledge(viewpoint: Viewpoint, state: State) -> str:
    if not state.has_fog:
        return ""
    if viewpoint is Viewpoint.TRUTH:
        return "This report tells the truth, with what neither side could see at the time."
    return (
        f"This report tells only {viewpoint.in_words}. "
        "Its figures count an unknown unit as it was last seen."
    )


def _fate(state: State, unit: Unit) -> str:
    if unit.whereabouts is Whereabouts.UNKNOWN:
        sighting = state.sighting(unit.id)
        return f"Last seen on turn {sighting.turn}" if sighting else "Unknown"
    if unit.strength == 1 and unit.full_wounds > 1:
        return _FATES.get(unit.whereabouts, f"{unit.wounds / unit.full_wounds:.0%} left")
    return _FATES.get(unit.whereabouts, f"{len(unit.models)} of {unit.strength} left")


def _dealt(unit: Unit, log: list[Event]) -> int:
    hits = (e for e in log if isinstance(e, events.Casualties) and e.side is not unit.side)
    return sum(event.wounds for event in hits if event.target == unit.id)


def _dice(event: Event) -> list[tuple[int, bool]]:
    """Each face, and whether it failed its check."""
    if not isinstance(event, events.Rolled):
        return []
    checked = zip_longest(event.faces, event.checks[: len(event.faces)])
    return [(face, check is not None and not check.passes(face)) for face, check in checked]

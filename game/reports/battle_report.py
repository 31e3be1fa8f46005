"""A battle as one web page that needs no other file. The window draws its pictures."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from game.engine.events import (
    Aside,
    Casualties,
    Destroyed,
    Event,
    Reacted,
    Rolled,
    Scored,
    TurnBegan,
)
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Unit, Whereabouts
from game.match.match import Match
from game.match.replay import Replay, turn_name
from game.reports.battle_summary import figures, player, verdict
from game.reports.pages import inline, render
from game.training.debrief import METHOD, NO_MISTAKES, Mistake

_FATES = {
    Whereabouts.WAITING: "Not yet arrived",
    Whereabouts.DESTROYED: "Destroyed",
    Whereabouts.LEFT: "Left the table",
}


@dataclass(frozen=True)
class Chapter:
    """The set-up, or one turn."""

    turn: int
    events: list[Event]
    state: State[Any]
    """At its end."""

    @property
    def title(self) -> str:
        return turn_name(self.turn)

    @property
    def reactions(self) -> list[Event]:
        return [event for event in self.events if isinstance(event, Reacted)]

    @property
    def highlights(self) -> list[Event]:
        return [event for event in self.events if isinstance(event, Destroyed | Scored)]

    def points(self, side: Side) -> float:
        return sum(e.points for e in self.events if isinstance(e, Scored) and e.side is side)

    def fallen(self, side: Side) -> int:
        return sum(
            len(e.fallen) for e in self.events if isinstance(e, Casualties) and e.side is side
        )


def chapters(replay: Replay) -> list[Chapter]:
    seen, told = replay.seen, defaultdict[int, list[Event]](list)
    ends: dict[int, State[Any]] = {}
    for event, state in (each for stop in replay.stops for each in stop.happenings):
        ends[state.turn] = state
        if not isinstance(event, TurnBegan):
            told[state.turn].append(event)
    ends[seen.state.turn] = seen.state
    return [Chapter(turn, told[turn], ends[turn]) for turn in sorted({*told, seen.state.turn})]


def battle_report(
    match: Match,
    replay: Replay,
    mistakes: list[Mistake] | None,
    of_turn: Callable[[Chapter], bytes],
    of_mistake: Callable[[Mistake], bytes],
) -> str:
    """The last two give JPEG pictures. With None for `mistakes`, it has no debrief."""
    seen, story = replay.seen, chapters(replay)
    events, scores = list(seen.events()), {side: seen.start.score[side] for side in Side}
    running = []
    for chapter in story:
        scores = {side: scores[side] + chapter.points(side) for side in Side}
        running += [(chapter, scores)] * bool(chapter.turn)
    return render(
        "battle_report.html",
        title=seen.state.mission.title,
        ruleset=seen.ruleset,
        state=seen.state,
        sides=list(Side),
        players={side: player(match, side) for side in Side},
        verdict=verdict(match),
        caveat=replay.caveat,
        figures=figures(seen),
        forces={
            side: [(u, _fate(u), _dealt(u, events)) for u in seen.state.units if u.side is side]
            for side in Side
        },
        running=running,
        most_points=max((each[side] for _, each in running for side in Side), default=0) or 1,
        story=[(each, inline(of_turn(each), "jpeg")) for each in story],
        mistakes=mistakes and [(each, inline(of_mistake(each), "jpeg")) for each in mistakes],
        method=METHOD,
        no_mistakes=NO_MISTAKES,
        dice=_dice,
        is_aside=lambda event: isinstance(event, Aside),
    )


def _fate(unit: Unit) -> str:
    if unit.strength == 1 and unit.profile.wounds > 1:
        return _FATES.get(unit.whereabouts, f"{unit.wounds / unit.profile.wounds:.0%} left")
    return _FATES.get(unit.whereabouts, f"{len(unit.models)} of {unit.strength} left")


def _dealt(unit: Unit, events: list[Event]) -> int:
    hits = (e for e in events if isinstance(e, Casualties) and e.side is not unit.side)
    return sum(event.wounds for event in hits if event.target == unit.id)


def _dice(event: Event) -> list[tuple[int, bool]]:
    """Each face, and whether it failed its check."""
    if not isinstance(event, Rolled):
        return []
    failed = [
        not check.passes(face) for check, face in zip(event.checks, event.faces, strict=False)
    ]
    return list(zip(event.faces, [*failed, *[False] * len(event.faces)], strict=False))

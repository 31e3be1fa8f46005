"""How long each event holds up the next, and how long it stays on the table after that."""

from collections.abc import Iterable

from game.engine import events, mission_events
from game.engine.events import Event, Fired, Rolled
from game.engine.frames import Happening
from game.engine.narration import FireStyle, MomentKind
from game.rules.narration import Narrator
from game.ui.board.cue import TUMBLE, Timing, Volley, passes
from game.ui.board.mission_effects import is_mission_news

_TIMINGS: dict[type[Event], Timing] = {
    Rolled: Timing(0.6, TUMBLE, 2.2),
    events.Casualties: Timing(0.45, 0.12, 1.5),
    events.Lapsed: Timing(0.3, 0, 1.6),
    events.ReactionFailed: Timing(0.25, 0, 1.3),
    events.BlastLanded: Timing(0.4, 0.05, 1.6),
    events.SmokeLaid: Timing(0.9, 0.35),
    events.SmokeLifted: Timing(0.15, 0, 0.9),
    events.AbilityUsed: Timing(0.15, 0, 1.3),
    events.Note: Timing(0.08, 0, 1.3),
    events.Revealed: Timing(1.0),
    events.Sighted: Timing(0.6),
    events.LostSight: Timing(0.4),
    mission_events.Message: Timing(1.5),
    mission_events.TerrainChanged: Timing(1.2, 0, 1.8),
    mission_events.RuleChanged: Timing(1.2, 0, 2.2),
    mission_events.ExtraTurn: Timing(1.2, 0, 2.2),
}
_MOMENTS = {
    MomentKind.DRAW: Timing(0.42, 0.26, 1.2),
    MomentKind.TURN: Timing(0.7, 0, 1.4),
    MomentKind.SURPRISE: Timing(0.7, 0, 1.3),
    MomentKind.REACTION: Timing(0.35, 0, 1.2),
    MomentKind.LOSS: Timing(0.4, 0, 1.7),
    MomentKind.GAIN: Timing(0.5, 0.2, 1.8),
}
_NEWS, _CONTEST = Timing(0.7, 0, 1.9), Timing(0.75, TUMBLE, 2.4)
_AIM, _FLIGHT, _AFTERGLOW = 0.12, 0.3, 1.1
_SLOW = FireStyle.MISSILE, FireStyle.SHELL
_BETWEEN_ROLLS = events.AbilityUsed, events.Aside


def timing_of(narrator: Narrator, happening: Happening) -> Timing:
    """Of anything but a move or a shot."""
    event, state = happening
    if moment := narrator.moment(event, state):
        return _MOMENTS[moment.kind]
    if isinstance(event, Rolled) and event.rollers:
        return _CONTEST
    usual = _TIMINGS.get(type(event), Timing())
    return max(usual, _NEWS) if is_mission_news(event, state) else usual


def time_shot(
    narrator: Narrator, shot: Fired, happening: Happening, following: Iterable[Happening]
) -> tuple[Timing, Volley]:
    """The dice are thrown while the rounds are in the air, and both come down together."""
    shots = narrator.shots(shot, happening.state) if shot.unit else ()
    hold = _FLIGHT if any(each.style in _SLOW for each in shots) else _AIM
    volley, waited = Volley(hold + TUMBLE), hold
    for each in following:
        roll = each.event
        if isinstance(roll, Rolled) and roll.side is shot.side:
            volley = volley._replace(lands_at=waited + TUMBLE, hits=passes(roll))
            volley = volley._replace(dice=len(roll.faces))
            break
        if isinstance(roll, Rolled):
            volley = Volley(waited + TUMBLE, 0, 0, volley.stopped + passes(roll), waited + TUMBLE)
            volley = volley._replace(defender=roll.unit)
        elif not isinstance(roll, _BETWEEN_ROLLS):
            break
        waited += timing_of(narrator, each).hold
    hold = volley.lands_at if volley.hits is None else hold
    return Timing(hold, 0, volley.lands_at + _AFTERGLOW), volley

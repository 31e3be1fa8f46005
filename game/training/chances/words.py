"""The chances of a battle in a player's words."""

from collections import Counter
from collections.abc import Iterator

from game.engine import events
from game.engine.mission_events import EventHappened, TaskDone
from game.engine.sides import Side
from game.engine.units import Whereabouts
from game.formats.text import capitalised
from game.match.replay import Replay, turn_name
from game.rules.objectives import units_near
from game.rules.wording import count, listed, percent
from game.training.chances.swings import Chances, Stretch, Swing

_MOST_DEEDS = 3
_MAINLY = 2  # One cause is the main one if it is so many times the other.
_SLIGHT = 0.05


def causes(swing: Swing, side: Side) -> list[tuple[str, int]]:
    """What each cause did for a side, in points of its chance. Those that did nothing are left out.

    They are rounded so as to add up to the whole.
    """
    own = swing.for_side(side)
    parts = {"the dice": own.dice, "discoveries": own.discoveries, "events": own.events}
    labelled = [*parts.items(), *((f"{e.label}'s play", own.decisions(e)) for e in Side)]
    points = [round(100 * part) for _, part in labelled]
    largest = max(range(len(points)), key=lambda index: abs(points[index]))
    points[largest] += round(100 * own.total) - sum(points)
    return [(label, each) for (label, _), each in zip(labelled, points, strict=True) if each]


def signed(points: int) -> str:
    """
    >>> signed(12), signed(-3), signed(0)
    ('+12', '−3', '0')
    """
    return f"{points:+}".replace("-", "−") if points else "0"


def graph_title(replay: Replay, viewer: Side | None) -> str:
    if viewer and replay.seen.state.has_fog:
        return f"The chances, by what {viewer.label} knew"
    return "The chances"


def side_to_follow(replay: Replay, viewer: Side | None) -> Side:
    """The lone player or else the loser, who has most need to know why."""
    result = replay.seen.state.result
    return viewer or (result.winner.other if result and result.winner else Side.RED)


def turning_point_in_words(chances: Chances) -> str:
    if not (stretch := chances.turning_point):
        return ""
    side = Side.RED if stretch.swing.total > 0 else Side.BLUE
    turn = turn_name(chances.replay.stops[stretch.stop].state.turn)
    before, after = (percent(chances.of(side, at)) for at in (stretch.stop, stretch.end))
    swing = stretch.swing.for_side(side)
    cause = _main_cause(swing, side)
    rise = f"{side.label}'s chance rose from {before} to {after}, {cause}."
    return f"{turn}: {what_happened(chances, stretch)}. {rise}"


def _main_cause(swing: Swing, side: Side) -> str:
    if swing.events > max(swing.luck, swing.play):
        return "by an event"
    luck = "the dice" if swing.dice >= swing.discoveries else "what was discovered"
    if swing.luck > _MAINLY * swing.play:
        return f"mostly by {luck}"
    if swing.play > _MAINLY * swing.luck:
        return f"mostly by {max(side, side.other, key=swing.decisions).label}'s play"
    return f"by play and {luck} alike"


def luck_and_play(chances: Chances, side: Side) -> str:
    """How much of a side's result was luck, and how much was play."""
    whole, name = chances.whole, side.label
    start, end = (chances.of(side, at) for at in (whole.stop, whole.end))
    swing = whole.swing.for_side(side)
    luck = "Luck" if round(swing.discoveries, 2) else "The dice"
    change = round(100 * end) - round(100 * start)
    by_luck, by_events = round(100 * swing.luck), round(100 * swing.events)
    parts = [f"{luck} {_gave(by_luck)}", f"play {_gave(change - by_luck - by_events)}"]
    parts += [f"events {_gave(by_events)}"] * bool(by_events)
    went = f"{name}'s chance went from {percent(start)} to {percent(end)}."
    return f"{went} {listed(parts)}. {_verdict(swing)}".strip()


def _gave(points: int) -> str:
    """
    >>> _gave(40), _gave(-1), _gave(0)
    ('gave 40 points', 'cost 1 point', 'changed nothing')
    """
    verb = "gave" if points > 0 else "cost"
    return f"{verb} {count(abs(points), 'point')}" if points else "changed nothing"


def _verdict(swing: Swing) -> str:
    if abs(swing.total) < _SLIGHT:
        return ""
    way = 1 if swing.total > 0 else -1
    luck, play = way * swing.luck, way * swing.play
    if way * swing.events > max(luck, play):
        return "Events did most to decide it."
    if luck > _MAINLY * play:
        return "Luck decided it" + (", against the run of play." if play < -_SLIGHT else ".")
    if play > _MAINLY * luck:
        return "Play decided it" + (", in spite of the luck." if luck < -_SLIGHT else ".")
    return "Luck and play both had a hand in it."


def what_happened(chances: Chances, stretch: Stretch) -> str:
    """The few things that mattered most in it, with no full stop."""
    deeds = list(dict.fromkeys(_deeds(chances, stretch)))
    return capitalised(listed(deeds[:_MOST_DEEDS])) or "Nothing was seen"


def _deeds(chances: Chances, stretch: Stretch) -> Iterator[str]:
    happened = chances.events_in(stretch)
    before, after = (chances.replay.stops[at].state for at in (stretch.stop, stretch.end))
    name = {unit.id: unit.name for unit in after.units}
    casualties = [each for each in happened if isinstance(each, events.Casualties)]
    reactors = {each.unit for each in happened if isinstance(each, events.Reacted)}
    losses = Counter[str]()
    for each in casualties:
        losses[each.unit] += each.wounds
    for unit, wounds in losses.most_common():
        attacker = next(each.target for each in casualties if each.unit == unit)
        who = name.get(attacker, "") + ", reacting," * (attacker in reactors)
        fallen = len(before.unit(unit).models) - len(after.unit(unit).models)
        loss = count(fallen, "model") if fallen else count(wounds, "wound")
        harm = f"killed {fallen} of {name[unit]}" if fallen else f"hit {name[unit]} for {loss}"
        if after.unit(unit).whereabouts is Whereabouts.DESTROYED:
            yield f"{who} destroyed {name[unit]}" if who else f"{name[unit]} fell"
        else:
            yield f"{who} {harm}" if who else f"{name[unit]} lost {loss}"
    for event in happened:
        if isinstance(event, events.Fired) and event.target in name and not losses:
            yield f"{name[event.unit]} fired at {name[event.target]} in vain"
        elif isinstance(event, TaskDone | EventHappened | events.ReactionFailed) and event.text:
            yield event.text.rstrip(".")
    scores = [each for each in happened if isinstance(each, events.Scored) and each.text]
    is_quiet = not any(isinstance(each, events.Fired | events.Casualties) for each in happened)
    for unit in after.units:
        if unit.whereabouts is Whereabouts.LEFT is not before.unit(unit.id).whereabouts:
            yield f"{unit.name} left the table"
    if is_quiet:
        yield from _manoeuvre(chances, stretch)
    for side in Side:
        if points := sum(each.points for each in scores if each.side is side):
            yield f"{side.label} scored {count(points, 'point')}"


def _manoeuvre(chances: Chances, stretch: Stretch) -> Iterator[str]:
    """Where a unit went or, if none did, the first thing that the log says."""
    happened = chances.events_in(stretch)
    before, after = (chances.replay.stops[at].state for at in (stretch.stop, stretch.end))
    mover = next((each.unit for each in happened if isinstance(each, events.Moved)), None)
    if not mover:
        yield from [e.text for e in happened if e.text and e.unit][:1]
    elif (unit := after.unit(mover)).on_table:
        held = (e.name for e in after.mission.objectives if unit in units_near(after, e.at))
        was_near = {
            e.name
            for e in before.mission.objectives
            if before.unit(mover) in units_near(before, e.at)
        }
        place = next((each for each in held if each not in was_near), None)
        yield f"{unit.name} reached {place}" if place else f"{unit.name} moved"

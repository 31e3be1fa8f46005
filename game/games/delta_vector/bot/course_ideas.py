"""Ideas about a ship's course: evading, Control Zones, assignments, range and speed."""

from math import dist, hypot

from game.bots.missions.pace import turns_left
from game.bots.reasons.landmarks import screen_between
from game.bots.reasons.plan import Plan
from game.bots.reasons.reason import Idea, Reason, names
from game.games.delta_vector.bot.estimates import loaded_weapons, nearest_on
from game.games.delta_vector.bot.missions.allocation import assignment_of
from game.games.delta_vector.bot.missions.assignments import Assignment
from game.games.delta_vector.bot.missions.stakes import is_mission
from game.games.delta_vector.rules.abilities import lasting_thrust
from game.games.delta_vector.rules.defence import Evade
from game.games.delta_vector.rules.fleet import control_zone
from game.games.delta_vector.rules.movement import Ending, Track
from game.games.delta_vector.rules.plotting import ShipPlotting
from game.games.delta_vector.rules.state import Battle, Ship
from game.games.delta_vector.rules.weapons import firing_stretches, reacting_weapons
from game.geometry.plane import Base
from game.rules.plotting import Plot
from game.rules.wording import count

_Plan = Plan[Battle, Ship]

_BRAKING = 0.5  # The share of its Thrust by which a ship slows, if that is its purpose.


def track_of(plan: _Plan) -> Track | None:
    position, plot = plan.move or plan.decisions[0]
    if isinstance(plot, Plot) and isinstance(position.question, ShipPlotting):
        return position.question.track(plot.end)
    return None


def _assignment(plan: _Plan) -> Assignment | None:
    return assignment_of(plan.believed, plan.unit) if is_mission(plan.state) else None


def evading(plan: _Plan) -> Reason | None:
    state, ship = plan.state, plan.unit
    if not isinstance(state.stack[0], Evade):
        return None
    if not ((attack := Evade(ship.id).awaited(state)) and plan.forecast):
        return None
    enemy = state.unit(attack.fire.unit)
    text = (
        f"{enemy.name} must fire at where this course ends, so your side {plan.forecast.headline}."
    )
    return Reason.of(Idea.EVADE, text, [enemy])


def skirting(plan: _Plan, track: Track) -> Reason | None:
    """A course on an assignment that opens no Offensive reaction, where others would (DV13)."""
    state, ship, assignment = plan.state, plan.unit, _assignment(plan)
    if plan.threats or plan.attack or not assignment or track.ending is not Ending.CLEAR:
        return None
    goal = assignment.destination.nearest(ship.at, state.board.size)
    if dist(track.end, goal) >= dist(ship.at, goal) or not state.rules.may_react(plan.side.other):
        return None
    armed = (each for each in plan.enemies if reacting_weapons(state, each) and not each.failed)
    zones = sorted(
        ((e, control_zone(state, e)) for e in armed), key=lambda z: dist(z[0].at, ship.at)
    )
    for enemy, zone in zones:
        passing = nearest_on(track.start, track.end, enemy.at)
        is_inside = dist(passing, enemy.at) < zone
        if is_inside and (screen := screen_between(state, enemy, Base(passing, ship.radius))):
            text = f"this course enters the zone of {enemy.name}, but stays hidden behind {screen}."
            return Reason.of(Idea.SKIRT, text, [enemy])
    straight = firing_stretches(state, zones, ship, (ship.at, goal))
    for (enemy, zone), stretches in zip(zones, straight, strict=True):
        gap = dist(nearest_on(track.start, track.end, enemy.at), enemy.at)
        if stretches and gap > zone:
            text = (
                f'the straight way passes within {zone:g}" of {enemy.name}, who could then fire. '
                f'This course keeps {gap:.0f}" off. Thrust can only bend it, so plan a turn ahead.'
            )
            return Reason.of(Idea.SKIRT, text, [enemy])
    return None


def on_assignment(plan: _Plan, track: Track) -> Reason | None:
    state, ship, assignment = plan.state, plan.unit, _assignment(plan)
    if not assignment or plan.attack or track.ending is not Ending.CLEAR:
        return None
    target = assignment.destination
    before, now = (dist(at, target.nearest(at, state.board.size)) for at in (ship.at, track.end))
    if now >= before:
        return None
    idea, name = Idea.ADVANCE, "the place where it is needed"
    if target.edge:
        idea, name = Idea.EXIT, f"the {target.edge} edge"
    elif assignment.task:
        idea, name = Idea.TASK, f"the task “{assignment.task.name}”"
    text = (
        f'this leaves {ship.name} {now:.0f}" from {name}, at a speed of '
        f'{hypot(*track.velocity):.0f}", with {count(turns_left(state) - 1, "turn")} to come.'
    )
    return Reason.of(idea, text)


def flying(plan: _Plan, track: Track) -> Reason | None:
    """A course with no attack."""
    state, ship = plan.state, plan.unit
    plotting = plan.decisions[-1].position.question
    assert isinstance(plotting, ShipPlotting)
    if ship.moved:
        return Reason.of(Idea.WAIT, f"after evading, {ship.name} cannot move again this turn.")
    was, now = hypot(*ship.velocity), hypot(*track.velocity)
    drifting = plotting.course(plotting.drift).warning
    if drifting and drifting.rule == "DV25" and not plan.warning:
        text = f"the drift has a warning: “{drifting.reason}”. This course leaves room to stop."
        return Reason.of(Idea.BRAKE if now < was else Idea.STEER_CLEAR, text)
    if near := [each for each in plotting.mates if dist(track.end, each.path[-1]) <= each.reach]:
        leaders = [state.unit(each.unit) for each in near]
        text = (
            f'within {near[0].reach:g}" of {names(leaders)}, {ship.name} can go on activating '
            "and reacting with the squadron."
        )
        return Reason.of(Idea.FORMATION, text, friends=leaders)
    if plan.enemies:
        return _changing_range(plan, track, plotting)
    unknown = [] if ship.hidden else state.unknown_enemies(plan.side)
    text = f"{names(unknown)} must be found before any attack can be plotted."
    return Reason.of(Idea.SCOUT, text) if unknown and plan.inches else None


def _changing_range(plan: _Plan, track: Track, plotting: ShipPlotting) -> Reason:
    state, ship = plan.state, plan.unit
    enemy = min(plan.enemies, key=lambda each: dist(each.drift, track.end))
    gap, speed = dist(enemy.drift, track.end), hypot(*track.velocity)
    reach = max((each.range for each in loaded_weapons(state, ship)), default=0)
    where = f'about {gap:.0f}" from {enemy.name}'
    if gap > max(dist(enemy.drift, plotting.drift), dist(enemy.at, ship.at)):
        why = "guns hit less often at long range" if reach else f"{ship.name} cannot attack"
        return Reason.of(Idea.FALL_BACK, f"{why}, so this opens the range to {where}.", [enemy])
    thrust = lasting_thrust(state, ship)
    if hypot(*ship.velocity) - speed > _BRAKING * thrust:
        text = f'thrust can shed only {thrust:g}" of speed a turn. This slows to {speed:.0f}"'
        return Reason.of(Idea.BRAKE, f"{text}, and ends {where}.", [enemy])
    text = f"this ends {where}"
    if reach and gap - speed - thrust <= reach and turns_left(state) > 1:
        text += f", and next turn's move can bring it within the weapons' {reach:g}\""
    return Reason.of(Idea.ADVANCE, f"{text}.", [enemy])

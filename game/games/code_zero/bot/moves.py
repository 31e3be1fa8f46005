"""Where the veteran moves or jumps a Code Zero unit."""

from functools import partial
from math import dist

from game.bots.candidate import Candidate
from game.bots.fog.contact import go_on_or_halt, pressing_on
from game.bots.heuristics.dead_ground import unseen_move, unwatched_route
from game.bots.heuristics.moves import moves_to
from game.bots.heuristics.policy import WELL_PLACED
from game.bots.heuristics.positioning import PlaceRater, RatedPlace, standable, stops_along
from game.engine.answers import Move
from game.engine.table_questions import Movement
from game.games.code_zero.bot.estimates import Estimator
from game.games.code_zero.bot.shots import step_towards
from game.games.code_zero.rules.jumps import Jump, roofs_in_reach
from game.games.code_zero.rules.moves import MoveOnFoot, Moving
from game.games.code_zero.rules.state import Team
from game.geometry.board import Cover
from game.geometry.movement.charges import charge, in_contact
from game.geometry.movement.manoeuvre import spiral
from game.geometry.plane import Point, centroid, heading, lerp, shifted

_LONG_MOVE_STOPS = (0, 1, 0.8, 0.6)  # Fractions of a long move along the route, the start first.
_ROOF, _ROOF_SHOT = 0.08, 0.2  # A roof is worth these shares of the unit and of its shot.
_BEHIND_BARRICADE = 0.6  # Inches from its middle to the base.
_JUST_SHORT = 0.99  # Of the furthest point, so that rounding leaves it within the move.


def best_moves(estimator: Estimator, unit: Team, question: MoveOnFoot) -> list[Candidate]:
    short, long, shoots = question.short, question.manoeuvre, bool(unit.actions)
    fight = estimator.melee_target(unit, short.allowance) if shoots else None
    is_free = not estimator.rater(unit).destination.assignment or estimator.has_arrived(unit)
    if fight and is_free and (paths := charge(short, fight[1].circles)):
        return [Candidate(Move(paths), fight[0], f"to fight {fight[1].name}")]
    rater = estimator.rater(unit)
    watchers = estimator.watchers(rater)
    if route := unwatched_route(rater, rater.enemies):
        furthest = Movement(question.side, question.prompt, question.rule, long, unit=unit.id)
        if unseen := unseen_move(rater, furthest, route, rater.enemies):
            return [Candidate(unseen, 0, f"{rater.destination.purpose}, by dead ground")]
    here, *places = rater.within(short.allowance, watchers)
    steps = (step_towards(estimator.state, unit, each) for each in estimator.steals.assailants)
    if points := [*_cover_within(rater, short.allowance), *steps]:
        places += rater.rate(points, short.allowance, watchers)
    plans = [(estimator.move_worth(unit, here, p, shoots), p, short) for p in (here, *places)]
    has_target = is_free and estimator.is_enemy_waiting and any(place.shot for place in places)
    if shoots and not (estimator.has_arrived(unit) or has_target or rater.stays_back):
        points = stops_along(long.table, rater.route, unit.radius, long.allowance, _LONG_MOVE_STOPS)
        points += _cover_within(rater, long.allowance)
        if rater.destination.duty:
            points[1:] = rater.free([*rater.on_route(long.allowance), *points[1:]])
        start, *further = rater.rate(points, long.allowance, watchers)
        plans += [(estimator.move_worth(unit, start, p, False), p, long) for p in further]
    if shoots and (smoke := estimator.smoke_after_move(rater, here, places)):
        plans.append((smoke.worth, smoke.place, short))
    worth, best, move = max(plans, key=lambda plan: plan[0])
    # The length has been chosen, so the question is not left to choose it again (CZ15).
    fixed = Movement(question.side, question.prompt, question.rule, move, unit=unit.id)
    return _moves_to(estimator, rater, fixed, here, best, worth)


def best_jumps(estimator: Estimator, unit: Team, question: Jump) -> list[Candidate]:
    jump, table, shoots = question.manoeuvre, question.manoeuvre.table, bool(unit.actions)
    if shoots and (fight := estimator.melee_target(unit, jump.allowance)):
        melee, enemy = fight
        move = question.propose(min(enemy.bases, key=lambda b: dist(b.centre, unit.centre)).centre)
        if in_contact(jump.table, jump.circles_after(move.paths, move.facings), enemy.circles):
            return [Candidate(move, melee, f"to fight {enemy.name}")]
    rater = estimator.rater(unit)
    start, end = rater.start, rater.destination.at
    points = [shifted(start, heading(start, end), min(dist(start, end), jump.allowance))]
    points += [rater.landing] if rater.landing else []
    points += [*roofs_in_reach(jump), *spiral(start, jump.allowance, jump.allowance / 2 or 1)]
    points = standable(table, (at for at in points if at != start), unit.radius)
    here, *places = rater.rate([start, *points], jump.allowance, estimator.watchers(rater))

    def worth(place: RatedPlace) -> float:
        is_roof = bool(table.ground.roof_level(place.at))
        height = (_ROOF_SHOT * place.shot + _ROOF * unit.value) * is_roof
        return estimator.move_worth(unit, here, place, shoots) + height

    best = max((here, *places), key=worth)
    return _moves_to(estimator, rater, question, here, best, worth(best))


def at_contact(estimator: Estimator, move: Moving) -> list[Candidate]:
    if move.aloft is not None:
        return pressing_on("it is in the middle of a jump")
    unit = estimator.state.unit(move.unit)
    rater = estimator.rater(unit)
    shoots = bool(unit.actions) and not unit.has_shot
    return go_on_or_halt(
        rater, move, partial(estimator.move_worth, unit, rater.here, shoots=shoots)
    )


def _moves_to(
    estimator: Estimator,
    rater: PlaceRater[Team],
    question: Movement,
    here: RatedPlace,
    place: RatedPlace,
    worth: float,
) -> list[Candidate]:
    stays = place is here or (place.at == here.at and place.facing is not None)
    reason = WELL_PLACED if place is here else _reason(rater, here, place)
    at, watchers = None if stays else place.at, estimator.watchers(rater)
    return moves_to(estimator.firepower, question, at, worth, reason, watchers)


def _cover_within(rater: PlaceRater[Team], allowance: float) -> list[Point]:
    """Points within a straight move that are in woods or rubble, or behind a barricade."""
    table, start, radius, points = rater.table, rater.start, rater.unit.radius, []
    for feature in table.terrain.near(start, start, allowance) if rater.enemies else ():
        middle = centroid(feature.piece.points)
        if feature.traits.cover is Cover.BEHIND:
            away = heading(rater.enemies[0].centre, middle)
            points.append(shifted(middle, away, radius + _BEHIND_BARRICADE))
        elif feature.traits.cover is Cover.TOUCHING:
            reached = table.ground.reach((start, middle), radius, allowance)
            points.append(lerp(start, middle, _JUST_SHORT * reached))
    in_reach = (at for at in points if table.ground.leg(start, at, radius).cost <= allowance)
    return standable(table, in_reach, radius)


def _reason(rater: PlaceRater[Team], here: RatedPlace, place: RatedPlace) -> str:
    shot = ", with a shot" if place.shot and place.progress > here.progress else ""
    return rater.purpose(here, place) + (", in cover" if place.has_cover else shot) + place.remarks

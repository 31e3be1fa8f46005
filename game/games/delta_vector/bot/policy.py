"""How a seasoned player weighs a Delta Vector decision. Worth is in points of hull."""

from math import dist, hypot
from random import Random

from game.bots.candidate import Candidate
from game.engine.answers import Pass, Pick, React
from game.engine.position import Position
from game.engine.questions import Choice, Opening, Window
from game.engine.table_questions import Deployment
from game.games.delta_vector.bot.plots import Pilot
from game.games.delta_vector.rules.defence import DeclaredAttack, Evade
from game.games.delta_vector.rules.evasion_courses import a_few_courses
from game.games.delta_vector.rules.fleet import activating_with, mates, whole_squadron
from game.games.delta_vector.rules.initiative import ACTIVATE, NameActive, Nominate, Unopposed
from game.games.delta_vector.rules.plotting import ShipPlotting
from game.games.delta_vector.rules.reactions import Reaction
from game.games.delta_vector.rules.state import Battle, Ship
from game.geometry.plane import centroid, shifted
from game.rules.reaction_points import points_worth_trying

_STRIKING_RANGE = 14.0
_RUSH = 0.03  # What forcing a ship gains for each inch of speed that it cannot shed.
_BREAKING_RANKS = 0.4  # What it costs a squadron if one ship evades.
_REASONS = {
    Reaction.OFFENSIVE: "this is the best shot that it gets as the enemy crosses its zone",
    Reaction.RETURN_FIRE: "shooting back gains the most",
    Reaction.EVADE: "moving now spoils the shot the most",
    Reaction.SHIELDS: "the attack would hurt more than its reply",
    Reaction.POINT_DEFENCE: "the missiles would hurt more than the counter",
}


def advise(position: Position, random: Random) -> list[Candidate]:
    state, question = position.state, position.question
    assert isinstance(state, Battle)
    match state.stack[0], question:
        case _, ShipPlotting() as plotting:
            return Pilot(plotting).advise(random)
        case _, Deployment() as deployment:
            return [_deploy(state, deployment, random)]
        case _, Window() as window:
            idle = _worth(position, Pass())
            weighed = [_reaction(position, state, each, idle) for each in window.openings]
            return [*weighed, Candidate(Pass(), 0, "a reaction would only spoil its aim")]
        case NameActive(unit), Choice() as choice:
            return [_naming(state, state.unit(unit), pick) for pick in choice.legal()]
        case ((Nominate() | Unopposed()), Choice() as choice):
            reason = "it has the most to gain by going next"
            return [
                Candidate(
                    pick, _worth(position, pick) + _urgency(state, state.unit(pick.unit)), reason
                )
                for pick in choice.legal()
            ]
    assert isinstance(question, Choice)
    return [
        Candidate(pick, _worth(position, pick), "it has the best odds") for pick in question.legal()
    ]


def _worth(position: Position, answer: object) -> float:
    forecast = position.state.stack[0].forecast(position.state, answer)
    return forecast.worth if forecast else 0


def _urgency(state: Battle, ship: Ship) -> float:
    """From 0 to 1, how much a ship and its squadron could do if they activated now."""
    enemies = state.on_table(ship.side.other)
    ships = activating_with(state, ship)
    gap = min(dist(shifted(ship.at, ship.velocity), each.at) for each in enemies) if enemies else 0
    guns = sum(len(each.profile.weapons) for each in ships)
    return max(1 - gap / (_STRIKING_RANGE + ship.profile.thrust), 0) * min(guns / 3, 1)


def _naming(state: Battle, ship: Ship, pick: Pick) -> Candidate:
    if pick.action == ACTIVATE:
        return Candidate(pick, _urgency(state, ship), "it can strike before it has had to react")
    enemy = state.unit(pick.target)
    rush = 0 if enemy.moved else max(hypot(*enemy.velocity) - enemy.profile.thrust, 0)
    reason = f"{enemy.name} must move while it has little to shoot at"
    if rush:
        reason = f"{enemy.name} is too fast to stop, and must show its course first"
    return Candidate(pick, 0.1 + _RUSH * rush - _urgency(state, enemy), reason)


def _reaction(position: Position, state: Battle, opening: Opening, idle: float) -> Candidate:
    ship, reaction = state.unit(opening.unit), Reaction(opening.reaction)
    answers = [opening.at()]
    if reaction is Reaction.OFFENSIVE:
        answers += map(opening.at, points_worth_trying(opening.stretches, 3))
    worth, answer = max(
        ((_reaction_worth(position, state, each), each) for each in answers), key=lambda e: e[0]
    )

    # Each attempt spoils the ship's later shots, above all those of its own activation (DV18).
    cost = 0.03 + (0 if ship.activated else 0.05 * len(ship.profile.weapons))
    cost *= state.rules.reaction_penalty == "counter"
    if reaction is Reaction.POINT_DEFENCE:
        cost *= 2
    if reaction is Reaction.EVADE:
        cost += _BREAKING_RANKS * bool(mates(state, ship))
    return Candidate(answer, worth - idle - cost, _REASONS[reaction])


def _reaction_worth(position: Position, state: Battle, answer: React) -> float:
    """A pilot tries only a few courses, so an evasion is judged by as few."""
    frame = state.stack[0]
    if isinstance(frame, DeclaredAttack) and (defence := frame.defence_for(answer)).may_move_first:
        ends = a_few_courses(Evade(answer.unit).plotting(state), state.unit(frame.fire.unit))
        return defence.forecast_courses(state, ends).worth
    return _worth(position, answer)


def _deploy(state: Battle, question: Deployment, random: Random) -> Candidate:
    ship = state.unit(question.units[0])
    friends = [each for each in whole_squadron(state, ship) if each.on_table]
    near = centroid([each.at for each in friends]) if friends else centroid(question.zone)
    place = question.first_fit(ship.id, near) or question.any_answer(random)
    return Candidate(place, 0, "it starts beside its friends")

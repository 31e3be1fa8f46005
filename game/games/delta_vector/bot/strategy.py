"""The Delta Vector strategy, and its policy: the veteran's candidate answers to each question."""

from functools import partial
from math import dist, hypot, inf
from random import Random

from game.bots.candidate import Candidate
from game.bots.fog.ambushes import lies_in_wait
from game.bots.reasons.plan import Decision, actor_of
from game.bots.strategy import Strategy
from game.engine.answers import Answer, Pass, Pick, React
from game.engine.display import Forecast
from game.engine.observation import Observation
from game.engine.position import Position
from game.engine.questions import Choice, Opening, Window
from game.engine.records import evolve
from game.engine.sides import Side
from game.engine.table_questions import Deployment
from game.games.delta_vector.bot.contact import go_on_or_halt
from game.games.delta_vector.bot.dead_reckoning import reckoned
from game.games.delta_vector.bot.deployment import deploy
from game.games.delta_vector.bot.estimates import evasions
from game.games.delta_vector.bot.evaluation import Evaluation
from game.games.delta_vector.bot.lurking import is_lurking, lurk_or_strike
from game.games.delta_vector.bot.missions.allocation import assignment_of
from game.games.delta_vector.bot.missions.plots import plotter_for
from game.games.delta_vector.bot.missions.pursuit import under_way
from game.games.delta_vector.bot.missions.stakes import excess_stake, is_mission, stakes_won
from game.games.delta_vector.bot.missions.timing import haste
from game.games.delta_vector.bot.missions.work import work_or_plot
from game.games.delta_vector.bot.searching import guesses_in, is_scout
from game.games.delta_vector.bot.swamping import heavier_than, waits_for_salvoes
from game.games.delta_vector.bot.tactics import DeltaVectorTactics
from game.games.delta_vector.bot.vocabulary import DeltaVectorVocabulary
from game.games.delta_vector.rules.abilities import lasting_thrust
from game.games.delta_vector.rules.activation import ChooseTask, DeclarePlot
from game.games.delta_vector.rules.defence import DeclaredAttack
from game.games.delta_vector.rules.fleet import activating_with, mates
from game.games.delta_vector.rules.flight import Flight
from game.games.delta_vector.rules.initiative import ACTIVATE, NameActive, Nominate, Unopposed
from game.games.delta_vector.rules.plotting import ShipPlotting
from game.games.delta_vector.rules.reactions import Reaction
from game.games.delta_vector.rules.state import Battle, Ship
from game.geometry.plane import shifted
from game.rules.plotting import Plot
from game.rules.reaction_points import points_worth_trying

_SCOUTS_FIRST = 0.25  # So that the others can fire at what they find.
_STRIKING_RANGE, _FULL_BROADSIDE = 14.0, 3  # Inches, and weapons.
_FORCING, _PER_INCH_TOO_FAST = 0.1, 0.03  # What is gained by making an enemy move first.
# Each attempt to react spoils the ship's later shots, above all those of its activation (DV18).
_ANY_REACTION, _PER_UNFIRED_WEAPON, _POINT_DEFENCE_TIMES = 0.03, 0.05, 2
_BREAKING_FORMATION = 0.4  # What it costs a squadron if one ship evades.
_REASONS = {
    Reaction.OFFENSIVE: "this is the best shot that it gets as the enemy crosses its zone",
    Reaction.RETURN_FIRE: "shooting back gains the most",
    Reaction.EVADE: "moving now spoils the shot the most",
    Reaction.SHIELDS: "the attack would hurt more than its reply",
    Reaction.POINT_DEFENCE: "the missiles would hurt more than the counter",
}


class DeltaVectorStrategy(Strategy[Battle]):
    vocabulary = DeltaVectorVocabulary()
    tactics = DeltaVectorTactics()
    evaluation = Evaluation

    def candidates(self, position: Position, random: Random) -> list[Candidate]:
        state, question = position.state, position.question
        assert isinstance(state, Battle)
        assert question
        worth = partial(_forecast_worth, state, question.side)
        match state.stack[0], question:
            case _, ShipPlotting() as plotting:
                return _plots(state, plotting, random, is_elite=False)
            case _, Deployment() as deployment:
                return [deploy(state, deployment, random)]
            case _, Window() as window:
                passing = worth(Pass())
                reactions = [_reaction(state, each, passing) for each in window.openings]
                return [*reactions, Candidate(Pass(), 0, "a reaction would only spoil its aim")]
            case Flight() as flight, Choice():
                return go_on_or_halt(state, flight)
            case ChooseTask(), Choice() as choice:
                return [work_or_plot(state, choice)]
            case NameActive(unit), Choice() as choice:
                return [_go_or_force(state, state.unit(unit), pick) for pick in choice.legal()]
            case ((Nominate() | Unopposed()), Choice() as choice):
                return [_nomination(state, pick) for pick in choice.legal()]
        assert isinstance(question, Choice)
        return [Candidate(pick, worth(pick), "it has the best odds") for pick in question.legal()]

    def elite_candidates(self, position: Position, random: Random) -> list[Candidate]:
        state, question = position.state, position.question
        if isinstance(state, Battle) and isinstance(question, ShipPlotting):
            return _plots(state, question, random, is_elite=True)
        return self.candidates(position, random)

    def is_a_set_up(self, position: Position, answer: Answer) -> bool:
        state, actor = position.state, actor_of(Decision(position, answer))
        assert isinstance(state, Battle)
        if not actor or isinstance(answer, React):
            return False
        ship = state.unit(actor)
        targets = state.known_enemies(ship.side)
        if isinstance(answer, Plot):
            targets = [state.unit(each.target) for each in answer.attacks]
        return any(heavier_than(state, ship, each) for each in targets)

    def best_guess(self, seen: Observation) -> Position:
        return super().best_guess(_by_dead_reckoning(seen))

    def sampled_world(self, seen: Observation, random: Random) -> Position:
        return super().sampled_world(_by_dead_reckoning(seen), random)

    def presumed(self, state: Battle, unit: Ship) -> Ship:
        return under_way(state, unit)

    def has_assignment(self, state: Battle, unit: Ship) -> bool:
        return is_mission(state) and bool(assignment_of(state, unit) or excess_stake(state, unit))

    def is_between_activations(self, position: Position) -> bool:
        """The roll for the initiative counts with the activation before it."""
        top = position.state.stack[:1]
        return any(isinstance(frame, DeclarePlot) and not frame.flights for frame in top)


def _by_dead_reckoning(seen: Observation) -> Observation:
    assert isinstance(seen.state, Battle)
    view = reckoned(seen.state, seen.history)
    return seen if view is seen.state else evolve(seen, position=Position(view, seen.question))


def _plots(
    state: Battle, plotting: ShipPlotting, random: Random, is_elite: bool
) -> list[Candidate]:
    if lies_in_wait(state, plotting.ship) and isinstance(state.stack[0], DeclarePlot):
        return lurk_or_strike(state, plotting, random)
    return plotter_for(plotting, guesses_in(state, plotting.ship), is_elite).candidates(random)


def _forecast_worth(state: Battle, side: Side, answer: Answer) -> float:
    forecast = state.stack[0].forecast(state, answer)
    return _worth_to(side, state, forecast) if forecast else 0


def _worth_to(side: Side, state: Battle, forecast: Forecast) -> float:
    return forecast.worth + (stakes_won(state, side, forecast) if is_mission(state) else 0)


def _urgency(state: Battle, ship: Ship) -> float:
    """From 0 to 1, how much a ship and its squadron could do if they activated now."""
    drift = shifted(ship.at, ship.velocity)
    targets = state.known_enemies(ship.side)
    gap = min((dist(drift, each.at) for each in targets), default=inf if state.has_fog else 0)
    guns = sum(len(each.profile.weapons) for each in activating_with(state, ship))
    nearness = max(1 - gap / (_STRIKING_RANGE + lasting_thrust(state, ship)), 0)
    return nearness * min(guns / _FULL_BROADSIDE, 1)


def _eagerness(state: Battle, ship: Ship) -> float:
    """A lurking ship cannot be shot at, so the more that it could do, the later it should go.

    So should a heavy missile, until lighter ones have worn down the point defence (DV18).
    """
    urgency = _urgency(state, ship)
    waits = is_lurking(state, ship) or waits_for_salvoes(state, ship)
    return (-urgency if waits else urgency) + haste(state, ship)


def _nomination(state: Battle, pick: Pick) -> Candidate:
    ship = state.unit(pick.unit)
    worth = _forecast_worth(state, ship.side, pick) + _eagerness(state, ship)
    if state.has_fog and guesses_in(state, ship) and is_scout(state, ship) and not ship.hidden:
        worth += _SCOUTS_FIRST
    return Candidate(pick, worth, "it has the most to gain by going next")


def _go_or_force(state: Battle, ship: Ship, pick: Pick) -> Candidate:
    if pick.action == ACTIVATE:
        return Candidate(pick, _eagerness(state, ship), "it can strike before it has had to react")
    enemy = state.unit(pick.target)
    if not state.is_known(enemy):
        return Candidate(pick, _FORCING, f"{enemy.name} must show itself, or let its turn go by")
    excess = 0 if enemy.moved else max(hypot(*enemy.velocity) - lasting_thrust(state, enemy), 0)
    reason = f"{enemy.name} must move while it has little to shoot at"
    if excess:
        reason = f"{enemy.name} is too fast to stop, and must show its course first"
    worth = _FORCING + _PER_INCH_TOO_FAST * excess - _urgency(state, enemy)
    return Candidate(pick, worth - haste(state, enemy), reason)


def _reaction(state: Battle, opening: Opening, passing: float) -> Candidate:
    ship, reaction = state.unit(opening.unit), Reaction(opening.reaction)
    answers = [opening.at()]
    if reaction is Reaction.OFFENSIVE:
        answers += map(opening.at, points_worth_trying(opening.stretches, count=3))
    worth, answer = max(((_reaction_worth(state, a), a) for a in answers), key=lambda each: each[0])
    unfired = 0 if ship.activated else len(ship.profile.weapons)
    cost = _ANY_REACTION + _PER_UNFIRED_WEAPON * unfired
    cost *= state.rules.reaction_penalty == "counter"
    if reaction is Reaction.POINT_DEFENCE:
        cost *= _POINT_DEFENCE_TIMES
    if reaction is Reaction.EVADE:
        cost += _BREAKING_FORMATION * bool(mates(state, ship))
    return Candidate(answer, worth - passing - cost, _REASONS[reaction])


def _reaction_worth(state: Battle, answer: React) -> float:
    """The plotter tries only a few courses, so an evasion is judged by as few."""
    frame, side = state.stack[0], state.unit(answer.unit).side
    if isinstance(frame, DeclaredAttack) and (defence := frame.defence_for(answer)).may_move_first:
        ends = evasions(defence.evasion(state).plotting(state), state.unit(frame.fire.unit))
        return _worth_to(side, state, defence.forecast_courses(state, ends))
    return _forecast_worth(state, side, answer)

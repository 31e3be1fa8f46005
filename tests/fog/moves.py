"""Random moves in a battle with secrets: one unit against one, at the question that asks for it."""

from dataclasses import replace
from itertools import islice
from math import tau
from random import Random

from game.engine.answers import Pass
from game.engine.markers import Cloud
from game.engine.questions import Choice, Window
from game.engine.records import evolve
from game.engine.sides import Side
from game.engine.table_questions import Movement
from game.engine.units import Whereabouts
from game.geometry.plane import length, polar
from game.rules.fog.contact import GO_ON, is_contact
from game.rules.plotting import Plot, Plotting
from tests.fog import oracle
from tests.fog.battles import SECRET_MIXES, random_battle, standing_at
from tests.fog.twins import edited

_MOST_MODELS = 3
_MOVING = {"run", "move", "special", "at_the_double", "pick", "activate"}
_IN_RESERVE = {"hidden": True, "arrives": 99, "whereabouts": Whereabouts.WAITING}
_TRIES = 12


def random_move(number, mixes=SECRET_MIXES):
    """A game, and a move that is legal in it. The enemy is unknown and near, if it can be."""
    random = Random(number)
    while True:
        game = _duel(random_battle(number, mixes), random).begin(number)
        while game.question and not isinstance(game.question, Movement | Plotting):
            game.answer(_towards_a_move(game.question, random))
        if game.question and all(map(game.state.on_table, Side)):  # A mine may have taken one.
            break
    game = edited(game, _with_enemy_near(game.state, game.question.unit, random))
    answers = islice(moves_in(game, random), 3)
    return game, max(answers, key=lambda each: max(map(length, paths_of(game, each))))


def moves_in(game, random):
    while True:
        answer = game.question.any_answer(random)
        yield Plot(answer.end) if isinstance(answer, Plot) else answer


def manner_of(game, answer):
    """What is seen of any part of a move: whether it is a sprint, and the level of a jump."""
    frame = game.state.stack[0]
    move = frame.under_way(game.state, answer) if hasattr(frame, "under_way") else None
    return getattr(move, "verb", ""), getattr(move, "aloft", None)


def paths_of(game, answer):
    return (game.question.course(answer.end).path,) if isinstance(answer, Plot) else answer.paths


def is_under_way(game):
    return any(hasattr(each, "fog") for each in game.state.stack)


def unopposed(game, answer):
    """The game after the whole move, in which the mover goes on and the enemy holds fire."""
    (game := game.copy()).answer(answer)
    while is_under_way(game):
        game.answer(GO_ON if is_contact(game.question) else Pass())
    return game


def _duel(scenario, random):
    """Each side also has a hidden scout in reserve, for a test to put on the table."""
    state = scenario.state

    def one_of(side):
        unit = random.choice([u for u in state.units if u.side is side and not u.arrives])
        unit = evolve(unit, models=unit.models[:_MOST_MODELS])
        if hasattr(unit, "velocity"):
            return evolve(unit, velocity=polar((0, 0), 5, random.uniform(0, tau)))
        can_have_pack = hasattr(unit.profile, "jump_pack") and not unit.members
        return evolve(unit, profile=evolve(unit.profile, jump_pack=True)) if can_have_pack else unit

    forces = state.mission.forces
    for side in Side:
        forces = forces.having(side, evolve(forces[side], goals=(), secret_goals=()))
    sight = random.choice(["bases", "bases", "centres"])
    rules = evolve(state.rules, sight=sight, spotting_range=random.choice([2, 4, 6]))
    mission = evolve(state.mission, forces=forces)
    units = tuple(map(one_of, Side))
    units += tuple(
        evolve(each, id=f"{each.side}-scout", name="Scout", **_IN_RESERVE) for each in units
    )
    return replace(scenario, state=evolve(state, units=units, rules=rules, mission=mission))


def _towards_a_move(question, random):
    picks = [*question.legal()] if isinstance(question, Choice) else []
    if moving := [each for each in picks if each.action in _MOVING]:
        return random.choice(moving)
    return Pass() if isinstance(question, Window) else question.any_answer(random)


def _with_enemy_near(state, mover_id, random):
    """Units that began hidden are so again, and a third of the time there is smoke."""
    mover = state.unit(mover_id)
    hidden = {*state.revealed, *(each.id for each in state.units if each.hidden)}
    state = state.having(*(evolve(state.unit(each), hidden=True) for each in hidden))
    state = evolve(state, revealed=(), in_sight=(), sightings=())
    (enemy,) = state.on_table(mover.side.other)

    def near(least, most):
        return polar(mover.centre, random.uniform(least, most), random.uniform(0, tau))

    if state.board.mat != "space" and random.random() < 1 / 3:
        state = evolve(state, clouds=(Cloud(near(0, 6), random.choice([3, 5]), state.turn),))
    for _ in range(_TRIES):
        if there := standing_at(state, enemy, near(3, 16), random):
            state = state.having(there)
            if oracle.is_unknown(state, there, there.hidden):
                break
    return state

"""Whether a ship gives up its attacks to work on a task (M4)."""

from math import dist

from game.bots.candidate import Candidate, ranked
from game.bots.missions.pace import turns_left
from game.bots.missions.tasks import WantedTask, wanted_tasks
from game.bots.missions.terrain import board_after
from game.engine.answers import Pick
from game.engine.progress import DoneTask, Work
from game.engine.questions import Choice
from game.engine.records import evolve
from game.games.delta_vector.bot.estimates import damage_at
from game.games.delta_vector.bot.missions.allocation import LEAST_FOR_A_TASK, assignment_of
from game.games.delta_vector.rules.activation import PLOT, ChooseTask, DeclarePlot
from game.games.delta_vector.rules.state import Battle, Ship
from game.rules.missions.tasks import actions_left, done_by

_ATTACK_NETS = 0.5  # The share of an attack's damage that is left once the reply is counted.


def work_or_plot(state: Battle, choice: Choice) -> Candidate:
    """One answer, since a search would not see as far as the good that most tasks do."""
    state = with_declared_work(state)
    ship, wanted = state.unit(choice.unit), wanted_tasks(state, choice.side)
    shots = (
        damage_at(state, ship, dist(ship.drift, each.at), dist(ship.velocity, each.velocity))
        for each in state.known_enemies(ship.side)
    )
    options = [Candidate(PLOT, _ATTACK_NETS * max(shots, default=0), "it has better things to do")]
    for pick in choice.legal():
        options += (_work(state, ship, pick, e) for e in wanted if e.task.name == pick.task)
    return ranked(options)[0]


def _work(state: Battle, ship: Ship, pick: Pick, wanted: WantedTask) -> Candidate:
    actions, assignment = actions_left(state, wanted.task, ship.side), assignment_of(state, ship)
    is_its_own = bool(assignment and assignment.task == wanted.task)
    is_too_long = actions > turns_left(state) * len(wanted.workers) + state.rules.extra_turn_chance
    if is_too_long or (actions == 1 and not wanted.may_finish):
        return Candidate(pick, -1, "")
    # Having come for it, it does not put it off for a shot that it can take later.
    worth = max(wanted.points, LEAST_FOR_A_TASK) / (1 if is_its_own else actions)
    return Candidate(pick, worth, f"it works at its task{wanted.purpose}")


def with_declared_work(state: Battle) -> Battle:
    """As if the active squadron had done the work that it has declared, which follows its moves."""
    frame = state.stack[0]
    if not isinstance(frame, ChooseTask | DeclarePlot):
        return state
    names = [each.task for each in frame.flights]
    names += [frame.task] if isinstance(frame, DeclarePlot) else []
    side = state.unit(frame.unit).side
    for task in map(state.mission.task, filter(None, names)):
        progress = evolve(state.progress, work=(*state.progress.work, Work(task.name, side)))
        state = evolve(state, progress=progress)
        if not (done_by(state, task) or actions_left(state, task, side)):
            progress = evolve(progress, done=(*progress.done, DoneTask(task.name, side)))
            state = evolve(state, progress=progress, board=board_after(state, [task]))
    return state

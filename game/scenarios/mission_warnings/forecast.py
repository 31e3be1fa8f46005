"""Finding what may have happened by the end of a battle, turn by turn.

Whatever can happen is taken to have happened, and to have left the table as open as it ever is.
So a door counts as open from the turn in which a unit could finish the task that opens it.
"""

from collections.abc import Sequence

from game.engine.mission import ScriptedEvent, Task
from game.engine.ruleset import Ruleset
from game.engine.spelling import as_name
from game.engine.state import State
from game.scenarios.mission_warnings.clashes import clash_in
from game.scenarios.mission_warnings.conditions import obstacle_to
from game.scenarios.mission_warnings.forms import conditions_of, holds_in_turn
from game.scenarios.mission_warnings.prospects import Prospects


def forecast(
    ruleset: Ruleset, state: State, granted: Sequence[ScriptedEvent | Task] = ()
) -> Prospects:
    """Those that are `granted` come about in the first turn, whatever they wait for."""
    prospects, tasks = Prospects(ruleset, state), state.mission.tasks
    events = [e for e in state.mission.events if e.chance and not clash_in(conditions_of(e))]
    while prospects.turn < prospects.last_turn:
        prospects.begin_turn()
        if granted and prospects.turn == 1:
            prospects.carry_out(
                [each for each in granted if isinstance(each, ScriptedEvent)],
                [each for each in granted if isinstance(each, Task)],
            )
        while True:
            happening = [each for each in events if _can_now_happen(prospects, each)]
            finished = [each for each in tasks if _can_now_be_done(prospects, each)]
            if not (happening or finished):
                break
            prospects.carry_out(happening, finished)
    return prospects


def _can_now_happen(prospects: Prospects, event: ScriptedEvent) -> bool:
    if as_name(event.name) in prospects.happened:
        return False
    turn, last_turns = prospects.turn, prospects.last_turns
    is_its_turn = all(holds_in_turn(each, turn, last_turns) for each in conditions_of(event))
    return is_its_turn and not obstacle_to(event, prospects)


def _can_now_be_done(prospects: Prospects, task: Task) -> bool:
    is_new = as_name(task.name) not in prospects.done
    return is_new and prospects.can_finish(prospects.workers(task), task, prospects.turn)

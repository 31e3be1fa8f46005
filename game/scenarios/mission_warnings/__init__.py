"""What cannot happen in a scenario. The editor lists it, and `snapfire check` prints it.

Every doubt goes to the scenario: the dice fall well, no enemy is in the way, and a condition that
cannot be judged holds. So a warning is of something that can never happen, however it is played.

forecast.py      goes through the turns, and gathers `Prospects` (prospects.py): all that may happen
reach.py         where units can get to on one board; travel_times.py says how soon
forms.py         the conditions that can be judged; conditions.py and clashes.py judge them
loops.py         events that keep setting one another off
events.py        the warnings on events, tasks, reserves, absent pieces and locked doors
goals.py         the warnings on goals
ground.py        the warnings on objectives, places and routes
"""

from game.bots.doctrine.schema import NO_PLAYBOOK, Playbook
from game.engine.ruleset import Ruleset
from game.engine.state import State
from game.scenarios.mission_warnings.events import script_warnings
from game.scenarios.mission_warnings.forecast import forecast
from game.scenarios.mission_warnings.goals import goal_warnings
from game.scenarios.mission_warnings.ground import ground_warnings
from game.scenarios.mission_warnings.warning import MissionWarning

__all__ = ["MissionWarning", "mission_warnings"]


def mission_warnings(
    ruleset: Ruleset, state: State, playbook: Playbook = NO_PLAYBOOK
) -> list[MissionWarning]:
    """For a battle that has yet to begin. It may be a draft, whose errors are passed over."""
    prospects = forecast(ruleset, state)
    found = *script_warnings(prospects), *ground_warnings(prospects, playbook)
    return list(dict.fromkeys((*found, *goal_warnings(prospects))))

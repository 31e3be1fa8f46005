"""All the warnings on a scenario, in one list."""

from game.bots.doctrine.schema import NO_PLAYBOOK, Playbook
from game.engine.ruleset import Ruleset
from game.engine.state import State
from game.scenarios.mission_warnings.events import script_warnings
from game.scenarios.mission_warnings.forecast import forecast
from game.scenarios.mission_warnings.goals import goal_warnings
from game.scenarios.mission_warnings.ground import ground_warnings
from game.scenarios.mission_warnings.prospects import Prospects
from game.scenarios.mission_warnings.warning import MissionWarning


def mission_warnings(
    ruleset: Ruleset, state: State, playbook: Playbook = NO_PLAYBOOK
) -> list[MissionWarning]:
    """For a battle that has yet to begin. It may be a draft, whose errors are passed over."""
    return warnings_of(forecast(ruleset, state), playbook)


def warnings_of(prospects: Prospects, playbook: Playbook) -> list[MissionWarning]:
    found = *script_warnings(prospects), *ground_warnings(prospects, playbook)
    return list(dict.fromkeys((*found, *goal_warnings(prospects))))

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
gathering.py     all of them in one list; causes.py sorts them by cause
"""

from game.scenarios.mission_warnings.causes import warnings_by_cause
from game.scenarios.mission_warnings.gathering import mission_warnings
from game.scenarios.mission_warnings.warning import MissionWarning

__all__ = ["MissionWarning", "mission_warnings", "warnings_by_cause"]

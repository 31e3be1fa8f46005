"""Checking a doctrine by itself, when the scenario that it is meant for has to be guessed."""

from contextlib import suppress
from pathlib import Path

from game.bots.doctrine.files import Written
from game.bots.doctrine.schema import Doctrine
from game.bots.doctrine.validation import strangeness
from game.engine.errors import InvalidInputError, SnapfireError
from game.formats.folders import SCENARIOS
from game.formats.library import named
from game.rules.wording import count
from game.scenarios.doctrine_names import standard_names
from game.scenarios.loading import Scenario, load_scenario

_MOST_TRIED = 60  # Of the files beside it.


def described(doctrine: Doctrine) -> str:
    return f"a doctrine of {count(len(doctrine.rules) + len(doctrine.reactions), 'rule')}"


def check_doctrine(written: Written, against: Scenario | None) -> str:
    """One that names units or places of a scenario must fit some scenario."""
    doctrine = written.doctrine
    what = described(doctrine)
    if against:
        written.check(against.names())
        return f"{what} that fits {against.name}"
    best = standard_names()
    if not (problems := written.problems(best)):
        return f"{what} for any scenario"
    if problems == written.problems(None):
        raise written.document.error(problems)
    note = "no scenario has what it names"
    beside = sorted(Path(written.document.name).parent.glob("*.toml"))[:_MOST_TRIED]
    for path in (*beside, *named(SCENARIOS).values()):
        with suppress(SnapfireError):
            scenario = load_scenario(path)
            names = scenario.names()
            if not written.problems(names):
                return f"{what} that fits {scenario.name}"
            if strangeness(doctrine, names) < strangeness(doctrine, best):
                best, note = names, f"{scenario.name} is the scenario that fits it best"
    error = written.document.error(written.problems(best))
    raise InvalidInputError(f"{error}\n{written.document.name}: {note}; name one with --scenario")

"""Checking a doctrine by itself, when the scenario that it is meant for has to be guessed."""

from contextlib import suppress
from pathlib import Path

from game.bots.doctrine.files import DoctrineSource
from game.bots.doctrine.schema import Doctrine
from game.bots.doctrine.validation import name_distance
from game.engine.errors import InvalidInputError, SnapfireError
from game.formats.folders import SCENARIOS
from game.formats.library import named
from game.rules.wording import count
from game.scenarios.doctrine_names import standard_names
from game.scenarios.loading import Scenario, load_scenario

_MOST_TRIED = 60  # Of the files beside it.


def described(doctrine: Doctrine) -> str:
    rules = *doctrine.rules, *doctrine.reactions, *doctrine.contacts
    return f"a doctrine of {count(len(rules), 'rule')}"


def check_doctrine(source: DoctrineSource, against: Scenario | None) -> str:
    """One that names units or places of a scenario must fit some scenario."""
    doctrine = source.doctrine
    what = described(doctrine)
    if against:
        source.check(against.names())
        return f"{what} that fits {against.name}"
    best = standard_names()
    if not (problems := source.problems(best)):
        return f"{what} for any scenario"
    if problems == source.problems(None):
        raise source.document.error(problems)
    note = "no scenario has what it names"
    beside = sorted(Path(source.document.name).parent.glob("*.toml"))[:_MOST_TRIED]
    for path in (*beside, *named(SCENARIOS).values()):
        with suppress(SnapfireError):
            scenario = load_scenario(path)
            names = scenario.names()
            if not source.problems(names):
                return f"{what} that fits {scenario.name}"
            if name_distance(doctrine, names) < name_distance(doctrine, best):
                best, note = names, f"{scenario.name} is the scenario that fits it best"
    error = source.document.error(source.problems(best))
    raise InvalidInputError(f"{error}\n{source.document.name}: {note}; name one with --scenario")

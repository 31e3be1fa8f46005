"""The bots that can play a side of a scenario, and the one that plays it by default."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from game.bots.bot import HUMAN, Bot
from game.bots.fallback import STAND_IN
from game.bots.ladder import BOTS
from game.bots.loading import SCENARIO, load_bot
from game.bots.python_bots import is_python_bot
from game.engine.errors import InvalidInputError, SnapfireError
from game.engine.sides import Side
from game.formats.folders import DOCTRINES
from game.formats.library import bundled, own_files, warn_of_clash
from game.scenarios.loading import Scenario
from game.scenarios.name_clashes import BUILT_IN_PLAYER

P = TypeVar("P", bound=str | Bot)


class Opponent(NamedTuple):
    name: str
    """As `load_bot` takes it."""
    about: str
    problem: str = ""
    """Why it cannot be picked."""


def load_bot_for(who: str, scenario: Scenario, side: Side) -> Bot:
    """As `load_bot`, but a bot that cannot play this side is refused."""
    if who not in (SCENARIO, *BOTS):
        names = None if is_python_bot(who) else scenario.names(side)
        return load_bot(who, scenario.playbook, names)
    warn_of_clash(who, BUILT_IN_PLAYER, DOCTRINES)
    if who == SCENARIO and not scenario.playbook.has_doctrine(side):
        title = scenario.state.mission.title
        raise InvalidInputError(
            f"{title} gives {side.label} no doctrine; name a bot, such as veteran"
        )
    return load_bot(who, scenario.playbook)


def bots_for(
    red: P | None, blue: P | None, scenarios: Sequence[Scenario], swaps_sides: bool
) -> tuple[P | str, P | str]:
    """A side for which no bot is named follows its doctrines, if every scenario gives it some."""

    def default(side: Side) -> str:
        sides = tuple(Side) if swaps_sides else (side,)
        has_doctrine = all(each.playbook.has_doctrine(s) for each in scenarios for s in sides)
        return SCENARIO if has_doctrine else STAND_IN

    return red or default(Side.RED), blue or default(Side.BLUE)


def opponents(scenario: Scenario, side: Side) -> list[Opponent]:
    """The bots that could play a side: the scenario's own, the ladder, and then the doctrines."""
    own = [SCENARIO] if scenario.playbook.has_doctrine(side) else []
    found = {name: _opponent(name, scenario, side) for name in (*own, *BOTS, *bundled(DOCTRINES))}
    for name, path in own_files(DOCTRINES).items():
        if name in (HUMAN, SCENARIO, *found):
            found[path.name] = Opponent(path.name, "", f"{path}: its name is taken; rename it")
        else:
            found[name] = _opponent(name, scenario, side)
    return list(found.values())


def _opponent(name: str, scenario: Scenario, side: Side) -> Opponent:
    if is_python_bot(name):
        return Opponent(name, "", f"{name}: a doctrine's name cannot hold a colon; rename it")
    try:
        return Opponent(name, load_bot_for(name, scenario, side).about)
    except SnapfireError as error:
        return Opponent(name, "", str(error))

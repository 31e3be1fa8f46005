"""The names that a doctrine may use, in any scenario and in one."""

from functools import cache

from game.bots.doctrine.schema import Playbook
from game.bots.doctrine.validation import KnownNames
from game.bots.strategy import strategy_of
from game.engine.mission import Force, Mission
from game.engine.ruleset import Ruleset
from game.engine.sides import BySide, Side
from game.engine.state import State
from game.formats.assets import default_rules, profiles_data
from game.games import rulesets
from game.geometry.board import Board, Edge


@cache
def standard_names() -> KnownNames:
    """The profiles and reactions of all games, so that one doctrine can be written for several."""
    nobody = Force("", Edge.NORTH, ())
    board, mission = Board("", (1, 1)), Mission("", "", "", BySide(nobody, nobody))
    profiles, reactions = set[str](), set[str]()
    for ruleset in rulesets().values():
        profiles.update(profiles_data(ruleset))
        empty = ruleset.state_type(board, mission, default_rules(ruleset), ())
        reactions.update(ruleset.reactions(empty))
    return KnownNames(frozenset(profiles), frozenset(reactions))


def known_names(
    ruleset: Ruleset, state: State, playbook: Playbook, side: Side | None = None
) -> KnownNames:
    standard = standard_names()
    reactions = standard.reactions | {*ruleset.reactions(state)}
    vocabulary = strategy_of(ruleset).vocabulary
    mounts = (
        name for unit in state.units for each in vocabulary.mounts(state, unit) for name in each
    )
    return KnownNames(standard.profiles, reactions, state, playbook, side, mounts=frozenset(mounts))

"""What the sides of a battle are called: by their players' names, or else by their forces'."""

from collections.abc import Iterator

from game.bots.bot import HUMAN
from game.bots.doctrine.schema import RULE_LISTS, Playbook
from game.engine.identity_cache import identity_cache
from game.engine.names import names_in_state
from game.engine.sides import BySide, Side
from game.engine.state import State
from game.formats.side_names import SideNames
from game.rules.missions.effects import Say, effects_of
from game.scenarios.drill import Drill

_NOBODY = BySide("", "")


def force_names(state: State) -> SideNames:
    """For games that no person plays, such as the lab's."""
    return names_of_sides(state, _NOBODY, _NOBODY)


@identity_cache
def names_of_sides(state: State, players: BySide[str], given: BySide[str]) -> SideNames:
    """A name that was `given` is a person's, and does not pass to a bot that takes the seat."""
    forces = state.mission.forces
    red, blue = (
        (players[side] == HUMAN and given[side].strip()) or forces[side].name for side in Side
    )
    return SideNames.of(red, blue).sparing(_users_text(state))


@identity_cache
def sparing_orders(names: SideNames, playbook: Playbook, drill: Drill | None) -> SideNames:
    """The same, but also sparing what a scenario keeps outside its state."""
    texts = [each.name for each in playbook.places] + [each.name for each in playbook.routes]
    for orders in map(playbook.sides.__getitem__, Side):
        for doctrine in filter(None, (orders.shared, *dict(orders.by_unit).values())):
            texts.append(doctrine.name)
            texts += (rule.name for key in RULE_LISTS for rule in getattr(doctrine, key))
    if drill:
        texts += (drill.goal, drill.hint, *(each.name for each in drill.merits))
    # A side's doctrine may be called by its colour, and must not keep the side from its name.
    return names.sparing({*texts} - {side.label for side in Side})


def authors_words(state: State) -> Iterator[str]:
    """The briefings and the messages, which are shown as they were written, inches and all."""
    mission = state.mission
    yield from (mission.forces[side].briefing.strip() for side in Side)
    yield from (each.words for each in effects_of(state, mission.effects) if isinstance(each, Say))


def _users_text(state: State) -> Iterator[str]:
    mission = state.mission
    names = [*names_in_state(state)]
    for side in Side:
        force = mission.forces[side]
        names += (goal.name for goal in (*force.goals, *force.secret_goals))
        if force.name == side.label:  # It was given none.
            names.remove(force.name)
    yield from (*names, mission.about.strip(), *authors_words(state))

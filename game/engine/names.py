"""The names that users give to things, which are shown as they were written."""

from collections.abc import Iterator
from dataclasses import fields

from game.engine.profiles import Profile
from game.engine.state import State


def names_in_profile(profile: Profile) -> Iterator[str]:
    yield profile.name
    yield from (weapon.name for weapon in profile.armament)


def names_in_state(state: State) -> Iterator[str]:
    """A goal's name is not among them: it is a sentence, whose lengths are real ones."""
    mission, board = state.mission, state.board
    yield from (mission.title, board.name, mission.forces.red.name, mission.forces.blue.name)
    yield from (each.name for each in (*mission.objectives, *mission.places))
    yield from (each.name for each in mission.events)
    yield from (each.name for each in mission.tasks)
    yield from (each.name for each in board.terrain)
    for rule in (getattr(state.rules, each.name) for each in fields(state.rules)):
        if isinstance(rule, tuple):  # Such as a game's reactions, or its ships' weapons.
            yield from (getattr(entry, "label", "") for entry in rule)
    for unit in state.units:
        yield from (unit.name, unit.group)
        yield from (ability.name for ability in unit.abilities)
        for member, _ in unit.makeup:
            yield from names_in_profile(member.profile)

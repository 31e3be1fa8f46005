"""What a scenario can get wrong that its file's types do not catch."""

from collections.abc import Iterator

from game.engine.errors import SetupFault, suggest
from game.engine.records import as_key
from game.games.antares.rules.state import Battle, Order, Reaction, Squad


def faults(state: Battle) -> Iterator[SetupFault]:
    for unit in state.units:
        for cause in _unit_faults(unit):
            yield SetupFault(f"unit {unit.id!r} {cause}", unit.id)
    known = {as_key(name) for unit in state.units for name in (unit.id, unit.group) if name}
    known |= {member.kind for unit in state.units for member, _ in unit.makeup}
    for reaction in state.rules.reactions:
        subject, entry = f"reaction {reaction.name!r}", ("reactions", reaction.name)
        for name in reaction.units or ():
            if name not in known:
                cause = f"names {name!r}, which is no unit or profile here; {suggest(name, known)}"
                yield SetupFault(f"{subject} {cause}", rules_entry=entry, unknown_name=name)
        for cause in _reaction_faults(state, reaction):
            yield SetupFault(f"{subject} {cause}", rules_entry=entry)


def _unit_faults(unit: Squad) -> Iterator[str]:
    troops = unit.leader
    if unit.pins >= troops.command:
        yield f"has {unit.pins} pins, which destroy it (AN25); give it under {troops.command}"
    guns = (gun for member, _ in unit.makeup for gun in member.profile.armament)
    if any(sorted(gun.ranges) != list(gun.ranges) for gun in guns):
        yield "has weapon ranges out of order; list them as effective, long, extreme"
    if unit.order is Order.DOWN and not unit.can_go_down:
        yield "has a vehicle, which cannot go Down (A5); give it another order"


def _reaction_faults(state: Battle, reaction: Reaction) -> Iterator[str]:
    if state.rules.reaction(reaction.name) is not reaction:
        yield "is given twice; rename one"
    is_own_shot = reaction.trigger == "shot" and reaction.who == "target"
    if reaction.effect == "exchange_fire" and not is_own_shot:
        yield 'can exchange fire only with trigger = "shot", who = "target"'
    if reaction.needs_order not in (None, Order.AMBUSH):
        yield 'could never be made (AN6); write needs_order = "ambush", or leave it out'
    over, within = reaction.over, reaction.within
    if over is not None and within is not None and over >= within:
        yield "could never be made; make `over` less than `within`"

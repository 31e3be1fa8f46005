"""Who has shot and who has been shot at, for abilities, which cannot read the game's history."""

from game.engine.frames import Step


def note_shot(step: Step, shooter: str, target: str) -> None:
    """Call this wherever `Fired` is logged. A battle without abilities keeps no record."""
    if step.state.has_abilities:
        step.put(step.state.unit(shooter), has_fired=True)
        step.put(step.state.unit(target), last_shot_at=step.state.turn)

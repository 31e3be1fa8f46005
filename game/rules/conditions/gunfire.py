"""Who has shot and who has been shot at, for abilities and events, which have no history."""

from game.engine.frames import Step


def note_shot(step: Step, shooter: str, target: str) -> None:
    """Call this wherever `Fired` is logged. Only abilities and events need the record."""
    if step.state.has_abilities or step.state.mission.events:
        step.put(step.state.unit(shooter), has_fired=True)
        step.put(step.state.unit(target), last_shot_at=step.state.turn)

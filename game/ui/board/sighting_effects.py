"""What is said of units that come into sight, go out of it, or are revealed (F3, F4)."""

from collections.abc import Sequence

from game.engine.events import Event, LostSight, Revealed, Sighted
from game.ui.board.particles import ease_out
from game.ui.board.scene import Scene
from game.ui.toolkit import theme


def announce_sightings(scene: Scene, sightings: Sequence[Event]) -> None:
    """A callout for each unit, and a line from whoever found it."""
    revealed = {each.unit for each in sightings if isinstance(each, Revealed)}
    for event in {each.unit: each for each in sightings if each.unit}.values():
        unit = scene.state.unit(event.unit)
        places = [model.at for model in unit.models]
        if isinstance(event, LostSight) and scene.state.sighting(unit.id):
            scene.callout(f"Lost sight of {unit.name}", places, theme.DIM)
        elif unit.on_table:
            words = "revealed" if unit.id in revealed else "sighted"
            scene.callout(f"{unit.name} {words}", places, theme.GOLD, theme.BODY)
    for event in (each for each in sightings if isinstance(each, Sighted)):
        for spotter in scene.on_table(event.target):
            for unit in scene.on_table(event.unit):
                scene.sight_line(spotter, unit, theme.GOLD)


def draw_alert(scene: Scene, unit_id: str, progress: float) -> None:
    """Rings spread from a unit that reacts, is revealed or arrives."""
    age = progress * 2 % 1
    for unit in scene.on_table(unit_id) if age < 0.9 else ():
        colour = theme.mix(theme.side_colour(unit.side), theme.WHITE, 0.4)
        scene.outline(unit, colour, 1 + 16 * ease_out(age), 3 * (1 - age))

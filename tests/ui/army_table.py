"""Small battles with vehicles, blasts and smoke, in any ground game, seen through the window."""

from game.ui.toolkit import typography
from tests.games.ground import GroundTable, profile, weapon
from tests.ui.window_driver import WindowDriver


def profiles(game):
    cannon, hull_gun = weapon(game, "Cannon", blast=3), weapon(game, "Hull gun", arc=90, shots=2)
    armour = {"type": "vehicle", "base": [2, 4], "wounds": 4, "flank": 2, "rear": 4, "move": 7}
    grenade, rocket = weapon(game, "Grenade", 8, smoke=4, loads=2), weapon(game, "Rocket", loads=1)
    return {
        "tank": profile(game, cannon, hull_gun, **armour),
        "sergeant": profile(game, weapon(game), grenade, tough=True),
        "rocketeer": profile(game, weapon(game), rocket, abilities=["opening_volley"]),
        "gun": profile(game, weapon(game, "Gun", arc=60), base=1.6),
        "mortar": profile(game, weapon(game, "Mortar", 40, min_range=10, blast=3, indirect=True)),
    }


def army_table(game, red, blue, **keys):
    return GroundTable(game, red, blue, profiles=profiles(game) | keys.pop("profiles", {}), **keys)


class ArmyWindow(WindowDriver):
    """It looks closely at one part of the large table."""

    def __init__(self, table, **keys):
        super().__init__(table.game, **keys)
        self.zoom_to((22, 20))

    def zoom_to(self, centre):
        camera = self.battle.table.camera
        camera.pan(0, 0)
        camera.zoom, camera.centre = 14, centre
        self.wait()
        self.settle()

    def point_at(self, inches):
        self.hover(self.pixel(inches))
        self.settle()

    def words(self):
        """All the text of one frame."""
        texts, rendered = [], typography.rendered
        typography.rendered = lambda *given: texts.append(given[0]) or rendered(*given)
        self.app.focus = "nothing"  # No panel is cached while the keyboard is on something.
        try:
            self.wait(0)
        finally:
            typography.rendered, self.app.focus = rendered, ""
        return "\n".join(texts)

    def control(self, name):
        return self.app.gui.named(name)

    def ticked(self):
        return [each.label for each in self.tool.weapons()[1] if each.is_main]

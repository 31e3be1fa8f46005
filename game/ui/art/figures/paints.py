"""The paints of each livery."""

from typing import NamedTuple

from game.engine.sides import Side
from game.engine.styles import ArmyStyle
from game.ui.art.figures.sculpture import Detail, darker, lighter
from game.ui.art.liveries import Livery
from game.ui.toolkit.theme import Colour, mix

RUBBER, GUNMETAL, STEEL, SILVER = (38, 40, 44), (74, 79, 88), (140, 148, 158), (214, 220, 226)
BRASS, WOOD, LEATHER, SKIN = (226, 180, 78), (134, 88, 50), (104, 74, 48), (214, 164, 124)
BONE, GLASS, FIRE, BLOOD = (226, 214, 182), (120, 190, 220), (255, 150, 40), (140, 18, 20)
SOOT = (16, 14, 14)

_SIDES = {Side.RED: (212, 72, 46), Side.BLUE: (66, 138, 214)}
_GLOWS = {Side.RED: (255, 176, 60), Side.BLUE: (90, 230, 255)}
_SCHEMES: dict[ArmyStyle, tuple[Colour, Colour]] = {
    ArmyStyle.REGULAR: ((206, 200, 172), (122, 126, 92)),
    ArmyStyle.ARMOURED: ((228, 206, 150), (96, 98, 106)),
    ArmyStyle.SLEEK: ((232, 236, 240), (104, 114, 132)),
    ArmyStyle.TRENCH: ((190, 176, 140), (112, 100, 84)),
    ArmyStyle.RAIDER: ((204, 184, 146), (120, 88, 60)),
    ArmyStyle.STEALTH: ((126, 136, 152), (78, 86, 100)),
    ArmyStyle.KNIGHTLY: (BRASS, (168, 174, 184)),
    ArmyStyle.ALIEN: (BONE, (126, 104, 112)),
}
"""The trim and the cloth of each style."""


class Paints(NamedTuple):
    main: Colour
    trim: Colour
    cloth: Colour
    metal: Colour
    glow: Colour

    @classmethod
    def of(cls, livery: Livery, detail: Detail) -> "Paints":
        """From afar, dark paint and dark guns would be lost on a dark base."""
        main, is_far = livery.colour or _SIDES[livery.side], detail is Detail.FAR
        least = 170 if is_far else 72
        main = lighter(main, max(least - max(main), 0) / 255 + 0.04 * is_far)
        trim, cloth = _SCHEMES[livery.style]
        metal = ((196, 202, 208), (184, 190, 198), (116, 122, 132))[detail]
        return cls(main, trim, darker(main, 0.4) if is_far else cloth, metal, _GLOWS[livery.side])

    def dulled(self, towards: Colour, share: float) -> "Paints":
        return Paints(*(mix(each, towards, share) for each in self))

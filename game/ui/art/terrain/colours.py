"""Colours under the table's light, which comes from the north-west."""

from cmath import pi, rect

from game.ui.toolkit.theme import Colour

SUN = rect(1, pi / 4)
"""The way that shadows fall. Places and directions are complex numbers, x + yj, in inches."""

IRON, STEEL, RUST = (34, 37, 43), (132, 140, 148), (132, 76, 48)
GLASS, HAZARD, TIMBER = (92, 138, 156), (206, 164, 62), (132, 98, 64)
SNOW, SOOT = (214, 224, 236), (22, 20, 22)

_SUNLIT, _SHADED = (255, 248, 228), (10, 12, 24)


def blend(one: Colour, other: Colour, share: float) -> Colour:
    """As `theme.mix`, whose cache a table's thousands of tones would empty."""
    return (
        int(one[0] + (other[0] - one[0]) * share),
        int(one[1] + (other[1] - one[1]) * share),
        int(one[2] + (other[2] - one[2]) * share),
    )


def tone(colour: Colour, amount: float) -> Colour:
    """Towards warm light at 1, and towards cool shade at -1."""
    return blend(colour, _SUNLIT, amount) if amount > 0 else blend(colour, _SHADED, -amount)


def lit(colour: Colour, facing: complex, slope: float = 0.4, more: float = 0) -> Colour:
    """The colour of a surface that slopes down towards `facing`."""
    light = -(facing.real * SUN.real + facing.imag * SUN.imag) * slope
    amount = (light * 0.62 if light > 0 else light) + more
    return tone(colour, amount if -1 < amount < 1 else amount / abs(amount))

"""How one side's models are dressed and painted, from its army's `style` and `colour` (A13)."""

from colorsys import rgb_to_hsv
from typing import NamedTuple

import pygame

from game.engine.ruleset import Ruleset
from game.engine.sides import Side
from game.engine.state import State
from game.engine.styles import ArmyStyle
from game.rules.display import display_of
from game.ui.toolkit.theme import Colour

_BY_HUE = (
    (15, ArmyStyle.ARMOURED),
    (45, ArmyStyle.RAIDER),
    (60, ArmyStyle.KNIGHTLY),
    (165, ArmyStyle.REGULAR),
    (205, ArmyStyle.SLEEK),
    (250, ArmyStyle.ARMOURED),
    (320, ArmyStyle.KNIGHTLY),
    (360, ArmyStyle.ARMOURED),
)
"""The style for a colour whose hue, in degrees, is up to each of these."""


class Livery(NamedTuple):
    side: Side
    style: ArmyStyle = ArmyStyle.REGULAR
    colour: Colour | None = None
    """Its army's own, if it has one."""

    @classmethod
    def of(
        cls, ruleset: Ruleset, side: Side, colour: str = "", style: ArmyStyle | None = None
    ) -> "Livery":
        """With no `style`, one that suits its colour or, with no colour, its game's usual one."""
        paint = _parsed(colour)
        usual = _suited_to(paint) if paint else display_of(ruleset).styles[side]
        return cls(side, style or usual, paint)

    @classmethod
    def in_battle(cls, ruleset: Ruleset, state: State, side: Side) -> "Livery":
        """A side that has chosen no style does not wear its enemy's. Red has first choice."""
        forces = state.mission.forces
        own, other = (
            cls.of(ruleset, each, forces[each].colour, forces[each].style)
            for each in (side, side.other)
        )
        gives_way = not forces[side].style and (forces[side.other].style or side is Side.BLUE)
        if own.style is not other.style or not gives_way:
            return own
        usual = display_of(ruleset).styles
        choices = usual[side], usual[side.other], *ArmyStyle
        return own._replace(style=next(each for each in choices if each is not other.style))


def _suited_to(colour: Colour) -> ArmyStyle:
    """
    >>> [str(_suited_to(each)) for each in ((20, 20, 30), (250, 250, 240), (107, 142, 35))]
    ['stealth', 'sleek', 'regular']
    """
    hue, saturation, value = rgb_to_hsv(*(each / 255 for each in colour))
    if value < 0.3:
        return ArmyStyle.STEALTH
    if saturation < 0.25:
        return ArmyStyle.SLEEK if value > 0.7 else ArmyStyle.TRENCH
    if 15 < 360 * hue < 60 and (saturation < 0.5 or value < 0.65):  # Khaki and brown.
        return ArmyStyle.TRENCH
    return next(style for most, style in _BY_HUE if 360 * hue <= most)


def _parsed(colour: str) -> Colour | None:
    try:
        return tuple(pygame.Color(colour))[:3] if colour else None
    except ValueError:  # It is still being typed, or a save has been edited.
        return None

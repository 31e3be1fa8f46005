"""The styles in which an army's models can be drawn (A13). No rule reads one."""

from enum import StrEnum, auto


class ArmyStyle(StrEnum):
    """Each has its own troops, vehicles and ships."""

    REGULAR = auto()
    ARMOURED = auto()
    SLEEK = auto()
    TRENCH = auto()
    RAIDER = auto()
    STEALTH = auto()
    KNIGHTLY = auto()
    ALIEN = auto()

"""Calling each side by its player's name, or its force's.

Rules, saves and scripts know only Red and Blue, and write them into text. That text is converted
once, where it is laid out for a person to read, so the log of any save reads the same way.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from game.engine.sides import BySide, Side
from game.engine.spelling import folded
from game.formats.lengths import Verbatim

LONGEST = 28
"""Characters. A longer name is cut, so that it leaves room for the rest of a sentence."""

_COLOURS = BySide(Side.RED.label, Side.BLUE.label)
_COLOUR = re.compile(r"\b(?:Red|Blue)\b")
_LITERALS = (
    r"`[^`\n]*`",  # A sample of script.
    r"(?:^|(?<!\S)/(?=\S))[^\n:]*?\.(?:toml|json|html|png|jpe?g)\b",  # A file's name.
)
_NUMBERLESS = {  # What follows a side in the rules' sentences, and the same for one or for many.
    "wins": "won",
    "concedes": "conceded",
    "rewinds": "rewound",
    "is active": "to act",
    "has no units left": "had no units left",
    "has no AP": "ran out of AP",
    "has not met": "did not meet",
    "has made": "made",
    "has chosen": "chose",
    "has done": "did",
}
_PRONOUNS = {": it held": " for holding", " its secret objective": " the secret objective"}
_SINGULAR = "has|is|was|does|knows|sees|scores|holds|needs|takes|goes|wins|loses|decides"
_MENTION = (
    r"(?<![\w/\\-])(?P<colour>Red|Blue)(?![\w/\\-])"
    rf"(?:(?P<owns>'s\b)|(?P<unit> unit\b)| (?P<verb>{'|'.join(_NUMBERLESS)})\b"
    rf"|(?P<count> has)(?= \d)|(?=(?P<singular> (?:{_SINGULAR})\b)))?"
)
_MAY_BE_PLURAL = re.compile(r"(?:s|men|folk|people)\b|\band\b|[&+]", re.IGNORECASE)


@dataclass(frozen=True)
class SideNames:
    """What each side is called, and among which texts that only seem to mention one."""

    names: BySide[str] = _COLOURS
    spared: frozenset[str] = frozenset()

    @staticmethod
    def of(red: str, blue: str) -> "SideNames":
        """A side with no name goes by its colour, and one that could be mistaken by both.

        >>> SideNames.of("Ada", "").names, SideNames.of("Sam", "sam")[Side.BLUE]
        (BySide(red='Ada', blue='Blue'), 'sam (Blue)')
        """
        given = BySide(_shortened(red) or _COLOURS.red, _shortened(blue) or _COLOURS.blue)

        def distinct(side: Side) -> str:
            name, taken = given[side], (given[side.other], side.other.label)
            is_taken = (folded(name) or name) in (folded(each) or each for each in taken)
            return f"{name} ({side.label})" if is_taken and name != side.label else name

        names = BySide(*map(distinct, Side))
        return SideNames(names).sparing(names[side] for side in Side if names[side] != side.label)

    def __getitem__(self, side: Side) -> Verbatim:
        return Verbatim(self.names[side])

    def with_colour(self, side: Side) -> Verbatim:
        """For where no colour can be shown, or a flag such as `--red` must be matched to it.

        >>> SideNames.of("Ada", "").with_colour(Side.RED), COLOURS.with_colour(Side.RED)
        ('Ada (Red)', 'Red')
        """
        name, colour = self.names[side], f" ({side.label})"
        return Verbatim(name if name == side.label else name.removesuffix(colour) + colour)

    def sparing(self, texts: Iterable[str]) -> "SideNames":
        """The same, but leaving these as they are, wherever they come in a text."""
        return SideNames(self.names, self.spared.union(filter(_COLOUR.search, texts)))

    def convert(self, text: str) -> str:
        """The text with the sides' names, in words that are right for one player or for many.

        >>> names = SideNames.of("Reedcutters", "Ada").sparing(["Red Lancers"])
        >>> names.convert("Red wins: Blue's last shot missed Red Lancers in Red's zone")
        "Reedcutters won: Ada's last shot missed Red Lancers in Reedcutters' zone"
        """
        if isinstance(text, Verbatim) or not ("Red" in text or "Blue" in text):
            return text
        return _converted(text, self)


COLOURS = SideNames()


def _shortened(name: str) -> str:
    name = " ".join(name.split())
    return name if len(name) <= LONGEST else name[: LONGEST - 1].rstrip() + "…"


def _possessive(name: str) -> str:
    return name + ("'" if name.endswith("s") else "'s")


@lru_cache(maxsize=16)
def _pattern(spared: frozenset[str]) -> re.Pattern[str]:
    """It matches what must be left alone too, so that no side is found inside that."""
    texts = (
        rf"(?<!\w)(?i:{re.escape(each[0])}){re.escape(each[1:])}(?!\w)"  # It may begin a sentence.
        for each in sorted(spared, key=len, reverse=True)
    )
    return re.compile("|".join((*texts, *_LITERALS, *_PRONOUNS, _MENTION)), re.MULTILINE)


@lru_cache(maxsize=2048)
def _converted(text: str, sides: SideNames) -> str:
    is_about_a_name = any(text.startswith(f"{e.label} ") for e in Side if sides[e] != e.label)

    def rewritten(found: re.Match[str]) -> str:
        if found[0] in _PRONOUNS and is_about_a_name:
            return _PRONOUNS[found[0]]
        colour = found["colour"]
        if not colour or (name := sides.names[Side(colour.lower())]) == colour:
            return found[0]
        if found["owns"]:
            return _possessive(name)
        if found["unit"]:
            return f"unit of {name}"
        if found["verb"] or found["count"]:
            return f"{name} {_NUMBERLESS.get(found['verb'], 'got')}"
        if found["singular"] and _MAY_BE_PLURAL.search(name):
            return f"{_possessive(name)} side"
        return name

    return _pattern(sides.spared).sub(rewritten, text)

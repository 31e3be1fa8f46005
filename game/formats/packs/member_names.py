"""The names of the files in a pack, which must mean the same on every system."""

import posixpath
import re
from pathlib import PureWindowsPath

from game.formats.limits import LONGEST_NAME

_FORBIDDEN = re.compile(r'[<>:"|?*\\\x00-\x1f\x7f-\x9f\ud800-\udfff]')
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\.|$)", re.IGNORECASE)
_LONGEST_PART = 255  # Bytes, on most file systems.
_LONGEST_STEM = 50


def member_named(name: str, folder: str = "") -> str | None:
    r"""Where a path leads from one of a pack's folders; None if it leaves the pack.

    >>> member_named(r"..\pictures\tank.png", "armies"), member_named("../raid.toml")
    ('pictures/tank.png', None)
    """
    path = posixpath.normpath(posixpath.join(folder, name.replace("\\", "/")))
    return None if PureWindowsPath(name).anchor or path.split("/")[0] == ".." else path


def name_fault(member: str) -> str | None:
    """Why some system could not hold a file of that name."""
    parts = member.split("/")
    if mark := _FORBIDDEN.search(member):
        return f"has {mark[0]!a} in its name"
    if len(member) > LONGEST_NAME or any(len(each.encode()) > _LONGEST_PART for each in parts):
        return "has too long a name"
    if any(_DEVICE.match(each) or each.endswith((".", " ")) for each in parts):
        return "has a name that Windows does not allow"
    return None


def portable_name(stem: str, suffix: str) -> str:
    """
    >>> portable_name("Raid: why?", ".toml"), portable_name("aux", ".png")
    ('Raid- why-.toml', '_aux.png')
    """
    stem = _FORBIDDEN.sub("-", stem)[:_LONGEST_STEM].strip(". ") or "untitled"
    return f"{'_' * bool(_DEVICE.match(stem))}{stem}{suffix}"

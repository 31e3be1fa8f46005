"""Taking the user's folders out of text that may be passed on, such as a report or a log."""

import html
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import game
from game.formats.folders import saves_folder


class Anonymiser:
    """Cuts each path down to the part below the deepest of the folders that it knows.

    Those are the current, the home and the program's folders, and the one that `files` share.

    >>> Anonymiser(["/ada/maps/old/a.toml", "/ada/maps/a.toml"])("see /ada/maps/old/a.toml")
    'see old/a.toml'
    """

    def __init__(self, files: Iterable[str | Path] = ()) -> None:
        folders = [Path.cwd(), saves_folder().parent, Path(game.__file__).parents[1]]
        folders += map(Path, (os.path.expanduser("~"), *sys.path))  # noqa: PTH111 - never raises.
        folders += _common_folders([Path(each) for each in files if Path(each).is_absolute()])
        spellings = {text for each in folders for text in _spellings(each.absolute())}
        either = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
        self._pattern = re.compile(rf"(?<![\w./\\-])(?:{either})[/\\]+")

    def __call__(self, text: str) -> str:
        return self._pattern.sub("", text)


def _common_folders(files: list[Path]) -> list[Path]:
    """The one folder that the files outside the current folder share, or else each file's own."""
    folders = [each.parent for each in files if not each.is_relative_to(Path.cwd())]
    with suppress(ValueError):
        if (shared := Path(os.path.commonpath(folders))).name:
            return [shared]
    return folders


def _spellings(folder: Path) -> Iterator[str]:
    """As it is, with either slash, in a Python string and in a web page."""
    if folder.name:
        yield from (str(folder), folder.as_posix(), repr(str(folder))[1:-1])
        yield html.escape(str(folder)).replace("&#x27;", "&#39;")  # As Jinja spells it.

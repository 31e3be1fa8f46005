"""Web pages that need no other file. Each template extends `page.html`, which has the style."""

from base64 import b64encode
from collections.abc import Callable

from game import __version__
from game.formats.checksums import sealed
from game.formats.folders import ASSETS
from game.formats.lengths import IN_INCHES, Lengths, Verbatim
from game.formats.side_names import COLOURS, SideNames


def render(
    template: str,
    anonymise: Callable[[str], str] = str,
    /,
    lengths: Lengths = IN_INCHES,
    names: SideNames = COLOURS,
    **values: object,
) -> str:
    """Fill in a file of `assets/templates`. Every value is escaped, so names stay text."""
    from jinja2 import Environment, FileSystemLoader, StrictUndefined  # Slow to import.

    def converted(value: object) -> object:
        """Plain text only: a subclass of `str` is markup, or else `Verbatim`."""
        return lengths.convert(names.convert(value)) if type(value) is str else value

    environment = Environment(
        loader=FileSystemLoader(ASSETS / "templates"),
        autoescape=True,
        finalize=converted,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    page = environment.get_template(template).render(version=__version__, names=names, **values)
    return sealed(anonymise(page).encode(errors="replace")).decode()


def inline(picture: bytes, kind: str) -> str:
    """A data URL for the picture.

    >>> inline(b"<svg/>", "svg+xml")
    'data:image/svg+xml;base64,PHN2Zy8+'
    """
    return Verbatim(f"data:image/{kind};base64,{b64encode(picture).decode()}")

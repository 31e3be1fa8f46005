"""The command that imports other programs' maps."""

from pathlib import Path
from typing import Annotated

import typer

from game.cli.options import AsJson, Force, print_json
from game.engine.errors import InvalidInputError

commands = typer.Typer()

_MOST_NAMES = 20


@commands.command("import")
def import_(
    file: Annotated[Path, typer.Argument(metavar="FILE")],
    out: Annotated[Path, typer.Option("-o", "--out", metavar="MAP.toml", help="The map to write.")],
    scale: Annotated[float, typer.Option(metavar="INCHES", help="The side of a square.")] = 2,
    as_: Annotated[
        list[str] | None,
        typer.Option("--as", metavar="NAME=KIND", help="Say what something is: crates=barricade."),
    ] = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Make a map from a Universal VTT file or a Tiled map."""
    from game.formats.text import printable
    from game.importers.conversion import import_map

    if out.suffix.lower() != ".toml":
        raise InvalidInputError(f"-o {out}: a map's name ends in .toml")
    report = import_map(file, out, scale, dict(map(_name_and_kind, as_ or ())), force)
    if as_json:
        print_json({"map": str(out), **report.notes})
        return
    print(f"Wrote {out}")
    for title, lines in report.sections.items():
        print(f"{title}:", *lines, sep="\n  ")
    if report.names and (report.guessed or not report.board.terrain):
        names = ", ".join(report.names[:_MOST_NAMES]) + ", ..." * (len(report.names) > _MOST_NAMES)
        print(f"To say what something is, add --as NAME=KIND. The file's names: {printable(names)}")


def _name_and_kind(given: str) -> tuple[str, str]:
    name, _, kind = given.rpartition("=")
    if not name.strip():
        raise InvalidInputError(f"--as {given}: write NAME=KIND, such as crates=barricade")
    return name, kind

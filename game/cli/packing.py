"""`snapfire pack`."""

from pathlib import Path
from typing import Annotated

import typer

from game.cli.options import Force, remark
from game.engine.errors import InvalidInputError
from game.formats.folders import ARMIES, DOCTRINES
from game.formats.overwriting import Output
from game.formats.packs.unpacking import SUFFIX, SUFFIXES
from game.match.loading import locate
from game.match.packing import packed
from game.rules.wording import count

commands = typer.Typer()


@commands.command()
def pack(
    name: Annotated[str, typer.Argument(metavar="FILE", help="A scenario, army, map or save.")],
    output: Annotated[
        Path | None,
        typer.Option("-o", "--output", metavar=f"NAME{SUFFIX}", help="Else named after FILE."),
    ] = None,
    force: Force = False,
) -> None:
    """Put a scenario, an army or a save in one file to share, with all that it needs."""
    path = locate(name, "scenario, army or save", ARMIES, DOCTRINES)
    output = output or Path(f"{path.stem}{SUFFIX}")
    if output.suffix.lower() not in SUFFIXES:
        raise InvalidInputError(f"-o {output}: a pack's name ends in {SUFFIX}")
    made = packed(path, output)
    # It may be the only copy of what it holds, so an earlier pack is not replaced unasked.
    Output(output, force=force).write(made.data)
    for note in made.notes:
        remark(note)
    print(f"Wrote {output}, with {count(len(made.names), 'file')}:", *made.names, sep="\n  ")

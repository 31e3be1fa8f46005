"""Armies on the command line: `snapfire roster`, and the armies in `snapfire list`."""

from pathlib import Path
from typing import Annotated

import typer

from game.cli.options import Force, print_json, remark
from game.engine.errors import InvalidInputError, SnapfireError
from game.formats.lengths import LengthUnit
from game.formats.overwriting import PAGE, Output
from game.reports.roster import roster_page
from game.scenarios.armies import Army, army_catalogue, load_army
from game.scenarios.name_clashes import name_clashes

commands = typer.Typer()


@commands.command()
def roster(
    name: Annotated[str, typer.Argument(metavar="ARMY", help="An army's name or file.")],
    output: Annotated[Path, typer.Option("-o", "--output", metavar="OUT.html")],
    cm: Annotated[bool, typer.Option("--cm", help="Give lengths in centimetres.")] = False,
    force: Force = False,
) -> None:
    """Write an army's roster as one web page, to print. It needs no display."""
    army, page = load_army(name), Output(output, PAGE, force)
    if output.suffix.lower() not in (".html", ".htm"):
        raise InvalidInputError(f"-o {output}: the roster is a web page; end its name with .html")
    page.check()
    for note in army.notes:
        remark(note)
    page.write(roster_page(army, LengthUnit.CENTIMETRES if cm else LengthUnit.INCHES).encode())


def list_armies(as_json: bool, remarks_on_clashes: bool = True) -> None:
    listed, problems = army_catalogue()
    armies: dict[str, Army] = {}
    for each in sorted(listed, key=lambda each: each.ruleset.name):
        try:
            armies[each.key] = load_army(each.path)
        except SnapfireError as error:
            problems.append(str(error))
    for problem in problems:
        if remarks_on_clashes or problem not in name_clashes().values():
            remark(f"Left out: {problem}")
    if as_json:
        keys = "name", "ruleset", "title", "models", "points"
        rows = ((key, a.ruleset.name, a.name, a.models, a.points) for key, a in armies.items())
        print_json([dict(zip(keys, row, strict=True)) for row in rows])
        return
    for key, army in armies.items():
        title = f"{army.name}, {army.points:g} points"
        print(f"{key:<26} {army.ruleset.name:<14}{'army':<10}{army.models:>3} models  {title}")

"""The `snapfire` command."""

import io
import sys
from typing import Annotated

import typer

from game import __version__
from game.cli import editing, importing, lookups, simulate, situations, window
from game.cli.shared import BAD_INPUT
from game.engine.errors import SnapfireError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


@app.callback(invoke_without_command=True)
def menu(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """A tabletop-wargame simulator that referees reactions. With no command, opens the menu."""
    if version:
        print(f"snapfire {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        window.open_menu()


for module in (window, editing, importing, lookups, simulate, situations):
    app.add_typer(module.commands)


def main(arguments: list[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Names may be in any script.
    try:
        app(arguments, prog_name="snapfire")
    except SnapfireError as error:
        print(error, file=sys.stderr)
        sys.exit(BAD_INPUT)

"""All the commands, as one program."""

from typing import Annotated

import typer

from game import __version__
from game.cli import armies, importing, lookups, packing, simulate, situations, window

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
        from game.ui.launch import open_window

        open_window()


for module in (window, armies, importing, lookups, packing, simulate, situations):
    app.add_typer(module.commands)

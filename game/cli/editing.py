"""The command that opens the editor."""

from typing import Annotated

import typer

from game.formats.folders import BOARDS, SCENARIOS
from game.formats.library import find

commands = typer.Typer()


@commands.command()
def edit(name: Annotated[str | None, typer.Argument(metavar="[FILE]")] = None) -> None:
    """Open the editor, on a map or a scenario if one is named. Another program's is imported."""
    from game.editor.draft import Draft
    from game.importers.detection import is_foreign

    path = None if name is None else find(name, "map or scenario", SCENARIOS, BOARDS)
    foreign = path if path and is_foreign(path) else None
    draft = Draft.open(path) if path and not foreign else None

    from game.ui.editor.home import open_editor
    from game.ui.launch import open_window

    open_window(first=lambda app: open_editor(app, draft, foreign))

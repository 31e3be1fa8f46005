"""The commands that draw: play, replay, report, render and edit. Each imports pygame late."""

import re
from pathlib import Path
from typing import Annotated

import typer

from game.bots.ladder import BOTS
from game.cli.options import Force, RulesetName, Sets, remark
from game.engine.errors import InvalidInputError
from game.engine.sides import Side
from game.formats.folders import BOARDS, SCENARIOS
from game.formats.library import find
from game.formats.overrides import parse_settings
from game.formats.overwriting import PAGE, PICTURE, Output
from game.match import loading, saves
from game.match.match import Match
from game.match.seats import consult
from game.scenarios.loading import load_board
from game.training.tutorials import is_tutorial, load_tutorial

commands = typer.Typer()

_WHO = "human, a bot, a doctrine's name or file, scenario, or module:Class"


@commands.command()
def play(
    name: Annotated[str, typer.Argument(metavar="SCENARIO_OR_SAVE")],
    red: Annotated[str | None, typer.Option(metavar="WHO", help=_WHO)] = None,
    blue: Annotated[str | None, typer.Option(metavar="WHO", help=_WHO)] = None,
    seed: Annotated[
        int | None, typer.Option(help="A new game's dice; a save keeps its own.")
    ] = None,
    sets: Sets = None,
    ruleset: RulesetName = None,
) -> None:
    """Go straight into a game. Both sides are human unless a drill, save or flag says otherwise."""
    match = loading.open_match(name, seed, parse_settings(sets or []), ruleset, remark)
    for side, who in zip(Side, (red, blue), strict=True):
        if who:
            match.seat(side, who)
    if not (red or blue or sets or ruleset) and is_tutorial(path := loading.locate(name)):
        match = load_tutorial(path).match()
    remark(match.notice)

    from game.ui.launch import open_window

    open_window(match)


@commands.command()
def replay(name: Annotated[str, typer.Argument(metavar="SAVE")]) -> None:
    """Watch a saved game again, step through it, or play on from any point."""
    match = loading.open_save(name)
    remark(match.notice)

    from game.ui.launch import open_window

    open_window(match, is_replay=True)


@commands.command()
def report(
    name: Annotated[str, typer.Argument(metavar="SAVE")],
    output: Annotated[Path, typer.Option("-o", "--output", metavar="OUT.html")],
    debrief: Annotated[bool, typer.Option(help="Name the costliest decisions.")] = True,
    force: Force = False,
) -> None:
    """Write a saved game's battle report as one web page. It needs no display."""
    match = loading.open_save(name)
    remark(match.notice)
    page = Output(output, PAGE, force)
    if output.suffix.lower() not in (".html", ".htm"):
        raise InvalidInputError(f"-o {output}: the report is a web page; end its name with .html")
    page.check()

    from game.ui.launch import report_page

    page.write(report_page(match, debrief).encode())


@commands.command()
def render(
    name: Annotated[str, typer.Argument(metavar="SCENARIO_OR_SAVE_OR_MAP")],
    output: Annotated[Path, typer.Option("-o", "--output", metavar="OUT.png")],
    size: Annotated[str, typer.Option(metavar="WxH")] = "1920x1080",
    force: Force = False,
) -> None:
    """Draw the game window as a picture. It needs no display."""
    given = re.fullmatch(r"\s*(\d{1,5})\s*[xX×]\s*(\d{1,5})\s*", size)
    if not given or not all(64 <= int(side) <= 8192 for side in given.groups()):
        raise InvalidInputError(f"--size {size}: write WxH, each from 64 to 8192, as in 1920x1080")
    path = loading.locate(name, "scenario, save or map")
    picture = Output(output, PICTURE, force)
    picture.check(inputs=[path])
    subject = load_board(path) if loading.is_map(path) else _deployed(path)
    board = subject.game.state.board if isinstance(subject, Match) else subject
    if board.picture:
        picture.check(inputs=[Path(board.picture.file)])

    from game.ui.launch import render_picture

    kind = "jpg" if output.suffix.lower() in (".jpg", ".jpeg") else "png"
    picture.write(render_picture(subject, (int(given[1]), int(given[2])), kind))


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


def _deployed(path: Path) -> Match:
    """A save as it stands, or a scenario once bots have put its forces on the table."""
    match = loading.open_match(str(path), 1, {})
    remark(match.notice)
    while not saves.is_save(path) and match.game.question and not match.game.state.turn:
        match.game.answer(consult(BOTS["veteran"], match.game).answer)
    return match

"""The commands that draw: play, replay, report, render and edit. Each imports pygame late."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from game.bots.ladder import BOTS
from game.cli.options import ArmyName, Force, RulesetName, Sets, View, chosen_view, remark
from game.engine.errors import InvalidInputError
from game.engine.records import evolve
from game.engine.sides import Side
from game.formats.folders import ARMIES, BOARDS, SCENARIOS
from game.formats.library import find
from game.formats.overrides import parse_settings
from game.formats.overwriting import PAGE, PICTURE, Output
from game.match import loading, saves
from game.match.match import Match
from game.match.seats import consult
from game.scenarios.armies import Armies, army_called, load_armies
from game.scenarios.boards import load_board
from game.training.tutorials import is_tutorial, load_tutorial

T = TypeVar("T")

commands = typer.Typer()

_WHO = "human, a bot, a doctrine's name or file, scenario, or module:Class"


@commands.command()
def play(
    name: Annotated[str, typer.Argument(metavar="SCENARIO_OR_SAVE")],
    red: Annotated[str | None, typer.Option(metavar="WHO", help=_WHO)] = None,
    blue: Annotated[str | None, typer.Option(metavar="WHO", help=_WHO)] = None,
    red_army: ArmyName = None,
    blue_army: ArmyName = None,
    seed: Annotated[
        int | None, typer.Option(help="A new game's dice; a save keeps its own.")
    ] = None,
    sets: Sets = None,
    ruleset: RulesetName = None,
    no_coach: Annotated[bool, typer.Option("--no-coach", help="Switch the coach off.")] = False,
) -> None:
    """Go straight into a game. Both sides are human unless a drill, save or flag says otherwise."""
    from game.ui.launch import open_window

    def set_out() -> Match:
        settings, armies, notes = (
            parse_settings(sets or []),
            load_armies(red_army, blue_army),
            list[str](),
        )
        match = loading.open_match(name, seed, settings, ruleset, notes.append, armies)
        for side, who in zip(Side, (red, blue), strict=True):
            if who:
                match.seat(side, who)
        if not (red or blue or sets or ruleset or armies) and is_tutorial(
            path := loading.locate(name)
        ):
            match = load_tutorial(path).match()
        if no_coach:
            match.seating = evolve(match.seating, coach=False)
        _tell(notes, match)
        return match

    open_window(_while_loading("Setting out the battle", set_out))


@commands.command()
def replay(name: Annotated[str, typer.Argument(metavar="SAVE")], view: View = None) -> None:
    """Watch a saved game again, step through it, or play on from any point."""
    match = _while_loading("Opening the save", lambda: loading.open_save(name))
    view = view and chosen_view(match, view)
    remark(match.notice)

    from game.ui.launch import open_window

    open_window(match, is_replay=True, viewpoint=view)


@commands.command()
def report(
    name: Annotated[str, typer.Argument(metavar="SAVE")],
    output: Annotated[Path, typer.Option("-o", "--output", metavar="OUT.html")],
    debrief: Annotated[bool, typer.Option(help="Name the costliest decisions.")] = True,
    view: View = None,
    force: Force = False,
) -> None:
    """Write a saved game's battle report as one web page. It needs no display."""
    match = loading.open_save(name)
    view = chosen_view(match, view)
    remark(match.notice)
    page = Output(output, PAGE, force)
    if output.suffix.lower() not in (".html", ".htm"):
        raise InvalidInputError(f"-o {output}: the report is a web page; end its name with .html")
    page.check()

    from game.ui.launch import report_page

    page.write(report_page(match, debrief, view).encode())


@commands.command()
def render(
    name: Annotated[str, typer.Argument(metavar="SCENARIO_OR_SAVE_OR_MAP")],
    output: Annotated[Path, typer.Option("-o", "--output", metavar="OUT.png")],
    size: Annotated[str, typer.Option(metavar="WxH")] = "1920x1080",
    red_army: ArmyName = None,
    blue_army: ArmyName = None,
    view: View = None,
    force: Force = False,
) -> None:
    """Draw the game window as a picture. It needs no display."""
    given = re.fullmatch(r"\s*(\d{1,5})\s*[xX×]\s*(\d{1,5})\s*", size)
    if not given or not all(64 <= int(side) <= 8192 for side in given.groups()):
        raise InvalidInputError(f"--size {size}: write WxH, each from 64 to 8192, as in 1920x1080")
    path = loading.locate(name, "scenario, save or map")
    picture = Output(output, PICTURE, force)
    picture.check(inputs=[path])
    armies = load_armies(red_army, blue_army)
    subject = load_board(path) if loading.is_map(path) and not armies else _deployed(path, armies)
    board = subject.game.state.board if isinstance(subject, Match) else subject
    if board.picture:
        picture.check(inputs=[Path(board.picture.file)])
    if view and isinstance(subject, Match) and saves.is_save(path):  # A scenario is no secret.
        view = chosen_view(subject, view)

    from game.ui.launch import render_picture

    kind = "jpg" if output.suffix.lower() in (".jpg", ".jpeg") else "png"
    picture.write(render_picture(subject, (int(given[1]), int(given[2])), kind, view))


@commands.command()
def edit(name: Annotated[str | None, typer.Argument(metavar="[FILE]")] = None) -> None:
    """Edit a map, a scenario or an army. Another program's map is imported."""
    _while_loading("Opening the editor", lambda: _editor_opener(name))()


def _editor_opener(name: str | None) -> Callable[[], None]:
    from game.editor.armies.draft import ArmyDraft, is_army_file
    from game.editor.draft import Draft
    from game.importers.detection import is_foreign
    from game.ui import launch

    path = None if name is None else _to_edit(name)
    if path and is_army_file(path):
        return partial(launch.open_army_builder, ArmyDraft.open(path))
    foreign = path if path and is_foreign(path) else None
    draft = Draft.open(path) if path and not foreign else None

    from game.ui.editor.home import open_editor

    return partial(launch.open_window, first=lambda app: open_editor(app, draft, foreign))


def _while_loading(words: str, work: Callable[[], T]) -> T:
    from game.ui.loading import run

    return run(words, work)


def _to_edit(name: str) -> Path:
    try:
        return find(name, "map, scenario or army", SCENARIOS, BOARDS, ARMIES)
    except InvalidInputError:
        if path := army_called(name):
            return path
        raise


def _tell(notes: list[str], match: Match) -> None:
    for line in dict.fromkeys((*notes, *match.notice.splitlines())):
        remark(line)


def _deployed(path: Path, armies: Armies) -> Match:
    """A save as it stands, or a scenario once bots have put its forces on the table."""
    notes: list[str] = []
    match = loading.open_match(str(path), 1, {}, None, notes.append, armies)
    _tell(notes, match)
    while not saves.is_save(path) and match.game.question and not match.game.state.turn:
        match.game.answer(consult(BOTS["veteran"], match.game).answer)
    return match

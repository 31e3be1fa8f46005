"""`snapfire sim`: bot games with no window."""

import os
import sys
from pathlib import Path
from time import perf_counter
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import track

from game.cli.shared import FAILED, AsJson, OnMap, Sets, print_json
from game.engine.sides import BySide, Side
from game.files.opening import open_scenario
from game.files.overrides import parse_settings
from game.lab.batch import Batch, Tally
from game.rules.common.words import count

commands = typer.Typer()


@commands.command()
def sim(
    scenario: Annotated[str, typer.Argument(help="A bundled name, a scenario file or a save.")],
    games: Annotated[int, typer.Option("-n", "--games", min=1, help="How many games.")] = 100,
    seed: Annotated[int, typer.Option(help="The first game's seed; the rest count up.")] = 1,
    red: Annotated[str, typer.Option(metavar="BOT")] = "veteran",
    blue: Annotated[str, typer.Option(metavar="BOT")] = "veteran",
    jobs: Annotated[int | None, typer.Option(min=1, help="Processes; one a core if unset.")] = None,
    sets: Sets = None,
    ruleset: OnMap = None,
    keep: Annotated[Path | None, typer.Option(metavar="DIR", help="Save each game here.")] = None,
    as_json: AsJson = False,
) -> None:
    """Play a scenario many times between bots, and count what happened."""
    tally = Tally(open_scenario(scenario, parse_settings(sets or []), ruleset))
    batch = Batch.of(tally.scenario, BySide(red, blue), keep)
    outcomes = batch.run(range(seed, seed + games), min(jobs or os.cpu_count() or 1, games))
    began, console = perf_counter(), Console(stderr=True)
    quiet = not console.is_terminal
    for outcome in track(
        outcomes, "Playing", games, console=console, transient=True, disable=quiet
    ):
        tally.add(outcome)
    print(f"{count(games, 'game')} in {perf_counter() - began:.1f} s", file=sys.stderr)
    if as_json:
        print_json(tally.as_json())
    else:
        _print_summary(tally, batch.players)
    if tally.errors:
        raise typer.Exit(FAILED)


def _print_summary(tally: Tally, players: BySide[str]) -> None:
    scenario, games = tally.scenario, tally.games
    print(f"{scenario.state.mission.title} ({scenario.ruleset.title}), {count(games, 'game')}")
    results = {f"{side.label} ({players[side]}) wins": tally.wins[side] for side in Side}
    results |= {"Draws": tally.wins[None], "Errors": len(tally.errors)}
    for label, total in results.items():
        print(f"  {label:<24}{total:>6}{total / games:>7.0%}")
    print(f"{'a game':>32}  games with any")
    print(f"  {'decisions':<24}{tally.decisions / games:>6.1f}")
    totals = {name: tally.reactions[name] for name in tally.reaction_names}
    for name, total in ({"paused_moves": tally.paused_moves} | totals).items():
        print(f"  {name:<24}{total / games:>6.1f}{tally.games_with[name] / games:>7.0%}")
    for error in tally.errors:
        print(f"Seed {error['seed']}: {error['error']}")

"""`snapfire sim` and `snapfire balance`: bot games with no window."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Annotated, Any

import typer

from game.cli import batches
from game.cli.options import (
    BAD_INPUT,
    ArmyName,
    AsJson,
    Force,
    RulesetName,
    Sets,
    print_json,
    remark,
)
from game.cli.summary import SummaryPrinter
from game.formats.overrides import parse_settings
from game.formats.overwriting import OverwriteError
from game.formats.writing import WriteError
from game.lab.balance import BalanceSearch
from game.lab.batch import TIMEOUT, Seats
from game.lab.study import SeedOutcomes, Study, seeds_from
from game.lab.variants import (
    ValueRange,
    before_and_after,
    games_named,
    parse_sweeps,
    variants_of,
    varied,
)
from game.match.loading import open_scenario
from game.reports.games_csv import GamesCsv
from game.reports.output_files import KeptGames, report_files
from game.scenarios.armies import load_armies
from game.scenarios.opponents import bots_for

commands = typer.Typer()


@commands.command()
def sim(
    scenario: batches.ScenarioName,
    games: batches.Games = None,
    until_sure: batches.UntilSure = False,
    seed: batches.Seed = 1,
    red: batches.BotName = None,
    blue: batches.BotName = None,
    red_army: ArmyName = None,
    blue_army: ArmyName = None,
    swap_sides: batches.SwapSides = False,
    sets: Sets = None,
    baseline: Annotated[
        bool | None,
        typer.Option(help="Compare --set with the unchanged scenario. On, except with --json."),
    ] = None,
    sweep: Annotated[
        list[str] | None,
        typer.Option(metavar="KEY=A,B,C", help="Compare several values of a rule or a stat."),
    ] = None,
    against: Annotated[
        list[str] | None, typer.Option(metavar="SCENARIO", help="Compare with another scenario.")
    ] = None,
    ruleset: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="Play with this game's stock forces; `all` compares the games."
        ),
    ] = None,
    keep: Annotated[Path | None, typer.Option(metavar="DIR", help="Save each game here.")] = None,
    report: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Write a web page with heat maps, and a CSV file, here."),
    ] = None,
    force: Force = False,
    jobs: batches.Jobs = None,
    cluster: batches.ClusterAddress = None,
    timeout: batches.Timeout = TIMEOUT,
    as_json: AsJson = False,
) -> None:
    """Play a scenario many times between bots: is it balanced, and does a change matter?"""
    settings, rulesets = parse_settings(sets or []), games_named(ruleset)
    armies, is_list = load_armies(red_army, blue_army), bool(sweep or against or rulesets[1:])
    if settings and not is_list and (not as_json if baseline is None else baseline):
        variants = before_and_after(scenario, rulesets[0], settings, armies)
    else:
        names = [scenario, *(against or [])]
        variants = variants_of(names, rulesets, settings, parse_sweeps(sweep or []), armies)
    scenarios = [each.scenario for each in variants]
    seats = Seats.of(*bots_for(red, blue, scenarios, swap_sides), swap_sides)
    seeds = seeds_from(seed, games, until_sure)
    study = Study(variants, seats, seeds, keep is not None, timeout, until_sure)
    if report:
        report_files(report, force)
    kept = keep and KeptGames(study, keep, force)
    with closing(GamesCsv(study)) as rows:
        with batches.running(jobs, cluster) as run:
            for outcomes in _play_and_keep(run, study, kept, timeout) if kept else run.play(study):
                if report:
                    rows.add(outcomes)
        try:
            if as_json:
                print_json(_json_of(study, is_list))
            else:
                SummaryPrinter().study(study, None if is_list else study.totals[-1])
        finally:  # The output may be a pipe that has closed.
            if report and study.played:
                from game.reports.study_report import write_report  # The charts are slow to import.

                remark(f"Wrote {write_report(study, rows, report, force)}")
    raise typer.Exit(run.status)


@commands.command()
def balance(
    scenario: batches.ScenarioName,
    vary: Annotated[
        str,
        typer.Option(
            metavar="KEY=LOW..HIGH[:STEP]", help="What to search: units.ember-rifles.models=2..8."
        ),
    ],
    games: batches.Games = None,
    until_sure: batches.UntilSure = False,
    seed: batches.Seed = 1,
    red: batches.BotName = None,
    blue: batches.BotName = None,
    red_army: ArmyName = None,
    blue_army: ArmyName = None,
    swap_sides: batches.SwapSides = False,
    sets: Sets = None,
    ruleset: RulesetName = None,
    jobs: batches.Jobs = None,
    cluster: batches.ClusterAddress = None,
    timeout: batches.Timeout = TIMEOUT,
    as_json: AsJson = False,
) -> None:
    """Search one number for the value that gives an even game. Each value tried takes -n games."""
    settings, armies = parse_settings(sets or []), load_armies(red_army, blue_army)
    # Opened first, so that its own faults are not blamed on --vary.
    opened = open_scenario(scenario, settings, ruleset, armies)
    search = BalanceSearch(
        ValueRange.parse(vary),
        lambda more: varied(scenario, ruleset, settings, more, "--vary", armies),
        Seats.of(*bots_for(red, blue, [opened], swap_sides), swap_sides),
        seeds_from(seed, games, until_sure),
        timeout,
        until_sure,
    )
    with batches.running(jobs, cluster) as run:
        for study in search.studies():
            for _ in run.play(study, study.variants[0].label):
                pass
    if as_json:
        print_json(search.as_json())
    else:
        SummaryPrinter().search(search)
    raise typer.Exit(run.status)


def _play_and_keep(
    run: batches.StudyRunner, study: Study, kept: KeptGames, timeout: float
) -> Iterator[SeedOutcomes]:
    """Play the study and save each game. A full disk ends it with the results so far."""
    for seeds in kept.seeds_to_compare():
        trial = Study(study.variants, study.seats, seeds, True, timeout)
        for outcomes in run.play(trial, "Comparing with the games that are there"):
            kept.check(outcomes)
    run.games = 0
    for outcomes in run.play(study):
        try:
            kept.write(outcomes)
        except OverwriteError:
            raise
        except WriteError as error:
            run.give_up(error, BAD_INPUT)
        yield outcomes


def _json_of(study: Study, is_list: bool) -> dict[str, Any]:
    found = study.as_json()
    if is_list:
        return {"variants": found}
    return found[1] | {"baseline": found[0]} if found[1:] else found[0]

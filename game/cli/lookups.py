"""The commands that answer a question at once: list, sight, odds and check."""

import re
from typing import Annotated

import typer

from game.cli.armies import list_armies
from game.cli.file_checks import FileChecker
from game.cli.options import BAD_INPUT, AsJson, Sets, print_json, remark
from game.engine.errors import InvalidInputError, SnapfireError, suggest
from game.engine.ruleset import OddsTable
from game.formats.assets import default_rules
from game.formats.overrides import parse_settings
from game.games import broken_games, ruleset_named
from game.geometry.plane import Base, Point, length
from game.geometry.sight.line_of_sight import Mover
from game.geometry.sight.seen_over import seen_over_along
from game.geometry.stretches import Stretches
from game.geometry.zones import in_range
from game.match import loading
from game.reports.heights import with_height
from game.rules.wording import count, listed, percent
from game.scenarios.boards import load_table
from game.scenarios.loading import catalogue
from game.scenarios.maps import off_table
from game.scenarios.name_clashes import name_clashes
from game.scenarios.settings import rules_with

commands = typer.Typer()


@commands.command("list")
def list_scenarios(
    armies: Annotated[bool, typer.Option("--armies", help="List only the armies.")] = False,
    as_json: AsJson = False,
) -> None:
    """List the bundled scenarios and armies, and your own."""
    if armies:
        list_armies(as_json)
        return
    scenarios, problems = catalogue()
    for problem in (*broken_games().values(), *problems):
        remark(f"Left out: {problem}")
    for clash in name_clashes().values():
        if clash not in problems:
            remark(clash)
    if as_json:
        keys = "name", "ruleset", "kind", "models"
        rows = ((each.name, each.ruleset.name, each.kind, each.models) for each in scenarios)
        print_json([dict(zip(keys, row, strict=True)) for row in rows])
        return
    for each in scenarios:
        size = f"{each.models:>3} models"
        title = each.state.mission.title
        kind = "mission" if each.kind == "battle" and each.is_mission else each.kind
        print(f"{each.name:<26} {each.ruleset.name:<14}{kind:<10}{size}  {title}")
    list_armies(as_json, remarks_on_clashes=False)


@commands.command()
def sight(
    map_name: Annotated[str, typer.Argument(metavar="MAP", help="A bundled name or a path.")],
    watcher: Annotated[str, typer.Option(metavar="X,Y", help="Where the watcher stands.")],
    path: Annotated[str, typer.Option(metavar='"X,Y X,Y ..."', help="One or more points.")],
    watcher_base: Annotated[float, typer.Option(help="Its diameter in inches.")] = 1.0,
    mover_base: Annotated[float, typer.Option(help="Its diameter in inches.")] = 1.0,
    reach: Annotated[
        float | None, typer.Option("--range", help="Also say where the mover is within this.")
    ] = None,
    sets: Sets = None,
    as_json: AsJson = False,
) -> None:
    """Say where along a path a watcher sees a mover, in inches from its start."""
    sizes = {"--watcher-base": watcher_base, "--mover-base": mover_base, "--range": reach or 0}
    for flag, value in sizes.items():
        if not 0 <= value <= 10_000:
            raise InvalidInputError(f"{flag} {value}: give a length from 0 to 10000 inches")
    board, table = load_table(map_name, parse_settings(sets or []))
    eyes = _points("--watcher", watcher, board.size)
    if len(eyes) > 1:
        raise InvalidInputError(f"--watcher {watcher}: give one point, such as 24,10")
    eye = Base(eyes[0], watcher_base / 2)
    if level := table.ground.roof_level(eye.centre):
        note = f"is inside a building's outline, so it stands on the roof, at level {level:g}"
        remark(f"The watcher {note}. For a room, draw walls.")
    mover = Mover(_points("--path", path, board.size), mover_base / 2)
    total = length(mover.path)

    def inches(stretches: Stretches) -> list[list[float]]:
        return [[round(end * total, 3) for end in stretch] for stretch in stretches]

    found = {"seen": inches(table.sight.along([(eye, mover)])[0])}
    if reach is not None:
        found["in_range"] = inches(in_range(mover.path, mover.radius, eye, reach))
    over = seen_over_along(table, eye, mover)
    if as_json:
        pieces = [{"name": e.piece.name, "kind": e.kind.value, "height": e.height} for e in over]
        print_json({"length": round(total, 3), **found} | ({"seen_over": pieces} if over else {}))
        return
    print(f'The path is {total:.2f}" long.')
    for name, stretches in found.items():
        where = ", ".join(f'from {start:.2f}" to {end:.2f}"' for start, end in stretches)
        print(f"{name.replace('_', ' ').capitalize()}: {where or 'nowhere'}")
    if over:
        level = table.sight.viewpoint(eye).level
        print(f"Seen over: {listed([*map(with_height, over)])}, from level {level:g}")


def _points(flag: str, text: str, size: Point) -> tuple[Point, ...]:
    points = []
    for word in re.sub(r"\s*,\s*", ",", text).split() or [""]:
        try:
            x, y = map(float, word.split(","))
        except ValueError:
            advice = "write X,Y, as in 24,10"
            raise InvalidInputError(f"{flag}: {word!r} is not a point; {advice}") from None
        if fault := off_table((x, y), size):
            raise InvalidInputError(f"{flag}: {word} {fault}")
        points.append((x, y))
    return tuple(points)


@commands.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def odds(
    context: typer.Context,
    ruleset_name: Annotated[str, typer.Argument(metavar="RULESET")],
    roll: Annotated[str, typer.Argument(metavar="ROLL")] = "",
    sets: Sets = None,
    as_json: AsJson = False,
) -> None:
    """Give a roll's exact odds, as in: odds antares reaction --stat 7 --pins 2.

    Name only the rule set to list its rolls.
    """
    ruleset = ruleset_named(ruleset_name)
    if not ruleset.odds:
        raise InvalidInputError(f"{ruleset.title} has no tables of odds")
    if not roll and not as_json:
        for name, each in ruleset.odds.items():
            print(f"{name} {_usage(each)}\n    {each.about}")
        return
    if roll not in ruleset.odds:
        hint = suggest(roll, ruleset.odds)
        raise InvalidInputError(f"{ruleset.name} has no roll {roll!r}; {hint}")
    table = ruleset.odds[roll]
    rules = rules_with(default_rules(ruleset), parse_settings(sets or []))
    chances = table.work_out(rules, _numbers(table, context.args))
    if as_json:
        print_json({name: str(chance) for name, chance in chances.items()})
        return
    for name, chance in chances.items():
        print(f"{name.replace('_', ' '):<12}{chance!s:>10}  {percent(chance, 1)}")


def _usage(table: OddsTable) -> str:
    needed = (f"--{flag}" + " N" * count for flag, count in table.needs.items())
    return " ".join((*needed, *(f"[--{flag} N]" for flag in table.optional)))


def _numbers(table: OddsTable, words: list[str]) -> dict[str, list[int]]:
    """Each game names its own flags, so they are read here and not by Typer."""
    given: dict[str, list[int]] = {}
    flag, known = "", (*table.needs, *table.optional)
    for word in (part for each in words for part in each.split("=")):
        if word.startswith("--") and word[2:] in known:
            flag = word[2:]
            given[flag] = []
        elif flag and word.isdecimal() and len(word) < 4:
            given[flag].append(int(word))
        elif word.startswith("--"):
            hint = suggest(word, (f"--{flag}" for flag in known))
            raise InvalidInputError(f"this roll has no {word}; {hint}")
        elif flag:
            raise InvalidInputError(f"--{flag} {word}: give a whole number from 0 to 999")
        else:
            raise InvalidInputError(f"{word!r} has no flag before it; give {_usage(table)}")
    wanted = {**table.needs, **{flag: 1 for flag in table.optional if flag in given}}
    if {flag: len(values) for flag, values in given.items()} != wanted:
        raise InvalidInputError(f"this roll needs {_usage(table)}")
    return given


@commands.command()
def check(
    files: Annotated[list[str], typer.Argument(metavar="FILE_OR_DIR...")],
    scenario: Annotated[
        str | None, typer.Option(metavar="NAME", help="Check doctrines against this scenario.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Check maps, scenarios, armies, doctrines and saves, and name all that is wrong with each."""
    against = loading.open_scenario(scenario, {}) if scenario else None
    checker, results = FileChecker(files, against), []
    for name in checker.names:
        try:
            description, warnings = checker.check(name)
        except SnapfireError as error:
            problems = str(error).splitlines()
            results.append({"file": name, "ok": False, "problems": problems, "warnings": []})
            remark(str(error))
        else:
            texts = [*map(str, warnings)]
            results.append({"file": name, "ok": True, "problems": [], "warnings": texts})
            if not as_json:
                doubts = f"with {count(len(warnings), 'warning')}: " * bool(warnings)
                lines = (line for each in warnings for line in each.lines())
                print(f"{name}: ok, {doubts}{description}", *lines, sep="\n")
    if as_json:
        print_json(results)
    if not all(result["ok"] for result in results):
        raise typer.Exit(BAD_INPUT)

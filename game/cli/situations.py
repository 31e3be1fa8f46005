"""`snapfire test` and `snapfire export`: scripted situations."""

import re
from collections.abc import Sequence
from pathlib import Path
from textwrap import indent
from typing import Annotated

import typer

from game.cli.options import BAD_INPUT, FAILED, AsJson, Force, View, chosen_view, print_json, remark
from game.engine.errors import InvalidInputError
from game.formats.overwriting import JUNIT, Output
from game.formats.text import printable
from game.formats.writing import check_writable
from game.match import loading, saves
from game.rules.wording import count
from game.scripting.situations import results
from game.scripting.situations.export_knowledge import NO_STEPS, has_secret_steps
from game.scripting.situations.export_points import (
    ExportPoint,
    decision_rows,
    entries_of,
    explain_break,
    first_break,
    points_of,
)
from game.scripting.situations.exporting import export as export_situation
from game.scripting.situations.running import SituationResult, find_situations, run_file

commands = typer.Typer()

_NAMES = "Files, folders, or bundled names; 'examples' is all the bundled ones."
_POINT = "A decision's number from --list, or a turn such as turn3."


@commands.command("test")
def run_situations(
    names: Annotated[list[str], typer.Argument(metavar="FILE_OR_DIR", help=_NAMES)],
    junit: Annotated[Path | None, typer.Option(metavar="FILE", help="Write JUnit XML.")] = None,
    log: Annotated[bool, typer.Option("--log", help="Show the log of those that pass.")] = False,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Run scripted situations: place units, force dice, and check what follows."""
    paths, skipped = find_situations(names)
    if junit and junit.suffix.lower() in (".toml", saves.SUFFIX):
        raise InvalidInputError(f"--junit {junit}: name the report to write, such as results.xml")
    if report := junit and Output(junit, JUNIT, force):
        report.check(inputs=paths)
    for path in skipped:
        remark(f"{path}: skipped, as it has no script")
    finished = []
    for path in paths:
        finished.append(result := run_file(path))
        if not as_json:
            _print_result(result, log)
        if result.error:
            remark(printable(result.error))
    passed, failed, errors = results.totals(finished).values()
    if as_json:
        print_json(results.as_json(finished))
    else:
        print(f"{passed} passed, {failed} failed" + f", {errors} could not be read" * bool(errors))
    if report:
        report.write(results.as_junit(finished))
    if errors or failed:
        raise typer.Exit(BAD_INPUT if errors else FAILED)


def _print_result(result: SituationResult, with_log: bool) -> None:
    name, status = result.path.stem, result.status
    lines = [f"{status if status == 'passed' else status.upper():<8}{name}"]
    lines[0] += f": {result.title}" * (result.title != name)
    if status == "failed":
        lines.append(indent(results.details(result), "  "))
    elif with_log:
        lines += [f"    {each}" for each in result.log]
    print(printable("\n".join(lines)), flush=True)


@commands.command()
def export(
    name: Annotated[str, typer.Argument(metavar="SAVE")],
    first: Annotated[str | None, typer.Option("--from", metavar="POINT", help=_POINT)] = None,
    last: Annotated[str | None, typer.Option("--to", metavar="POINT", help="Included.")] = None,
    output: Annotated[
        Path | None, typer.Option("-o", "--output", metavar="FILE", help="Else it is printed.")
    ] = None,
    force: Force = False,
    listing: Annotated[bool, typer.Option("--list", help="List the decisions instead.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="List them as JSON.")] = False,
    with_secrets: Annotated[
        bool, typer.Option("--secrets", help="Keep the secrets of an unfinished game in it.")
    ] = False,
    view: View = None,
) -> None:
    """Write a stretch of a saved game as a situation for `snapfire test`."""
    path = loading.locate(name, "save")
    if output and not (listing or as_json):
        check_writable(output)
    if not saves.is_save(path):
        raise InvalidInputError(f"{path}: is not a save; 'snapfire sim --keep DIR' makes some")
    match = saves.load(path)
    remark(match.notice)
    if with_secrets and view:
        raise InvalidInputError("--secrets gives the truth, so it cannot go with --view")
    seen = match.game.reveal() if with_secrets else chosen_view(match, view).observe(match)
    points = points_of(seen)
    if not points:
        raise InvalidInputError(f"{path}: nothing has been played yet")
    if has_secret_steps(seen):
        remark(f"{path}: {NO_STEPS}")
    start = _entries(points, "--from", first).start
    stop = _entries(points, "--to", last).stop
    if start >= stop:
        raise InvalidInputError(f"--from {first} comes after --to {last}")
    if not (last or listing or as_json) and (end := first_break(points, start)):
        remark(f"{path}: {explain_break(points, end)}")
        stop = end.entry  # With no --to, it goes as far as it can.
    if listing or as_json:
        _print_points(points, range(start, stop), as_json)
    elif output is None:
        print(export_situation(seen, start, stop), end="")
    else:
        text = export_situation(seen, start, stop)
        Output(output, force=force).write(text.encode())
        decisions = sum(each.is_decision for each in points if start <= each.entry < stop)
        print(f"Wrote {count(decisions, 'decision')} to {output}")


def _entries(points: Sequence[ExportPoint], flag: str, point: str | None) -> range:
    try:
        return range(points[-1].entry + 1) if point is None else entries_of(points, point)
    except InvalidInputError as error:
        raise InvalidInputError(f"{flag} {point}: {error}") from None


def _print_points(points: Sequence[ExportPoint], entries: range, as_json: bool) -> None:
    decisions = (each for each in points if each.is_decision)
    pairs = zip(decision_rows(points), decisions, strict=True)
    found = [row for row, point in pairs if point.entry in entries]
    if as_json:
        print_json(found)
        return
    print("Decision  Turn  Answer")
    for row in found:
        answer = row["answer"].partition(" along ")[0]
        answer = re.sub(r"\d+\.\d{3,}", lambda number: f"{round(float(number[0]), 2):g}", answer)
        answer = answer if len(answer) <= 70 else f"{answer[:67]}..."
        note = "  (in a paused move)" * row["paused_move"]
        print(f"{row['decision']:>8}{row['turn']:>6}  {answer}{note}")

"""A study as a folder: one web page that needs no other file, and a CSV row for each game."""

from pathlib import Path

from game.engine.sides import Side
from game.formats.lengths import IN_INCHES, Lengths
from game.geometry.board import TRAITS
from game.lab.study import Study
from game.lab.totals import BALANCE_MARGIN
from game.reports import charts, findings, heat_maps, map_marks, mission_tables, tables
from game.reports.games_csv import GamesCsv
from game.reports.output_files import GAMES, report_files
from game.reports.pages import render


def write_report(
    study: Study, rows: GamesCsv, folder: Path, force: bool = False, lengths: Lengths = IN_INCHES
) -> Path:
    """Returns the page's path."""
    page_file, games_file = report_files(folder, force)
    page = render(
        "lab_report.html",
        rows.anonymise,
        lengths,
        names=findings.names_in(study),
        title=findings.title(study),
        study=study,
        sides=list(Side),
        traits=TRAITS,
        fair=BALANCE_MARGIN,
        games_file=GAMES,
        charts=charts,
        findings=findings,
        heat_maps=heat_maps,
        map_marks=map_marks,
        mission_tables=mission_tables,
        tables=tables,
    )
    page_file.write(page.encode())  # It is the likelier to fail, which leaves an old report whole.
    games_file.write(rows.read())
    return page_file.path

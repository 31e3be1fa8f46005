"""A study as a folder: one web page that needs no other file, and a CSV row for each game."""

from pathlib import Path

from game.engine.sides import Side
from game.formats.anonymising import Anonymiser
from game.geometry.board import TRAITS
from game.lab.study import Study
from game.lab.totals import FAIR
from game.reports import charts, findings, heat_maps, tables
from game.reports.games_csv import Rows
from game.reports.output_files import GAMES, report_files
from game.reports.pages import render


def write_report(study: Study, rows: Rows, folder: Path, force: bool = False) -> Path:
    """Returns the page's path."""
    files = report_files(folder, force)
    # The page is the likelier to fail, and an old report is then left whole.
    files.page.write(page(study, rows.anonymise).encode())
    files.games.write(rows.read())
    return files.page.path


def page(study: Study, anonymise: Anonymiser) -> str:
    return render(
        "lab_report.html",
        anonymise,
        title=findings.title(study),
        study=study,
        sides=list(Side),
        traits=TRAITS,
        fair=FAIR,
        games_file=GAMES,
        charts=charts,
        findings=findings,
        heat_maps=heat_maps,
        tables=tables,
    )

"""A study's results, printed for a person."""

from collections.abc import Iterable

import rich.table
from rich import box
from rich.console import Console
from rich.text import Text

from game.engine.sides import Side
from game.formats.side_names import COLOURS, SideNames
from game.lab.balance import BalanceSearch
from game.lab.study import Study
from game.lab.totals import Totals
from game.reports import findings, mission_tables, tables
from game.reports.findings import Finding

_STYLES = {Side.RED: "red", Side.BLUE: "cyan", None: ""}
_WIDEST = 110
_MOST_WARNINGS = 12
_LONG_NAME = 24  # In a table that is too wide, such names are listed above it.


def plain(words: str, style: str = "") -> Text:
    """Text in which a user's names act neither as markup nor as commands to the terminal."""
    return Text("".join(each if each.isprintable() else " " for each in words), style)


def _with_names(table: tables.TextTable, names: SideNames) -> tables.TextTable:
    rows = [row._replace(cells=[*map(names.convert, row.cells)]) for row in table.rows]
    return table._replace(headings=[*map(names.convert, table.headings)], rows=rows)


def _grid(table: tables.TextTable, names: list[str]) -> rich.table.Table:
    grid = rich.table.Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    grid.add_column(table.title, overflow="fold")
    for heading in table.headings[1:]:
        grid.add_column(plain(heading), justify="right", overflow="fold")
    for name, row in zip(names, table.rows, strict=True):
        grid.add_row(plain(name, _STYLES[row.side]), *map(plain, row.cells[1:]))
    return grid


class SummaryPrinter:
    def __init__(self) -> None:
        self._names = COLOURS
        self._console = Console(highlight=False)
        self._console.width = (
            min(self._console.width, _WIDEST) if self._console.is_terminal else _WIDEST
        )

    def line(self, words: str = "", style: str = "") -> None:
        for line in plain(self._names.convert(words), style).wrap(
            self._console, self._console.width
        ):
            line.rstrip()
            self._console.print(line)

    def findings(self, found: Iterable[Finding]) -> None:
        for headline, detail in found:
            self.line()
            self.line(headline, "bold")
            self.line(detail)

    def warnings(self, study: Study) -> None:
        found = findings.warnings(study)
        for headline, hint in found[:_MOST_WARNINGS]:
            self.line()
            self.line(f"Warning: {headline}", "bold yellow")
            self.line(hint)
        if more := found[_MOST_WARNINGS:]:
            self.line()
            self.line(f"{len(more)} more are in the JSON and in the report.", "yellow")

    def table(self, table: tables.TextTable) -> None:
        if not table.rows:
            return
        table = _with_names(table, self._names)
        console, names = self._console, [row.cells[0] for row in table.rows]
        self.line()
        size = console.measure(_grid(table, names), options=console.options.update_width(10**4))
        if size.maximum > console.width and max(map(len, names)) > _LONG_NAME:
            for number, name in enumerate(names, 1):
                self.line(f"({number}) {name}")
            names = [f"({number})" for number in range(1, len(names) + 1)]
        console.print(_grid(table, names))
        if table.note:
            self.line(table.note, "dim")

    def study(self, study: Study, details: Totals | None) -> None:
        """`details` is the variant whose figures are printed in full, if any."""
        self._introduce(study)
        self.line(findings.description(study))
        self.warnings(study)
        if len(study.variants) > 1:
            self.findings(findings.changes(study))
            self.table(tables.variants(study))
            self.table(tables.how_they_play(study))
            self.table(mission_tables.by_variant(study))
            if details:
                label = study.variants[study.totals.index(details)].label
                self.findings([Finding(f"With {label}", "The rest is for that variant alone.")])
        if details:
            self.findings(findings.verdicts(details))
            self.table(tables.results(details))
            for table in mission_tables.ALL:
                self.table(table(details))
            for table in (tables.scores, tables.units, tables.reactions):
                self.table(table(details))
            for table in (tables.tactics, tables.hidden_units, tables.sightings):
                self.table(table(details))
        self.errors(study)

    def search(self, search: BalanceSearch) -> None:
        studies = [*filter(None, (*search.trials.values(), search.check))]
        self._introduce(*studies)
        self.warnings(search.check or studies[-1])
        self.findings([findings.even_value(search)])
        self.table(tables.values_tried(search))
        for study in studies:
            self.errors(study)

    def _introduce(self, *studies: Study) -> None:
        self._names = findings.names_in(*studies)
        self.line(findings.title(studies[0]), "bold")
        if line_up := findings.line_up(self._names):
            self.line(line_up)

    def errors(self, study: Study) -> None:
        for variant, totals in zip(study.variants, study.totals, strict=True):
            if totals.errors:
                self.line()
                self.line("Errors" + f" with {variant.label}" * bool(variant.label), "bold")
                for line in tables.errors(totals):
                    self.line(line)

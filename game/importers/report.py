"""The report of an import: what was taken, guessed, mended and left out, and what to check."""

from collections import Counter
from typing import NamedTuple

import shapely

from game.geometry.board import Board, DoorState, Piece
from game.importers.result import ImportResult
from game.importers.shapes import scaled
from game.scenarios.maps import is_solid_wall

_MOST_GAPS = 8


class ImportReport(NamedTuple):
    board: Board
    scale: float
    names: list[str]
    """The file's names for its things. The user may give each a kind."""
    taken: list[str]
    guessed: list[str]
    mended: list[str]
    left_out: list[str]
    to_check: list[str]

    @property
    def notes(self) -> dict[str, list[str]]:
        return {name: getattr(self, name) for name in self._fields[3:]}

    @property
    def sections(self) -> dict[str, list[str]]:
        """The notes that are not empty, by title."""
        notes = self.notes.items()
        return {name.replace("_", " ").capitalize(): lines for name, lines in notes if lines}


def build_report(
    board: Board, names: list[str], result: ImportResult, scale: float
) -> ImportReport:
    (width, height), table = board.size, shapely.box(0, 0, *result.size)
    kinds = Counter(map(_kind_of, board.terrain))
    taken = [f'a table of {width:g}" by {height:g}", at {scale:g}" a square', *_lines(kinds)]
    if board.picture:
        taken.append(f"the picture, as {board.picture.file}")
    gaps = [scaled(at, scale) for at in result.gaps if table.intersects(shapely.Point(at))]
    to_check = [f"a narrow gap between walls at ({x:.1f}, {y:.1f})" for x, y in gaps[:_MOST_GAPS]]
    if len(gaps) > _MOST_GAPS:
        to_check.append(f"and {len(gaps) - _MOST_GAPS} more gaps")
    if not board.terrain:
        advice = "say what the file's names stand for, or " if result.left_out else ""
        to_check.append(f"no terrain was found; {advice}draw it in the editor")
    guessed, mended, left_out = map(_lines, (result.guessed, result.mended, result.left_out))
    return ImportReport(board, scale, names, taken, guessed, mended, left_out, to_check)


def _kind_of(piece: Piece) -> str:
    if piece.state is not DoorState.SHUT:
        return f"{piece.state} door"
    return "solid wall" if is_solid_wall(piece) else str(piece.kind)


def _lines(notes: Counter[str]) -> list[str]:
    return [note if times == 1 else f"{note} ({times})" for note, times in (+notes).items()]

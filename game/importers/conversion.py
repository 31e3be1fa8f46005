"""Converting a Universal VTT or Tiled map into a Snapfire map file and its picture."""

import os
from collections.abc import Mapping
from pathlib import Path

import shapely

from game.engine.errors import InvalidInputError
from game.engine.records import evolve
from game.formats.documents import Document
from game.formats.limits import LARGEST_IMPORT, LONGEST_NAME, LONGEST_SIDE
from game.formats.overwriting import Output
from game.formats.paths import numbered
from game.formats.reading import holds
from game.formats.text import printable
from game.formats.writing import check_writable, write_atomically
from game.geometry.board import TRAITS, Board, Picture, Piece
from game.geometry.plane import Point
from game.importers.detection import why_not_a_map
from game.importers.kind_overrides import KindOverrides
from game.importers.parsing import read_file
from game.importers.report import ImportReport, build_report
from game.importers.result import ImportedPicture, ImportResult
from game.importers.shapes import scaled
from game.scenarios.maps import board_from, map_data, map_text, outline, outline_fault

DEFAULT_SCALE = 2.0
"""Inches to a square. A door can be three quarters of a square wide, and a base must fit."""

SCALES = (0.25, 0.5, 1.0, 1.5, 2.0, 2.5, 3.0, 4.0)
"""The scales that the window offers."""


def import_map(
    source: Path,
    out: Path,
    scale: float = DEFAULT_SCALE,
    kinds: Mapping[str, str] | None = None,
    force: bool = False,
) -> ImportReport:
    """Write the map, and its picture beside it. If it is refused, nothing is written."""
    if out.resolve() == source.resolve():
        raise InvalidInputError(f"{out}: is the file to be imported; give the map another name")
    check_writable(out)
    conversion = Conversion(source, scale, kinds)
    Output(out, force=force).check(conversion.map_file(out))
    return conversion.write(out)


class Conversion:
    """A foreign map that has been read and scaled, and can be written as a Snapfire map."""

    def __init__(
        self, source: Path, scale: float | None = None, kinds: Mapping[str, str] | None = None
    ) -> None:
        """With no scale it takes the default, or less if the table would be too large."""
        if scale is not None and not 0.01 <= scale <= 100:
            raise InvalidInputError(f"a square must be from 0.01 to 100 inches, not {scale:g}")
        overrides = KindOverrides(kinds or {})
        self._result = result = _read(source, overrides)
        self._names, self._scale = overrides.names, scale or _fitting_scale(result.size)
        size = scaled(result.size, self._scale)
        if not all(1 <= side <= LONGEST_SIDE for side in size):
            raise InvalidInputError(
                f'{source}: at {self._scale:g}" a square it is {size[0]:g}" by {size[1]:g}", and '
                f'each side must be from 1" to {LONGEST_SIDE}"; choose another scale'
            )
        pieces = tuple(each for piece in result.pieces for each in _in_inches(piece, self._scale))
        self._board = Board(_clean_name(source.stem.replace("_", " ")), size, pieces, "paving")
        board_from(Document(str(source), {}), map_data(self._board))  # Checks the limits.

    def is_at(self, out: Path) -> bool:
        """Whether that file and its picture already hold exactly what `write` would write."""
        return all(holds(path, data) for path, data in self._files(out).items())

    def write(self, out: Path) -> ImportReport:
        for path, data in self._files(out).items():
            if not holds(path, data):
                write_atomically(path, data)
        return build_report(self._board_at(out), self._names, self._result, self._scale)

    def map_file(self, out: Path) -> bytes:
        return map_text(self._board_at(out)).encode()

    def _files(self, out: Path) -> dict[Path, bytes]:
        """The picture comes first, so that a map never names one that is not there."""
        picture = self._result.picture
        files = {_picture_path(picture, out): picture.data} if picture else {}
        return files | {out: self.map_file(out)}

    def _board_at(self, out: Path) -> Board:
        if not (picture := self._result.picture):
            return self._board
        place = scaled(picture.at, self._scale), scaled(picture.size, self._scale)
        return evolve(self._board, picture=Picture(_picture_path(picture, out).name, *place))


def _read(source: Path, overrides: KindOverrides) -> ImportResult:
    # Imported here because the readers are slow to load, and the menus import this module.
    from game.importers.tiled.terrain import read_tiled
    from game.importers.uvtt import read_uvtt

    if cause := why_not_a_map(source):
        raise InvalidInputError(f"{source}: {cause}")
    data = read_file(source, LARGEST_IMPORT)
    if {"resolution", "line_of_sight"} & {*data}:
        result = read_uvtt(data, source, overrides)
    elif "layers" in data:
        result = read_tiled(data, source, overrides)
    elif "tilewidth" in data:
        raise InvalidInputError(f"{source}: {why_not_a_map(source.with_suffix('.tsj'))}")
    else:
        raise InvalidInputError(f"{source}: is neither a Universal VTT file nor a Tiled map")
    overrides.check_all_used(str(source))
    return result


def _fitting_scale(size: Point) -> float:
    most = min(DEFAULT_SCALE, LONGEST_SIDE / max(*size, 1))
    return max((each for each in SCALES if each <= most), default=SCALES[0])


def _clean_name(text: str) -> str:
    return " ".join(printable(text).split())[:LONGEST_NAME]


def _in_inches(piece: Piece, scale: float) -> list[Piece]:
    """Gives none or several if rounding shrinks a line to a point, or folds a thin area over."""
    points = tuple(scaled(each, scale) for each in piece.points)
    piece = evolve(piece, name=_clean_name(piece.name))
    if not TRAITS[piece.kind].is_area:
        return [evolve(piece, points=points)] * (len(set(points)) > 1)
    outlines = [outline(points)]
    if outline_fault(outlines[0]):
        mended = shapely.get_parts(shapely.Polygon(points).buffer(0))
        outlines = [outline(tuple(each.exterior.coords)) for each in mended]
    return [evolve(piece, points=each) for each in outlines if not outline_fault(each)]


def _picture_path(picture: ImportedPicture, out: Path) -> Path:
    """Beside the map, and never over a different picture."""
    paths = numbered(out.with_suffix(picture.suffix))
    return next(each for each in paths if holds(each, picture.data) or not os.path.lexists(each))

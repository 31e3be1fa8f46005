"""Importing Universal VTT and Tiled maps, with a report of what was taken, guessed and left out."""

import os
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import shapely

from game.engine.errors import InvalidInputError
from game.engine.records import evolve
from game.formats.disk import check_writable, holds, numbered, read_text, write_atomically
from game.formats.documents import Document
from game.formats.limits import LARGEST_IMPORT, LONGEST_NAME, LONGEST_SIDE
from game.formats.overwriting import Output
from game.formats.syntax import printable
from game.geometry.board import TRAITS, Board, Picture, Piece
from game.geometry.plane import Point
from game.importers.findings import Artwork, Choices, Findings, listed
from game.importers.tiled.file import parsed
from game.scenarios.maps import (
    board_from,
    is_solid_wall,
    map_data,
    map_text,
    outline,
    outline_fault,
)

SUFFIXES = (".dd2vtt", ".df2vtt", ".uvtt", ".tmx", ".tmj")
INCHES_A_SQUARE = 2.0
"""Doors can be three quarters of a square wide, and a base must fit through."""

SCALES = (0.25, 0.5, 1.0, 1.5, 2.0, 2.5, 3.0, 4.0)

_MOST_GAPS = 8
_NEAR_MISSES = {
    (".tsx", ".tsj"): "is a Tiled tileset; import a map that uses it",
    (".tx", ".tj"): "is a Tiled template; import a map that uses it",
    (".world", ".tiled-project"): "is a list of Tiled maps; import one of them",
    (".dungeondraft_map", ".dam"): "is a map maker's own file; export it as Universal VTT",
}


class Report(NamedTuple):
    board: Board
    scale: float
    names: list[str]
    """What the file calls its things, each of which the user may give a kind."""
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
        """The notes by title, less those that are empty."""
        notes = self.notes.items()
        return {name.replace("_", " ").capitalize(): lines for name, lines in notes if lines}


def is_foreign(path: Path) -> bool:
    """Tiled's JSON may be called .json, as a save is."""
    if path.suffix.lower() == ".json":
        with suppress(InvalidInputError):
            return bool(
                {"tilewidth", "resolution"} & {*parsed(read_text(path, LARGEST_IMPORT), path)}
            )
    return path.suffix.lower() in SUFFIXES or bool(_near_miss(path))


def refuse_foreign(path: Path) -> None:
    if is_foreign(path):
        raise InvalidInputError(f"{path}: is another program's map; 'snapfire import' reads it")


def import_map(
    source: Path,
    out: Path,
    scale: float = INCHES_A_SQUARE,
    kinds: Mapping[str, str] | None = None,
    force: bool = False,
) -> Report:
    """Write the map, and its picture beside it. If it is refused, nothing is written."""
    if out.resolve() == source.resolve():
        raise InvalidInputError(f"{out}: is the file to be imported; give the map another name")
    check_writable(out)
    conversion = Conversion(source, scale, kinds)
    Output(out, force=force).check(conversion.map_file(out))
    return conversion.write(out)


class Conversion:
    """A foreign map that has been read, and can be written as one of ours."""

    def __init__(
        self, source: Path, scale: float | None = None, kinds: Mapping[str, str] | None = None
    ) -> None:
        """With no scale it has the usual one, or less if the table would be too large."""
        if scale is not None and not 0.01 <= scale <= 100:
            raise InvalidInputError(f"a square must be from 0.01 to 100 inches, not {scale:g}")
        self._found = found = _read(source, choices := Choices(kinds or {}))
        self._names, self._scale = choices.names, scale or _fitting_scale(found.size)
        size = _scaled(found.size, self._scale)
        if not all(1 <= side <= LONGEST_SIDE for side in size):
            raise InvalidInputError(
                f'{source}: at {self._scale:g}" a square it is {size[0]:g}" by {size[1]:g}", and '
                f'each side must be from 1" to {LONGEST_SIDE}"; choose another scale'
            )
        pieces = tuple(each for piece in found.pieces for each in _in_inches(piece, self._scale))
        self._board = Board(_name(source.stem.replace("_", " ")), size, pieces, "paving")
        data = {key: value for key, value in map_data(self._board).items() if key != "format"}
        board_from(Document(str(source), {}), data)

    def is_at(self, out: Path) -> bool:
        """Whether that file and its picture are just what would be written."""
        return all(holds(path, data) for path, data in self._files(out).items())

    def write(self, out: Path) -> Report:
        for path, data in self._files(out).items():
            if not holds(path, data):
                write_atomically(path, data)
        return _report(self._board_at(out), self._names, self._found, self._scale)

    def map_file(self, out: Path) -> bytes:
        return map_text(self._board_at(out)).encode()

    def _files(self, out: Path) -> dict[Path, bytes]:
        """The picture comes first, so that a map never names one that is not there."""
        art = self._found.artwork
        picture = {_place_for(art, out): art.data} if art else {}
        return picture | {out: self.map_file(out)}

    def _board_at(self, out: Path) -> Board:
        if not (art := self._found.artwork):
            return self._board
        place = _scaled(art.at, self._scale), _scaled(art.size, self._scale)
        return evolve(self._board, picture=Picture(_place_for(art, out).name, *place))


def _read(source: Path, choices: Choices) -> Findings:
    # Every file that is opened is first asked `is_foreign`, which must not wait for Pillow.
    from game.importers.tiled.terrain import read_tiled
    from game.importers.uvtt import read_uvtt

    if cause := _near_miss(source):
        raise InvalidInputError(f"{source}: {cause}")
    data = parsed(read_text(source, LARGEST_IMPORT), source)
    if {"resolution", "line_of_sight"} & {*data}:
        found = read_uvtt(data, source, choices)
    elif "layers" in data:
        found = read_tiled(data, source, choices)
    elif "tilewidth" in data:
        raise InvalidInputError(f"{source}: {_near_miss(source.with_suffix('.tsj'))}")
    else:
        raise InvalidInputError(f"{source}: is neither a Universal VTT file nor a Tiled map")
    choices.check_all_used(str(source))
    return found


def _near_miss(path: Path) -> str:
    """What to do about a file that is easily taken for a map."""
    return next((why for ends, why in _NEAR_MISSES.items() if path.suffix.lower() in ends), "")


def _fitting_scale(size: Point) -> float:
    most = min(INCHES_A_SQUARE, LONGEST_SIDE / max(*size, 1))
    return max((each for each in SCALES if each <= most), default=SCALES[0])


def _name(text: str) -> str:
    return " ".join(printable(text).split())[:LONGEST_NAME]


def _scaled(point: Point, scale: float) -> Point:
    return round(point[0] * scale, 3) + 0.0, round(point[1] * scale, 3) + 0.0


def _in_inches(piece: Piece, scale: float) -> list[Piece]:
    """Rounding can fold a sliver of an area over, or shrink a line to a point."""
    points = tuple(_scaled(each, scale) for each in piece.points)
    piece = evolve(piece, name=_name(piece.name))
    if not TRAITS[piece.kind].is_area:
        return [evolve(piece, points=points)] * (len(set(points)) > 1)
    outlines = [outline(points)]
    if outline_fault(outlines[0]):
        mended = shapely.get_parts(shapely.Polygon(points).buffer(0))
        outlines = [outline(tuple(each.exterior.coords)) for each in mended]
    return [evolve(piece, points=each) for each in outlines if not outline_fault(each)]


def _place_for(art: Artwork, out: Path) -> Path:
    """Beside the map, and never over another picture."""
    paths = numbered(out.with_suffix(art.suffix))
    return next(each for each in paths if holds(each, art.data) or not os.path.lexists(each))


def _report(board: Board, names: list[str], found: Findings, scale: float) -> Report:
    (width, height), table = board.size, shapely.box(0, 0, *found.size)
    taken = [f'a table of {width:g}" by {height:g}", at {scale:g}" a square']
    taken += listed(
        Counter("solid wall" if is_solid_wall(p) else str(p.kind) for p in board.terrain)
    )
    taken += [f"the picture, as {board.picture.file}"] if board.picture else []
    gaps = [_scaled(at, scale) for at in found.gaps if table.intersects(shapely.Point(at))]
    to_check = [f"a narrow gap between walls at ({x:.1f}, {y:.1f})" for x, y in gaps[:_MOST_GAPS]]
    to_check += [f"and {len(gaps) - _MOST_GAPS} more gaps"] * (len(gaps) > _MOST_GAPS)
    if not board.terrain:
        named = "say what the file's names stand for, or " * bool(found.left_out)
        to_check.append(f"no terrain was found; {named}draw it in the editor")
    notes = (list(listed(+each)) for each in (found.guessed, found.mended, found.left_out))
    return Report(board, scale, names, taken, next(notes), next(notes), next(notes), to_check)

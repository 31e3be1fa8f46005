"""Importing Universal VTT and Tiled maps, with a report of what was taken, guessed and left out."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import shapely

from game.engine.errors import InvalidInputError
from game.engine.records import evolve
from game.files.disk import read_text, write_atomically
from game.files.documents import Document
from game.files.importing.findings import Artwork, Choices, Findings, listed
from game.files.importing.tiled import read_tiled
from game.files.importing.tiled_file import parsed
from game.files.importing.uvtt import read_uvtt
from game.files.limits import LARGEST_IMPORT, LONGEST_NAME, LONGEST_SIDE
from game.files.maps import board_from, map_data, map_text, outline, outline_fault
from game.files.shelf import unused
from game.files.syntax import printable
from game.geometry.board import TRAITS, Board, Picture, Piece
from game.geometry.plane import Point

SUFFIXES = (".dd2vtt", ".df2vtt", ".uvtt", ".tmx", ".tmj")
INCHES_A_SQUARE = 2.0
"""Doors can be three quarters of a square wide, and a base must fit through."""

_MOST_GAPS = 8


class Report(NamedTuple):
    board: Board
    names: list[str]
    """What the file calls its things, each of which the user may give a kind."""
    taken: list[str]
    guessed: list[str]
    mended: list[str]
    left_out: list[str]
    to_check: list[str]

    @property
    def notes(self) -> dict[str, list[str]]:
        return {name: getattr(self, name) for name in self._fields[2:]}

    @property
    def sections(self) -> dict[str, list[str]]:
        """The notes by title, less those that are empty."""
        notes = self.notes.items()
        return {name.replace("_", " ").capitalize(): lines for name, lines in notes if lines}


def is_foreign(path: Path) -> bool:
    """Tiled's JSON may be called .json, as a save is."""
    if path.suffix.lower() == ".json":
        with suppress(InvalidInputError):
            return bool({"tilewidth", "resolution"} & {*parsed(read_text(path), path)})
    return path.suffix.lower() in SUFFIXES


def refuse_foreign(path: Path) -> None:
    if is_foreign(path):
        raise InvalidInputError(f"{path}: is another program's map; 'snapfire import' reads it")


def import_map(
    source: Path, out: Path, scale: float = INCHES_A_SQUARE, kinds: Mapping[str, str] | None = None
) -> Report:
    """Write the map, and its picture beside it. If it is refused, nothing is written."""
    if not 0.01 <= scale <= 100:
        raise InvalidInputError(f"--scale {scale:g}: a square must be from 0.01 to 100 inches")
    if out.resolve() == source.resolve():
        raise InvalidInputError(f"{out}: is the file to be imported; give -o another name")
    found = _read(source, choices := Choices(kinds or {}))
    size = _scaled(found.size, scale)
    if not all(1 <= side <= LONGEST_SIDE for side in size):
        raise InvalidInputError(
            f'{source}: at {scale:g}" a square it is {size[0]:g}" by {size[1]:g}", and each side '
            f'must be from 1" to {LONGEST_SIDE}"; give another --scale'
        )
    pieces = tuple(each for piece in found.pieces for each in _in_inches(piece, scale))
    board = Board(_name(source.stem.replace("_", " ")), size, pieces, "paving")
    board_from(
        Document(str(source), {}), {k: v for k, v in map_data(board).items() if k != "format"}
    )
    if art := found.artwork:
        place = _scaled(art.at, scale), _scaled(art.size, scale)
        board = evolve(board, picture=Picture(_keep(art, out).name, *place))
    write_atomically(out, map_text(board).encode())
    return _report(board, choices.names, found, scale)


def _read(source: Path, choices: Choices) -> Findings:
    data = parsed(read_text(source, LARGEST_IMPORT), source)
    if {"resolution", "line_of_sight"} & {*data}:
        found = read_uvtt(data, source, choices)
    elif "layers" in data:
        found = read_tiled(data, source, choices)
    else:
        raise InvalidInputError(f"{source}: is neither a Universal VTT file nor a Tiled map")
    choices.check_all_used(str(source))
    return found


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


def _keep(art: Artwork, out: Path) -> Path:
    """Beside the map, and never over another picture."""
    path = out.with_suffix(art.suffix)
    with suppress(OSError):
        if path.stat().st_size == len(art.data) and path.read_bytes() == art.data:
            return path
    write_atomically(path := unused(path), art.data)
    return path


def _report(board: Board, names: list[str], found: Findings, scale: float) -> Report:
    (width, height), table = board.size, shapely.box(0, 0, *found.size)
    taken = [f'a table of {width:g}" by {height:g}", at {scale:g}" a square']
    taken += listed(Counter(str(piece.kind) for piece in board.terrain))
    taken += [f"the picture, as {board.picture.file}"] if board.picture else []
    gaps = [_scaled(at, scale) for at in found.gaps if table.intersects(shapely.Point(at))]
    to_check = [f"a narrow gap between walls at ({x:.1f}, {y:.1f})" for x, y in gaps[:_MOST_GAPS]]
    to_check += [f"and {len(gaps) - _MOST_GAPS} more gaps"] * (len(gaps) > _MOST_GAPS)
    if not board.terrain:
        named = "; say what is what with --as NAME=KIND, or" * bool(found.left_out) or ";"
        to_check.append(f"no terrain was found{named} draw it in the editor")
    notes = (list(listed(+each)) for each in (found.guessed, found.mended, found.left_out))
    return Report(board, names, taken, next(notes), next(notes), next(notes), to_check)

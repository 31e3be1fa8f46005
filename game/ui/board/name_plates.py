"""The markers and name plates of objectives, goals, tasks and places. None lies on a model."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, product
from math import dist, tau

from pygame import FRect

from game.engine.sides import Side
from game.geometry.board import Board, Kind
from game.geometry.plane import Base, Point, length, point_at, polar
from game.ui.board.callouts import slots_round
from game.ui.board.label_placement import Line, nearest_in, rect_at
from game.ui.board.last_seen import marker_rect
from game.ui.board.scene import Scene
from game.ui.toolkit import theme
from game.ui.toolkit.side_mark import draw_side_mark
from game.ui.toolkit.theme import TINY, Colour

_HEIGHT, _ICON, _WIDEST = 20, 17, 210
_ADJACENT = 7  # A plate that is further from its subject is joined to it by a line.
_STEP = _HEIGHT + 4


def keep_doors_clear(scene: Scene) -> None:
    """Of markers, plates and labels, in a mission that could open or shut them."""
    if scene.state.mission.events or scene.state.mission.tasks:
        scene.occupied += scene.squares(_doors(scene.state.board))


def marker_place(scene: Scene, at: Point, radius: float) -> FRect:
    """A marker that a model stands on is moved aside, as on a real table, but no further."""
    marker = rect_at(scene.camera.to_screen(at), (2 * radius, 2 * radius))
    taken = _taken(scene)
    steps = product(range(9), range(8))
    places = (marker.move(polar((0, 0), far * radius, -tau * n / 8)) for far, n in steps)
    return next((place for place in places if place.inflate(-4, -4).collidelist(taken) < 0), marker)


def draw_plate(
    scene: Scene,
    subject: FRect,
    icon: str,
    name: str,
    colour: Colour,
    tally: str = "",
    is_inside: bool = False,
    is_optional: bool = False,
    keeps_off: Sequence[FRect] = (),
    side: Side | None = None,
) -> FRect | None:
    """Beside `subject` or, if it `is_inside`, on the part of it that is in view.

    A long name is cut short, but never its `tally`. Returns where it is, if there was room. One
    that `is_optional` has no room where it would hide an arrow, or its line would cross a model.
    It `keeps_off` some rectangles if there is room elsewhere. A `side` is named first or, if that
    would not fit, shown by its mark.
    """
    gui, view = scene.gui, scene.camera.viewport.clip(scene.camera.table_rect)
    if not (seen := subject.inflate(2, 2).clip(view)):
        return None
    if side and gui.width_of(in_full := f"{side.label}: {name}", TINY, bold=True) <= _WIDEST:
        name, side = in_full, None
    words = min(gui.width_of(name, TINY, bold=True), _WIDEST)
    tail = gui.width_of(tally, TINY, bold=True) + 7 if tally else 0
    size = _ICON * (bool(icon) + bool(side)) + words + tail + 14, _HEIGHT
    around = (slot.rect for slot in sorted(slots_round(seen, size, view), key=lambda s: s.cost))
    places = chain(_within(seen, size, view) if is_inside else (), around)
    if keeps_off:
        wider = seen.unionall(keeps_off).clip(view)
        beyond = (
            slot.rect for slot in sorted(slots_round(wider, size, view), key=lambda s: s.cost)
        )
        ranked = sorted((*places, *beyond), key=lambda each: each.collidelist(keeps_off) >= 0)
        places = chain(ranked)
    if not (plate := _best_place(scene, places, seen, is_optional)):
        return None
    ink, left = theme.mix(colour, theme.WHITE, 0.45), plate.left + 7
    if leader := _leader_line(plate, seen):
        gui.dashes(leader, ink, 1, 3)
        scene.lines.append(leader)
    gui.box(plate, theme.faded(theme.NIGHT, 0.8), _HEIGHT / 2, theme.mix(colour, theme.NIGHT, 0.3))
    if side:
        draw_side_mark(gui, side, (left + 5, plate.centery), 12)
        left += _ICON
    if icon:
        gui.icon(icon, (left + 6, plate.centery), 13, ink)
        left += _ICON
    gui.text(name, (left, plate.centery), TINY, ink, bold=True, room=_WIDEST)
    if tally:
        gui.text(tally, (plate.right - 8, plate.centery), TINY, bold=True, align=1)
    scene.occupied.append(plate)
    return plate


def _best_place(
    scene: Scene, places: Iterable[FRect], subject: FRect, is_optional: bool
) -> FRect | None:
    """The first that is free and tidy, or else the first whose leader line crosses no words."""
    taken, untidy = _taken(scene), None

    def crosses(leader: Line | None, marks: list[FRect]) -> bool:
        return bool(
            leader and any(m.clipline(leader) and not m.colliderect(subject) for m in marks)
        )

    for place in (each for each in places if each.inflate(4, 4).collidelist(taken) < 0):
        if crosses(leader := _leader_line(place, subject), scene.occupied):
            continue
        if not (crosses(leader, _fixtures(scene)) or any(map(place.clipline, scene.lines))):
            return place
        untidy = untidy or place
    return None if is_optional else untidy


def _leader_line(plate: FRect, subject: FRect) -> Line | None:
    start = nearest_in(plate.inflate(-_HEIGHT, 0), subject.center)
    end = nearest_in(subject.inflate(-6, -6), start)
    return (start, end) if dist(start, end) > _ADJACENT else None


def _taken(scene: Scene) -> list[FRect]:
    return [*_fixtures(scene), *scene.occupied]


@lru_cache(maxsize=1)
def _fixtures(scene: Scene) -> list[FRect]:
    """Models, wrecks, and where units were last seen."""
    last_seen = (marker_rect(scene, each) for each in scene.markings.last_seen)
    return [*scene.footprints(scene.state.on_table()), *scene.wrecks(), *last_seen]


@lru_cache(maxsize=2)
def _doors(board: Board) -> list[Base]:
    """Only one with a name can be changed."""
    doors = (p for p in board.terrain if p.kind is Kind.DOOR and p.name and not p.absent)
    return [
        Base(point_at(door.points, at), length(door.points) / 6)
        for door in doors
        for at in (1 / 6, 1 / 2, 5 / 6)
    ]


def _within(area: FRect, size: Point, view: FRect) -> Iterator[FRect]:
    """From the middle of an area outwards, along its length."""
    across, down = (size[0] + 4, 0) if area.width > 2 * area.height else (0, _STEP)
    steps = int(area.width / across if across else area.height / down) // 2
    for step in sorted(range(-steps, steps + 1), key=abs):
        yield (
            rect_at(area.center, size).move(step * across, step * down).clamp(view.inflate(-6, -6))
        )

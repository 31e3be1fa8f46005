"""Vehicles and mounts from above, as SVG. Each faces north from the origin, on a base 24 wide."""

from collections.abc import Callable
from typing import NamedTuple

from game.ui.art.looks import MOUNTS, VEHICLES, Look
from game.ui.art.svg import block, disc, icon_svg, mirrored, paint, strokes
from game.ui.toolkit.theme import BLACK, NIGHT, WHITE, Colour, ink_on, mix

_RUBBER, _STEEL, _GLASS = (24, 26, 30), (128, 134, 142), (176, 218, 236)
_NO_EMBLEM = ("rifle", *MOUNTS, *VEHICLES)


class _Hull(NamedTuple):
    """Half of the rectangle that fits on a base, and the shades of its paint."""

    width: float
    length: float
    colour: Colour

    @property
    def plate(self) -> str:
        return paint(self.colour, NIGHT)

    @property
    def light(self) -> str:
        return paint(mix(self.colour, WHITE, 0.28), NIGHT)

    @property
    def shade(self) -> Colour:
        return mix(self.colour, BLACK, 0.45)


def figure_svg(look: Look, colour: Colour, turret_turn: float = 0) -> str:
    overhang = look.half_length - 12
    width = min(6.8 + overhang / 3, 8.2)
    hull = _Hull(width, overhang + (10.6**2 - width**2) ** 0.5, colour)
    if look.figure in MOUNTS:
        return _FIGURES[look.figure](hull._replace(length=overhang + 9))
    body = _FIGURES[look.figure](hull)
    if look.has_hull_gun:
        body += _barrel(hull.width * 0.42, -hull.length * 0.6, -hull.length - 1.2, 0.65)
    if look.has_turret:
        body += _turret(hull, turret_turn, is_small=look.figure in ("truck", "car", "walker"))
    if look.icon not in _NO_EMBLEM:
        # On the deck behind a turret, if there is room, and else on the turret itself.
        y = hull.length * 0.68 if look.has_turret and overhang > 4 else hull.length * 0.1
        size = 0.24 if look.has_turret else 0.36
        emblem = disc(12, 12, 13 * size, paint(colour)) + icon_svg(look.icon, ink_on(colour), size)
        body += f'<g transform="translate(-12 {y - 12:.2f})">{emblem}</g>'
    return body


def _barrel(x: float, breech: float, muzzle: float, half: float) -> str:
    steel = paint(mix(_STEEL, WHITE, 0.55), NIGHT)
    tube = block(x, (breech + muzzle) / 2, half, (breech - muzzle) / 2, 0, steel)
    return tube + block(x, muzzle + half, half * 1.45, half * 1.3, 0.3, steel)


def _turret(hull: _Hull, turn: float, is_small: bool) -> str:
    r = hull.width * (0.45 if is_small else 0.62)
    muzzle = -min(hull.length * 0.75, 3 * r) if is_small else -hull.length - 0.6
    corners = [(0.5 * r, -1.1 * r), (r, -0.4 * r), (r, 0.6 * r), (0.6 * r, 1.15 * r)]
    shadow = mirrored([(x + 0.6, y + 0.5) for x, y in corners], 'fill="#000" opacity=".35"')
    hatch = disc(0.3 * r, 0.3 * r, 0.33 * r, paint(hull.shade, NIGHT, 0.4))
    parts = shadow + _barrel(0, 0, muzzle, 0.2 * r) + mirrored(corners, hull.light) + hatch
    return f'<g transform="translate(0 {hull.length * 0.06:.2f}) rotate({turn})">{parts}</g>'


def _grille(hull: _Hull, half: float, start: float, end: float) -> str:
    rows = (hull.length * (start + (end - start) * n / 2) for n in range(3))
    return strokes([(-half, y, half, y) for y in rows], hull.shade, 0.6)


def _wheels(hull: _Hull, axles: tuple[float, ...]) -> str:
    tyre, half = paint(_RUBBER, _STEEL, 0.45), min(hull.length * 0.2, 3)
    places = ((way * (hull.width - 1.3), y * hull.length) for way in (-1, 1) for y in axles)
    return "".join(block(x, y, 1.5, half, 0.9, tyre) for x, y in places)


def _tank(hull: _Hull) -> str:
    w, h, count = hull.width, hull.length, round(hull.length * 0.9)
    rows = [h * (2 * (n + 0.5) / count - 1) for n in range(count)]
    tracks = "".join(
        block(x, 0, 1.8, h, 1, paint(_RUBBER, NIGHT))
        + strokes([(x - 1.5, y, x + 1.5, y) for y in rows], _STEEL, 0.7)
        for x in (1.8 - w, w - 1.8)
    )
    deck = w - 2.7
    body = mirrored([(deck - 1.2, -0.96 * h), (deck, -0.68 * h), (deck, 0.92 * h)], hull.plate)
    glacis = strokes([(-deck, -0.68 * h, deck, -0.68 * h)], hull.shade, 0.6)
    return tracks + body + glacis + _grille(hull, deck - 1.4, 0.58, 0.8)


def _car(hull: _Hull) -> str:
    w, h = hull.width - 1.6, hull.length
    axles = (-0.62, 0.05, 0.62) if h > 12 else (-0.55, 0.55)
    body = mirrored([(0.55 * w, -h - 1), (w, -0.55 * h), (w, 0.75 * h), (0.7 * w, h)], hull.plate)
    screen = mirrored([(0.6 * w, -0.62 * h), (0.75 * w, -0.46 * h)], paint(_GLASS, NIGHT, 0.4))
    return _wheels(hull, axles) + body + screen + _grille(hull, w * 0.55, 0.6, 0.82)


def _truck(hull: _Hull) -> str:
    w, h = hull.width - 1.5, hull.length
    bonnet = block(0, -0.78 * h - 0.5, 0.72 * w, 0.24 * h + 0.5, 1.6, hull.plate)
    cab = block(0, -0.44 * h, 0.95 * w, 0.2 * h, 1.2, hull.light)
    screen = block(0, -0.57 * h, 0.78 * w, 0.055 * h, 0.5, paint(_GLASS, NIGHT, 0.4))
    bed = block(0, 0.4 * h, w, 0.6 * h, 0.8, hull.plate)
    return (
        _wheels(hull, (-0.7, 0.3, 0.72)) + bonnet + cab + screen + bed + _grille(hull, w, 0.1, 0.7)
    )


def _skimmer(hull: _Hull) -> str:
    w, h = hull.width, hull.length
    pods = "".join(
        block(x, 0.3 * h, 1.9, 0.62 * h, 1.9, paint(hull.shade, NIGHT))
        + block(x, 0.3 * h, 0.6, 0.42 * h, 0.6, paint(_GLASS))
        for x in (1.7 - w, w - 1.7)
    )
    sides = [(0.2 * w, -h - 2), (0.62 * w, -0.5 * h), (0.72 * w, 0.55 * h), (0.4 * w, h)]
    canopy = mirrored([(0.14 * w, -0.85 * h), (0.34 * w, -0.5 * h)], paint(_GLASS, NIGHT, 0.4))
    return pods + mirrored(sides, hull.plate) + canopy + _grille(hull, 0.32 * w, 0.62, 0.84)


def _walker(hull: _Hull) -> str:
    w, h = hull.width - 0.8, hull.length - 1.2
    feet = [(across * w, down * h) for across in (-1, 1) for down in (-0.85, 0.85)]
    legs = [(0.0, y * 0.3, x, y) for x, y in feet]
    pads = "".join(block(x, y, 1.6, 2, 0.8, paint(hull.shade, _STEEL, 0.5)) for x, y in feet)
    sides = [(0.35 * w, -0.85 * h), (0.72 * w, -0.3 * h), (0.72 * w, 0.4 * h), (0.4 * w, 0.75 * h)]
    limbs = strokes(legs, NIGHT, 3) + strokes(legs, _STEEL, 1.8)
    return limbs + pads + mirrored(sides, hull.plate)


def _rider(hull: _Hull, y: float, hands: float) -> str:
    arms = [(way * 4.2, y, way * 3.4, hands) for way in (-1, 1)]
    return (
        strokes(arms, NIGHT, 3)
        + strokes(arms, _STEEL, 1.7)
        + block(0, y + 0.4, 6.6, 3.2, 3, paint(mix(hull.colour, BLACK, 0.72), NIGHT, 0.9))
        + disc(0, y - 0.4, 3.2, paint(mix(hull.colour, WHITE, 0.85), NIGHT, 0.9))
    )


def _bike(hull: _Hull) -> str:
    h, tyre = hull.length, paint(_RUBBER, NIGHT, 0.8)
    wheels = "".join(block(0, way * 0.68 * h, 2.2, 0.3 * h, 1.6, tyre) for way in (-1, 1))
    frame = [(1.6, -0.58 * h), (3.4, -0.25 * h), (3.2, 0.35 * h), (2, 0.66 * h)]
    bars = [(-5.6, -0.4 * h, 5.6, -0.4 * h)]
    steering = strokes(bars, NIGHT, 2.6) + strokes(bars, mix(_STEEL, WHITE, 0.6), 1.3)
    return (
        wheels
        + mirrored(frame, paint(hull.shade, NIGHT, 0.9))
        + steering
        + _rider(hull, 0.1 * h, -0.38 * h)
    )


def _horse(hull: _Hull) -> str:
    h, coat = hull.length, paint((104, 68, 42), NIGHT, 0.8)
    tail = mirrored([(0.5, 0.7 * h), (1.5, 0.88 * h), (0.2, h)], paint(_RUBBER, _STEEL, 0.4))
    neck = [(1.2, -h), (2.1, -0.78 * h), (3, -0.68 * h), (1.7, -0.64 * h), (3, -0.25 * h)]
    mane = strokes([(0, -0.72 * h, 0, -0.3 * h)], _RUBBER, 1.2)
    body = block(0, 0.2 * h, 4.3, 0.56 * h, 4.2, coat)
    return tail + body + mirrored(neck, coat) + mane + _rider(hull, 0.1 * h, -0.2 * h)


_FIGURES: dict[str, Callable[[_Hull], str]] = {
    "tank": _tank,
    "car": _car,
    "truck": _truck,
    "skimmer": _skimmer,
    "walker": _walker,
    "bike": _bike,
    "horse": _horse,
}

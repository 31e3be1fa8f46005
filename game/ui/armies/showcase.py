"""The builder's right panel: a unit as it will look on the table, and its card."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil, sqrt

from pygame import FRect

from game.editor.armies.preview import ArmyPreview
from game.editor.forces.abilities import holders
from game.engine.mission import Force, Mission
from game.engine.records import evolve
from game.engine.sides import BySide, Side
from game.engine.state import State
from game.engine.units import Member, Unit
from game.formats.problems import KeyPath
from game.geometry.board import Board, Edge
from game.scenarios.definitions import abilities_of
from game.scenarios.forces import UnitEntry, UnitSpec
from game.scenarios.placement import with_unit_at
from game.ui.armies.form import ArmyForm
from game.ui.battle.panels.unit_card import draw_unit_card
from game.ui.board.backdrop import draw_thumbnail
from game.ui.board.camera import FIT_SHARE
from game.ui.board.facing import draw_arcs, draw_quarters
from game.ui.board.labels import draw_labels
from game.ui.board.scene import Scene
from game.ui.board.units import draw_units
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Gui
from game.ui.toolkit.widgets import heading

_SHAPE = 1.6  # The piece of table is this many times as wide as it is deep.
_GAP, _LEAST_DEPTH = 0.45, 3  # Inches.
_EAST = 90.0


def draw_showcase(gui: Gui, rect: FRect, form: ArmyForm) -> None:
    gui.panel("showcase", rect)
    room, preview = rect.inflate(-28, -24), form.session.preview
    states = (_on_show(preview, each, form.title_of_page(each)) for each in _subjects(form))
    state = next(filter(None, states), None)
    if not state:
        words = "A unit's card, and its models as they will look on the table, are shown here."
        gui.paragraph(words, room.topleft, room.width, colour=theme.FAINT)
        return
    heading(gui, "On the table", (room.left, room.top + 6))
    stage = FRect(room.left, room.top + 20, room.width, room.width / _SHAPE)
    camera = draw_thumbnail(gui, state.board, stage.scale_by(1 / FIT_SHARE))
    with gui.clipped(stage):
        scene, unit = Scene(gui, camera, form.ruleset, state), state.units[0]
        if unit.strength == 1:
            draw_arcs(scene, unit)
            draw_quarters(scene, unit)
        draw_units(scene)
        draw_labels(scene, {}, [], ())
    heading(gui, "Its card", (room.left, stage.bottom + 20))
    card = FRect(room.left, stage.bottom + 36, room.width, room.bottom - stage.bottom - 36)
    card.height -= 40 * (not preview.army)
    bottom = draw_unit_card(gui, card, form.ruleset, state, unit)
    if any(each.is_error and each.where[:1] != ("units",) for each in preview.faults):
        words = "Whatever has a fault is left off the card, or stood in for."
        gui.paragraph(words, (card.left, bottom + 6), card.width, theme.SMALL, theme.BAD)


def _subjects(form: ArmyForm) -> Iterator[KeyPath]:
    """The pages whose models are worth showing now, the best first."""
    definitions = form.definitions
    yield from reversed(form.trail)
    match form.trail[-1]:
        case ("abilities", str(key)):
            yield from (("profiles", kind) for kind in holders(definitions, key))
        case ("rules", "weapons", name):
            profiles = definitions.profiles.items()
            yield from (("profiles", k) for k, p in profiles if name in getattr(p, "weapons", ()))
    yield from form.session.preview.units


@lru_cache(maxsize=8)
def _on_show(preview: ArmyPreview, page: KeyPath, name: str) -> State | None:
    """The page's unit, or one model of its profile, in ranks on a scrap of table."""
    definitions = preview.definitions
    unit = preview.units.get(page[:2])
    if page[:1] == ("profiles",) and page[1:]:
        unit = _one_model(preview, str(page[1]), name)
    if not unit:
        return None
    pitch_x = max(each.footprint.length for each in unit.profiles) + _GAP
    pitch_y = max(each.footprint.width for each in unit.profiles) + _GAP
    rows = max(round(sqrt(unit.strength * pitch_x / pitch_y / _SHAPE)), 1)
    across = ceil(unit.strength / rows)
    rows = ceil(unit.strength / across)
    depth = max(ceil(max(rows * pitch_y, across * pitch_x / _SHAPE) * 1.1), _LEAST_DEPTH)
    if unit.strength == 1 and unit.facing_matters:
        depth = max(ceil(pitch_x * 1.5), depth)  # Room for its arcs, and its flanks and rear.
    mat = "space" if definitions.ruleset.setting == "space" else "grass"
    board = Board("", (depth * _SHAPE, depth), mat=mat)
    left, top = (board.size[0] - (across - 1) * pitch_x) / 2, (depth - (rows - 1) * pitch_y) / 2
    places = [
        (left + n % across * pitch_x, top + n // across * pitch_y) for n in range(unit.strength)
    ]
    force = Force("", Edge.WEST, (), colour=preview.colour, style=preview.style)
    mission = Mission("", "", "", BySide(force, Force("", Edge.EAST, ())))
    state = definitions.ruleset.state_type(board, mission, definitions.rules, (unit,))
    if any(each.unknown_name for each in definitions.ruleset.faults(state)):
        return None  # Such as a ship with a weapon that does not exist, which has no card.
    return with_unit_at(state, unit, places, [_EAST] * unit.strength)


def _one_model(preview: ArmyPreview, key: str, name: str) -> Unit | None:
    definitions = preview.definitions
    profile = evolve(definitions.profiles[key], models=1)
    abilities = abilities_of([profile], definitions.rules, definitions.abilities)
    spec = UnitSpec(key, name, Side.RED, UnitEntry(key), (Member(key, profile),), abilities, {}, ())
    return spec.to_unit(definitions.ruleset, Edge.WEST, [])

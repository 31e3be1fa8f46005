"""The preview of a battle: its table, its story, the two forces, and any notes on them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import shapely
from pygame import FRect

from game.bots.bot import HUMAN
from game.engine.ruleset import Ruleset
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Unit
from game.formats.lengths import Verbatim
from game.formats.text import capitalised
from game.reports.battle_summary import makeup
from game.reports.mission_summary import has_mission
from game.rules.goals import describe_goal
from game.rules.wording import count
from game.rules.zones import zone_of
from game.scenarios.loading import Scenario
from game.ui.art.liveries import Livery
from game.ui.art.portraits import draw_portrait
from game.ui.battle.mission_dialog import MISSION_KEY, MissionView, mission_button
from game.ui.board.label_placement import rect_at
from game.ui.board.landmarks import landmarks, mark_landmarks
from game.ui.board.name_plates import draw_plate
from game.ui.board.objectives import draw_objectives
from game.ui.board.scene import Scene
from game.ui.board.table_pictures import preview_scene
from game.ui.board.units import draw_units
from game.ui.setup.choices import BattleSetup
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Control, Gui, Tip
from game.ui.toolkit.side_mark import draw_side_name
from game.ui.toolkit.widgets import UiAction, button, draw_keycap

_PORTRAIT = 32
_WORDS = 196  # The least room for what is written under the table, besides the notes.
_BUTTON, _MISSION, _NOTE_LINES = 46, 54, 4
_NIGHTFALL = theme.faded((3, 14, 48), 0.45)  # Light enough to study the terrain through.


def draw_preview(
    gui: Gui,
    rect: FRect,
    setup: BattleSetup,
    choose: Callable[[Side], object],
    open_mission: Callable[[], object],
) -> None:
    """`choose` offers the armies that a side could field."""
    notes = (
        [setup.refusal] if setup.refusal else [f"{capitalised(n)}." for n in setup.scenario.notes]
    )
    needed = gui.height_of(" ".join(notes), rect.width - 44, theme.SMALL, _NOTE_LINES) + 14
    box = FRect(rect.left, rect.bottom - needed, rect.width, needed) if notes else None
    above = FRect(rect.topleft, (rect.width, rect.height - (needed + 4 if box else 0)))
    mission = mission_preview(setup)
    strip = _MISSION * has_mission(mission.state)
    picture = _draw_table(gui, above, setup.with_options, strip, mission.readers)
    about = setup.scenario.state.mission.about
    y = gui.paragraph(about, (rect.left, picture.bottom + 12), rect.width, max_lines=3) + 10
    if strip:
        _draw_mission(gui, FRect(rect.left, y, rect.width, strip - 8), mission, open_mission)
        y += strip
    for index, side in enumerate(Side):
        left = rect.left + index * (rect.width + 12) / 2
        _draw_force(
            gui, FRect(left, y, (rect.width - 12) / 2, above.bottom - y), setup, side, choose
        )
    if box:
        _draw_notes(gui, box, notes, bool(setup.refusal))


def mission_preview(setup: BattleSetup) -> MissionView:
    """Two players share this screen, so neither's briefing is shown to them here."""
    scenario = setup.with_options
    humans = [side for side in Side if setup.player(side) == HUMAN]
    readers = [] if humans[1:] else humans or [*Side]
    return MissionView(scenario.ruleset, scenario.state.seen_by(None), readers)


def compared(points: float, theirs: float) -> str:
    """
    >>> compared(120, 100), compared(100, 100)
    ('20 more than the enemy', 'level with the enemy')
    """
    lead = f"{abs(points - theirs):,g} {'more' if points > theirs else 'fewer'} than"
    return f"{'level with' if points == theirs else lead} the enemy"


def _draw_mission(gui: Gui, rect: FRect, view: MissionView, open_it: Callable[[], object]) -> None:
    """A button that gives the gist: the one player's briefing, and the goals and the tasks."""
    state, forces = view.state, view.state.mission.forces
    button(gui, rect, replace(mission_button(open_it), icon=""))
    draw_keycap(gui, MISSION_KEY.upper(), (rect.left + 8, rect.centery))
    left, room = rect.left + 35, rect.width - 45
    used = gui.text("Mission…", (rect.right - 10, rect.top + 15), theme.SMALL, theme.GOLD, align=1)
    words = "Each player is briefed in private" * any(forces[side].briefing for side in Side)
    if len(view.readers) == 1 and (briefing := forces[view.readers[0]].briefing):
        words = Verbatim(" ".join(briefing.split()))
    elif view.readers:
        words = ""
    gui.text(words or "Goals", (left, rect.top + 15), bold=True, room=room - used - 10)
    aims = [
        f"{side.label}: {', '.join(describe_goal(state, each) for each in forces[side].goals)}"
        for side in Side
        if forces[side].goals
    ]
    aims += [f"Task: {each.name}" for each in state.mission.tasks]
    gui.text("  ·  ".join(aims), (left, rect.top + 33), theme.SMALL, room=room)


def _draw_table(
    gui: Gui, rect: FRect, scenario: Scenario, spared: float, readers: Sequence[Side]
) -> FRect:
    state = scenario.state
    scene, picture = preview_scene(gui, scenario, rect, _WORDS + spared, align=0.5)
    if state.rules.sight_range and state.board.mat != "space":
        gui.box(scene.camera.table_rect, _NIGHTFALL)
    captions = {
        (picture.centerx, picture.top + 16 + 24 * row): words
        for row, words in enumerate(_visibility(scenario))
    }
    scene.occupied += [
        rect_at(at, (gui.width_of(words, theme.SMALL, bold=True) + 14, 22))
        for at, words in captions.items()
    ]
    for side in Side:
        _draw_zones(scene, state, side)
    with gui.clipped(picture):
        draw_objectives(scene)
        mark_landmarks(scene, landmarks(state, readers))
        draw_units(scene)
    for at, words in captions.items():
        scene.tag(words, at, theme.GOLD, theme.SMALL)
    return picture


def _draw_zones(scene: Scene, state: State, side: Side) -> None:
    """Where its units deploy, and the edges by which any arrive."""
    waiting = (u for u in state.units if u.side is side and not (u.on_table or u.is_on_call))
    for outline, edge in {zone_of(state, unit): unit.edge for unit in waiting}.items():
        zone, colour = shapely.Polygon(outline), theme.side_colour(side)
        scene.area(zone, colour, 0.1 if edge else 0.2)
        if edge:
            draw_plate(
                scene, scene.bounds_of(zone), "", f"{side.label}'s reserves", colour, is_inside=True
            )
        else:
            middle = zone.representative_point()
            at = scene.camera.to_screen((middle.x, middle.y))
            scene.tag(side.label, at, theme.mix(colour, theme.WHITE, 0.3), theme.TINY)


def _visibility(scenario: Scenario) -> Iterator[str]:
    state = scenario.state
    if reach := state.rules.sight_range:
        yield f'{sight_range_word(scenario.ruleset)}: nothing is seen beyond {reach:g}"'
    if state.rules.fog:
        yield "Fog of war: where the units stand is secret"
    elif hidden := sum(unit.hidden for unit in state.units):
        yield f"{count(hidden, 'hidden unit')}, not shown"


def sight_range_word(ruleset: Ruleset) -> str:
    """What `rules.sight_range` stands for in a game (F1)."""
    return "Sensors" if ruleset.setting == "space" else "Night"


def _draw_force(
    gui: Gui, rect: FRect, setup: BattleSetup, side: Side, choose: Callable[[Side], object]
) -> None:
    state, listed, colour = setup.scenario.state, setup.armies.get(side), theme.side_colour(side)
    name, points = listed.name if listed else state.mission.forces[side].name, setup.points(side)
    place = FRect(rect.topleft, (rect.width, _BUTTON))
    tip = Tip(f"{side.label}'s army", ("Field one of your own, or a bundled one, in this battle.",))
    button(
        gui, place, UiAction(f"army {side}", "", partial(choose, side), side[0], tip=tip), colour
    )
    draw_keycap(gui, side[0].upper(), (place.left + 8, place.centery))
    left = place.left + 35
    used = gui.text("Army…", (place.right - 10, place.top + 15), theme.SMALL, theme.GOLD, align=1)
    at, room = (left, place.top + 15), place.width - used - 52
    draw_side_name(gui, side, at, words=Verbatim(name), room=room)
    words = f"{points:,g} points, {compared(points, setup.points(side.other))}"
    words = "It has faults" if listed and not listed.army else words
    gui.text(words, (left, place.top + 33), theme.SMALL, room=place.width - 42)
    units = [unit for unit in state.units if unit.side is side]
    if listed:
        units = list(listed.army.units if listed.army else ()) if setup.refusal else units
    row = FRect(rect.left, place.bottom + 6, rect.width, _PORTRAIT)
    _draw_portraits(gui, row, Livery.in_battle(setup.scenario.ruleset, state, side), units)
    names, most = ", ".join(map(_listed, units)), max(int((rect.bottom - row.bottom - 2) / 17), 1)
    at = rect.left, row.bottom + 2
    gui.paragraph(names, at, rect.width, theme.SMALL, theme.DIM, max_lines=most)


def _draw_portraits(gui: Gui, row: FRect, livery: Livery, units: Sequence[Unit]) -> None:
    """A model of each unit, for as many as fit."""
    pitch = min(max(row.width / max(len(units), 1), row.height * 0.8), row.height + 10)
    for index, unit in enumerate(units[: int(row.width / pitch + 0.01)]):
        place = FRect(row.left + index * pitch, row.top, pitch, row.height)
        draw_portrait(livery, unit.makeup[0][0].profile, gui, place.inflate(-4, -4))
        tip = Tip(Verbatim(unit.name), (Verbatim(makeup(unit)),))
        gui.add(Control(f"portrait {livery.side} {index}", place, tip=tip))


def _listed(unit: Unit) -> str:
    notes = [str(unit.strength)] * (unit.strength > 1) + ["hidden"] * unit.hidden
    return f"{unit.name} ({', '.join(notes)})" if notes else unit.name


def _draw_notes(gui: Gui, box: FRect, notes: list[str], is_refusal: bool) -> None:
    ink = theme.BAD if is_refusal else theme.GOLD
    gui.box(box, theme.PANEL, 6, ink)
    gui.icon("cross" if is_refusal else "warning", (box.left + 17, box.top + 15), 13, ink)
    at = box.left + 34, box.top + 7
    gui.paragraph(" ".join(notes), at, box.width - 44, theme.SMALL, max_lines=_NOTE_LINES)
    title = "It cannot be played like this" if is_refusal else "Worth knowing"
    gui.add(Control("notes", box, tip=Tip(title, tuple(notes[:12]))))

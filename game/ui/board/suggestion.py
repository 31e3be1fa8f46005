"""An answer drawn on the table before it is given: a hint, or what would have been better."""

from collections.abc import Sequence

from game.bots.reasons.reason import Reason
from game.engine.answers import Answer, Move, Pick, Place, React, Smoke
from game.engine.questions import Question, Window
from game.engine.units import Unit
from game.geometry.plane import Point, point_at
from game.rules.placing import after, along, placed
from game.rules.plotting import Plot, Plotting
from game.rules.smoke import SmokeLaying
from game.ui.board.ribbons import draw_ribbon
from game.ui.board.scene import Scene
from game.ui.board.shapes import Area, SmokeCloud, ring_shape
from game.ui.toolkit.theme import BAD, GOLD, GOOD, Colour


def draw_answer(
    scene: Scene, question: Question, answer: Answer, colour: Colour = GOOD, label: str = ""
) -> None:
    if (places := _draw(scene, question, answer, colour)) and label:
        scene.callout(label, places, colour)


def draw_reason(scene: Scene, reason: Reason) -> None:
    """Ring and name the enemies that a reason is about, and the friends that gain."""
    for ids, word, colour in (reason.friends, "Gains", GOLD), (reason.threats, "Threat", BAD):
        for unit in (each for each in scene.state.on_table() if each.id in ids):
            scene.halo(unit, colour, 3)
            scene.callout(word, [model.at for model in unit.models], colour)


def _draw(scene: Scene, question: Question, answer: Answer, ink: Colour) -> Sequence[Point]:
    """Returns the points that a label should be near."""
    unit_of = scene.state.unit
    match answer:
        case Move(paths):
            draw_ribbon(scene, paths, unit_of(question.unit), colour=ink)
            return _ghosts(scene, after(unit_of(question.unit), answer), ink)
        case Place(unit, positions, facings):
            return _ghosts(scene, placed(unit_of(unit), positions, facings), ink)
        case Plot(end, attacks) if isinstance(question, Plotting):
            path = question.course(end).path
            draw_ribbon(scene, (path,), unit_of(question.unit), colour=ink)
            for attack in attacks:
                line = point_at(path, attack.at), unit_of(attack.target).centre
                start, tip = scene.on_screen(line)
                scene.gui.arrow(start, tip, ink)
                scene.lines.append((start, tip))
            return _ghosts(scene, placed(unit_of(question.unit), path[-1:]), ink)
        case Smoke(at) if isinstance(question, SmokeLaying) and (cloud := question.cloud(answer)):
            edge = Area(ring_shape((at,), cloud.diameter / 2), ink, 0, width=2)
            scene.paint([SmokeCloud(cloud.circle, 0.6), edge])
            return [at]
        case React(_, unit, at) if isinstance(question, Window) and question.paths:
            mover = along(unit_of(question.unit), question.paths, at)
            scene.halo(unit_of(unit), ink, 3)
            scene.sight_line(unit_of(unit), mover, ink)
            return _ghosts(scene, mover, ink)
        case Pick(_, unit, target) | React(_, unit, _, target):
            units = [unit_of(each) for each in (unit or question.unit, target) if each]
            for each in (named := [each for each in units if each.on_table]):
                scene.halo(each, ink, 3)
            if named[1:]:
                scene.line_of_fire(named[0], named[1], ink)
            return [model.at for each in named[-1:] for model in each.models]
    return ()


def _ghosts(scene: Scene, unit: Unit, ink: Colour) -> Sequence[Point]:
    scene.ghosts(unit)
    scene.outline(unit, ink, 2.5)
    return [circle.centre for circle in unit.circles]

"""An answer drawn on the table before it is given: a hint, or what would have been better."""

from collections.abc import Sequence

from game.engine.answers import Answer, Move, Pick, Place, React
from game.engine.questions import Question, Window
from game.engine.units import Unit
from game.geometry.plane import Point, point_at
from game.rules.moving import placed
from game.rules.plotting import Plot, Plotting
from game.ui.board.scene import Scene
from game.ui.toolkit.theme import GOOD, Colour


def draw_answer(
    scene: Scene, question: Question, answer: Answer, colour: Colour = GOOD, label: str = ""
) -> None:
    if (places := _draw(scene, question, answer, colour)) and label:
        scene.callout(label, places, colour)


def _draw(scene: Scene, question: Question, answer: Answer, ink: Colour) -> Sequence[Point]:
    """Returns the points that a label should be near."""
    unit_of = scene.state.unit
    match answer:
        case Move(paths):
            scene.ribbon(paths, unit_of(question.unit), colour=ink)
            return _ghosts(scene, unit_of(question.unit), [path[-1] for path in paths], ink)
        case Place(unit, positions):
            return _ghosts(scene, unit_of(unit), positions, ink)
        case Plot(end, attacks) if isinstance(question, Plotting):
            path = question.course(end).path
            scene.ribbon((path,), unit_of(question.unit), colour=ink)
            for attack in attacks:
                line = point_at(path, attack.at), unit_of(attack.target).centre
                start, tip = scene.on_screen(line)
                scene.gui.arrow(start, tip, ink)
                scene.lines.append((start, tip))
            return _ghosts(scene, unit_of(question.unit), path[-1:], ink)
        case React(_, unit, at) if isinstance(question, Window) and question.paths:
            mover = placed(unit_of(question.unit), (point_at(p, at) for p in question.paths))
            scene.halo(unit_of(unit), ink, 3)
            scene.sight_line(unit_of(unit), mover, ink)
            return _ghosts(scene, mover, [model.at for model in mover.models], ink)
        case Pick(_, unit, target) | React(_, unit, _, target):
            units = [unit_of(each) for each in (unit or question.unit, target) if each]
            for each in (named := [each for each in units if each.on_table]):
                scene.halo(each, ink, 3)
            if named[1:]:
                scene.sight_line(named[0], named[1], ink)
            return [model.at for each in named[-1:] for model in each.models]
    return ()


def _ghosts(scene: Scene, unit: Unit, places: Sequence[Point], ink: Colour) -> Sequence[Point]:
    scene.ghosts(unit, places)
    for at in scene.on_screen(places):
        scene.gui.circle(at, scene.size_of(unit) / 2 + 2.5, ink, 2)
    return places

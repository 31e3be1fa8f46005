"""The step that plots a ship's course and its attacks."""

import re
from dataclasses import dataclass
from typing import NamedTuple, Self

from game.engine.errors import IllegalAnswerError, InvalidInputError
from game.engine.position import Position
from game.engine.spelling import folded
from game.geometry.plane import Point, shifted
from game.rules.plotting import PlannedAttack, Plot, Plotting
from game.scripting.script.knowledge import check_known
from game.scripting.script.move_points import WHEN, MovePart, MovePoint
from game.scripting.script.move_steps import LEG, read_leg
from game.scripting.script.steps import ScriptStep
from game.scripting.script.terms import POINT, comma_list, matching, unit_named


class _Shot(NamedTuple):
    weapon: str
    target: str
    after: MovePoint | None


@dataclass(frozen=True)
class PlotStep(ScriptStep):
    """`drift`, `thrust 2" east`, `steer to 20,10`; then `; fire beam at Hawk after 3"`."""

    verb: str
    point: Point
    shots: tuple[_Shot, ...]

    @classmethod
    def read(cls, text: str) -> Self | None:
        if not matching(r"(?:drift|thrust|steer)\b.*", text):
            return None
        first, *rest = re.split(" ?; ?", text)
        course = matching(rf"(drift)|(thrust) ({LEG})|steer (to|towards) ({POINT})", first)
        if not course:
            forms = "'drift', 'thrust 2\" east', 'steer to 20,10' or 'steer towards 20,10'"
            raise InvalidInputError(f"write a course as {forms}, with a ';' before each attack")
        shots = []
        for each in rest:
            if not (shot := matching(rf"fire (.+?) at (.+?)(?: ({WHEN}))?", each)):
                raise InvalidInputError("write an attack as 'fire beam at Hawk after 3\"'")
            shots.append(_Shot(shot[1], shot[2], MovePoint.read(shot[3])))
        verb = (course[1] or course[2] or course[4]).lower()
        return cls(verb, read_leg(course[3] or course[5] or "0,0"), tuple(shots))

    def answer(self, position: Position) -> Plot:
        plotting = self.expect_question(position, Plotting, of_unit=True)  # type: ignore[type-abstract]
        ends = {"to": self.point, "towards": plotting.within_thrust(self.point)}
        end = ends.get(self.verb, shifted(plotting.drift, self.point))
        plotting.check(Plot(end))
        course, attacks = MovePart.all_of([plotting.course(end).path]), list[PlannedAttack]()
        for shot in self.shots:
            weapon = _weapon(plotting, shot.weapon, {each.weapon for each in attacks})
            check_known(position, enemy := unit_named(position.state, shot.target), "target")
            target = enemy.id
            arc = plotting.arc(end, weapon, target) if target in plotting.targets else ()
            earliest = arc[0][0] if arc else 0.0
            at = shot.after.fraction(course, arc) if shot.after else earliest
            attacks.append(PlannedAttack(weapon, target, at))
        return Plot(end, tuple(attacks))


def weapon_names(plotting: Plotting) -> list[str]:
    """Each weapon's label, less any note in brackets; or its number, if that would be misread."""
    labels = (folded(mount.label.partition("(")[0]) for mount in plotting.weapons)
    return [
        f"weapon {number}" if matching(r"|weapon \d+|.* at(?: .*)?", label) else label
        for number, label in enumerate(labels, 1)
    ]


def _weapon(plotting: Plotting, name: str, used: set[int]) -> int:
    """Of weapons with the same name, the first that can still fire."""
    names = weapon_names(plotting)
    fits = [n for n, each in enumerate(names) if folded(name) in (each, f"weapon {n + 1}")]
    if not fits:
        reason = f"{plotting.unit} has no {name!r} to fire; its weapons are: {comma_list(names)}"
        raise IllegalAnswerError(reason, plotting.rule)
    return min(fits, key=lambda n: n in used or bool(plotting.weapons[n].refusal))

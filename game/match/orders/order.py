"""One unit's order, as the answers that will carry it out."""

from itertools import filterfalse
from typing import NamedTuple

from game.engine.answers import Answer, Move, Pick, Place, React
from game.engine.errors import IllegalAnswerError
from game.engine.position import Position
from game.engine.questions import Choice, Question, Window
from game.engine.ruleset import Ruleset
from game.engine.table_questions import Deployment, Movement
from game.match.orders.look_ahead import previews_of
from game.match.orders.moves import PlannedMove
from game.match.orders.shots import Shot, obvious, reaction_shots, shots_in
from game.rules.plotting import Plot, Plotting
from game.rules.wording import listed


class QueuedOrder(NamedTuple):
    unit: str
    answers: tuple[Answer, ...]
    threats: frozenset[str] = frozenset()
    """The enemies that were shown as able to react to its move."""
    is_draft: bool = False
    """Its last answer is a plot that the player has still to finish."""

    @classmethod
    def to_move(cls, planned: PlannedMove) -> "QueuedOrder":
        preview, move, threats, shot = planned
        moving = () if preview.forced_paths else (move,)
        firing = shot.answers if shot else ()
        answers = *preview.picks, *(firing + moving if preview.shot_first else moving + firing)
        return cls(preview.unit, answers, frozenset(each.unit for each in threats))

    @classmethod
    def to_fire(cls, shot: Shot) -> "QueuedOrder":
        return cls(shot.unit, shot.answers)

    @property
    def move(self) -> Move | Plot | None:
        return next((each for each in self.answers if isinstance(each, Move | Plot)), None)

    @property
    def target(self) -> str:
        return _target_of(self.answers[-1])

    def index_asked(self, question: Question) -> int | None:
        """Which of its answers is for this question. An earlier question may not have come."""
        asked = (_is_for(question, self.unit, each) for each in self.answers)
        return next((index for index, is_asked in enumerate(asked) if is_asked), None)

    def without_first(self, count: int) -> "QueuedOrder":
        return self._replace(answers=self.answers[count:])


def why_not_move(ruleset: Ruleset, view: Position, order: QueuedOrder) -> str:
    """Why a move is no longer the one that its player was shown, even before its order is given."""
    if not isinstance(move := order.move, Move) or _target_of(order.answers[0]):
        return ""
    name = view.state.unit(order.unit).name
    before = order.answers[: order.answers.index(move)]
    if picks := tuple(filterfalse(_target_of, before)):
        same = (e for e in previews_of(view, order.unit) if e.is_move and e.picks == picks)
        if not (preview := next(same, None)):
            return f"{name} can no longer be given that order"
        view = preview.position
    if not allows(view, move):
        return f"{name} can no longer move as planned"
    threats = ruleset.threats_to_move(view.state, view.state.unit(order.unit), move)
    new = sorted(
        {view.state.unit(each.unit).name for each in threats if each.unit not in order.threats}
    )
    return f"{listed(new)} could now react to {name}" if new else ""


def with_a_target(view: Position, order: QueuedOrder) -> QueuedOrder | None:
    """An attack as it was ordered or, if its target has gone, the obvious one, if there is one."""
    first = order.answers[0]
    if (isinstance(first, React) or _target_of(first)) and allows(view, first):
        return order
    if isinstance(window := view.question, Window):
        shots = reaction_shots(view, [each for each in window.openings if each.unit == order.unit])
    else:
        same = [e for e in previews_of(view, order.unit) if e.picks == order.answers[:-1]]
        if any(allows(each.position, order.answers[-1]) for each in same):
            return order
        shots = shots_in(same)
    return QueuedOrder.to_fire(shot) if (shot := obvious(shots)) else None


def allows(view: Position, answer: Answer) -> bool:
    try:
        view.check(answer)
    except IllegalAnswerError:
        return False
    return True


def _target_of(answer: Answer) -> str:
    return answer.target if isinstance(answer, Pick | React) else ""


def _is_for(question: Question, unit: str, answer: Answer) -> bool:
    match question, answer:
        case Choice(options=options), Pick(action, _, target) if target:
            aims = any(each.pick.action == action and each.pick.target for each in options)
            return aims and question.unit == unit
        case Choice(options=options), Pick() as pick:
            is_offered = any(each.pick == pick for each in options)
            return is_offered and (pick.unit or question.unit) == unit
        case (Movement(), Move()) | (Plotting(), Plot()):
            return question.unit == unit
        case Deployment(units=units), Place():
            return unit in units
        case Window(openings=openings), React(reaction):
            return any((each.reaction, each.unit) == (reaction, unit) for each in openings)
    return False

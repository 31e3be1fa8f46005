"""The reasons that a bot gives in Code Zero, where plans and objectives are secret (G17).

A reason that could give something away is replaced by one made from what the enemy can see.
"""

from math import dist

from game.bots.candidate import Candidate
from game.engine.answers import Answer, Move, Pass, Pick, React
from game.engine.position import Position
from game.engine.table_questions import Deployment
from game.games.code_zero.rules.activation import Action, DeclareAction
from game.games.code_zero.rules.snapfire import SNAPFIRE
from game.games.code_zero.rules.state import Battle, Team
from game.games.code_zero.rules.turn import END_ROUND, Activate
from game.rules.cover import has_cover
from game.rules.missions.tasks import TASK
from game.rules.placing import placed
from game.rules.smoke import can_lay_smoke


def public_reason(position: Position, candidate: Candidate) -> str:
    state, question = position.state, position.question
    assert isinstance(state, Battle)
    assert question
    match state.stack[0], candidate.answer:
        case Activate() | DeclareAction(), Pick(action=Action.COMBAT, unit=unit):
            if can_lay_smoke(state.unit(unit)):
                return "it does not yet say whether it will shoot or lay smoke (CZ5)"
            return "it has an enemy to attack, and does not yet say which (CZ5)"
        case Activate() | DeclareAction(), Pick(action=name) if name in (Action.SPECIAL, TASK):
            return "it does not say which special action until it takes it (CZ5)"
        case Activate() | DeclareAction(), pick if pick != END_ROUND:
            return "it does not say where it is going until it moves (CZ5)"
        case _, React() as react if react.reaction != SNAPFIRE:
            enemy = state.unit(question.unit).name if question.unit else "the unseen enemy"
            return f"to act before {enemy} does"
    if state.secrets[question.side] and not isinstance(question, Deployment):
        return _visible_reason(position, state, candidate.answer)
    return candidate.reason


def _visible_reason(position: Position, state: Battle, answer: Answer) -> str:
    """Any choice may serve a secret objective, so only what is on the table explains it."""
    assert position.question
    if isinstance(answer, Move):
        return _describe_move(state, state.unit(position.question.unit), answer)
    if isinstance(answer, Pass):
        return "it keeps its AP and its snapfire"
    if answer == END_ROUND:
        return "it keeps its AP for later"
    if forecast := position.forecast(answer):
        return f"it expects {forecast.headline}"
    return "it has a secret objective, and says no more (CZ18)"


def _describe_move(state: Battle, unit: Team, move: Move) -> str:
    moved = placed(unit, (path[-1] for path in move.paths))
    start, end = unit.centre, moved.centre
    shelter = ", in cover" if has_cover(state, moved.bases[0]) else ""
    if start == end:
        return f"it holds its ground{shelter}"
    nearer = (o for o in state.mission.objectives if dist(end, o.at) < dist(start, o.at))
    place = min(nearer, key=lambda each: dist(end, each.at), default=None)
    return f"it ends nearer {place.name}{shelter}" if place else f"it shifts its ground{shelter}"

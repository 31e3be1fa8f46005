"""The bot that looks ahead."""

from collections.abc import Iterator
from math import dist
from random import Random
from typing import Any

from game.bots.bot import Bot
from game.bots.lookahead import Foresight, Search
from game.engine.placing import Deployment, Movement
from game.engine.position import Position
from game.engine.ruleset import Advice, Ruleset
from game.geometry.formations import Formation

_CANDIDATES = 4
_FINALISTS = 2
_DEPTH = 2
_DOUBT = 0.01


class Elite(Bot):
    about = "Plays each good idea out through the rules, and takes the one that wins most often."

    def choose(self, ruleset: Ruleset[Any, Any], view: Position, random: Random) -> Advice:
        ranked = sorted(ruleset.advise(view, random), key=lambda each: each.worth, reverse=True)
        ideas = {each.answer: each for each in ranked[:_CANDIDATES]}
        for each in _dashes(view):
            ideas.setdefault(each.answer, each)
        if len(ideas) == 1 or isinstance(view.question, Deployment):
            return ranked[0]
        search = Search(ruleset, view, random)
        lines = {answer: Foresight(search, answer) for answer in ideas}
        chances = {answer: line.through(1).chance for answer, line in lines.items()}
        usual = ranked[0].answer
        rivals = [each for each in ideas if chances[each] > chances[usual] + _DOUBT / 2]
        rivals = sorted(rivals, key=chances.__getitem__, reverse=True)[:_FINALISTS]
        if not rivals:
            return ranked[0]
        for answer in (usual, *rivals):
            chances[answer] = (chances[answer] + lines[answer].through(_DEPTH).chance) / 2
        best = max(rivals, key=chances.__getitem__)
        return ideas[best] if chances[best] > chances[usual] + _DOUBT else ranked[0]


def _dashes(view: Position) -> Iterator[Advice]:
    """A move to each objective that a unit could reach."""
    state, question = view.state, view.question
    if isinstance(question, Movement):
        unit = state.unit(question.unit)
        reach = question.manoeuvre.allowance + state.rules.objective_range + 1
        for objective in state.mission.objectives:
            if dist(unit.centre, objective.at) <= reach:
                move = question.propose(objective.at, Formation.BLOCK)
                yield Advice(move, 0, f"to get onto {objective.name}")

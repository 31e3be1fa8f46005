"""A reaction policy: what may follow `do` in it, and what it makes of a window."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from game.bots.candidate import Candidate
from game.bots.doctrine.conditions import all_hold
from game.bots.doctrine.context import Case
from game.bots.doctrine.grammar import Grammar, plain
from game.bots.doctrine.schema import Rule
from game.bots.doctrine.targets import priorities, rank
from game.engine.answers import Pass, React
from game.engine.position import Position
from game.engine.questions import Opening, Window
from game.geometry.plane import point_at
from game.rules.moving import placed
from game.rules.reaction_points import points_worth_trying

_POINTS_TRIED = 12
_POINTS_WEIGHED = 4


class Policy(NamedTuple):
    reaction: str = ""
    """A reaction's name, or a `Response`. With none, the unit lets the chance go by."""
    at_once: bool = False


POLICIES: Grammar[Policy | None] = Grammar("a reaction")
"""None leaves it to the bot."""
POLICIES.form("pass", "hold fire")(Policy)
POLICIES.form("improvise")(lambda: None)
POLICIES.form("REACTION at once")(lambda name: Policy(plain(name), at_once=True))
POLICIES.form("REACTION")(lambda name: Policy(plain(name)))


def react(cases: Sequence[Case], view: Position, window: Window) -> Candidate | None:
    """What one unit's policy says: to react, to pass, or nothing."""
    for case in cases:
        openings = [each for each in window.openings if each.unit == case.unit.id]
        # Where there are targets to name, an opening without one shares the fire out.
        openings = [each for each in openings if each.target] or openings
        for number, rule in case.own(case.doctrine.reactions):
            policy, reason = POLICIES.read(rule.do)(), case.cite("reaction", number, rule)
            if policy and policy.reaction:
                if answer := _best(case, rule, policy, view, openings):
                    return Candidate(answer, 0, reason)
            elif all_hold(_facing(case, window, openings[0].at()), rule.when):
                return Candidate(Pass(), 0, reason) if policy else None
    return None


def _best(
    case: Case, rule: Rule, policy: Policy, view: Position, openings: list[Opening]
) -> React | None:
    window, responses = view.question, case.book.responses(case.state)
    assert isinstance(window, Window)
    answers: list[React] = []
    for opening in openings:
        if policy.reaction in (plain(opening.reaction), responses.get(opening.reaction)):
            tried = map(opening.at, _points(opening))
            open_to = [each for each in tried if all_hold(_facing(case, window, each), rule.when)]
            step = -(-len(open_to) // _POINTS_WEIGHED) or 1
            answers += open_to[:1] if policy.at_once else open_to[::-step]

    def order(answer: React) -> tuple[float, ...]:
        forecast, target = view.forecast(answer), case.state.unit(answer.target or window.unit)
        return (*rank(case, priorities(case, rule), target), -forecast.worth if forecast else 0)

    return min(answers, key=order, default=None)


def _points(opening: Opening) -> Iterator[float]:
    ends = (end for stretch in opening.stretches for end in stretch)
    return iter(sorted({*ends, *points_worth_trying(opening.stretches, _POINTS_TRIED)}))


def _facing(case: Case, window: Window, answer: React) -> Case:
    """The case in which "enemy" is the one reacted to, at the point of the reaction."""
    rival = case.state.unit(answer.target or window.unit)
    if window.paths:
        rival = placed(rival, (point_at(path, answer.at) for path in window.paths))
    return replace(case, rival=rival)

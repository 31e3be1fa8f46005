"""What makes a batch's verdict doubtful (M9), with each cause before what follows from it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from game.engine.mission import Aim
from game.engine.ruleset import Ruleset
from game.engine.state import Decider
from game.engine.units import Unit
from game.lab.missions import causes, hints
from game.lab.missions.causes import Need, Subject, Topic
from game.lab.missions.idle_effects import Script, deeds_of
from game.lab.missions.idle_rules import idle_rules
from game.lab.missions.totals import MissionTotals
from game.rules.goals import GoalState, describe_goal, goal_status, units_of
from game.rules.missions.tasks import workers
from game.rules.wording import count, listed, percent

RARE_CHANCE = 0.05
"""An event with a better chance than this, which was rolled and never came up, was just unlucky."""
FEW_GAMES = 30
"""What happens in one game in ten is seen in so many, 19 times in 20."""


@dataclass(frozen=True)
class Doubt:
    """One warning."""

    headline: str
    hint: str

    def __str__(self) -> str:
        return f"{self.headline}. {self.hint}"


@dataclass(eq=False)
class _Lapse:
    subject: Subject
    name: str
    """As it would begin a sentence."""
    what: str
    hint: str
    needs: list[Need] = field(default_factory=list)
    needs_a_way: bool = False
    can_be_a_cause: bool = True
    is_near_miss: bool = False
    may_be_luck: bool = True
    causes: list["_Lapse"] = field(default_factory=list)


def warnings(totals: MissionTotals, last_turn: int, is_battle: bool) -> list[Doubt]:
    """A drill or a tutorial is a lesson with one answer, so only its script can be at fault."""
    if not totals.games:
        return []
    lapses = [*_loops(totals)]
    if is_battle:
        lapses += (*_goals(totals), *_tie_break(totals))
    if not totals.start.turn:  # A saved game is past much of what might have happened.
        lapses += _events(totals, last_turn)
        lapses += (*_tasks(totals), *_rules(totals), *_units(totals)) if is_battle else ()
    lapses.sort(
        key=lambda each: (each.is_near_miss and totals.games < FEW_GAMES, each.subject.topic)
    )
    _find_causes(totals, lapses)
    return [*_as_doubts(_causes_first(lapses), totals.games), *_idle_effects(totals)]


def _idle_effects(totals: MissionTotals) -> Iterator[Doubt]:
    mission = totals.start.mission
    happened: list[tuple[str, Script, int]] = [
        *(("task", each, totals.tasks[each.name].met) for each in mission.tasks),
        *(("event", each, totals.events[each.name].total()) for each in mission.events),
    ]
    for kind, script, games in happened:
        if 2 * (idle := totals.idle[script]) > games:
            verb = "was done" if kind == "task" else "fired"
            what = f"changed nothing in {idle} of the {count(games, 'game')} in which it {verb}"
            phrases = listed([f"'{each}'" for each in deeds_of(totals.start, script)])
            hint = f"By then there was nothing for {phrases} to do. See what comes before it."
            yield Doubt(f"The {kind} '{script.name}' {what}", hint)


def _loops(totals: MissionTotals) -> Iterator[_Lapse]:
    for name in totals.events:
        if games := totals.looped[name]:
            what = f"looped, and was stopped, in {games} of {count(totals.games, 'game')}"
            yield _Lapse(
                Subject(Topic.LOOP, name),
                f"The event '{name}'",
                what,
                hints.LOOP,
                may_be_luck=False,
            )


def _goals(totals: MissionTotals) -> Iterator[_Lapse]:
    """A goal that costs points is meant to be avoided."""
    state = totals.start
    for (side, goal), attempts in totals.goals:
        is_lost = bool(state.turn) and goal_status(state, side, goal).state is GoalState.FAILED
        if not (attempts.met or goal.points < 0 or is_lost):
            yield _Lapse(
                Subject(Topic.GOAL, (side, goal)),
                f"{side.label}'s goal '{describe_goal(state, goal)}'",
                "was never met",
                hints.for_goal(totals, side, goal, attempts),
                [*causes.needs_of_goal(state, side, goal)],
                needs_a_way=goal.aim not in (Aim.SURVIVE, Aim.TASK),
                is_near_miss=attempts.most_progress > 0,
            )


def _tasks(totals: MissionTotals) -> Iterator[_Lapse]:
    state = totals.start
    for task in state.mission.tasks:
        if not (attempts := totals.tasks[task.name]).met:
            need = causes.need_of_units(workers(state, task))
            name, hint = f"The task '{task.name}'", hints.for_task(totals, task, attempts)
            subject = Subject(Topic.TASK, task.name)
            lapse = _Lapse(subject, name, "was never done", hint, [need], needs_a_way=True)
            lapse.is_near_miss = attempts.most_progress > 0
            yield lapse


def _events(totals: MissionTotals, last_turn: int) -> Iterator[_Lapse]:
    for event in totals.start.mission.events:
        rolls = totals.rolled[event.name]
        if not (totals.events[event.name] or (rolls and event.chance > RARE_CHANCE)):
            needs = [] if rolls else [*causes.needs_of_conditions(totals.start, event.when)]
            name, hint = f"The event '{event.name}'", hints.for_event(totals, event, last_turn)
            subject = Subject(Topic.EVENT, event.name)
            may = not hints.is_impossible(event, last_turn)
            yield _Lapse(subject, name, "never fired", hint, needs, may_be_luck=may)


def _rules(totals: MissionTotals) -> Iterator[_Lapse]:
    state = totals.start
    for idle in idle_rules(totals):
        needs = [causes.need_of_units(idle.units), *causes.needs_of_conditions(state, idle.when)]
        subject, may = Subject(Topic.RULE, idle.ref), bool(idle.rule.chance)
        yield _Lapse(subject, idle.name, "never fired", idle.hint, needs, may_be_luck=may)


def _units(totals: MissionTotals) -> Iterator[_Lapse]:
    """A unit that could have acted, and found nothing to do, is not why anything else failed."""
    state, rules = totals.start, idle_rules(totals)
    for unit in state.units:
        has_arrived = bool(totals.arrived[unit.id])
        if totals.acted[unit.id] or (has_arrived and _has_only_to_live(totals, unit)):
            continue
        is_stuck = not Ruleset.of(state).travel_range(state, unit, 1)
        own = (
            Subject(Topic.RULE, each.ref)
            for each in rules
            if each.is_meant_for(unit) and not is_stuck
        )
        yield _Lapse(
            Subject(Topic.UNIT, unit.id),
            unit.name,
            "never acted",
            hints.for_unit(totals, unit, is_stuck),
            [frozenset(own) if has_arrived else causes.callers(state, unit)],
            can_be_a_cause=is_stuck or not has_arrived or totals.is_always_destroyed(unit),
            may_be_luck=has_arrived and not is_stuck,
        )


def _has_only_to_live(totals: MissionTotals, unit: Unit) -> bool:
    """Whether the goals that name it are all about its being destroyed or not, as a depot's are."""
    aims = {
        goal.aim
        for (side, goal), _ in totals.goals
        if goal.unit and unit in units_of(totals.start, side, goal)
    }
    return bool(aims) and aims <= {Aim.DESTROY, Aim.SURVIVE} and not unit.longest_range


def _tie_break(totals: MissionTotals) -> Iterator[_Lapse]:
    broken, drawn = totals.deciders[Decider.TIE_BREAK], totals.deciders[Decider.DRAW]
    if 2 * (broken + drawn) > totals.games:
        what = f"({percent((broken + drawn) / totals.games)}) came down to the tie-break"
        yield _Lapse(
            Subject(Topic.TIE_BREAK),
            "Most games",
            what,
            hints.for_tie_break(totals),
            may_be_luck=False,
        )


def _find_causes(totals: MissionTotals, lapses: list[_Lapse]) -> None:
    failed = {each.subject for each in lapses if each.can_be_a_cause}

    def explain(lapse: _Lapse, needs: list[Need], among: set[Subject]) -> None:
        unmet = {subject for need in needs if need <= among for subject in need}
        lapse.causes += (each for each in lapses if each.subject in unmet and each is not lapse)

    for lapse in lapses:
        explain(lapse, lapse.needs, failed)
    # A way that stayed shut is a weaker explanation, so it must not need one itself.
    roots = {each.subject for each in lapses if not each.causes}
    ways = causes.ways_opened(totals.start)
    for lapse in lapses:
        if lapse.needs_a_way and not lapse.causes and frozenset({lapse.subject}) not in ways:
            explain(lapse, ways, roots)


def _causes_first(lapses: list[_Lapse]) -> list[_Lapse]:
    """Of several that wait for one another, the first goes first."""
    waiting, ordered = list(lapses), list[_Lapse]()
    while waiting:
        left = {*waiting}
        ready = [each for each in waiting if left.isdisjoint(each.causes)]
        ready = [each for each in ready if each.subject.topic is not Topic.TIE_BREAK]
        ordered += ready or [min(waiting, key=lambda each: each.subject.topic)]
        waiting = [each for each in waiting if each not in ordered]
    return ordered


def _as_doubts(lapses: list[_Lapse], games: int) -> Iterator[Doubt]:
    """Units that were idle for one reason share a warning."""

    def kind(lapse: _Lapse) -> object:
        return (lapse.hint, lapse.causes) if lapse.subject.topic is Topic.UNIT else lapse

    for _, group in groupby(lapses, kind):
        first, *others = group
        hint = first.hint
        if earlier := [each for each in first.causes if lapses.index(each) < lapses.index(first)]:
            facts = (f"{_in_a_sentence(each)} {each.what}" for each in earlier[:3])
            hint = f"That may be because {listed([*facts])}."
        elif games < FEW_GAMES and first.may_be_luck:
            hint += f" With only {count(games, 'game')}, it may just be rare."
        yield Doubt(f"{listed([each.name for each in (first, *others)])} {first.what}", hint)


def _in_a_sentence(lapse: _Lapse) -> str:
    is_a_name = lapse.subject.topic in (Topic.UNIT, Topic.GOAL)
    return lapse.name if is_a_name else lapse.name[0].lower() + lapse.name[1:]

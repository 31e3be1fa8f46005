"""A side's mission, as plain data: its goals, zones, tasks and reserves (M11)."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from game.engine import mission, units
from game.engine.records import evolve
from game.engine.ruleset import Ruleset
from game.engine.sides import Side
from game.engine.state import State
from game.geometry.plane import Point
from game.rules.goals import describe_goal, goal_status, units_of
from game.rules.missions.tasks import actions_left, done_by, may_do, workers
from game.rules.zones import zone_of


@dataclass(frozen=True, kw_only=True)
class Goal:
    name: str
    side: str
    aim: str
    points: float
    state: str
    """`open`, `met`, `scored` or `failed`."""
    tally: int = field(repr=False)
    """How many units have met it."""
    needed: int = field(repr=False)
    scored: float = field(repr=False)
    """Its points that are in the score."""
    count: int = field(repr=False)
    units: tuple[str, ...] = field(repr=False)
    edge: str | None = field(repr=False)
    at: Point | None = field(repr=False)
    zone: tuple[Point, ...] = field(repr=False)
    task: str | None = field(repr=False)
    ends_game: bool = field(repr=False)
    secret: bool = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class Zone:
    kind: str
    """`deployment`, `reserve` or `goal`."""
    side: str
    name: str
    points: tuple[Point, ...]


@dataclass(frozen=True, kw_only=True)
class Task:
    name: str
    at: Point
    units: tuple[str, ...]
    actions: int
    actions_left: int
    done_by: str | None


@dataclass(frozen=True, kw_only=True)
class Reserve:
    id: str
    name: str
    side: str
    arrives: int | None
    """None if it waits for an event to bring it on."""
    edge: str
    zone: tuple[Point, ...] = field(repr=False)


def goals_of(state: State, side: Side) -> Iterator[Goal]:
    """Its secret objective is among them if `state` is its own view (CZ18)."""
    secrets_in = Ruleset.of(state).secret_goals
    secret = secrets_in(state) and secrets_in(evolve(state, result=None).seen_by(side))
    for goal in (*state.mission.forces[side].goals, *secret):
        status, task = goal_status(state, side, goal), _task_of(state, goal)
        yield Goal(
            name=describe_goal(state, goal),
            side=side.value,
            aim=goal.aim.value,
            points=goal.points,
            state=status.state.value,
            tally=status.tally,
            needed=status.needed,
            scored=status.points,
            count=goal.count,
            units=tuple(
                each.id
                for each in units_of(state, side, goal)
                if not task or may_do(state, each, task)
            ),
            edge=goal.edge.value if goal.edge else None,
            at=task.at if task else goal.at,
            zone=goal.zone,
            task=goal.task or None,
            ends_game=goal.ends_game,
            secret=any(goal is each for each in secret),
        )


def zones_of(state: State, side: Side) -> Iterator[Zone]:
    force = state.mission.forces[side]
    yield Zone(kind="deployment", side=side.value, name=force.name, points=force.zone)
    for each in reserves_of(state, side):
        if each.zone != force.zone:
            yield Zone(kind="reserve", side=side.value, name=each.name, points=each.zone)
    for goal in goals_of(state, side):
        if goal.zone:
            yield Zone(kind="goal", side=side.value, name=goal.name, points=goal.zone)


def tasks_for(state: State, side: Side | None) -> Iterator[Task]:
    for task in state.mission.tasks:
        able = workers(state, task)
        # Of an enemy's task, what is left is what the viewer has seen of its work.
        sides = {side} & {unit.side for unit in able} or set(Side)
        doer = done_by(state, task)
        yield Task(
            name=task.name,
            at=task.at,
            units=tuple(unit.id for unit in able),
            actions=task.actions,
            actions_left=min(actions_left(state, task, each) for each in sides if each),
            done_by=doer.value if doer else None,
        )


def reserves_of(state: State, side: Side) -> Iterator[Reserve]:
    for unit in state.units:
        is_waiting = unit.side is side and unit.whereabouts is units.Whereabouts.WAITING
        if is_waiting and (unit.arrives or state.turn):
            yield Reserve(
                id=unit.id,
                name=unit.name,
                side=side.value,
                arrives=None if unit.is_on_call else unit.arrives,
                edge=(unit.edge or state.mission.forces[side].edge).value,
                zone=zone_of(state, unit),
            )


def _task_of(state: State, goal: mission.Goal) -> mission.Task | None:
    return state.mission.task(goal.task) if goal.task else None

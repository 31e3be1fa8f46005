"""Who begins, deploying in turns, and reserves (G15)."""

from collections.abc import Hashable
from itertools import chain

from game.engine.answers import Faces, Place
from game.engine.events import Rolled, TurnBegan
from game.engine.frames import BetweenActions, Frame, Frames, Step
from game.engine.questions import Roll
from game.engine.records import record
from game.engine.sides import Side
from game.engine.state import State
from game.engine.table_questions import Deployment
from game.engine.units import Unit, Whereabouts
from game.geometry.movement.turning import nearest_room
from game.geometry.plane import Point, centroid, overlaps_any
from game.rules.fog.spotting import Spotting
from game.rules.move_under_way import DISPLACEMENT
from game.rules.moving import manoeuvre
from game.rules.placing import facings_of, placed
from game.rules.smoke import lift_smoke
from game.rules.zones import zone_of


def begin_turn(step: Step) -> Frames:
    """Lift the smoke of the turn that has ended, count the new one, and bring on reserves."""
    lift_smoke(step)
    turn = step.state.turn + 1
    step.change(turn=turn)
    step.emit(TurnBegan(f"Turn {turn}", turn=turn))
    if step.state.has_fog and Spotting() not in step.state.monitors:
        step.change(monitors=(Spotting(), *step.state.monitors))
    return (Deploy(),)


@record
class RollOff(Frame[State], tag="roll_off"):
    def ask(self, state: State) -> Roll | None:
        prompt = "Roll to begin: Red's die, then Blue's"
        return None if state.mission.first else Roll(Side.RED, prompt, "G15", (6, 6))

    def run(self, step: Step[State]) -> Frames:
        step.change(first=step.state.mission.first)
        return ()

    def answer(self, step: Step[State], answer: Faces) -> Frames:
        red, blue = answer.faces
        if red == blue:
            step.emit(Rolled("The roll to begin was tied", "G15", faces=answer.faces))
            return (self,)
        winner = Side.RED if red > blue else Side.BLUE
        step.change(first=winner)
        text = f"{winner.label} won the roll to begin"
        step.emit(Rolled(text, "G15", side=winner, faces=answer.faces))
        return ()


def deployment(state: State, side: Side) -> Deployment | None:
    """The question for a side's units that are due, leaving out any that have no room."""
    due = [unit for unit in _due(state) if unit.side is side]
    zones = dict.fromkeys(zone_of(state, unit) for unit in due)
    groups = ((zone, [unit for unit in due if zone_of(state, unit) == zone]) for zone in zones)
    return next(filter(None, (_deployment_in(state, *each) for each in groups)), None)


def _deployment_in(state: State, zone: tuple[Point, ...], due: list[Unit]) -> Deployment | None:
    side = due[0].side

    def asking(units: tuple[str, ...]) -> Deployment:
        prompt = "Bring on a reserve" if state.turn else "Deploy a unit"
        return Deployment(
            side, prompt, "G15", units, zone, lambda unit: manoeuvre(state, state.unit(unit), 0)
        )

    # Units of one size and type fit or do not fit alike, so one of each is tried.
    sizes = {_size(unit): unit.id for unit in due}
    fits = {size for size, unit in sizes.items() if asking(()).first_fit(unit, centroid(zone))}
    units = tuple(unit.id for unit in due if _size(unit) in fits)
    return asking(units) if units else None


def put_on_table(step: Step, place: Place, rule: str) -> None:
    unit = step.state.unit(place.unit)
    there = _clear_of_unknown(step.state, placed(unit, place.positions, place.facings))
    step.put(there, whereabouts=Whereabouts.ON_TABLE)
    step.note(unit, "arrived from reserve" if step.state.turn else "deployed", rule)


def _clear_of_unknown(state: State, unit: Unit) -> Unit:
    """A model that was placed on an enemy that its side did not know of is moved aside (F5)."""
    if not state.has_fog:
        return unit
    move = manoeuvre(state, unit, 0, with_unknown=True)
    places, taken = [(each.at, each.facing) for each in unit.models], list(move.outlines)
    for index, outline in enumerate(move.outlines):
        if any(overlaps_any(circle, move.enemies) for circle in outline):
            mates = list(chain(*taken[:index], *taken[index + 1 :]))
            room = nearest_room(move, index, *places[index], mates, DISPLACEMENT)
            places[index] = room or places[index]
            taken[index] = move.outline(index, *places[index])
    return placed(unit, *zip(*places, strict=True))


def _size(unit: Unit) -> Hashable:
    return unit.mobility, facings_of(unit), *(each.footprint for each in unit.profiles)


def _due(state: State) -> list[Unit]:
    waiting = (unit for unit in state.units if unit.whereabouts is Whereabouts.WAITING)
    return [unit for unit in waiting if unit.arrives <= state.turn]


@record
class Deploy(BetweenActions[State], tag="deploy"):
    """The sides take turns to place a unit, until none is due. Under fog they do not."""

    side: Side | None = None

    def ask(self, state: State) -> Deployment | None:
        side = self.side or state.first
        return deployment(state, side) or deployment(state, side.other)

    def answer(self, step: Step[State], answer: Place) -> Frames:
        unit = step.state.unit(answer.unit)
        put_on_table(step, answer, "G15")
        return (Deploy(unit.side if step.state.rules.fog else unit.side.other),)

    def seen_by(self, state: State, side: Side | None) -> Frames:
        """Whose turn it is to place a unit tells how many the enemy has left."""
        return (Deploy(side if state.rules.fog else self.side),)

    def run(self, step: Step[State]) -> Frames:
        for unit in _due(step.state):
            step.lapse(unit, "had no room to deploy, and stayed in reserve", "G15")
        return ()

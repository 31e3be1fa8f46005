"""An activation: every ship declares its plot, and then they fly one after another (DV11)."""

from collections.abc import Iterator
from functools import partial

from game.engine.answers import Pick
from game.engine.display import Forecast, Spread
from game.engine.frames import Frame, Frames, Step, UnitActivity
from game.engine.odds import capped
from game.engine.questions import Choice, Option
from game.engine.records import evolve, record
from game.engine.ruleset import Threat
from game.engine.sides import Side
from game.games.delta_vector.rules.abilities import Claimant, Claims, claims_of, for_thrust
from game.games.delta_vector.rules.contested_roll import Contender, Contest, ContestDice
from game.games.delta_vector.rules.fleet import activating_with, regroup, spacing
from game.games.delta_vector.rules.flight import Flight
from game.games.delta_vector.rules.movement import Ending
from game.games.delta_vector.rules.plotting import ShipPlotting, ship_along
from game.games.delta_vector.rules.state import Activation, Battle, Ship
from game.games.delta_vector.rules.weapons import (
    Shot,
    damage_chances,
    describe_dice,
    mixture,
    why_no_hit,
)
from game.rules.missions.tasks import task_options, tasks_in_reach
from game.rules.missions.working import DoWork
from game.rules.plotting import Plot, SquadronMate
from game.rules.threats import threats_to
from game.rules.wording import average, percent

PLOT = Pick("plot")


def activate(step: Step[Battle], ship: Ship) -> Frames:
    ships = activating_with(step.state, ship)
    for each in ships:
        step.put(each, activated=True)
    step.change(activation=Activation(tuple(each.id for each in ships)))
    return _next_plot(step.state, ship.id, ()), EndActivation()


def _next_plot(state: Battle, ship: str, flights: tuple[Flight, ...]) -> Frame[Battle]:
    has_task = tasks_in_reach(state, state.unit(ship))
    return ChooseTask(ship, flights) if has_task else DeclarePlot(ship, flights)


@record
class ChooseTask(UnitActivity[Battle], Claimant, tag="delta_vector.choose_task"):
    """A ship that begins in reach of a task may work on it, in place of its attacks (M4)."""

    doing = "plotting"
    flights: tuple[Flight, ...] = ()

    def claims(self) -> Claims:
        return claims_of(self.flights)

    def seen_by(self, state: Battle, side: Side | None) -> Frames:
        return (self,) if state.unit(self.unit).side is side else ()

    def ask(self, state: Battle) -> Choice:
        ship = state.unit(self.unit)
        usual = Option(PLOT, "Plot as usual", "It flies and attacks, and does no work.", "DV11")
        options = *task_options(state, ship, "its attacks"), usual
        return Choice(ship.side, f"Should {ship.name} work?", "M4", options, unit=ship.id)

    def answer(self, step: Step[Battle], answer: Pick) -> Frames:
        return (DeclarePlot(self.unit, self.flights, answer.task),)


def _threats(plotting: ShipPlotting, task: str, plot: Plot) -> list[Threat]:
    flight = evolve(Flight.of(plotting, plot), task=task)
    under_way = evolve(plotting.state, stack=(flight, *plotting.state.stack))
    return threats_to(under_way, flight, flight.openings(under_way))


@record
class DeclarePlot(UnitActivity[Battle], Claimant, tag="delta_vector.declare"):
    doing = "plotting"

    flights: tuple[Flight, ...] = ()
    """Those that its mates have declared."""
    task: str = ""

    def claims(self) -> Claims:
        return claims_of(self.flights)

    def seen_by(self, state: Battle, side: Side | None) -> Frames:
        return (self,) if state.unit(self.unit).side is side else ()

    def ask(self, state: Battle) -> ShipPlotting:
        ship, squadron = state.unit(self.unit), [*map(state.unit, state.activation.ships)]
        prompt = f"Plot the course and attacks of {ship.name}"
        if ship.moved:
            prompt = f"{ship.name} already evaded: plot only the attacks"
        if len(squadron) > 1:
            prompt += f" ({len(self.flights) + 1} of {len(squadron)})"
        mates = (
            SquadronMate(each.unit, each.track.path, spacing(squadron)) for each in self.flights
        )
        planned = self._as_planned(state)
        plotting = ShipPlotting.of(planned, ship, for_thrust(planned, ship), prompt, "DV21")
        plotting = plotting.armed((*mates,), partial(_threats, plotting, self.task))
        plotting = evolve(plotting, mates_to_come=max(len(squadron) - len(self.flights) - 1, 0))
        if self.task:
            prompt = f"Plot the course of {ship.name}, which works and cannot attack"
            return evolve(plotting, prompt=prompt, weapons=(), targets=())
        return plotting

    def answer(self, step: Step[Battle], answer: Plot) -> Frames:
        state = step.state
        flights = (*self.flights, evolve(Flight.of(self.ask(state), answer), task=self.task))
        if later := state.activation.ships[len(flights) :]:
            return (_next_plot(state, later[0], flights),)
        return [frame for each in flights for frame in _with_work(each)]

    def forecast(self, state: Battle, answer: Plot) -> Forecast:
        """The odds of the attacks if nobody reacts, and what a reaction could cost them."""
        flight = Flight.of(self.ask(state), answer)
        dice = self._dice(state, flight)
        # The mates fire first, and may leave less to destroy.
        earlier = [
            DeclarePlot(each.unit, self.flights[:index])._dice(state, each)
            for index, each in enumerate(self.flights)
        ]
        spreads = []
        for target, shots in dice.items():
            hull = state.unit(target).wounds
            before = tuple(shot for each in earlier for shot in each.get(target, ()))
            cases = enumerate(capped(damage_chances(before), hull))
            harm = mixture((p, capped(damage_chances(shots), hull - lost)) for lost, p in cases)
            spreads.append(Spread(target, harm))
        lines = [line for shots in dice.values() for line in describe_dice(shots)]
        lines += (*map(str, flight.boosts), *self._out_of_uses(state, flight))
        total = sum(spread.mean for spread in spreads)
        headline = f"{average(total)} hull" if dice else "no attack"
        if why := why_no_hit([shot for shots in dice.values() for shot in shots]):
            headline = why
        elif dice and state.rules.may_react(state.unit(self.unit).side.other):
            headline += " unopposed"
            lines.append("These are the odds if nobody reacts")
            if risk := self._risk_of_failing(state):
                lines.append(f"If the target reacts, the attack is lost at {percent(risk)}")
        return Forecast(headline, tuple(lines), tuple(spreads), total, (flight.track.path,))

    def _dice(self, state: Battle, flight: Flight) -> dict[str, tuple[Shot, ...]]:
        """What a flight of this ship would roll at each of its targets."""
        planned, dice = self._as_planned(state), dict[str, tuple[Shot, ...]]()
        for volley in flight.volleys:
            ship = ship_along(state.unit(self.unit), flight.track, volley.at)
            shots = volley.fire(planned, ship).shots(planned.having(ship))
            dice[volley.target] = dice.get(volley.target, ()) + shots
        return dice

    def _out_of_uses(self, state: Battle, flight: Flight) -> Iterator[str]:
        """A line for each shot that needs more range, when the last use has gone to another."""
        for volley in flight.volleys if state.has_abilities else ():
            ship = ship_along(state.unit(self.unit), flight.track, volley.at)
            for index, refusal in volley.fire(state, ship).refusals(state.having(ship)).items():
                if refusal:
                    yield f"{state.weapons(ship)[index].label} will not fire: {refusal.reason}"

    def _risk_of_failing(self, state: Battle) -> float:
        rules, ship = state.rules, Contender(state.unit(self.unit))
        if not rules.attacker_can_fail:
            return 0
        # Passing does not depend on the opponent, so any will do.
        return float(Contest(ContestDice.of(rules), ship, ship).first_fails)

    def _as_planned(self, state: Battle) -> Battle:
        """The position if the mates' plots all come off."""
        if not self.flights:
            return state
        staying = (each for each in self.flights if each.track.ending is not Ending.OFF_TABLE)
        fired = tuple((each.unit, shot.target) for each in self.flights for shot in each.volleys)
        state = state.having(*(ship_along(state.unit(f.unit), f.track, 1) for f in staying))
        return evolve(state, activation=evolve(state.activation, attacked=fired, fired=fired))


def _with_work(flight: Flight) -> Frames:
    return (flight, DoWork(flight.unit, flight.task)) if flight.task else (flight,)


@record
class EndActivation(Frame[Battle], tag="delta_vector.end_activation"):
    def run(self, step: Step[Battle]) -> Frames:
        step.change(activation=Activation())
        regroup(step)
        return ()

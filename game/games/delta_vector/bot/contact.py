"""Whether a ship that has found an enemy goes on, or halts (F5)."""

from game.bots.candidate import Candidate
from game.engine.records import evolve
from game.games.delta_vector.bot.missions.plots import plotter_for
from game.games.delta_vector.bot.searching import guesses_in
from game.games.delta_vector.rules.flight import Flight
from game.games.delta_vector.rules.movement import Track
from game.games.delta_vector.rules.plotting import ShipPlotting
from game.games.delta_vector.rules.state import Battle
from game.rules.fog.contact import GO_ON, HALT


def go_on_or_halt(state: Battle, flight: Flight) -> list[Candidate]:
    """Both are rated as the elite rates a course, with the fire that it would draw."""
    ship = state.unit(flight.unit)
    plotting = ShipPlotting.of(state, ship, (), "", "F5").armed((), lambda _: ())
    plotter = plotter_for(plotting, guesses_in(state, ship), is_elite=True)
    onward = plotter.course_worth(evolve(flight.track, start=ship.at))
    targets = ((each, state.unit(each.target)) for each in flight.volleys)
    onward += sum(
        max(plotter.volley(flight.track, volley.at, target)[0], 0)
        for volley, target in targets
        if target in plotter.enemies
    )
    halted = plotter.course_worth(Track(ship.at, ship.at, ship.velocity))
    why = "it still has attacks to make" if flight.volleys else "the end of its course is better"
    return [
        Candidate(GO_ON, onward, why),
        Candidate(HALT, halted, "it is better placed here, now that it knows what lies ahead"),
    ]

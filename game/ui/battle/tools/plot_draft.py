"""A plot while it is being made: the end point, and attacks that follow it as it is dragged."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from game.engine.display import Forecast
from game.engine.questions import Refusal
from game.geometry.plane import Point, length, offset, shifted
from game.geometry.stretches import Stretches, intersection, merged, nearest
from game.rules.plotting import PlannedAttack, Plot, Plotting
from game.rules.reaction_points import points_worth_trying, worth_of

_SAMPLES = 6


class PlannedVolley(NamedTuple):
    """Weapons aimed at one target from one point."""

    target: str
    weapons: tuple[int, ...]
    at: float
    is_pinned: bool = False
    """The player has chosen its point. Otherwise it keeps to the best one."""

    @property
    def attacks(self) -> tuple[PlannedAttack, ...]:
        return tuple(PlannedAttack(weapon, self.target, self.at) for weapon in self.weapons)


class PlotDraft:
    def __init__(self, question: Plotting, forecast: Callable[[Plot], Forecast | None]) -> None:
        self.question = question
        self.first_end = question.drift
        """It coasts, unless it has a friend to keep station on."""
        if question.mates:
            lead = question.mates[0].path
            alongside = shifted(question.start, offset(lead[0], lead[-1]))
            self.first_end = question.within_thrust(alongside)
        self.end = self.first_end
        self.course = question.course(self.end)
        self.volleys: list[PlannedVolley] = []
        self._forecast = forecast
        self._arc = lru_cache(maxsize=128)(question.arc)
        self._refusal = lru_cache(maxsize=128)(question.refusal)

    @property
    def plot(self) -> Plot:
        return Plot(self.end, tuple(each for volley in self.volleys for each in volley.attacks))

    @property
    def idle(self) -> tuple[int, ...]:
        """The weapons that could still be aimed."""
        aimed = {weapon for volley in self.volleys for weapon in volley.weapons}
        mounts = enumerate(self.question.weapons)
        return tuple(index for index, mount in mounts if not mount.refusal and index not in aimed)

    @property
    def unlimited(self) -> tuple[int, ...]:
        """The idle weapons that have no loads to spend."""
        return tuple(each for each in self.idle if not self.question.weapons[each].has_loads)

    def could_aim(self, weapons: tuple[int, ...]) -> bool:
        return any(self.bearing(target, weapons) for target in self.question.targets)

    def aim_all(self) -> None:
        """Aim the `unlimited` weapons, the volley with the best odds first."""
        while weapons := self.unlimited:
            targets = (each for each in self.question.targets if self.bearing(each, weapons))
            volleys = [self.proposal(each, weapons) for each in targets]
            worths = {each: worth_of(self.forecast(each)) for each in volleys}
            if not any(each > 0 for each in worths.values()):
                return
            self.add(max(worths, key=worths.__getitem__))

    def take_up(self, plot: Plot) -> None:
        self.steer(plot.end)
        for attack in plot.attacks:
            self.add(PlannedVolley(attack.target, (attack.weapon,), attack.at))

    def steer(self, point: Point) -> None:
        self.end = self.question.within_thrust(point)
        self.course = self.question.course(self.end)
        for index, volley in enumerate(self.volleys):
            if arc := self.arc(volley.target, volley.weapons):
                at = nearest(arc, volley.at) if volley.is_pinned else self._best_point(volley, arc)
                self.volleys[index] = volley._replace(at=at)

    def arc(self, target: str, weapons: tuple[int, ...]) -> Stretches:
        """Where all of these weapons bear."""
        found: Stretches = ((0.0, 1.0),)
        for weapon in weapons:
            found = intersection(found, self._arc(self.end, weapon, target))
        return merged(found)

    def bearing(self, target: str, weapons: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(weapon for weapon in weapons if self._arc(self.end, weapon, target))

    def proposal(self, target: str, weapons: tuple[int, ...]) -> PlannedVolley:
        """Those of the weapons that bear, at their best point; or, if none does, all of them."""
        volley = PlannedVolley(target, self.bearing(target, weapons) or weapons, 1.0)
        arc = self.arc(target, volley.weapons)
        return volley._replace(at=self._best_point(volley, arc)) if arc else volley

    def add(self, volley: PlannedVolley) -> None:
        for index, other in enumerate(self.volleys):
            if (other.target, other.at) == (volley.target, volley.at):
                volley = self.volleys.pop(index)._replace(weapons=other.weapons + volley.weapons)
                break
        self.volleys.append(volley)

    def release(self, weapon: int) -> None:
        kept = (
            volley._replace(weapons=tuple(each for each in volley.weapons if each != weapon))
            for volley in self.volleys
        )
        self.volleys = [volley for volley in kept if volley.weapons]

    def slide(self, index: int, fraction: float) -> None:
        volley = self.volleys[index]
        if arc := self.arc(volley.target, volley.weapons):
            self.volleys[index] = volley._replace(at=nearest(arc, fraction), is_pinned=True)

    def refusal(self, volley: PlannedVolley) -> Refusal | None:
        return next(filter(None, (self._refusal(self.end, each) for each in volley.attacks)), None)

    def forecast(self, volley: PlannedVolley) -> Forecast | None:
        return None if self.refusal(volley) else self._forecast(Plot(self.end, volley.attacks))

    def _best_point(self, volley: PlannedVolley, arc: Stretches) -> float:
        """Of equally good points, the earliest."""

        def worth(at: float) -> float:
            forecast = self.forecast(volley._replace(at=at))
            return round(forecast.worth, 6) if forecast else -1

        if not length(self.course.path):
            return 0.0
        ends = (end for stretch in arc for end in stretch)
        return max(sorted({*ends, *points_worth_trying(arc, _SAMPLES)}), key=worth)

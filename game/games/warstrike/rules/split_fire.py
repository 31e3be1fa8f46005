"""Sharing a unit's defensive fire between targets, model by model, before any roll (WS13)."""

from game.engine.answers import Pick
from game.engine.display import Forecast
from game.engine.frames import Frames, Step, UnitActivity
from game.engine.questions import Choice, Option
from game.engine.records import evolve, record
from game.games.warstrike.rules.shooting import (
    Volleys,
    forecast_volley,
    reaction_line,
    reaction_volley,
)
from game.games.warstrike.rules.state import Battle
from game.rules.attacks import Attack

AIM, THE_REST = "aim", "the_rest"


@record
class SplitFire(UnitActivity[Battle], tag="warstrike.split_fire"):
    """Only a model with a choice is asked about. One with a single target fires at that."""

    doing = "splitting fire"

    targets: tuple[str, ...]
    declared: tuple[tuple[int, str], ...] = ()
    """A model's number, and its target."""

    def open_targets(self, state: Battle) -> dict[int, list[str]]:
        """For each model that has a shot, the targets still open to it."""
        unit, found = state.unit(self.unit), dict[int, list[str]]()
        for target in self.targets:
            for shot in reaction_line(state, unit, state.unit(target)).shots:
                if target not in found.setdefault(shot.model.number, []):
                    found[shot.model.number].append(target)
        return found | {model: [target] for model, target in self.declared}

    def undecided(self, state: Battle) -> list[int]:
        return sorted(model for model, each in self.open_targets(state).items() if len(each) > 1)

    def attacks(self, state: Battle) -> tuple[Attack, ...]:
        """The fire of the models whose targets are settled."""
        unit, allowed, found = state.unit(self.unit), self.open_targets(state), []
        for target in self.targets:
            models = frozenset(model for model, each in allowed.items() if each == [target])
            found.append(reaction_volley(state, unit, state.unit(target), firers=models))
        return tuple(filter(None, found))

    def having(self, state: Battle, pick: Pick) -> "SplitFire":
        models = self.undecided(state)
        if pick.action == AIM:
            return evolve(self, declared=(*self.declared, (models[0], pick.target)))
        last, allowed = self.declared[-1][1], self.open_targets(state)
        rest = ((model, last) for model in models if last in allowed[model])
        return evolve(self, declared=(*self.declared, *rest))

    def ask(self, state: Battle) -> Choice | None:
        models = self.undecided(state)
        if not models:
            return None
        unit, targets = state.unit(self.unit), self.open_targets(state)[models[0]]
        about = "The ringed model fires at this unit."
        options = [
            Option(Pick(AIM, target=target), state.unit(target).name, about, "WS13")
            for target in targets
        ]
        if self.declared and len(models) > 1 and (last := self.declared[-1][1]) in targets:
            about = f"Every model left that can fires at {state.unit(last).name}."
            options.append(Option(Pick(THE_REST), "The rest likewise", about, "WS13"))
        place = f"{len(self.declared) + 1} of {len(self.declared) + len(models)}"
        prompt = f"Split the fire of {unit.name}: pick a target for model {place}"
        return Choice(unit.side, prompt, "WS13", tuple(options), unit=unit.id)

    def answer(self, step: Step[Battle], answer: Pick) -> Frames:
        return (self.having(step.state, answer),)

    def run(self, step: Step[Battle]) -> Frames:
        return (Volleys(self.attacks(step.state)),)

    def forecast(self, state: Battle, answer: Pick) -> Forecast:
        """The odds of all the fire that the target would then have coming."""
        target = answer.target or self.declared[-1][1]
        attacks = self.having(state, answer).attacks(state)
        forecast = forecast_volley(state, next(each for each in attacks if each.target == target))
        return forecast._replace(lines=("With all the models aimed at it so far", *forecast.lines))

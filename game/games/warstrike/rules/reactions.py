"""The second step of the Reaction Phase: defensive fire, one unit at a time (WS13)."""

from game.engine.answers import Pass, React
from game.engine.display import Forecast, Waiting
from game.engine.events import Aside
from game.engine.frames import Frame, Frames, Step
from game.engine.questions import Barred, Opening, Window
from game.engine.records import evolve, record
from game.games.warstrike.rules.eligibility import REACTIONS, Permit, attackers, permit
from game.games.warstrike.rules.shooting import Volleys, forecast_of, line_of_fire, volley
from game.games.warstrike.rules.split_fire import SplitFire
from game.games.warstrike.rules.state import Battle
from game.rules.reaction_windows import log_attempt, log_offer


@record
class FindTargets(Frame[Battle], tag="warstrike.find_targets"):
    """Who may fire at whom is fixed now, after the rolls for suppression."""

    def run(self, step: Step[Battle]) -> Frames:
        state = step.state
        side, attacking = state.current.other, attackers(state)
        if not attacking:
            close = f'{state.rules.close_range:g}"'
            text = f"{side.label} had nothing to fire at: no enemy was within {close} and in sight"
            step.emit(Aside(text, "WS10", side=side))
            return ()
        permits = tuple(permit(state, unit, attacking) for unit in state.on_table(side))
        for each in permits:
            if each.reason:
                step.aside(state.unit(each.unit), f"could not fire: {each.reason}", each.rule)
        return (DefensiveFire(permits),)


@record
class DefensiveFire(Frame[Battle], tag="warstrike.defensive_fire"):
    permits: tuple[Permit, ...]

    def targets(self, state: Battle, unit_id: str) -> tuple[str, ...]:
        """A unit's targets, less any of which earlier fire has left nothing to shoot at."""
        unit = state.unit(unit_id)
        allowed = next(each.targets for each in self.permits if each.unit == unit_id)
        return tuple(each for each in allowed if line_of_fire(state, unit, state.unit(each)).shots)

    def openings(self, state: Battle) -> tuple[Opening, ...]:
        found = []
        for each in self.permits:
            targets = self.targets(state, each.unit)
            found += [
                Opening(each.reaction, each.unit, *REACTIONS[each.reaction], target=target)
                for target in targets
            ]
            if len(targets) > 1 and len(SplitFire(each.unit, targets).marks(state)) > 1:
                about = "Share the models between targets, all before any die is rolled."
                found.append(Opening(each.reaction, each.unit, "Split fire", about, "WS13"))
        return tuple(found)

    def barred(self, state: Battle) -> list[Barred]:
        return [
            Barred(each.unit, each.reason, each.rule)
            if each.reason
            else Barred(each.unit, "no target left in sight and range", "G13")
            for each in self.permits
            if not self.targets(state, each.unit)
        ]

    def ask(self, state: Battle) -> Window | None:
        if not (openings := self.openings(state)):
            return None
        prompt = "Defensive fire: who fires next?"
        return Window(state.current.other, prompt, "WS13", openings, lambda: self.barred(state))

    def answer(self, step: Step[Battle], answer: Pass | React) -> Frames:
        state = step.state
        openings = self.openings(state)
        if isinstance(answer, Pass):
            log_offer(step, state.unit(openings[0].target), openings, answer)
            return ()
        unit = state.unit(answer.unit)
        targets = (answer.target,) if answer.target else self.targets(state, unit.id)
        own = [opening for opening in openings if opening.unit == unit.id]
        log_offer(step, state.unit(targets[0]), own, answer)
        label, _, rule = REACTIONS[answer.reaction]
        log_attempt(step, unit, targets[0], answer.reaction, label, rule)

        spent = Permit(unit.id, "WS13", reason="already fired in this phase")
        permits = tuple(spent if each.unit == unit.id else each for each in self.permits)
        fire = SplitFire(unit.id, targets)
        return Volleys(fire.attacks(state)) if answer.target else fire, evolve(
            self, permits=permits
        )

    def forecast(self, state: Battle, answer: Pass | React) -> Forecast | None:
        if isinstance(answer, Pass) or not answer.target:
            return None
        attack = volley(state, state.unit(answer.unit), state.unit(answer.target), snap=True)
        return forecast_of(state, attack) if attack else None

    def waiting(self, state: Battle) -> Waiting:
        side = state.current.other
        return Waiting(side, f"{side.label}'s defensive fire, and then close combat")

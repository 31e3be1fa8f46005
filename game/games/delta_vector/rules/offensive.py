"""An Offensive reaction: a shot at a ship that crosses a Control Zone (DV13, DV16)."""

from game.engine.display import Forecast, Spread
from game.engine.frames import Frames, Step
from game.engine.odds import only_if
from game.engine.records import record
from game.games.delta_vector.rules.contested_roll import ContestResult
from game.games.delta_vector.rules.firing import update_activation
from game.games.delta_vector.rules.odds import FireOdds, exchange_losses, fire_odds
from game.games.delta_vector.rules.reactions import (
    Attempt,
)
from game.games.delta_vector.rules.state import Battle
from game.games.delta_vector.rules.weapons import (
    damage_chances,
    describe_dice,
)
from game.rules.wording import average


@record
class Offensive(Attempt, tag="delta_vector.offensive"):
    def after_contest(self, step: Step[Battle], result: ContestResult, before: Battle) -> Frames:
        if not (result.second_passed and (shot := self.shot(before))):
            return ()
        if result.second_wins:
            return (shot,)
        update_activation(step, second=(*step.state.activation.second, shot))
        return ()

    def odds(self, state: Battle) -> Forecast:
        """The losses include shots that wait to fire second, but the worth is this one's alone."""
        shot, passes = self.shot(state), float(self.contest(state).second_passes)
        volley = shot.shots(state) if shot else ()
        waiting, ship = fire_odds(state, state.activation.second), state.unit(self.target)
        own = FireOdds(self.unit, only_if(passes, damage_chances(volley)))
        without, dealt = (
            Spread(ship.id, exchange_losses(ship, state.unit(self.unit), in_order)[0])
            for in_order in (waiting, (*waiting, own))
        )
        lines = (*self.contest_lines(state), *describe_dice(volley))
        if waiting:
            lines += (f"Of that, {average(without.mean)} is from fire that waits to go second",)
        return Forecast(f"deals {average(dealt.mean)}", lines, (dealt,), dealt.mean - without.mean)

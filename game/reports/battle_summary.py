"""A battle in words and figures, for the result screen, the list of saves and the report."""

from collections import Counter
from pathlib import PureWindowsPath

from game.bots.bot import HUMAN
from game.engine.events import Reacted
from game.engine.observation import Observation
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Unit
from game.formats.lengths import Verbatim
from game.lab.tactics import LABELS, tactic_of, tactics_in
from game.match.match import Match
from game.match.naming import force_names
from game.match.saves import SavePreview
from game.rules.goals import goal_status
from game.rules.victory import value_lost


def player(match: Match | SavePreview, side: Side) -> str:
    """Such as `Ada`, `Ember Patrol` or `Tide Patrol (veteran)`."""
    unseated = match.unseated if isinstance(match, Match) else {}
    who = unseated.get(side, match.players[side])
    if who == HUMAN:
        return match.sides[side]
    return f"{match.sides[side]} ({PureWindowsPath(who).stem if who.endswith('.toml') else who})"


def force_beside(match: Match | SavePreview, side: Side) -> str:
    """The name of a side's force, if it has one and the side goes by its player's."""
    state = match.game.start if isinstance(match, Match) else match.state
    is_players = match.sides[side] != force_names(state)[side] and match.seating.names[side].strip()
    name = state.mission.forces[side].name
    return Verbatim(name if is_players and name != side.label else "")


def verdict(match: Match | SavePreview) -> str:
    state = match.observe(None).state if isinstance(match, Match) else match.state
    if state.result is None:
        return "Under way"
    return f"Victory for {match.sides[state.result.winner]}" if state.result.winner else "A draw"


def makeup(unit: Unit) -> str:
    """What it began with, such as `Sergeant, 6 × Troopers`."""
    return ", ".join(f"{n} × " * (n > 1) + member.profile.name for member, n in unit.makeup)


def _shares_of_points(state: State) -> dict[str, list[str]]:
    """Nothing, unless there are goals and they do not add up to the score."""
    goals = {side: state.mission.forces[side].goals for side in Side}
    won = {side: sum(goal_status(state, side, e).points for e in goals[side]) for side in Side}
    rest = [round(state.score[side] - won[side], 6) for side in Side]
    if not (any(goals.values()) and any(rest)):
        return {}
    return {
        "Points for goals": [f"{won[side]:g}" for side in Side],
        "Other points": [f"{each or 0:g}" for each in rest],
    }


def figures(seen: Observation) -> dict[str, list[str]]:
    """Rows of a table, with a column for each side."""
    state = seen.state
    made = Counter((e.reaction, e.side) for e in seen.events() if isinstance(e, Reacted))

    used = Counter((tactic_of(event), event.side) for event in seen.events())
    tactics = {LABELS[name]: [str(used[name, side]) for side in Side] for name in tactics_in(state)}

    def models_left(side: Side) -> str:
        units = [unit for unit in state.units if unit.side is side]
        return f"{sum(len(u.models) for u in units)} of {sum(u.strength for u in units)}"

    return (
        {
            "Points": [f"{state.score[side]:g}" for side in Side],
            **_shares_of_points(state),
            "Enemy value destroyed": [f"{value_lost(state, side.other):.0f}" for side in Side],
            "Models left": [models_left(side) for side in Side],
        }
        | {
            name.replace("_", " ").capitalize(): [str(made[name, side]) for side in Side]
            for name, _ in made
        }
        | tactics
    )

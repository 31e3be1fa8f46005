"""The rules of Code Zero, as the rest of Snapfire sees them."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import ClassVar

from game.engine.answers import Answer, Move, Pick
from game.engine.errors import SetupFault
from game.engine.frames import Frames, Step
from game.engine.mission import Aim, Goal
from game.engine.questions import Opening
from game.engine.records import evolve
from game.engine.ruleset import OddsTable, Ruleset, Threat
from game.engine.sides import Side
from game.games.code_zero.rules.activation import IDLE, Action, DeclareAction, DeclaredAction
from game.games.code_zero.rules.combat import CodeZeroHazard, Manner, to_hit, to_save
from game.games.code_zero.rules.idling import cheapest_idle
from game.games.code_zero.rules.initiative import CHAIN_STEAL, STEAL
from game.games.code_zero.rules.moves import ChooseJump, ChooseMove, Moving
from game.games.code_zero.rules.secret_objectives import DrawSecret, reveal_secrets
from game.games.code_zero.rules.snapfire import SNAPFIRE
from game.games.code_zero.rules.state import ACTIONS, Battle, CodeZeroRules, Team, Troops
from game.games.code_zero.rules.turn import BeginTurn
from game.geometry.plane import Path
from game.rules.missions.tasks import tasks_in_reach
from game.rules.opening import set_up


def _odds_table(about: str, manner: Manner) -> OddsTable:
    def work_out(rules: CodeZeroRules, given: Mapping[str, Sequence[int]]) -> dict[str, Fraction]:
        (skill,), (armour,), (cover,), (fatigue,) = (given[flag] for flag in flags)
        hit = to_hit(rules, skill, fatigue, manner, bool(cover)).chance
        (pierce,) = given.get("pierce", [0])
        wound = hit * (1 - to_save(armour, pierce).chance)
        return {"miss": 1 - hit, "saved": hit - wound, "wound": wound}

    flags = ("skill", "armour", "cover", "fatigue")
    about = f"{about}; cover is 0 or 1 (CZ17)."
    return OddsTable(about, dict.fromkeys(flags, 1), work_out, optional=("pierce",))


_SHORT_ACTIONS = 2  # In an activation (CZ3).


class CodeZero(Ruleset[Battle, Team]):
    name = "code-zero"
    title = "Code Zero"
    tagline = "Activation Points, snapfire, and initiative that is stolen and stolen back."
    credit = "After Code Zero, by Garage Gaming."
    state_type = Battle
    rules_type = CodeZeroRules
    profile_type = Troops
    unit_type = Team
    hazard_type = CodeZeroHazard
    secret_rule = "CZ18"
    umpire_tokens = ("fatigue", "activations")
    closing_range = 4  # A fireteam's short move (CZ15).
    unused_modifiers = ("test",)
    odds: ClassVar = {
        "shot": _odds_table("One shot", Manner.PLAIN),
        "aimed": _odds_table("One aimed shot", Manner.AIMED),
        "snapfire": _odds_table("One shot of snapfire", Manner.SNAPFIRE),
    }

    def opening(self, state: Battle) -> Frames:
        return *self.secret_draws(state), *set_up(), BeginTurn()

    def announced(self, answer: Answer) -> Answer:
        """An idle is declared as a move (CZ3, CZ5)."""
        is_idle = isinstance(answer, Pick) and answer.action == IDLE
        return evolve(answer, action=Action.MOVE.value) if is_idle else answer

    def secret_draws(self, state: Battle) -> Frames:
        if not state.rules.secret_objectives:
            return ()
        draws = (DrawSecret(side) for side in Side if not state.secrets[side])
        return [draw for draw in draws if draw not in state.stack]

    def reactions(self, state: Battle) -> list[str]:
        return [STEAL, CHAIN_STEAL, SNAPFIRE]

    def periods(self, state: Battle) -> dict[str, str]:
        """Each activation spends an AP, and each that a chain has interrupted is on the stack."""
        depth = sum(isinstance(frame, DeclareAction) for frame in state.stack)
        return {
            "activation": f"{state.turn} {state.ap.red} {state.ap.blue} {depth}",
            "round": f"{state.turn} {state.round}",
            **super().periods(state),
        }

    def declared_threat(self, state: Battle) -> str:
        top = state.stack[0]
        if isinstance(top, DeclaredAction) and top.action is Action.COMBAT:
            return f"{state.unit(top.unit).name} about to attack"
        return ""

    def can_wait(self, state: Battle, opening: Opening) -> bool:
        """A first move opens a window of its own or, if it goes nowhere, the second action does."""
        top = state.stack[0]
        if not isinstance(top, DeclaredAction) or opening.reaction != SNAPFIRE:
            return False
        unit = state.unit(top.unit)
        may_work = top.action is Action.SPECIAL and tasks_in_reach(state, unit)
        return unit.actions == ACTIONS and not (top.action is Action.COMBAT or may_work)

    def way_to_idle(self, state: Battle) -> Pick | None:
        return cheapest_idle(state)

    def jump_range(self, state: Battle, unit: Team) -> float:
        return state.rules.jump if unit.can_jump else 0

    def travel_range(self, state: Battle, unit: Team, turns: int) -> float:
        """Without Fatigue (CZ4)."""
        move = max(state.short_move(unit) * state.rules.long_move, self.jump_range(state, unit))
        return move * max(state.rules.fresh_activations, 1) * turns

    def greatest_travel(self, state: Battle, unit: Team, turns: int) -> float:
        """With all of its side's AP, and with the Fatigue of only the turn in hand (CZ4)."""
        rules, inches = state.rules, 0.0
        for earlier in range(_most_ap(state, unit)):
            tired = evolve(unit, fatigue=max(earlier - rules.fresh_activations, 0))
            move = state.short_move(tired) * max(rules.long_move, _SHORT_ACTIONS)
            inches += max(move, _SHORT_ACTIONS * self.jump_range(state, unit))
        return inches * turns

    def most_actions(self, state: Battle, unit: Team) -> int:
        return _SHORT_ACTIONS * _most_ap(state, unit)

    def threats(self, state: Battle, unit: Team, paths: Sequence[Path]) -> list[Threat]:
        frame = state.stack[0]
        if not isinstance(frame, ChooseMove | ChooseJump):
            return []
        return frame.under_way(state, Move(tuple(paths))).threats(state)

    def threats_ahead(self, state: Battle) -> list[Threat]:
        return move.threats(state) if isinstance(move := state.stack[0], Moving) else []

    def secret_goals(self, state: Battle) -> list[Goal]:
        drawn = (state.secrets[side] for side in Side)
        return [evolve(goal, points=state.rules.secret_points) for goal in drawn if goal]

    def conclude(self, step: Step[Battle]) -> None:
        reveal_secrets(step)

    def faults(self, state: Battle) -> list[SetupFault]:
        cause = "cannot have leaving as a secret goal; make it destroy, hold or reach"
        return [
            SetupFault(f"{side.label} {cause}")
            for side in Side
            if any(goal.aim is Aim.LEAVE for goal in state.mission.forces[side].secret_goals)
        ]


def _most_ap(state: Battle, unit: Team) -> int:
    return sum(state.rules.ap_from(each) for each in state.units if each.side is unit.side)

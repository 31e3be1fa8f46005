"""Code Zero as the rest of Snapfire sees it."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from random import Random
from typing import ClassVar

from game.engine.answers import Move
from game.engine.display import Card, Gauge, Ring, Stat, Token, Tone
from game.engine.frames import Frames
from game.engine.mission import Aim, Goal
from game.engine.position import Position
from game.engine.ruleset import Advice, OddsTable, Ruleset, Threat
from game.engine.sides import Side
from game.games.code_zero.bot.evaluation import appraise
from game.games.code_zero.bot.policy import advise
from game.games.code_zero.bot.public_reasons import told
from game.games.code_zero.bot.vocabulary import CodeZeroPhrasebook
from game.games.code_zero.rules.combat_dice import Manner, to_hit, to_save
from game.games.code_zero.rules.initiative import CHAIN_STEAL, STEAL
from game.games.code_zero.rules.moves import ChooseJump, ChooseMove
from game.games.code_zero.rules.secret_objectives import DrawSecret, spelled_out
from game.games.code_zero.rules.snapfire import SNAPFIRE
from game.games.code_zero.rules.state import Battle, CodeZeroRules, Team, Troops
from game.games.code_zero.rules.turn import BeginTurn
from game.geometry.plane import Path
from game.rules.deployment import set_up
from game.rules.threats import threats_to
from game.rules.wording import count


def _odds_table(about: str, manner: Manner) -> OddsTable:
    def work_out(rules: CodeZeroRules, given: Mapping[str, Sequence[int]]) -> dict[str, Fraction]:
        (skill,), (armour,), (cover,), (fatigue,) = (given[flag] for flag in flags)
        hit = to_hit(rules, skill, fatigue, manner, bool(cover)).chance
        wound = hit * (1 - to_save(armour).chance)
        return {"miss": 1 - hit, "saved": hit - wound, "wound": wound}

    flags = ("skill", "armour", "cover", "fatigue")
    return OddsTable(f"{about}; cover is 0 or 1 (CZ17).", dict.fromkeys(flags, 1), work_out)


class CodeZero(Ruleset[Battle, Team]):
    name = "code-zero"
    title = "Code Zero"
    tagline = "Activation Points, snapfire, and initiative that is stolen and stolen back."
    primer = (
        "Spend an Activation Point to activate a unit, and declare only the type of its first "
        "action. The enemy may then steal the initiative with a unit of their own, and you may "
        "steal it back. Units that see an activating unit may snapfire at it, once a round. Extra "
        "steals and overwork bring Fatigue. Each objective that only your models are near scores "
        "a point at the end of a turn."
    )
    credit = "After Code Zero, by Garage Gaming."
    state_type = Battle
    rules_type = CodeZeroRules
    profile_type = Troops
    unit_type = Team
    phrasebook = CodeZeroPhrasebook()
    umpire_tokens = ("fatigue", "activations")
    odds: ClassVar = {
        "shot": _odds_table("One shot", Manner.PLAIN),
        "aimed": _odds_table("One aimed shot", Manner.AIMED),
        "snapfire": _odds_table("One shot of snapfire", Manner.SNAPFIRE),
    }

    def opening(self, state: Battle) -> Frames:
        return *self.secret_draws(state), *set_up(), BeginTurn()

    def secret_draws(self, state: Battle) -> Frames:
        if not state.rules.secret_objectives:
            return ()
        draws = (DrawSecret(side) for side in Side if not state.secrets[side])
        return [draw for draw in draws if draw not in state.stack]

    def reactions(self, state: Battle) -> list[str]:
        return [STEAL, CHAIN_STEAL, SNAPFIRE]

    def advise(self, position: Position, random: Random) -> list[Advice]:
        return advise(position, random)

    def told(self, view: Position, advice: Advice) -> str:
        return told(view, advice)

    def appraise(self, state: Battle) -> float:
        return appraise(state)

    def card(self, state: Battle, unit: Team) -> Card:
        troops, weapon, rules = unit.profile, unit.profile.weapon, state.rules
        short = rules.short_move(unit)
        stats = (
            Stat(
                "Move", f'{short:g}"', f'A short move. A long one is {short * rules.long_move:g}".'
            ),
            Stat("Skill", str(troops.skill), "A shot or a blow hits on a d10 at or under it."),
            Stat("Armour", str(troops.armour), "A hit is saved on a d10 at or under it."),
            Stat("AP", str(rules.ap_from(unit)), "What it gives its side at the start of a turn."),
            Stat("Fatigue", str(unit.fatigue), "Each level hinders aim and movement; no snapfire."),
        )
        lines = [f'{weapon.name}: {weapon.range:g}", {count(weapon.shots, "shot")}']
        if troops.attacks > 1:
            lines.append(f"Melee: {count(troops.attacks, 'attack')}")
        if troops.jump_pack:
            lines.append(f'Jump pack: {rules.jump:g}" over anything')
        if rules.is_overworked(unit):
            lines.append("Another activation this turn adds Fatigue")
        return Card(stats, tuple(lines))

    def tokens(self, state: Battle, unit: Team) -> list[Token]:
        tokens = []
        if times := unit.activations:
            tone = Tone.WARNING if state.rules.is_overworked(unit) else Tone.PLAIN
            tokens.append(
                Token("check", f"{count(times, 'activation')} this turn", str(times), tone)
            )
        if level := unit.fatigue:
            tokens.append(Token("fatigue", f"Fatigue {level}: no snapfire", str(level), Tone.BAD))
        if unit.has_snapfired:
            tokens.append(Token("bolt", "Has used this round's snapfire"))
        return tokens

    def gauges(self, state: Battle) -> list[Gauge]:
        if not state.round:
            return []
        red, blue = (int(not state.has_stolen[side]) for side in Side)
        rounds = "The Active Player activates one or two units; then the roles swap (CZ2)."
        ap = "Activation Points. An activation or a steal costs one (CZ1, CZ10)."
        free = "One steal a round is free of Fatigue. Each further one adds a level (CZ13)."
        return [
            Gauge(f"Round {state.round}", rounds, state.active.label),
            Gauge("AP", ap, red=state.ap.red, blue=state.ap.blue),
            Gauge("Free steal", free, red=red, blue=blue),
        ]

    def rings(self, state: Battle, unit: Team) -> list[Ring]:
        centres, weapon = tuple(model.at for model in unit.models), unit.profile.weapon
        rings = [Ring(f'{weapon.name} {weapon.range:g}"', centres, weapon.range + unit.radius)]
        if unit.actions and state.stack[:1] == (ChooseMove(unit.id),):
            short = state.rules.short_move(unit)
            rings.append(Ring(f'Short move {short:g}"', centres, short + unit.radius, always=True))
        return rings

    def leap(self, state: Battle, unit: Team) -> float:
        return state.rules.jump if unit.profile.jump_pack else 0

    def threats(self, state: Battle, unit: Team, paths: Sequence[Path]) -> list[Threat]:
        frame = state.stack[0]
        if not isinstance(frame, ChooseMove | ChooseJump):
            return []
        moving = frame.under_way(state, Move(tuple(paths)))
        return threats_to(state, moving, moving.ahead(state))

    def secrets(self, state: Battle) -> list[str]:
        points = count(state.rules.secret_points, "point")
        return [
            f"{side.label}'s secret objective, for {points}: {spelled_out(state, goal)}"
            for side in Side
            if (goal := state.secrets[side])
        ]

    def secret_goals(self, state: Battle) -> list[Goal]:
        return [goal for side in Side if (goal := state.secrets[side])]

    def faults(self, state: Battle) -> list[str]:
        return [
            f"{side.label} cannot have leaving as a secret goal; make it destroy, hold or reach"
            for side in Side
            if any(goal.aim is Aim.LEAVE for goal in state.mission.forces[side].secret_goals)
        ]

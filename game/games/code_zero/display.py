"""What the window shows of a Code Zero position: cards, tokens, gauges and rings."""

from collections.abc import Iterator
from typing import ClassVar

from game.engine.display import Gauge, Posture, Readiness, Stat, Token, Tone
from game.engine.sides import BySide, Side
from game.engine.styles import ArmyStyle
from game.games.code_zero.narration import CodeZeroNarrator
from game.games.code_zero.rules.secret_objectives import describe_secret
from game.games.code_zero.rules.state import Battle, Gun, Team, Troops
from game.rules.ground_display import GroundDisplay
from game.rules.wording import count


class CodeZeroDisplay(GroundDisplay[Battle, Team]):
    narrator = CodeZeroNarrator()
    order_terms: ClassVar = {
        "move": "",
        "special": "over anything",
        "combat": "",
        "aim": "takes the whole activation",
    }
    primer = (
        "Spend an Activation Point to activate a unit, and declare only the type of its first "
        "action. The enemy may then steal the initiative with a unit of their own, and you may "
        "steal it back. Units that see an activating unit may snapfire at it, once a round. Extra "
        "steals and overwork bring Fatigue. Each objective that only your models are near scores "
        "a point at the end of a turn."
    )
    styles = BySide(ArmyStyle.REGULAR, ArmyStyle.STEALTH)

    def stats(self, state: Battle, unit: Team, profile: Troops) -> tuple[Stat, ...]:
        rules = state.rules
        short, long = state.short_move(unit), state.short_move(unit) * rules.long_move
        return (
            Stat("Move", f'{short:g}"', f'A short move. A long one is {long:g}".'),
            Stat("Skill", str(profile.skill), "A shot or a blow hits on a d10 at or under it."),
            Stat("Armour", str(profile.armour), "A hit is saved on a d10 at or under it."),
            Stat("AP", str(rules.ap_from(unit)), "What it gives its side at the start of a turn."),
            Stat("Fatigue", str(unit.fatigue), "Each level hinders aim and movement; no snapfire."),
        )

    def weapon_effects(self, weapon: Gun) -> list[str]:
        return [f"pierce {weapon.pierce}"] if weapon.pierce else []

    def notes(self, state: Battle, unit: Team) -> Iterator[str]:
        for troops in dict.fromkeys(unit.profiles if unit.members else [unit.profile]):
            if troops.attacks > 1:
                whose = f" by {troops.name}" if unit.members else ""
                yield f"Melee{whose}: {count(troops.attacks, 'attack')}"
        if unit.can_jump:
            yield f'Jump pack: {state.rules.jump:g}" over anything'
        if state.rules.is_overworked(unit):
            yield "Another activation this turn adds Fatigue"

    def tokens(self, state: Battle, unit: Team) -> Iterator[Token]:
        if times := unit.activations:
            tone = Tone.WARNING if state.rules.is_overworked(unit) else Tone.PLAIN
            yield Token("check", f"{count(times, 'activation')} this turn", str(times), tone)
        if level := unit.fatigue:
            yield Token("fatigue", f"Fatigue {level}: no snapfire", str(level), Tone.BAD)
        if unit.has_snapfired:
            yield Token("bolt", "Has used this round's snapfire")

    def readiness(self, state: Battle, unit: Team) -> Readiness:
        """One that has acted may do so again, while its side has AP (CZ4)."""
        if unit.activations:
            return Readiness.ACTED
        return Readiness.TO_ACT if state.ap[unit.side] else Readiness.NOT_DUE

    def posture(self, state: Battle, unit: Team) -> Posture:
        return Posture.KNEELING if unit.has_snapfired else Posture.STANDING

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

    def secrets(self, state: Battle) -> list[str]:
        points = count(state.rules.secret_points, "point")
        return [
            f"{side.label}'s secret objective, for {points}: {describe_secret(state, goal)}"
            for side in Side
            if (goal := state.secrets[side])
        ]

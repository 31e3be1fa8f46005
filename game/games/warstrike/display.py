"""What the window shows of a WarStrike position: cards, tokens, gauges and rings."""

from collections.abc import Iterator
from typing import ClassVar

from game.engine.display import Fan, Gauge, Link, Posture, Readiness, Ring, Stat, Token, Tone
from game.engine.sides import BySide
from game.engine.styles import ArmyStyle
from game.games.warstrike.narration import WarStrikeNarrator
from game.games.warstrike.rules.close_combat import attacks_each, engaged_with
from game.games.warstrike.rules.split_fire import SplitFire
from game.games.warstrike.rules.state import Action, Battle, Gun, Phase, Squad, Troops
from game.games.warstrike.rules.suppression import leadership_test, lent_leadership
from game.rules.ground_display import GroundDisplay
from game.rules.wording import count, percent

_HALO = 0.3  # Inches between a model's base and the ring that singles it out.


class WarStrikeDisplay(GroundDisplay[Battle, Squad]):
    narrator = WarStrikeNarrator()
    order_terms: ClassVar = {
        "open_fire": "every shot, and no move",
        "advance": "may then snap-fire",
        "fire_and_advance": "snap fire, and then a move",
        "at_the_double": "no shot, and no defensive fire",
        "fall_back": "all that it can do while suppressed",
    }
    primer = (
        "On your turn every unit acts; then the enemy reacts; then units close to each other "
        "fight. Any hit suppresses a unit, and a suppressed unit cannot use defensive fire, so "
        "shoot before you close in. In the Reaction Phase, units fire at enemies close by, and "
        "support friends in close combat within their leader's Awareness. You score the "
        "objectives that you hold at the end of your turn."
    )
    styles = BySide(ArmyStyle.TRENCH, ArmyStyle.REGULAR)

    def stats(self, state: Battle, unit: Squad, profile: Troops) -> tuple[Stat, ...]:
        rules, leadership = state.rules, str(profile.leadership)
        awareness = f'{rules.awareness(unit):g}"'
        attacks = str(attacks_each(rules, profile, unit.suppressed))
        double = (
            f'An Advance, at its slowest pace. At the Double is {state.at_the_double(unit):g}".'
        )
        return (
            Stat("Move", f'{state.advance(unit):g}"', double),
            Stat("Ld", leadership, "Leadership: the d6s in a test. One pass is enough."),
            Stat("Nerve", str(profile.nerve), "A die passes at or under it, less nerve markers."),
            Stat(
                "Aware", awareness, "Awareness, from the leader: support fire, and unhindered aim."
            ),
            Stat("Save", f"{profile.save}+", f"Stops a hit; {rules.cover_bonus:+} in cover."),
            Stat("Att", attacks, "Attacks for each model in close combat; fewer if suppressed."),
        )

    def notes(self, state: Battle, unit: Squad) -> Iterator[str]:
        test = leadership_test(state, unit)
        led = test.officer and f", led by {test.officer}"
        yield f"Leadership test: {percent(test.chance)}{led}"
        if unit.is_officer:
            lent = lent_leadership(unit)
            yield f'Officer: lends Leadership {lent} within {state.rules.officer_range:g}"'

    def weapon_effects(self, weapon: Gun) -> list[str]:
        return [f"kills on {weapon.kill}+"]

    def tokens(self, state: Battle, unit: Squad) -> Iterator[Token]:
        rules = state.rules
        if unit.suppressed:
            about = "Suppressed: no defensive fire, and it can only fall back (WS5)"
            yield Token("suppressed", about, tone=Tone.BAD)
        if unit.hit_die:
            about = f"Hit-die: {rules.hits_a_marker} hits make a nerve marker (WS4)"
            yield Token("die", about, str(unit.hit_die), Tone.WARNING)
        if markers := unit.nerve_markers:
            about = f"{count(markers, 'nerve marker')}: it routs at {rules.markers_to_rout} (WS6)"
            yield Token("nerve", about, str(markers), Tone.BAD)
        if unit.action is Action.AT_THE_DOUBLE:
            yield Token("run", "At the Double: no defensive fire (WS12)", tone=Tone.WARNING)
        elif unit.action is Action.GET_DOWN:
            yield Token("down", f"Get Down: {-rules.get_down_penalty:+} to be hit", tone=Tone.GOOD)
        if unit.has_acted and state.phase is Phase.ACTION:
            yield Token("check", "It has acted in this phase")

    def readiness(self, state: Battle, unit: Squad) -> Readiness:
        """Only the side whose turn it is acts, and only in its Action Phase (WS1)."""
        if unit.side is not state.current or state.phase is not Phase.ACTION:
            return Readiness.NOT_DUE
        return super().readiness(state, unit)

    def posture(self, state: Battle, unit: Squad) -> Posture:
        if unit.action is Action.GET_DOWN:
            return Posture.PRONE
        return Posture.KNEELING if unit.suppressed else Posture.STANDING

    def gauges(self, state: Battle) -> list[Gauge]:
        if not state.turn:
            return []
        about = "Action, the opponent's Reaction, Close Combat and Scoring, for each player (WS1)."
        phase = state.phase.label
        if state.phase is Phase.REACTION:
            phase = f"{state.current.other.label}'s {phase}"
        return [Gauge(f"{state.current.label}'s turn", about, phase)]

    def rings(self, state: Battle, unit: Squad) -> Iterator[Ring]:
        if not unit.on_table:
            return
        rules = state.rules
        yield Ring.around(unit, "Close combat", rules.close_range, trigger=True)
        yield Ring.around(unit, "Awareness", rules.awareness(unit), among=[0], trigger=True)
        yield from super().rings(state, unit)
        if officers := [index for index, each in enumerate(unit.profiles) if each.officer]:
            # It matters to the units round the officer, so it shows while they are tested.
            is_testing = state.phase is Phase.REACTION and unit.side is not state.current
            yield Ring.around(unit, "Officer", rules.officer_range, officers, always=is_testing)
        if (split := _splitting(state, unit)) and (models := split.undecided(state)):
            base = unit.outlines[[each.number for each in unit.models].index(models[0])]
            yield Ring.over("Fires next", [Fan(base, _HALO)], always=True)

    def links(self, state: Battle, unit: Squad) -> list[Link]:
        """The shots declared so far in split fire; otherwise, whom it is in close combat with."""
        if not unit.on_table:
            return []
        if split := _splitting(state, unit):
            return [Link(*line, arrow=True) for each in split.attacks(state) for line in each.lines]
        return [Link(unit.centre, enemy.centre) for enemy in engaged_with(state, unit)]


def _splitting(state: Battle, unit: Squad) -> SplitFire | None:
    frame = state.stack[0] if state.stack else None
    return frame if isinstance(frame, SplitFire) and frame.unit == unit.id else None

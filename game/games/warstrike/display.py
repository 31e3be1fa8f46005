"""What the window shows of a WarStrike position: cards, tokens, gauges and rings."""

from collections.abc import Iterator

from game.engine.display import Card, Gauge, Link, Ring, Stat, Token, Tone
from game.games.warstrike.rules.close_combat import attacks_each, engaged_with
from game.games.warstrike.rules.split_fire import SplitFire
from game.games.warstrike.rules.state import Action, Battle, Phase, Squad
from game.games.warstrike.rules.suppression import leadership_test, lent_leadership
from game.rules.display import Display
from game.rules.wording import count, percent

_HALO = 0.3  # Inches between a model's base and the ring that singles it out.


class WarStrikeDisplay(Display[Battle, Squad]):
    primer = (
        "On your turn every unit acts; then the enemy reacts; then units close to each other "
        "fight. Any hit suppresses a unit, and a suppressed unit cannot use defensive fire, so "
        "shoot before you close in. In the Reaction Phase, units fire at enemies close by, and "
        "support friends in close combat within their leader's Awareness. You score the "
        "objectives that you hold at the end of your turn."
    )

    def card(self, state: Battle, unit: Squad) -> Card:
        troops, weapon, rules = unit.profile, unit.profile.armament[0], state.rules
        awareness = f'{rules.awareness(unit):g}"'
        attacks = str(attacks_each(rules, unit.leader, unit.suppressed))
        leadership, shots = str(troops.leadership), count(weapon.shots, "shot")
        stats = (
            Stat("Ld", leadership, "Leadership: the d6s in a test. One pass is enough."),
            Stat("Nerve", str(troops.nerve), "A die passes at or under it, less nerve markers."),
            Stat(
                "Aware", awareness, "Awareness, from the leader: support fire, and unhindered aim."
            ),
            Stat("Save", f"{troops.save}+", f"Stops a hit; {rules.cover_bonus:+} in cover."),
            Stat("Att", attacks, "Attacks for each model in close combat; fewer if suppressed."),
        )
        test = leadership_test(state, unit)
        lines = [
            f'{weapon.name}: {weapon.reach:g}", {shots}, kills on {weapon.kill}+',
            f"Leadership test: {percent(test.chance)}"
            + (test.officer and f", led by {test.officer}"),
        ]
        if troops.officer:
            lent = lent_leadership(unit)
            lines.append(f'Officer: lends Leadership {lent} within {rules.officer_range:g}"')
        return Card(stats, tuple(lines))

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
        rules, weapon = state.rules, unit.profile.armament[0]
        yield Ring.around(unit, "Close combat", rules.close_range, trigger=True)
        awareness = Ring.around(unit, "Awareness", rules.awareness(unit), trigger=True)
        yield awareness._replace(centres=awareness.centres[:1])  # From the leader alone.
        yield Ring.around(unit, weapon.name, weapon.reach)
        if unit.profile.officer:
            # It matters to the units round the officer, so it shows while they are tested.
            is_testing = state.phase is Phase.REACTION and unit.side is not state.current
            yield Ring.around(unit, "Officer", rules.officer_range, always=is_testing)
        if (split := _splitting(state, unit)) and (models := split.undecided(state)):
            at = next(model.at for model in unit.models if model.number == models[0])
            yield Ring("Fires next", (at,), unit.radius + _HALO, always=True)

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

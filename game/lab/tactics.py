"""The uses of smoke, blast, flanks and abilities that the lab counts (A6, A8, A10, A11)."""

from game.engine import events
from game.engine.state import State

SMOKE, BLAST, FLANK_SHOT, ABILITY = "smoke", "blast", "flank_shot", "ability"
LABELS = {
    SMOKE: "Smoke laid",
    BLAST: "Blasts landed",
    FLANK_SHOT: "Shots at a flank or rear",
    ABILITY: "Abilities used",
}


def tactics_in(state: State) -> list[str]:
    """Those that this battle's forces make possible."""
    profiles = [member.profile for unit in state.units for member, _ in unit.makeup]
    weapons = [weapon for each in profiles for weapon in each.armament]
    is_possible = {
        SMOKE: any(each.smoke for each in weapons),
        BLAST: any(each.blast for each in weapons),
        FLANK_SHOT: any(getattr(each, arc, 0) for each in profiles for arc in ("flank", "rear")),
        ABILITY: any(unit.abilities for unit in state.units),
    }
    return [name for name in LABELS if is_possible[name]]


def tactic_of(event: events.Event) -> str | None:
    match event:
        case events.SmokeLaid():
            return SMOKE
        case events.BlastLanded():
            return BLAST
        case events.Fired(at_flank=True):
            return FLANK_SHOT
        case events.AbilityUsed():
            return ABILITY
    return None

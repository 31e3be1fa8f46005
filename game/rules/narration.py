"""Which events make up an action, which are moments, and what each weapon's fire looks like."""

import re
from collections.abc import Iterator, Mapping
from math import dist
from typing import ClassVar

from game.engine import events, mission_events
from game.engine.events import Event, Fired, Rolled
from game.engine.narration import Defence, FireStyle, Moment, MomentKind, Role, Shot
from game.engine.profiles import ModelType, Profile, Weapon
from game.engine.state import State
from game.geometry.footprints import Outline
from game.geometry.plane import Point

_ROLES: dict[type[Event], Role] = {
    events.TurnBegan: Role.HEADING,
    events.Reacted: Role.REACTION,
    events.Sighted: Role.SIGHTING,
    mission_events.Struck: Role.OPENING,
    **dict.fromkeys((events.Moved, Fired, events.SmokeLaid, mission_events.TaskWorked), Role.DEED),
    **dict.fromkeys(
        (events.Casualties, events.Destroyed, events.Lapsed, events.ReactionFailed), Role.RESULT
    ),
    events.AbilityUsed: Role.RESULT,
    **dict.fromkeys(
        (events.Aside, events.Offered, events.Interrupted, events.BlastLanded, events.LostSight),
        Role.DETAIL,
    ),
}
_STYLE_WORDS = {
    FireStyle.FLAME: r"\bflame|burn|inferno|napalm|torch|incinerat|slag",
    FireStyle.MISSILE: r"rocket|missile|torpedo|bazooka|\brpg\b",
    FireStyle.PLASMA: r"plasma|fusion|melta",
    FireStyle.BEAM: r"beam|\blas|lance\b|\bray\b",
    FireStyle.PULSE: r"pulse|blaster|needle|stun",
    FireStyle.PELLETS: r"shotgun|scatter|fowling|punt gun|shrapnel",
    FireStyle.SHELL: r"grenade|bomb",
    FireStyle.SLUG: r"cannon|rail|sniper|marksman|long rifle|anti-tank|solid round|harpoon",
}
_STYLE_ICONS = {"flame": FireStyle.FLAME, "rocket": FireStyle.MISSILE, "sniper": FireStyle.SLUG}


class Narrator:
    """A game may subclass this, and name the subclass in its `Display`."""

    roles: ClassVar[Mapping[tuple[type[Event], str], Role]] = {}
    """For a kind of event under a rule, where the game differs from the usual."""
    surprises: ClassVar[Mapping[str, str]] = {}
    """The title of each reaction that turns the tables, by its rule."""
    small_arms = FireStyle.TRACER
    save = Defence.ARMOUR

    def role(self, event: Event, state: State) -> Role:
        if role := self.roles.get((type(event), event.rule)) or _ROLES.get(type(event)):
            return role
        match event:
            case Rolled(rule="G15"):
                return Role.NEWS
            case Rolled() if event.unit and not event.target and not _has_passed(event):
                return Role.RESULT
            case Rolled() | events.Scored(text=""):
                return Role.DETAIL
            case events.Note(rule="G15") if event.unit:
                return Role.OPENING if state.turn else Role.DEPLOYMENT
            case events.Note(rule="F5") if event.text.endswith(" went on"):
                return Role.DETAIL
            case events.Note() if event.unit:
                return Role.DEED if event.rule == "M4" else Role.RESULT
        return Role.NEWS

    def moment(self, event: Event, state: State) -> Moment | None:
        match event:
            case events.TurnBegan():
                return Moment(MomentKind.TURN, event.text)
            case events.Reacted() if title := self.surprises.get(event.rule):
                return Moment(MomentKind.SURPRISE, title, "bolt")
            case events.Reacted():
                return Moment(MomentKind.REACTION, reaction_label(event), "bolt")
            case events.Destroyed():
                return Moment(MomentKind.LOSS, event.text, "skull")
            case events.Scored() if event.text:
                return Moment(MomentKind.GAIN, event.text, "flag")
        return None

    def shots(self, event: Fired, state: State) -> Iterator[Shot]:
        """One for each line of fire. A shot names its weapons only if its unit has a choice."""
        unit, named = state.unit(event.unit), event.text.rpartition(" with ")[2]
        for start, end in event.lines if unit.models else ():
            firer = min(range(len(unit.models)), key=lambda n: dist(unit.models[n].at, start))
            profile, outline = unit.profiles[firer], unit.outlines[firer]
            arms = [each for each in profile.armament if not each.smoke]
            for weapon in [each for each in arms if each.name in named] or arms[:1]:
                is_lobbed = weapon.indirect and (weapon.blast or not _sees(state, outline, end))
                style = FireStyle.SHELL if is_lobbed else self._style(profile, weapon)
                yield Shot(start, end, style, weapon.shots)
            if not arms:
                yield Shot(start, end, self.small_arms)

    def defence(self, roll: Rolled) -> Defence:
        """Of a roll that the side which is shot at makes."""
        return self.save

    def _style(self, profile: Profile, weapon: Weapon) -> FireStyle:
        """Armies are the users' own, so this goes by a weapon's name, and then by its numbers."""
        for style, words in _STYLE_WORDS.items():
            if re.search(words, weapon.name, re.IGNORECASE):
                return style
        if weapon is profile.armament[0] and profile.icon in _STYLE_ICONS:
            return _STYLE_ICONS[profile.icon]
        is_main_gun = profile.model_type is ModelType.VEHICLE and weapon.shots == 1
        return FireStyle.SLUG if weapon.blast or is_main_gun else self.small_arms


def reaction_label(event: events.Reacted) -> str:
    """
    >>> reaction_label(events.Reacted("Ash reacted: Go Down!", reaction="go_down"))
    'Go Down!'
    """
    return event.text.rpartition(" reacted: ")[2]


def _has_passed(roll: Rolled) -> bool:
    passes = (check.passes(face) for check, face in zip(roll.checks, roll.faces, strict=False))
    return not roll.checks or any(passes)


def _sees(state: State, firer: Outline, mark: Point) -> bool:
    marks = [base for unit in state.on_table() for base in unit.bases if base.centre == mark]
    return any(map(any, state.table.sight.between(firer, marks)))

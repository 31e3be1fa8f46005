"""Animations of events: first what happens on the table, and then the words over it."""

from collections.abc import Sequence

from game.engine import events
from game.engine.narration import MomentKind, Role
from game.reports.action_summary import brief
from game.rules.display import display_of
from game.ui.board import placards
from game.ui.board.cue import Cue
from game.ui.board.dice_tray import draw_tray
from game.ui.board.fire_effects import draw_fire, draw_incoming
from game.ui.board.hit_effects import draw_casualties, draw_roll, wounded_places
from game.ui.board.mission_effects import draw_mission_effect, is_mission_news
from game.ui.board.moments import announce_moment, stage_moment
from game.ui.board.move_effects import draw_claim, objectives_taken
from game.ui.board.scene import Scene
from game.ui.board.shell_effects import draw_blast, draw_smoke_laid, draw_smoke_lifted
from game.ui.board.sighting_effects import draw_alert
from game.ui.toolkit import theme


def draw_effect(scene: Scene, cue: Cue) -> None:
    match event := cue.event:
        case _ if is_mission_news(event, cue.after):
            draw_mission_effect(scene, event, min(cue.age / (cue.timing.hold + 0.3), 1))
        case _ if cue.moment:
            stage_moment(scene, cue, cue.moment)
        case events.Fired():
            (draw_fire if event.unit else draw_incoming)(scene, cue, event)
        case events.Rolled():
            draw_roll(scene, cue, event)
        case events.Casualties() if event.unit:
            draw_casualties(scene, cue, event)
        case events.BlastLanded():
            draw_blast(scene, event, cue.progress)
        case events.SmokeLaid():
            draw_smoke_laid(scene, event, cue.progress)
        case events.SmokeLifted():
            draw_smoke_lifted(scene, event, cue.progress)
        case events.Revealed():
            draw_alert(scene, event.unit, cue.progress)
    for place, side in objectives_taken(cue) if cue.is_told else ():
        draw_claim(scene, place, side, cue.age - cue.timing.told_at)


def draw_words(scene: Scene, cues: Sequence[Cue]) -> None:
    """There is one tray and one bag, which the newest roll or draw takes over."""
    newest = {_fixture(each): each for each in cues}
    for index, cue in enumerate(cues):
        if (fixture := _fixture(cue)) and (heir := newest[fixture]) is not cue:
            if "berth" in cue.layout:
                heir.layout.setdefault("berth", cue.layout["berth"])
            continue
        if index and isinstance(last := cues[index - 1].event, events.Casualties):
            cue.layout.setdefault("fallen", last.fallen)
        _draw_words_of(scene, cue)


def _fixture(cue: Cue) -> str:
    is_draw = cue.moment and cue.moment.kind is MomentKind.DRAW
    return "tray" if isinstance(cue.event, events.Rolled) else "bag" if is_draw else ""


def _draw_words_of(scene: Scene, cue: Cue) -> None:
    event = cue.event
    if cue.moment:
        announce_moment(scene, cue, cue.moment)
    elif isinstance(event, events.Rolled):
        draw_tray(scene, cue, event)
    elif not cue.is_told:
        return
    elif _has_banner(cue):
        placards.draw_banner(scene, cue, event.text)
    elif isinstance(event, events.Casualties):
        if event.unit and event.text and (places := event.fallen or wounded_places(cue, event)):
            loss = f"\N{EN DASH}{event.wounds}"
            placards.draw_floater(scene, cue, places[0], loss, theme.BAD, theme.LARGE)
    elif (units := scene.on_table(event.unit)) and (words := _remark(scene, cue)):
        ink = theme.GOLD if isinstance(event, events.AbilityUsed) else theme.TEXT
        placards.draw_floater(scene, cue, units[0].centre, words, ink)
    for place, side in objectives_taken(cue):
        words, colour = f"{side.label} took {place.name}", theme.side_colour(side)
        placards.draw_floater(scene, cue, place.at, words, colour, theme.SMALL + 1, "flag")


def _has_banner(cue: Cue) -> bool:
    event = cue.event
    is_unseen_fire = isinstance(event, events.Fired) and not event.unit
    is_news = isinstance(event, events.Revealed) or is_mission_news(event, cue.after)
    return bool(event.text) and (is_unseen_fire or is_news)


def _remark(scene: Scene, cue: Cue) -> str:
    """What has befallen a unit, if nothing else on the table says it."""
    event = cue.event
    if isinstance(event, events.AbilityUsed):
        return event.ability
    role = display_of(scene.ruleset).narrator.role(event, cue.after)
    if isinstance(event, events.Moved) or role is not Role.RESULT:
        return ""
    words = brief(event.text, cue.after.unit(event.unit).name)
    return words[:1].upper() + words[1:]

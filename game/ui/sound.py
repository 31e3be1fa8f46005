"""Which sounds go with each event, and playing them. With no audio device there is silence."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache

import numpy as np
import pygame

from game.engine import events
from game.engine.mission_events import TerrainChanged
from game.engine.narration import Defence
from game.rules.narration import Narrator
from game.ui import sound_recipes as recipes
from game.ui.battle.playback import Playback
from game.ui.board.cue import Cue, passes
from game.ui.board.move_effects import objectives_taken
from game.ui.sound_recipes import Recipe
from game.ui.sound_synthesis import RATE

_MOST_WEAPONS = 2


def accompany(playback: Playback, volume: Callable[[], int]) -> None:
    """No sound gives a result away: those of results wait until the table has shown them."""

    def play_all(sounds: Iterable[Recipe]) -> None:
        for recipe in sounds:
            play(recipe, volume())

    playback.on_begin = lambda cue: play_all(_at_the_start(playback.narrator, cue))
    playback.on_told = lambda cue: play_all(_at_the_result(cue))


def _at_the_start(narrator: Narrator, cue: Cue) -> Iterator[Recipe]:
    event, is_in_space = cue.event, cue.after.board.mat == "space"
    if cue.moment:
        yield recipes.OF_MOMENTS[cue.moment.kind]
    elif isinstance(event, TerrainChanged):
        yield recipes.OF_PIECES[event.change]
    elif isinstance(event, events.Fired) and event.unit:
        styles = [*dict.fromkeys(each.style for each in narrator.shots(event, cue.after))]
        yield from (recipes.OF_FIRE[each] for each in styles[:_MOST_WEAPONS])
    elif cue.defence is Defence.POINT_DEFENCE:
        yield recipes.OF_DEFENCES[Defence.POINT_DEFENCE]
    elif isinstance(event, events.Casualties) and _blows_up(cue, event, is_in_space):
        yield recipes.OF_EVENTS[events.BlastLanded]
    elif isinstance(event, events.Moved) and not cue.timing.hold:
        return
    elif recipe := (recipes.IN_SPACE if is_in_space else recipes.OF_EVENTS).get(type(event)):
        yield recipe


def _at_the_result(cue: Cue) -> Iterator[Recipe]:
    if isinstance(roll := cue.event, events.Rolled):
        defence = cue.defence
        if roll.rollers and roll.side:
            yield recipes.CONTEST_WON
        elif defence and defence is not Defence.POINT_DEFENCE and passes(roll):
            yield recipes.OF_DEFENCES[defence]
    elif objectives_taken(cue):
        yield recipes.OBJECTIVE_TAKEN


def _blows_up(cue: Cue, event: events.Casualties, is_in_space: bool) -> bool:
    return bool(event.fallen) and (is_in_space or cue.after.wrecks != cue.before.wrecks)


def play(recipe: Recipe, volume: int) -> None:
    """`volume` is in percent. At 0 the audio device is not even opened."""
    if volume and _has_device():
        sound = _sound(recipe)
        sound.set_volume((volume / 100) ** 2)  # On a linear scale most settings sound loud.
        sound.play()


@cache
def _has_device() -> bool:
    try:
        pygame.mixer.init(RATE, -16, 1, allowedchanges=0)
    except (pygame.error, NotImplementedError):
        return False
    return True


@cache
def _sound(recipe: Recipe) -> "pygame.mixer.Sound":
    return pygame.mixer.Sound(buffer=(recipe() * 32767).astype(np.int16).tobytes())

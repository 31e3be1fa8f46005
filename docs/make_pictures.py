"""Make the README's pictures in docs/pictures: python docs/make_pictures.py [NAME...]

All are frames of the real window, with no display. The stills are moments of seeded games between
veterans. The animation is a staged ambush, played with the mouse and keys.
"""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count, pairwise
from math import dist
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pygame
from PIL import Image

from game.bots.bot import HUMAN
from game.bots.ladder import BOTS
from game.editor.armies.draft import ArmyDraft
from game.editor.draft import Draft
from game.editor.mission_edits import EVENTS
from game.engine.answers import Answer, Move, Pick, React
from game.engine.controller import Game
from game.engine.dice import SeededDice
from game.engine.events import Casualties, Event, Fired
from game.engine.position import waiting
from game.engine.questions import Window
from game.engine.sides import BySide, Side
from game.engine.units import Unit
from game.formats.documents import Document
from game.formats.folders import SCENARIOS
from game.formats.key_paths import get
from game.formats.library import find
from game.geometry.plane import Point, centroid, length, lerp, shifted
from game.match.match import Match
from game.match.seats import consult
from game.rules.plotting import Plot
from game.scenarios.armies import find_army
from game.scenarios.loading import load_scenario, scenario_from
from game.ui.app import App
from game.ui.armies.screen import open_army
from game.ui.battle.screen import BattleScreen
from game.ui.editor.home import open_editor
from game.ui.editor.screen import Editor
from game.ui.launch import new_app
from game.ui.preferences import Preferences
from game.ui.toolkit import theme
from game.ui.toolkit.background import wait_for_workers

FOLDER = Path(__file__).parent / "pictures"
MOST_BYTES = 3_000_000
MOST_FRAMES = 400
ANIMATION_SIZE = 960, 540  # A little wider than a README is shown.
FRAME = 0.05  # Seconds.
ARROW = ((0, 0), (0, 19), (5, 15), (8, 22), (11, 21), (8, 14), (14, 14))


def squad(name: str, profile: str, *positions: Point, **keys: object) -> dict[str, object]:
    return {"name": name, "profile": profile, "positions": positions, **keys}


RUNNERS = ((15.4, 5.0), (14.3, 4.2), (14.3, 5.7), (13.2, 4.9))
AMBUSHERS = ((21.6, 17.2), (22.7, 17.9), (20.5, 17.9), (21.6, 18.7), (22.7, 19.4))
AMBUSH = {
    "name": "Ambush at the Crossroads",
    "ruleset": "antares",
    "map": "crossroads",
    "first": "red",
    "red": {
        "edge": "west",
        "units": [
            squad("Ember Rifles", "troopers", *RUNNERS),
            squad("Spark Guns", "gun_team", (10.4, 9.8), (10.4, 11.6)),
        ],
    },
    "blue": {
        "edge": "east",
        "units": [
            squad("Tide Rifles", "troopers", *AMBUSHERS, order="ambush"),
            squad("Shoal Scouts", "scouts", (32.2, 13.2), (33.4, 12.6), (33.2, 14.0)),
        ],
    },
}


def settle(app: App) -> None:
    """Step until the window is idle, with all its animations over and its pictures sharp."""
    for _ in range(MOST_FRAMES):
        wait_for_workers()
        if not app.step([], 0.5):
            wait_for_workers()
            if not app.step([], 0):
                return
    raise RuntimeError("the window never came to rest")


def image_of(surface: pygame.Surface) -> Image.Image:
    return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))


def save(app: App, path: Path) -> None:
    image_of(app.surface).save(path, quality=76, optimize=True)
    app.quit()


class Studio:
    """A game in a window that is drawn and never shown."""

    def __init__(self, game: Game, size: tuple[int, int], blue: str = HUMAN) -> None:
        match = Match(game, BySide(HUMAN, blue))
        self.app = new_app(
            pygame.Surface(size, depth=32), Preferences(volume=0, waits_to_draw=False), match
        )
        screen = self.app.screens[-1]
        assert isinstance(screen, BattleScreen)
        if side := screen.session.curtain.waits_for:
            self.app.step([], 1)
            self.app.step([pygame.Event(pygame.KEYDOWN, key=ord(side[0]), mod=0)], 0)
        screen.session.playback.skip()
        self.app.step([], 0)
        self.session, self.camera = screen.session, screen.table.camera
        self.pointer: Point = self.camera.centre

    def look_at(self, middle: Point, inches: float, also: Sequence[Point] = ()) -> None:
        """Show at least so much of the table's height, and a margin."""
        self.camera.frame([*also, *(shifted(middle, (0, way * inches / 2)) for way in (-1, 1))])

    def settle(self) -> None:
        settle(self.app)

    def mouse(self, at: Point, *kinds: int) -> None:
        self.pointer = at
        for kind in (pygame.MOUSEMOTION, *kinds):
            self.app.step([pygame.Event(kind, pos=self._pixel(), button=1)], 0)

    def click(self, at: Point) -> None:
        self.mouse(at, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)

    def press(self, key: str) -> None:
        self.app.step([pygame.Event(pygame.KEYDOWN, key=pygame.key.key_code(key), mod=0)], 0)

    def play_to_the_volley(self) -> None:
        playback = self.session.playback
        while not any(isinstance(e.event, Fired) and e.age > 0.34 for e in playback.cues):
            self.app.step([], 0.04)
            wait_for_workers()

    def picture(self, has_pointer: bool = False) -> Image.Image:
        surface = self.app.surface.copy()
        if has_pointer:
            corners = [shifted(self._pixel(), corner) for corner in ARROW]
            pygame.draw.polygon(surface, theme.WHITE, corners)
            pygame.draw.aalines(surface, theme.NIGHT, True, corners)
        return image_of(surface)

    def _pixel(self) -> Point:
        return shifted((0, 0), self.camera.to_screen(self.pointer), self.app.scale)


def ambush_frames() -> Iterator[tuple[Image.Image, float]]:
    """Each with the seconds for which it is held."""
    scenario = scenario_from(Document("ambush.toml", AMBUSH), {})
    games = map(scenario.begin, count())
    game = next(each for each in games if each.question and each.question.side is Side.RED)
    game.answer(Pick("run", "ember-rifles"))
    studio = Studio(game, (1280, 720))
    studio.look_at((22.5, 11), 13)
    studio.settle()

    def hold(seconds: float) -> Iterator[tuple[Image.Image, float]]:
        studio.settle()
        yield studio.picture(has_pointer=True), seconds

    def glide(start: Point, end: Point, frames: int) -> Iterator[tuple[Image.Image, float]]:
        for frame in range(frames + 1):
            studio.mouse(lerp(start, end, frame / frames))
            yield from hold(FRAME)

    def play() -> Iterator[tuple[Image.Image, float]]:
        studio.app.step([pygame.Event(pygame.MOUSEMOTION, pos=(0, 0))], 0)
        while studio.session.playback:
            yield studio.picture(), FRAME
            studio.app.step([], FRAME)

    far_side = 24.0, 4.7
    yield from glide((16.4, 4.9), far_side, 10)
    yield from hold(1.3)
    studio.click(far_side)
    yield from play()
    studio.settle()
    early, late = (17.3, 4.9), (22.4, 4.7)
    studio.mouse(early, pygame.MOUSEBUTTONDOWN)
    yield from hold(1.2)
    yield from glide(early, late, 10)
    studio.mouse(late, pygame.MOUSEBUTTONUP)
    yield from hold(1.3)
    game.dice = next(dice for seed in count() if _fallen(game, dice := SeededDice(seed)) == 2)
    studio.press("1")
    yield from play()
    studio.settle()
    yield studio.picture(), 1.6
    studio.app.quit()


def _fallen(game: Game, dice: SeededDice) -> int:
    """To the first reaction on offer, with these dice."""
    trial = game.copy()
    trial.dice = dice
    assert isinstance(trial.question, Window)
    opening = trial.question.openings[0]
    happenings = trial.answer(opening.at(opening.stretches[0][1] - 0.15))
    return sum(len(event.fallen) for event, _ in happenings if isinstance(event, Casualties))


def animate(path: Path) -> None:
    whole, seconds = zip(*ambush_frames(), strict=True)
    frames = [each.resize(ANIMATION_SIZE, Image.Resampling.BICUBIC) for each in whole]
    # With one palette and no dithering, what stands still is stored once.
    samples = frames[:: len(frames) // 8]
    sheet = Image.new("RGB", (frames[0].width, frames[0].height * len(samples)))
    for index, sample in enumerate(samples):
        sheet.paste(sample, (0, index * sample.height))
    palette = sheet.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=4)
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in frames)
    held = [round(each * 1000) for each in seconds]
    first.save(path, save_all=True, append_images=rest, duration=held, loop=0, optimize=True)


class Moment(NamedTuple):
    game: Game
    answer: Answer
    """What a veteran went on to do."""
    led_to: list[Event]

    @property
    def subject(self) -> Unit:
        assert self.game.question
        target = self.volley.target if self.volley else ""
        unit: Unit = self.game.state.unit(self.game.question.unit or target)
        return unit

    @property
    def threats(self) -> list[Unit]:
        """Who could react, or is about to be shot at."""
        state, question, answer = self.game.state, self.game.question, self.answer
        if isinstance(answer, Move):
            threats = self.game.ruleset.threats(state, self.subject, answer.paths)
            ids = [each.unit for each in threats]
        elif isinstance(answer, Plot):
            ids = [each.target for each in answer.attacks]
        elif isinstance(answer, React):
            ids = [answer.unit]
        else:
            ids = [each.unit for each in question.openings] if isinstance(question, Window) else []
        return [state.unit(each) for each in dict.fromkeys(ids)]

    @property
    def crowd(self) -> int:
        """The models round about."""
        near = (u for u in self.game.state.on_table() if dist(u.centre, self.subject.centre) < 14)
        return sum(len(each.models) for each in near)

    @property
    def volley(self) -> Fired | None:
        return next((each for each in self.led_to if isinstance(each, Fired)), None)


def exposed_move(moment: Moment) -> float:
    """This and the next three say how good a picture a moment would make."""
    if not isinstance(moment.answer, Move):
        return 0
    inches = min(map(length, moment.answer.paths))
    is_near = any(dist(each.centre, moment.subject.centre) < 32 for each in moment.threats)
    return (is_near and inches > 7) * inches * min(len(moment.subject.models), 4)


def long_chain(moment: Moment) -> float:
    window = moment.game.question
    if not (isinstance(window, Window) and window.paths):
        return 0
    return (
        len(waiting(moment.game.state)) - dist(moment.subject.centre, moment.threats[0].centre) / 15
    )


def reaction_fire(moment: Moment) -> float:
    if not (isinstance(moment.answer, React) and moment.volley):
        return 0
    return sum(min(dist(*line), 12) for line in moment.volley.lines) * len(moment.subject.models)


def attack_run(moment: Moment) -> float:
    if not isinstance(moment.answer, Plot):
        return 0
    return len(moment.answer.attacks) * dist(moment.subject.centre, moment.answer.end)


def moments(game: Game) -> Iterator[Moment]:
    while game.question and game.state.turn < 4:
        before, answer = game.copy(), consult(BOTS["veteran"], game).answer
        yield Moment(before, answer, [event for event, _ in game.answer(answer)])


def still(name: str, drama: Callable[[Moment], float], least: float, path: Path) -> None:
    """The best moment of a battle, with at least so many inches of its table."""

    def merit(moment: Moment) -> float:
        return (worth := drama(moment)) and worth * moment.crowd**0.5

    games = map(load_scenario(name).begin, count(1))
    moment = next(best for game in games if merit(best := max(moments(game), key=merit)) > 0)
    studio, answer = Studio(moment.game, (1600, 900)), moment.answer
    shown = [model.at for each in (moment.subject, *moment.threats) for model in each.models]
    studio.look_at(centroid(shown), least, shown)
    studio.settle()
    if isinstance(answer, Move):
        studio.mouse(centroid([each[-1] for each in answer.paths]))
    elif isinstance(answer, Plot):
        for at in (answer.end, *(each.centre for each in moment.threats)):
            studio.click(at)
        studio.mouse(answer.end)
    studio.settle()
    if drama is reaction_fire:
        studio.session.answer(answer)
        studio.play_to_the_volley()
    save(studio.app, path)


def ambush_by_night(path: Path) -> None:
    """The first time that a hidden unit fires on a move, as the mover's player sees it."""
    games = map(load_scenario("dark-street").begin, count(1))
    before, ambush = next(
        (before, moment)
        for game in games
        for before, moment in pairwise(moments(game))
        if isinstance(before.answer, Move)
        and isinstance(moment.answer, React)
        and moment.game.state.unit(moment.answer.unit).hidden
    )
    studio = Studio(before.game, (1600, 900), blue="veteran")
    studio.look_at(centroid([ambush.subject.centre, ambush.threats[0].centre]), 15)
    studio.settle()
    studio.session.answer(before.answer)
    studio.play_to_the_volley()
    save(studio.app, path)


def army_builder(path: Path) -> None:
    app = new_app(pygame.Surface((1600, 900), depth=32), Preferences())
    builder = open_army(app, ArmyDraft.open(find_army("tollgate-dragoons")), print)
    where, unit = max(builder.session.preview.units.items(), key=lambda each: each[1].profile.cost)
    builder.session.select(where, ("profiles", unit.kind))
    settle(app)
    save(app, path)


def editor(path: Path) -> None:
    app = new_app(pygame.Surface((1280, 720), depth=32), Preferences())
    open_editor(app, Draft.open(find("last-bridge", "scenario", SCENARIOS)))
    screen = app.screens[-1]
    assert isinstance(screen, Editor)
    names = [each.get("name") for each in get(screen.session.data, EVENTS)]
    screen.session.select((*EVENTS, names.index("Shellfire")))
    settle(app)
    save(app, path)


PICTURES: dict[str, Callable[[Path], None]] = {
    "paused-move.gif": animate,
    "antares.jpg": partial(still, "sedge-bridge", exposed_move, 18),
    "code-zero.jpg": partial(still, "foundry-row", long_chain, 14),
    "warstrike.jpg": partial(still, "dust-junction", reaction_fire, 17),
    "delta-vector.jpg": partial(still, "broken-ring", attack_run, 20),
    "night.jpg": ambush_by_night,
    "builder.jpg": army_builder,
    "editor.jpg": editor,
}


def main(names: list[str]) -> None:
    files = {Path(each).stem: each for each in PICTURES}
    if unknown := [each for each in names if each not in files]:
        sys.exit(f"there is no picture {unknown[0]!r}; name {', '.join(files)}")
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    pygame.display.init()
    pygame.font.init()
    FOLDER.mkdir(exist_ok=True)
    with TemporaryDirectory() as os.environ["SNAPFIRE_SAVES"]:
        for name in names or files:
            PICTURES[files[name]](FOLDER / files[name])
    size = sum(path.stat().st_size for path in FOLDER.iterdir())
    print(f"{FOLDER}: {size / 1e6:.2f} MB")
    if size >= MOST_BYTES:
        sys.exit(f"That is over the limit of {MOST_BYTES / 1e6:g} MB.")


if __name__ == "__main__":
    main(sys.argv[1:])

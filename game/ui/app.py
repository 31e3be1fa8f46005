"""The window's loop: a stack of screens, input sent to the top one, and a frame when needed."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, Concatenate, ParamSpec
from weakref import WeakSet

import pygame
from pygame import FRect

from game.engine.errors import IllegalAnswerError, SnapfireError
from game.engine.records import evolve
from game.formats.folders import pack_root, with_packs_named
from game.formats.lengths import Lengths
from game.formats.library import opened
from game.formats.side_names import COLOURS, SideNames
from game.geometry.plane import Point
from game.ui import loading
from game.ui.preferences import Preferences, store_changes
from game.ui.runtime import settle_heap
from game.ui.toolkit import theme, window
from game.ui.toolkit.controls import Control, Gui
from game.ui.toolkit.keyboard import REPEATING, Keyboard, key_name, with_true_text
from game.ui.toolkit.widgets import draw_tip

P = ParamSpec("P")

_NOTICE_SECONDS = 3.5
_POSTER_SHARE = 0.88  # Of the largest scale at which the layout fits.
_FOCUS_KEYS = {"tab": 1, "down": 1, "right": 1, "shift+tab": -1, "up": -1, "left": -1}


class Screen(ABC):
    is_dialog = False
    """A dialog is drawn over the screen beneath, which waits."""
    is_attached = False
    """A dialog that is part of the one beneath, as a drop-down list is, leaves that on show."""
    is_poster = False
    """It has a fixed amount to show, so in a large window it is enlarged rather than spread."""
    takes_armies = False
    """Its `drop_file` is given an army's file, which would otherwise open in the builder."""

    def __init__(self, app: "App") -> None:
        self.app = app

    @property
    def unsaved(self) -> str:
        """What would be lost if it were closed now."""
        return ""

    def names(self) -> Iterable[str]:
        """The users' names that it may show, so that a `12" Gun` is not taken for a length."""
        return ()

    @property
    def sides(self) -> SideNames:
        """What it calls Red and Blue. A dialog follows the screen beneath it."""
        return COLOURS

    @abstractmethod
    def draw(self, gui: Gui) -> None: ...

    def update(self, seconds: float) -> bool:
        """Let time pass. Returns whether anything is still moving."""
        return False

    def handle(self, event: pygame.Event) -> None:  # noqa: B027
        """An event that no control took."""

    def drop_file(self, path: Path) -> None:
        """A file has been dropped on the window. A pack's is opened whatever the screen (M12)."""
        if pack_root(path):
            self.app.on_pack(path)

    def close(self) -> None:  # noqa: B027
        """The screen is leaving for good."""


class App:
    def __init__(self, surface: pygame.Surface, preferences: Preferences) -> None:
        self.surface = surface
        self.preferences = preferences
        self.screens: list[Screen] = []
        self.gui = Gui(surface, self.scale)
        self.now = 0.0
        self.mouse: Point | None = None
        self.on_error: Callable[[str], object] = self.notify
        self.on_unsaved: Callable[[str, Callable[[], object]], object] = lambda _, go: go()
        """Asks whether to go on although something would be lost."""
        self.on_drop: Callable[[Path], bool] = lambda _: False
        """Offered a dropped file before the screen is. Returns whether it took it."""
        self.on_pack: Callable[[Path], object] = lambda _: None
        """Opens the file in a pack that was dropped on a screen with no use for it."""
        self.focus = ""
        """The name of the control that the keyboard is on."""
        self._pressed: Control | None = None
        self._keyboard = Keyboard()
        self._notice = ("", 0.0)
        self._drawn = WeakSet[Screen]()

    @property
    def scale(self) -> float:
        """Capped so that the layout never has less than the smallest window to work in."""
        width, height = theme.SMALLEST_WINDOW
        most = min(self.surface.width / width, self.surface.height / height)
        density = window.pixel_density()
        automatic = max(min(most * 5 / 6, 2 * density), window.desktop_scale())
        usual = min(self.preferences.scale / 100 * density or automatic, most)
        is_poster = any(each.is_poster for each in self._beneath_dialogs)
        return max(usual, most * _POSTER_SHARE) if is_poster else usual

    @property
    def _beneath_dialogs(self) -> list[Screen]:
        """The topmost screen that is no dialog, if there is one."""
        return [each for each in self.screens if not each.is_dialog][-1:]

    @property
    def lengths(self) -> Lengths:
        names = (name for screen in self.screens for name in screen.names())
        return Lengths(self.preferences.lengths).sparing(names)

    def show(self, screen: Screen) -> None:
        """Replace all that is open."""
        self.quit()
        self.push(screen)

    def push(self, screen: Screen) -> None:
        self.screens.append(screen)
        self.focus = ""
        self._keyboard.hold(None)

    def pop(self) -> None:
        self.screens.pop().close()
        self.focus = ""
        self._keyboard.hold(None)

    def opener(
        self, kind: Callable[Concatenate["App", P], Screen], *args: P.args, **kwargs: P.kwargs
    ) -> Callable[[], None]:
        """A callback that makes a screen and pushes it."""
        return lambda: self.push(loading.run("Opening", lambda: kind(self, *args, **kwargs)))

    def pop_then(self, act: Callable[..., object], *args: object) -> None:
        """Close the top screen, and then do what was chosen on it."""
        self.pop()
        act(*args)

    def back_to(self, screen: Screen) -> None:
        while self.screens[-1] is not screen:
            self.pop()

    def back_to_menu(self) -> None:
        self.back_to(self.screens[0])

    def leave(self, go: Callable[[], object]) -> None:
        """Do what closes the open screens, after asking if anything would be lost by it."""
        if unsaved := " ".join(filter(None, (screen.unsaved for screen in self.screens))):
            self.on_unsaved(unsaved, go)
        else:
            go()

    def quit(self) -> None:
        while self.screens:
            self.pop()

    def notify(self, text: str) -> None:
        self._notice = (text, self.now + _NOTICE_SECONDS)

    @property
    def notice(self) -> str:
        return self._notice[0] if self.now < self._notice[1] else ""

    def prefer(self, **changes: Any) -> None:
        self.preferences = evolve(self.preferences, **changes)
        if "full_screen" in changes and self.surface is window.surface():
            self.surface = window.set_mode(self.preferences.full_screen)
        store_changes(changes)

    def run(self) -> None:
        clock, is_busy, settled_for = pygame.Clock(), True, 0
        while self.screens:
            events = pygame.event.get() if is_busy else [pygame.event.wait(), *pygame.event.get()]
            seconds = min(clock.tick(60) / 1000, 0.25)
            is_busy = self.step(events, seconds if is_busy else 0)
            window.flip()
            loading.frame_shown()
            if settled_for != (shown := hash(tuple(s for s in self.screens if not s.is_dialog))):
                settled_for = shown
                settle_heap()

    def step(self, events: list[pygame.Event], seconds: float) -> bool:
        """One frame. Returns whether another is needed without waiting for input."""
        self.now += seconds
        if repeated := self._keyboard.repeat_after(seconds):
            self._guarded(self._deliver, repeated)
        for index, event in enumerate(with_true_text(events)):
            if self.screens:
                self._guarded(self._handle, event)
            # A later click or key must meet the controls as they now are.
            if event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONUP) and events[index + 1 :]:
                self.draw()
        is_moving = bool(self.screens) and self._guarded(self.screens[-1].update, seconds)
        self.draw()
        return is_moving or bool(self.notice) or self._keyboard.is_repeating

    def draw(self) -> None:
        """A screen's first frame has pictures to paint, so the window is kept alive meanwhile."""
        shown = self._beneath_dialogs
        if shown and shown[0] not in self._drawn and loading.is_in_use():
            self._drawn.add(shown[0])
            picture = pygame.Surface(self.surface.size, 0, self.surface)
            loading.run("Painting the table", lambda: self._draw_on(picture, shown))
            self.surface.blit(picture)
        else:
            self._draw_on(self.surface, shown)

    def _draw_on(self, surface: pygame.Surface, shown: list[Screen]) -> None:
        depth = 2 if self.screens and self.screens[-1].is_attached else 1
        shown += [s for s in self.screens[-depth:] if s.is_dialog]
        lengths, sides = self.lengths, shown[0].sides if shown else COLOURS
        for screen in shown:
            mouse = self.mouse if screen is shown[-1] else None
            self.gui = Gui(surface, self.scale, mouse, self.focus, lengths, sides)
            screen.draw(self.gui)
        gui = self.gui
        if gui.tip:
            draw_tip(gui, *gui.tip)
        if self.notice:
            rect = FRect(0, 56, min(gui.width_of(self.notice) + 36, gui.area.width - 40), 34)
            rect.centerx = gui.area.centerx
            gui.box(rect, theme.NIGHT, 17, theme.GOLD)
            gui.text(self.notice, rect.center, align=0.5, room=rect.width - 30)

    def _guarded(self, work: Callable[[Any], Any], argument: object) -> bool:
        """A bad file or a full disk is reported, and whatever was open stays open."""
        try:
            return bool(work(argument))
        except IllegalAnswerError as error:
            self.notify(str(error))
        except SnapfireError as error:
            self.on_error(with_packs_named(str(error)))
        return True

    def _handle(self, event: pygame.Event) -> None:
        if hasattr(event, "pos"):
            unit = self.scale / window.pixel_density()
            self.mouse = event.pos[0] / unit, event.pos[1] / unit
        if self._keyboard.swallows(event):
            return
        if event.type == pygame.KEYDOWN:
            control = self.gui.for_key(key := key_name(event))
            repeats = key in REPEATING or (control and control.repeats)
            self._keyboard.hold(event if repeats else None)
        self._deliver(event)

    def _deliver(self, event: pygame.Event) -> None:
        focused = self.gui.named(self.focus)
        if focused and focused.typing and focused.typing(event):
            return
        match event.type:
            case pygame.QUIT:
                self.leave(self.quit)
            case pygame.WINDOWSIZECHANGED | pygame.WINDOWDISPLAYCHANGED:
                self.surface = window.surface() or self.surface
            case pygame.DROPFILE:
                if not self.on_drop(path := opened(Path(event.file))):
                    self.screens[-1].drop_file(path)
            case pygame.KEYDOWN if self._key(self._bound_name(event)):
                self._keyboard.mark_used(event)
            case _ if not self._mouse(event):
                self.screens[-1].handle(event)

    def _bound_name(self, event: pygame.Event) -> str:
        """Shift makes no difference to a letter, unless a control asks for it."""
        name, is_shifted = key_name(event), getattr(event, "mod", 0) & pygame.KMOD_SHIFT
        return f"shift+{name}" if is_shifted and self.gui.for_key(f"shift+{name}") else name

    def _key(self, key: str) -> bool:
        focused = self.gui.named(self.focus)
        if key == "f11":
            self.prefer(full_screen=not self.preferences.full_screen)
        elif focused and focused.typing and not focused.submits and key == "return":
            self.focus = ""
        elif focused and focused.act and key in ("return", "space"):
            self._activate(focused)
        elif control := self.gui.for_key(key):
            self._activate(control)
        elif step := _FOCUS_KEYS.get(key):
            names = [each.name for each in self.gui.controls if each.takes_focus]
            index = names.index(self.focus) + step if self.focus in names else min(step, 0)
            self.focus = names[index % len(names)] if names else ""
        else:
            return False
        return True

    def _mouse(self, event: pygame.Event) -> bool:
        under = self.gui.at(self.mouse) if self.mouse else []
        if event.type == pygame.MOUSEWHEEL:
            if scroll := next((each.scroll for each in under if each.scroll), None):
                scroll(event.y)
            return bool(under)
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._pressed = under[0] if under and event.button == 1 else None
            self.focus = self._pressed.name if self._pressed and self._pressed.typing else ""
        pressed = self._pressed
        if pressed and pressed.drag and self.mouse:
            pressed.drag(self.mouse)
        if event.type == pygame.MOUSEBUTTONUP and pressed:
            self._pressed = None
            if under and under[0].name == pressed.name:
                self._activate(under[0])
        return bool(pressed) or (event.type == pygame.MOUSEBUTTONDOWN and bool(under))

    def _activate(self, control: Control) -> None:
        if control.refusal:
            self.notify(control.refusal)
        elif control.act:
            control.act()

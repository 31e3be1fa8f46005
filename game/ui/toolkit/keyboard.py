"""What a key press means on any keyboard layout, and which keys repeat while they are held."""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from string import ascii_lowercase, digits

import pygame

CTRL = pygame.KMOD_CTRL | pygame.KMOD_META
_ALT_GR = pygame.KMOD_RALT | pygame.KMOD_MODE
_SCANCODE_BIT = 1 << 30  # SDL's code for a key that types nothing is its scancode with this set.
_DEAD = (_SCANCODE_BIT, *map(ord, "^\xa8\xb4"))  # X11 gives its dead keys no code.
_SHIFTS = (pygame.K_LSHIFT, pygame.K_RSHIFT)

_AS_TYPED = frozenset(digits + "+-=,.")
_DIGIT_ROW = dict(enumerate("1234567890", pygame.KSCAN_1))
_US_LAYOUT = {
    **dict(enumerate(ascii_lowercase, pygame.KSCAN_A)),
    **_DIGIT_ROW,
    **dict(enumerate("\r\x1b\b\t -=", pygame.KSCAN_RETURN)),
    pygame.KSCAN_COMMA: ",",
    pygame.KSCAN_PERIOD: ".",
    pygame.KSCAN_DELETE: "\x7f",
}
# Greek and Hebrew have too few letters to fill the top row.
_IN_PLACE_OF_LETTERS = {(pygame.KSCAN_Q, ";"), (pygame.KSCAN_Q, "/"), (pygame.KSCAN_W, "'")}
_WITHOUT_NUM_LOCK = {
    "[7]": "home",
    "[8]": "up",
    "[9]": "page up",
    "[4]": "left",
    "[5]": "clear",
    "[6]": "right",
    "[1]": "end",
    "[2]": "down",
    "[3]": "page down",
    "[0]": "insert",
}

REPEATING = frozenset(
    shift + key
    for shift in ("", "shift+")
    for key in ("left", "right", "up", "down", "page up", "page down", "tab", "backspace", "delete")
) | {"+", "=", "-", ",", ".", "ctrl+z", "ctrl+y"}
"""Keys that never give an answer, so are safe to repeat. A control can make others repeat."""
_DELAY, _INTERVAL = 0.4, 0.05  # Seconds before the first repeat, and between repeats.


def key_name(event: pygame.Event) -> str:
    """Such as `ctrl+z`, `shift+tab` or `3`. The event may lack any of its usual fields.

    A digit or a sign is known by what it types, and a Latin letter by its label. The rest of the
    digit row, and the letters of other scripts, are known by their place on a US keyboard.
    """
    # A key is let go under its own name, whatever else has been pressed since.
    mod = getattr(event, "mod", 0) if event.type == pygame.KEYDOWN else 0
    scancode, typed = getattr(event, "scancode", 0), getattr(event, "unicode", "")
    code = getattr(event, "key", 0) or _code_for(scancode, typed)
    if code <= pygame.K_SPACE or code == pygame.K_DELETE or code & _SCANCODE_BIT:
        name = _special_name(code, event)
    elif mod & _ALT_GR or (mod & CTRL and mod & pygame.KMOD_ALT):  # AltGr, as Windows gives it
        return typed.lower() if typed.isprintable() else ""
    elif typed in _AS_TYPED and not mod & CTRL:
        return typed
    else:
        name = _character_name(chr(code).lower()[0], scancode, bool(mod & pygame.KMOD_SHIFT))
    held = "ctrl+" * bool(mod & CTRL) + "shift+" * bool(mod & pygame.KMOD_SHIFT and name[1:])
    return held + name


def with_true_text(events: Sequence[pygame.Event]) -> Iterator[pygame.Event]:
    """The events, with each key press's `unicode` taken from the text event that follows it.

    pygame keeps one text for each key, so of two quick presses the second says what the key
    would type on a US keyboard: 6, for the French minus.
    """
    for event, following in zip_longest(events, events[1:]):
        is_press = event.type == pygame.KEYDOWN and hasattr(event, "scancode")
        if is_press and following is not None and following.type == pygame.TEXTINPUT:
            event = pygame.Event(event.type, event.dict | {"unicode": following.text})
        yield event


def _code_for(scancode: int, typed: str) -> int:
    character = typed or _US_LAYOUT.get(scancode)
    return ord(character[0]) if character else scancode | _SCANCODE_BIT


def _special_name(code: int, event: pygame.Event) -> str:
    """The name of a key that is not a character. The number pad's match the main keys'."""
    name = pygame.key.name(code)
    typed, mod = getattr(event, "unicode", None), getattr(event, "mod", 0)
    if name in _WITHOUT_NUM_LOCK and typed == "" and not mod & pygame.KMOD_NUM:
        return _WITHOUT_NUM_LOCK[name]
    if name == "[.]" and typed == ",":
        return ","
    return {"enter": "return", "equals": "="}.get(name, name.strip("[]"))


def _character_name(label: str, scancode: int, is_shifted: bool) -> str:
    if scancode in _DIGIT_ROW and (is_shifted or label not in _AS_TYPED):
        return _DIGIT_ROW[scancode]
    is_latin = label <= "\xff" or unicodedata.name(label, "").startswith("LATIN")
    if not is_latin or (scancode, label) in _IN_PLACE_OF_LETTERS:
        return _US_LAYOUT.get(scancode, label)
    return label


class Keyboard:
    """The state between key events: the key that repeats, and input that must be ignored."""

    def __init__(self) -> None:
        self._held: pygame.Event | None = None
        self._wait = 0.0
        self._used: pygame.Event | None = None
        self._is_composing = False

    @property
    def is_repeating(self) -> bool:
        return self._held is not None

    def hold(self, press: pygame.Event | None) -> None:
        """Repeat this press, and no other, for as long as its key is down."""
        self._held, self._wait = press if press and _is_down(press) else None, _DELAY

    def repeat_after(self, seconds: float) -> pygame.Event | None:
        """The press to repeat now, if any. One a frame, so that a slow frame piles none up."""
        if self._held and not _is_down(self._held):
            self._held = None
        self._wait -= seconds
        if self._wait > 0:
            return None
        self._wait = _INTERVAL
        return self._held

    def mark_used(self, press: pygame.Event) -> None:
        """So that a letter that opens a text field is not also typed into it."""
        self._used = press

    def swallows(self, event: pygame.Event) -> bool:
        """Call this with every event. Returns whether the event should be ignored."""
        if event.type == pygame.TEXTINPUT and (press := self._used):
            self._used = press if _is_down(press) else None
            return event.text.lower() in (getattr(press, "unicode", "").lower(), key_name(press))
        if event.type != pygame.KEYDOWN or (code := getattr(event, "key", 0)) in _SHIFTS:
            return False
        was_composing, self._is_composing, self._used = self._is_composing, code in _DEAD, None
        # After a dead key, the French - and the Czech + cannot be told from their digits.
        return was_composing and getattr(event, "scancode", 0) in _DIGIT_ROW


def _is_down(press: pygame.Event) -> bool:
    """Whether the key is still held. It never is for an event that a program posted."""
    code = getattr(press, "key", 0)
    return bool(code and pygame.display.get_init() and pygame.key.get_pressed()[code])

"""Record the events that real keyboard layouts give, for test_keyboard.py.

    xvfb-run python -m tests.ui.toolkit.record_keys

It needs setxkbmap and xdotool, and it changes the display's layout.
"""

import json
import subprocess
import time
from pathlib import Path

import pygame

RECORDING = Path(__file__).with_name("recorded_keys.json")

# Keys are named by their place on a US keyboard. X numbers each row in order.
_ROWS = {10: "1234567890-=", 24: "qwertyuiop[]", 38: "asdfghjkl;'`", 51: "\\zxcvbnm,./"}
_CODES = {name: code for first, row in _ROWS.items() for code, name in enumerate(row, first)}
_CODES |= {"shift": 50, "ctrl": 37, "altgr": 108, "caps": 66, "num": 77}
_CODES |= {"pad1": 87, "pad4": 83, "pad.": 91, "pad-": 82, "padplus": 86, "padenter": 104}

MEANINGS = {
    "us": "1→1 0→0 -→- shift+=→+ ,→, .→. h→h shift+q→q caps+h→h ctrl+z→ctrl+z ctrl+1→ctrl+1 "
    "num+pad1→1 num+pad4→4 pad4→left pad-→- padplus→+ padenter→return",
    "fr": "6→- shift+6→6 shift+=→+ 1→1 shift+1→1 2→2 0→0 m→, shift+,→. ;→m q→a z→w caps+6→- "
    "ctrl+w→ctrl+z altgr+4→{ altgr+e→€ [→",
    "be": "6→6 =→- shift+/→+ m→, shift+,→.",
    "ch": "1→1 shift+1→+ /→- 3→3 ,→, .→. ctrl+y→ctrl+z altgr+2→@",
    "cz": "1→+ shift+1→1 2→2 shift+2→2 0→0 /→- ,→, .→. caps+1→+ z→y =→",
    "sk": "1→+ shift+1→1 3→3 /→-",
    "hu": "3→3 shift+3→+ `→0 /→- ,→, .→. ctrl+y→ctrl+z altgr+f→[",
    "de": "]→+ /→- 7→7 altgr+7→{ ctrl+y→ctrl+z num+pad.→, =→",
    "tr": "4→4 shift+4→+ =→- \\→, /→. '→i",
    "tr(f)": "e→ğ f→a",
    "us(dvorak)": "w→, e→. '→- shift+]→+ j→h ctrl+/→ctrl+z ctrl+z→ctrl+;",
    "ru": "h→h o→o w→w a→a s→s d→d shift+q→q caps+h→h ctrl+z→ctrl+z ctrl+s→ctrl+s ,→, .→. /→. "
    "-→- shift+=→+ 1→1",
    "gr": "q→q w→w h→h o→o shift+q→q ctrl+z→ctrl+z ctrl+s→ctrl+s ,→, -→-",
    "il": "q→q w→w h→h ctrl+z→ctrl+z ,→, .→.",
    "ara": "b→b h→h ctrl+z→ctrl+z ,→,",
    "th": "1→1 3→- shift+3→3 shift+1→+ h→h ctrl+z→ctrl+z",
}
"""For each layout, the keys to press and the name that the press should have."""


def cases():
    for layout, words in MEANINGS.items():
        for word in words.split():
            yield layout, *word.split("→")


def _press(chord):
    names = chord.split("+")
    locks = [f"{_CODES[names.pop(0)]}"] if names[0] in ("caps", "num") else []
    keys = "+".join(str(_CODES[name]) for name in names)
    subprocess.run(["xdotool", "key", *locks, keys, *locks], check=True)
    time.sleep(0.05)
    # pygame loses track of what keys type unless every event is fetched.
    presses = [each for each in pygame.event.get() if each.type == pygame.KEYDOWN]
    press = presses[-1 - len(locks)]
    return [press.key, press.scancode, press.mod, press.unicode]


def main():
    recorded = {}
    for layout in MEANINGS:
        subprocess.run(["setxkbmap", layout], check=True)
        pygame.display.init()
        window = pygame.Window()
        window.focus()
        time.sleep(0.3)
        recorded[layout] = {chord: _press(chord) for each, chord, _ in cases() if each == layout}
        window.destroy()
        pygame.display.quit()
    lines = (f'"{name}": {json.dumps(keys, ensure_ascii=False)}' for name, keys in recorded.items())
    RECORDING.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()

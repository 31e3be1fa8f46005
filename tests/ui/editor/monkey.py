"""One random action in the editor. It never saves, plays or leaves."""

import pygame

from game.ui.editor.screen import Editor

_KEYS = (
    *"1234567890knlijzcotyqefmghvxrup",
    *(
        "escape",
        "return",
        "delete",
        "left",
        "down",
        "page up",
        "page down",
        "f8",
        "f3",
        "f4",
        "f7",
        "tab",
        "=",
    ),
    *(f"ctrl+{letter}" for letter in "zzyacvxd"),
)
_WORDS = ("0", "3", "99999", "-1", "x", "nan", "2, 5", "32mm", 'É "1"', " ", "Scouts")
_SPARED = ("close", "file", "save", "lab", "play", "choose picture")


def act_at_random(designer, random):
    app, roll = designer.app, random.random()
    width, height = designer.session.preview.size
    anywhere = random.uniform(0, width), random.uniform(0, height)
    at = random.choice([anywhere, *(each.points[0] for each in designer.session.items.values())])
    controls = [each for each in app.gui.controls if each.takes_focus and each.name not in _SPARED]
    if app.focus and (app.focus in _SPARED or not app.gui.named(app.focus)):
        app.focus = ""
    if not controls:
        designer.press("escape")
    elif not isinstance(designer.screen, Editor) or roll < 0.45:
        control = random.choice([each for each in controls if not each.name.startswith("tool")])
        designer.click(control.name)
        if control.typing:
            designer.send(pygame.TEXTINPUT, text=random.choice(_WORDS))
    elif roll < 0.65:
        designer.press(random.choice(_KEYS))
    elif roll < 0.7:
        designer.hover(app.gui.named("form").rect.center)
        designer.send(pygame.MOUSEWHEEL, y=random.choice((-6, -3, 9)))
    elif roll < 0.85:
        if random.random() < 0.5:
            designer.press("escape")
        designer.click_table(at, random.choice(("", "", "shift")))
    else:
        designer.drag_table(at, anywhere, random.choice(("", "", "shift", "alt")))

"""The help: the game in a paragraph, how this battle is won, and the keys."""

from collections.abc import Sequence

from game.engine.ruleset import Ruleset
from game.engine.state import State
from game.rules.display import display_of
from game.ui.app import App
from game.ui.battle.score_dialog import ways_to_score
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Gui
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.theme import DIM, SMALL
from game.ui.toolkit.widgets import heading

_WIDTH, _ROW = 1080, 21
_MOVING = {
    "ground": (
        ("Drag a unit, arrows", "Move it, or attack; Enter lets go"),
        ("Z; 1 to 9, C", "In a drag: another order; then fire"),
        ("Box, Ctrl+A, Z", "Select several. Delete calls off."),
        ("C", "Plan every unit's obvious fire"),
        ("Ctrl+Enter", "Deploy, react or fall back with all"),
        ("Click, Enter", "Move or deploy to the pointer"),
        ("Shift+click", "Add a waypoint"),
        ("Ctrl+click", "Hold the plan, to drag single models"),
        ("F, G", "Formation; safest or shortest route"),
        ("Drag, Shift+wheel", "Set a vehicle's or a gun's facing"),
        ("Comma, stop, T", "Turn left, right, or to the enemy"),
        ("Space", "Stay here, or turn on the spot"),
    ),
    "space": (
        ("Drag a ready ship", "Activate it, and steer or attack"),
        ("Drag, arrows", "Steer inside the thrust circle"),
        ("C", "Coast to the drift marker"),
        ("Click, or Tab and F", "Aim at an enemy"),
        ("1 to 9", "Pick one weapon to aim alone"),
        ("Drag, comma, stop", "Slide a shot along the path"),
        ("Z", "Aim all at their best targets"),
        ("Enter, Ctrl+Enter", "Go; go with the whole squadron"),
        ("Ctrl+Enter, at first", "Deploy the whole fleet"),
        ("F, in a reaction", "Choose its weapon yourself"),
    ),
}
_CHOOSING = (
    ("Click, Tab", "Select a unit"),
    ("1 to 9", "Choose an order, target or reaction"),
    ("Ctrl+1 to 9", "Fire or hold a weapon"),
    ("M, E", "More choices; end the phase"),
    ("Drag, arrows", "Slide the point of a reaction"),
    ("B", "Slide to the best point"),
    ("Space; N", "Pass; pass until you are at risk"),
    ("Shift, Ctrl+Space", "Pass for longer. Backspace breaks in."),
    ("K, Ctrl+K, J", "Orders for a unit, a side; all orders"),
    ("H", "A hint from the coach"),
    ("G", "Work on a task that is in reach"),
    ("O, held", "See your secret objective, if you have one"),
)
_ANY_TIME = (
    ("I or F4", "The mission and your briefing"),
    ("F5", "The score, and the points in hand"),
    ("V, X, R", "Show sight, enemy sight, ranges"),
    ("U, P", "Ruler; sight probe, with heights"),
    ("Wheel, +, -", "Zoom"),
    ("Home, End", "See the whole table, or the units"),
    ("Right drag, WASD", "Pan"),
    ("Esc", "Skip, back out, or the menu"),
    ("Ctrl+Z, Y, S", "Undo, redo, save"),
    ("Page Up, Down", "Scroll the log; Ctrl+Up opens an entry"),
    ("F2, F3", "The rules; this question's rule"),
    ("F11", "Full screen"),
)
_READING = (
    "An outline and a lettered badge hold each unit together. A glowing one with an arrowhead has "
    "still to act, and one with a tick has acted."
)


class HelpDialog(Dialog):
    def __init__(self, app: App, ruleset: Ruleset, state: State) -> None:
        super().__init__(app)
        self._ruleset, self._scoring = ruleset, "  ·  ".join(ways_to_score(ruleset, state))
        self._fog = _describe_fog(state)

    def draw(self, gui: Gui) -> None:
        ruleset = self._ruleset
        primer = display_of(ruleset).primer or ruleset.tagline
        texts = [(primer, theme.TEXT), (self._scoring, theme.GOLD)]
        texts.append((_READING, DIM))
        texts += [(self._fog, theme.GOOD)] * bool(self._fog)
        prose = sum(gui.height_of(text, _WIDTH, max_lines=7) for text, _ in texts)
        columns = {"Moving": _MOVING[ruleset.setting], "Choosing": _CHOOSING, "Any time": _ANY_TIME}
        height = prose + max(map(len, columns.values())) * _ROW + 76 + 12 * len(texts)
        room = self.frame(gui, f"How to play {ruleset.title}", _WIDTH, height)
        y = room.top
        for text, colour in texts:
            y = gui.paragraph(text, (room.left, y), _WIDTH, colour=colour, max_lines=7) + 12
        widths = [_widths(gui, keys) for keys in columns.values()]
        x, gutter = room.left, (_WIDTH - sum(map(sum, widths))) / (len(columns) - 1)
        for (title, keys), (indent, width) in zip(columns.items(), widths, strict=True):
            heading(gui, title, (x, y + 8))
            for row, (key, does) in enumerate(keys):
                gui.text(key, (x, y + 30 + row * _ROW), SMALL, theme.GOLD, bold=True)
                gui.text(does, (x + indent, y + 30 + row * _ROW), SMALL)
            x += indent + width + gutter
        credit = f"{ruleset.credit} Snapfire is unofficial."
        gui.text(credit, (room.left, room.bottom - 19), SMALL, DIM, room=room.width - 140)
        gui.bind(self.app.pop, "f1")
        self.close_button(gui, room)


def _describe_fog(state: State) -> str:
    rules, words = state.rules, []
    if rules.sight_range:
        words.append(f'Nothing is seen beyond {rules.sight_range:g}".')
    if rules.fog:
        words.append("You know only the enemies that your units see.")
    if state.revealed or any(unit.hidden for unit in state.units):
        far = rules.spotting_range * rules.open_ground_spotting
        words.append(
            "A hidden unit stays unknown until it attacks, moves in sight, scores, or is seen "
            f'from within {rules.spotting_range:g}" ({far:g}" in the open).'
        )
    if state.has_fog:
        words.append(
            "A move pauses where it finds an enemy. Q lists the enemy's units, and J your standing "
            "orders. In hotseat, Enter hands over and L replays what you witnessed."
        )
    return " ".join(words)


def _widths(gui: Gui, keys: Sequence[tuple[str, str]]) -> tuple[float, float]:
    """Of a column's keys, with the gap after them, and of what they do."""
    indent = max(gui.width_of(key, SMALL, bold=True) for key, _ in keys) + 14
    return indent, max(gui.width_of(does, SMALL) for _, does in keys)

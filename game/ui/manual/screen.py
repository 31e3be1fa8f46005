"""The rules reference: the manual's pages, their contents and a search."""

import re
from functools import partial

import pygame
from pygame import FRect

from game.engine.errors import InvalidInputError
from game.formats.folders import DOCS
from game.formats.lengths import Verbatim
from game.training import manual
from game.training.manual import BlockKind, BlockRef
from game.ui.app import App, Screen
from game.ui.manual.typesetting import PageLayout, TextRun, in_unit, lay_out, rendered, width_of
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Control, Gui, Tip
from game.ui.toolkit.row_list import RowList, draw_row, draw_scroll_bar
from game.ui.toolkit.text_field import TextField
from game.ui.toolkit.theme import DIM, GOLD, SMALL
from game.ui.toolkit.widgets import UiAction, button_grid

_SIDE, _PAGE, _MARGIN = 320, 860, 24
_LINE = 46
_MARKS = "[S] stated by the author   [R] our ruling   [H] our house rule"


class ManualScreen(Screen):
    def __init__(self, app: App, at: str = "") -> None:
        """`at` is a rule's number, such as AN9, or a page's name, such as a rule set's."""
        super().__init__(app)
        if not manual.pages():
            raise InvalidInputError(f"{DOCS}: the manual is missing; reinstall Snapfire")
        self.place = manual.locate(at) or BlockRef(next(iter(manual.pages())))
        self.hits: list[BlockRef] = []
        self._scroll: float | None = None
        """How far down the page is; None until it has been turned to the place."""
        self._trail: list[tuple[BlockRef, float | None]] = []
        self._home = self.place.page
        self._query = TextField("search", on_change=self._search, submits=True)
        self._contents, self._results = RowList("contents", 29, 2), RowList("results", 68)

    def handle(self, event: pygame.Event) -> None:
        """Typing searches, wherever the focus is."""
        search = self.app.gui.named(self._query.name)
        if event.type == pygame.TEXTINPUT and event.text.strip() and search and search.typing:
            self.app.focus = search.name
            search.typing(event)

    def draw(self, gui: Gui) -> None:
        gui.box(gui.area, theme.NIGHT)
        area = FRect(0, _MARGIN, _SIDE + _PAGE + 52, gui.area.height - 2 * _MARGIN)
        area.centerx = gui.area.centerx
        gui.text("Rules", (area.left, area.top + 16), theme.TITLE, bold=True)
        field = FRect(area.left, area.top + 46, _SIDE, 36)
        self._query.draw(gui, field, "Type a word, or a rule such as AN9")
        gui.bind(partial(setattr, self.app, "focus", self._query.name), "ctrl+f")
        side = FRect(area.left, field.bottom + 12, _SIDE, area.bottom - field.bottom - 86)
        self._draw_page(gui, FRect(area.right - _PAGE - 20, 0, _PAGE, gui.area.height))
        if self._query.text.strip():
            self._draw_results(gui, side)
        else:
            self._draw_contents(gui, side)
        gui.text(_MARKS, (area.left, area.bottom - 58), theme.TINY, theme.FAINT, room=_SIDE)
        close = UiAction("close", "Close", self.app.pop, "escape")
        refusal = "" if self._trail else "You have followed no link yet."
        back = UiAction("back", "Back", self._back, "ctrl+z", refusal=refusal)
        button_grid(gui, FRect(area.left, area.bottom - 40, _SIDE, 40), (close, back))
        gui.bind(self.app.pop, "f2")

    def _draw_contents(self, gui: Gui, rect: FRect) -> None:
        entries = [
            BlockRef(name, index)
            for name, blocks in manual.pages().items()
            for index, block in enumerate(blocks)
            if not index or (name == self.place.page and block.kind is BlockKind.HEADING)
        ]
        for place, row in self._contents.rows(gui, rect, entries):
            row = FRect(row.left + 14, row.top, row.width - 14, row.height) if place.block else row
            control = Control(f"go {place.page} {place.block}", row, partial(self._go, place))
            if not place.block or gui.is_hovered(row) or gui.focus == control.name:
                draw_row(gui, control, place == BlockRef(self.place.page))
            else:
                gui.add(control)
            at, words = (row.left + 12, row.centery), _title(place)
            colour = DIM if place.block else theme.TEXT
            gui.text(words, at, colour=colour, bold=not place.block, room=row.width - 20)

    def _draw_results(self, gui: Gui, rect: FRect) -> None:
        count = len(self.hits)
        words = f"{count} found. Enter goes to the next." if count else "Nothing has those words."
        gui.text(words, (rect.left, rect.top + 6), SMALL, DIM)
        if count:
            gui.bind(partial(self._next_hit, 1), "return", "f3")
            gui.bind(partial(self._next_hit, -1), "shift+return", "shift+f3")
        below = FRect(rect.left, rect.top + 22, rect.width, rect.height - 22)
        for index, row in self._results.rows(gui, below, range(count)):
            place = self.hits[index]
            block = in_unit(manual.block_at(place), gui.lengths.unit)
            control = Control(f"result {index + 1}", row, partial(self._go, place))
            draw_row(gui, control, place == self.place)
            parts = block.rule, _title(BlockRef(place.page)), _title(manual.heading_over(place))
            title, room = "  ·  ".join(dict.fromkeys(filter(None, parts))), row.width - 22
            gui.text(title, (row.left + 12, row.top + 14), SMALL, GOLD, bold=True, room=room)
            excerpt = Verbatim(_excerpt(block.text, self._query.text.split()[0]))
            gui.paragraph(excerpt, (row.left + 12, row.top + 23), room, SMALL, DIM, max_lines=2)

    def _draw_page(self, gui: Gui, view: FRect) -> None:
        layout = lay_out(self.place.page, view.width, gui.scale, gui.lengths.unit)
        whole = max(layout.height + 2 * _MARGIN, view.height)
        wanted = layout.blocks[self.place.block].top - 90 if self._scroll is None else self._scroll
        self._scroll = scroll = min(max(wanted, 0), whole - view.height)
        go = partial(setattr, self, "_scroll")
        steps = {"down": _LINE, "page down": view.height - _LINE, "end": whole}
        for (key, step), back in zip(steps.items(), ("up", "page up", "home"), strict=True):
            gui.bind(partial(self._scroll_by, step), key)
            gui.bind(partial(self._scroll_by, -step), back)
        gui.add(Control("page", view, scroll=lambda by: self._scroll_by(-2 * _LINE * by)))
        if whole > view.height:
            bar = view.inflate(0, -2 * _MARGIN).move(20, 0)
            draw_scroll_bar(gui, "page", bar, scroll, view.height, whole, go)
        self._draw_text(gui, layout, view, _MARGIN - scroll)

    def _draw_text(self, gui: Gui, layout: PageLayout, view: FRect, top: float) -> None:
        if self.place.block:
            found = layout.blocks[self.place.block].move(view.left, top).inflate(20, 8)
            gui.box(found, theme.mix(theme.NIGHT, GOLD, 0.09), 6)
            gui.box(FRect(found.topleft, (3, found.height)), GOLD)
        for rect, colour in layout.boxes:
            if (rect := rect.move(view.left, top)).colliderect(view):
                gui.box(rect, colour)
        for index, run in enumerate(layout.runs):
            if not (rect := run.rect.move(view.left, top)).colliderect(view):
                continue
            self._mark_words(gui, run, rect)
            if run.style.link and gui.area.contains(rect):
                self._draw_link(gui, run.style.link, index, rect)
            picture = rendered(run.text, run.style, gui.scale)
            gui.surface.blit(picture, picture.get_rect(midleft=gui.pixels(rect).midleft))

    def _mark_words(self, gui: Gui, run: TextRun, rect: FRect) -> None:
        wanted = "|".join(map(re.escape, self._query.text.split()))
        for found in re.finditer(wanted, run.text, re.IGNORECASE) if wanted else ():
            start, end = (width_of(run.text[:cut], run.style, gui.scale) for cut in found.span())
            mark = FRect(rect.left + start - 1, rect.top + 2, end - start + 2, rect.height - 4)
            gui.box(mark, theme.mix(theme.NIGHT, GOLD, 0.38), 3)

    def _draw_link(self, gui: Gui, link: str, index: int, rect: FRect) -> None:
        place, text = manual.locate(link), manual.rule_text(link)
        assert place
        tip = Tip(link, (text,)) if text else None
        if gui.add(Control(f"link {link} {index}", rect, partial(self._go, place), tip=tip)):
            gui.box(rect.inflate(4, -2), theme.HOVER, 4)
        gui.box(FRect(rect.left, rect.bottom - 3, rect.width, 1), theme.SKY)

    def _scroll_by(self, distance: float) -> None:
        self._scroll = (self._scroll or 0) + distance

    def _search(self, query: str) -> None:
        self.hits, self._results.first = manual.search(query, self._home), 0
        if self.hits:
            self.place, self._scroll = self.hits[0], None

    def _next_hit(self, step: int) -> None:
        index = self.hits.index(self.place) + step if self.place in self.hits else 0
        self._go(self.hits[index % len(self.hits)])
        self._results.reveal(index % len(self.hits))

    def _go(self, place: BlockRef) -> None:
        self._trail.append((self.place, self._scroll))
        self.place, self._scroll = place, None
        self._home = self._home if self.hits else place.page

    def _back(self) -> None:
        self.place, self._scroll = self._trail.pop()


def _title(heading: BlockRef) -> str:
    return manual.block_at(heading).text.partition(":")[0]


def _excerpt(text: str, word: str) -> str:
    """From a little before the word."""
    text = " ".join(manual.MARK.sub("", text).split())
    start = text.rfind(" ", 0, max(text.casefold().find(word.casefold()) - 24, 0)) + 1
    return f"…{text[start:]}" if start else text

"""The pages under docs/ as blocks of styled text, for the window to show and search."""

import re
from collections.abc import Iterator
from contextlib import suppress
from enum import StrEnum, auto
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from game.engine.errors import SnapfireError
from game.engine.ruleset import Ruleset
from game.formats.folders import DOCS
from game.formats.game_packages import game_packages, package_folder
from game.formats.reading import read_text
from game.formats.text import slug

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

RULE = re.compile(r"\b([A-Z]{1,2}\d{1,2})\b")
MARK = re.compile(r"(\[[SRH]\])")  # Whether a rule is from the source, a ruling or a house rule.
_LONGEST_TIP = 260  # Characters.
_GUIDES = {
    "orders": "orders.md",
    "models": "models.md",
    "ideas": "ideas.md",
    "first-mission": "missions.md",
    "editor": "editor.md",
}
"""The pages that follow the rules, by name. A page of the rules has the name "missions"."""


class Span(NamedTuple):
    text: str
    bold: bool = False
    italic: bool = False
    code: bool = False
    link: str = ""
    """A rule's number, or `page#heading`."""


Cell = tuple[Span, ...]


class BlockKind(StrEnum):
    HEADING = auto()
    PARAGRAPH = auto()
    ITEM = auto()
    CODE = auto()
    TABLE_HEAD = auto()
    TABLE_ROW = auto()


class Block(NamedTuple):
    kind: BlockKind
    cells: tuple[Cell, ...]
    """One, except in a table."""
    level: int = 0
    """A heading's rank, or how deep in lists anything else is."""
    label: str = ""
    """What a list item begins with: a bullet, its number, or the number of the rule it states."""

    @property
    def text(self) -> str:
        cells = ("".join(span.text for span in cell) for cell in self.cells)
        return " · ".join(filter(None, cells))

    @property
    def rule(self) -> str:
        return self.label if RULE.fullmatch(self.label) else ""


class BlockRef(NamedTuple):
    page: str
    block: int = 0


@cache
def pages() -> dict[str, tuple[Block, ...]]:
    """By name. A game's page has its rule set's name, and each page begins with its title."""
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode

    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    rules = sorted((DOCS / "rules").glob("*.md"), key=lambda path: (path.stem != "common", path))
    paths = [DOCS / "playing.md", *rules, *(DOCS / each for each in _GUIDES.values())]
    names = {DOCS / file: name for name, file in _GUIDES.items()}
    texts = {names.get(path, path.stem): read_text(path) for path in paths if path.is_file()}
    for name, ruleset in game_packages().rulesets.items():
        texts.setdefault(name, _package_page(ruleset))
    trees = {name: SyntaxTreeNode(parser.parse(text)) for name, text in texts.items()}
    return {name: tuple(_blocks(tree, name, 0)) for name, tree in trees.items()}


def _package_page(ruleset: Ruleset) -> str:
    """The rules.md of a game from another package, or else the little that is known of it."""
    text = f"{ruleset.tagline}\n\nIt has no page of its own. See the [common rules](common.md)."
    with suppress(SnapfireError):
        text = read_text(package_folder(ruleset) / "rules.md")
    return text if text.startswith("# ") else f"# {ruleset.title}\n\n{text}"


@cache
def _places() -> dict[str, BlockRef]:
    places = {}
    for name, blocks in pages().items():
        places[name] = BlockRef(name)
        for index, block in enumerate(blocks):
            if block.kind is BlockKind.HEADING:
                places[f"{name}#{slug(block.text)}"] = BlockRef(name, index)
            elif block.rule:
                places.setdefault(block.rule, BlockRef(name, index))
    return places


def locate(name: str) -> BlockRef | None:
    """A page, `page#heading`, or the first rule that some text cites."""
    places = _places()
    return next((places[each] for each in (name, *RULE.findall(name)) if each in places), None)


def block_at(place: BlockRef) -> Block:
    return pages()[place.page][place.block]


def heading_over(place: BlockRef) -> BlockRef:
    above = (BlockRef(place.page, index) for index in range(place.block, 0, -1))
    return next(
        (each for each in above if block_at(each).kind is BlockKind.HEADING), BlockRef(place.page)
    )


def rule_text(citation: str) -> str:
    """The first sentences of the first rule cited, as many as suit a tip; nothing if none is."""
    if not (place := locate(citation)) or not block_at(place).rule:
        return ""
    plain = " ".join(MARK.sub("", block_at(place).text).split())
    text, *rest = re.split(r"(?<=\.) (?=[A-Z])", plain)
    while rest and len(text) + len(rest[0]) < _LONGEST_TIP:
        text += " " + rest.pop(0)
    return text


def search(query: str, first: str = "") -> list[BlockRef]:
    """Blocks with every word in them: a rule of that number, then those of the `first` page."""
    words, found = query.casefold().split(), []
    for name, blocks in pages().items() if words else ():
        for index, block in enumerate(blocks):
            text = f"{block.rule} {block.text}".casefold()
            if block.kind is not BlockKind.TABLE_HEAD and all(word in text for word in words):
                rank = (
                    block.rule.casefold() not in words,
                    name != first,
                    " ".join(words) not in text,
                    block.kind is not BlockKind.HEADING,
                    not block.rule,
                )
                found.append((rank, BlockRef(name, index)))
    return [place for _, place in sorted(found, key=lambda pair: pair[0])]


def _blocks(parent: "SyntaxTreeNode", page: str, depth: int) -> Iterator[Block]:
    for node in parent.children:
        match node.type:
            case "heading":
                yield Block(BlockKind.HEADING, (_cell(node, page),), int(node.tag[1]))
            case "paragraph":
                if cell := _cell(node, page):
                    yield Block(BlockKind.PARAGRAPH, (cell,), depth)
            case "fence" | "code_block":
                yield Block(BlockKind.CODE, ((Span(node.content.rstrip(), code=True),),), depth)
            case "tr":
                kind = BlockKind.TABLE_HEAD if parent.type == "thead" else BlockKind.TABLE_ROW
                yield Block(kind, tuple(_cell(each, page) for each in node.children), depth)
            case "list_item":
                blocks = list(_blocks(node, page, depth + 1))
                yield from (_item(first, node.info) for first in blocks[:1])
                yield from blocks[1:]
            case _:
                yield from _blocks(node, page, depth)


def _item(block: Block, number: str) -> Block:
    first, *rest = block.cells[0]
    if first.bold and RULE.fullmatch(first.text):
        return Block(BlockKind.ITEM, (tuple(rest),), block.level, first.text)
    return block._replace(kind=BlockKind.ITEM, label=f"{number}." if number else "•")


def _cell(node: "SyntaxTreeNode", page: str) -> Cell:
    return tuple(span for span in _spans(node, page, Span("")) if span.text)


def _spans(parent: "SyntaxTreeNode", page: str, style: Span) -> Iterator[Span]:
    for node in parent.children:
        match node.type:
            case "text":
                for index, text in enumerate(RULE.split(node.content)):
                    yield style._replace(text=text, link=style.link or text * (index % 2))
            case "code_inline":
                yield style._replace(text=node.content, code=True)
            case "softbreak" | "hardbreak":
                yield style._replace(text=" ")
            case "strong":
                yield from _spans(node, page, style._replace(bold=True))
            case "em":
                yield from _spans(node, page, style._replace(italic=True))
            case "link":
                file, mark, anchor = str(node.attrs["href"]).partition("#")
                name = _page_named(file, page)
                yield from _spans(node, page, style._replace(link=name + mark + anchor))
            case "inline":
                yield from _spans(node, page, style)


def _page_named(file: str, linked_from: str) -> str:
    is_at_the_top = linked_from in ("playing", *_GUIDES)
    guides = {file if is_at_the_top else f"../{file}": name for name, file in _GUIDES.items()}
    return guides.get(file) or file.rpartition("/")[2].removesuffix(".md") or linked_from

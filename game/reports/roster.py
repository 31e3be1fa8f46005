"""An army's roster: one web page to print, which needs no other file (A12)."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import MISSING, fields
from io import BytesIO
from math import ceil
from pathlib import Path
from typing import Any, NamedTuple, get_type_hints

from game.engine.abilities import Ability
from game.engine.errors import InvalidInputError
from game.engine.names import names_in_profile
from game.engine.profiles import Profile
from game.engine.records import Unitless, added_fields, evolve
from game.engine.units import Unit
from game.formats.lengths import Lengths, LengthUnit, Verbatim
from game.formats.pictures import decoded
from game.reports.battle_summary import makeup
from game.reports.pages import inline, render
from game.rules.abilities import describe_ability
from game.rules.wording import count
from game.scenarios.armies import Army
from game.scenarios.definitions import weapons_of
from game.scenarios.profiles import title_of

_PHOTO_SIZE = 320  # Pixels, for a print about an inch across.
_PAGE_HEIGHT = 255  # Millimetres inside the margins of Letter, which is shorter than A4.
_LEAST_ZOOM = 0.65  # Smaller type could not be read, so a vast army runs on to another page.
_SHOWN_APART = {"name", "label", "about", "cost", "models", "base", "icon", "picture", "abilities"}
_SHOWN_APART |= {"weapon", "weapons"}
_PENALTIES = ("Flank", "Rear")  # To the save. Few have them, and the row of stats has no room.
_LABELS = {"cq": "CQ", "min_range": "Least range"}


class _Line(NamedTuple):
    name: str
    text: str


class _Card(NamedTuple):
    """One kind of model."""

    name: str
    tags: str
    photo: str
    stats: list[_Line]
    weapons: list[_Line]
    abilities: list[str]


def roster_page(army: Army, unit: LengthUnit = LengthUnit.INCHES) -> str:
    units = army.units
    abilities = {each.key: each for unit in units for each in unit.abilities}
    kinds = _kinds(units)
    names = [*(each.name for each in abilities.values()), *kinds.values()]
    names += (name for profile in kinds for name in names_in_profile(profile))
    size = f"{count(len(units), 'unit')}, {count(army.models, 'model')}"
    cards = [_card(army, profile, name, abilities) for profile, name in kinds.items()]
    effects = [(each, describe_ability(each)) for each in abilities.values()]
    rows = [(Verbatim(each.name), _unit_text(each), each.full_value) for each in units]
    rules = [f"{each.name} {effect} {each.about}" for each, effect in effects]
    height = _height(army.about, [text for _, text, _ in rows], cards, rules)
    return render(
        "roster.html",
        lengths=Lengths(unit).sparing(names),
        title=Verbatim(army.name),
        army=army,
        size=size,
        units=rows,
        cards=cards,
        abilities=effects,
        zoom=round(min(max(_PAGE_HEIGHT / height, _LEAST_ZOOM), 1), 2),
    )


def _height(about: str, units: list[str], cards: list[_Card], abilities: list[str]) -> float:
    """Roughly, in millimetres and at full size. The page runs no script that could measure it."""

    def lines(text: str, width: int) -> int:
        return ceil(len(text) / width)

    def card_height(card: _Card) -> float:
        texts = [card.tags, ", ".join(card.abilities), *(" ".join(each) for each in card.weapons)]
        words = 5 + 3.8 * sum(lines(each, 50 if card.photo else 62) for each in texts)
        return max(words, 15) + 15

    pairs = (cards[first : first + 2] for first in range(0, len(cards), 2))
    return (
        55  # The headings and the footer.
        + 4.2 * lines(about, 115)
        + sum(1.5 + 4.2 * lines(each, 75) for each in units)
        + sum(max(map(card_height, pair)) for pair in pairs)
        + sum(1 + 3.8 * lines(each, 60) for each in abilities) / 2
    )


def _kinds(units: tuple[Unit, ...]) -> dict[Profile, str]:
    """Each different profile, by its name. One that a unit's `stats` change also names the unit."""
    kinds: dict[Profile, str] = {}
    for unit in units:
        for member, _ in unit.makeup:
            name = member.profile.name
            label = f"{name} ({unit.name})" if name in kinds.values() else name
            kinds.setdefault(evolve(member.profile, models=1), label)
    return kinds


def _unit_text(unit: Unit) -> str:
    own = (
        (key, getattr(unit, key), usual) for key, usual in added_fields(type(unit), Unit).items()
    )
    notes = [
        title_of(key) if value is True else f"{title_of(key)}: {value}"
        for key, value, usual in own
        if value != usual and not isinstance(value, tuple)
    ]
    notes += [f"Group: {unit.group}"] * bool(unit.group)
    notes += [f"Arrives on turn {unit.arrives}"] * bool(unit.arrives)
    notes += ["Hidden"] * unit.hidden
    return Verbatim(" · ".join((makeup(unit), *notes)))


def _card(army: Army, profile: Profile, name: str, abilities: dict[str, Ability]) -> _Card:
    def named(owner: Any) -> list[str]:
        return [abilities[key].name for key in getattr(owner, "abilities", ())]

    width, length = profile.footprint
    base = f'{round(width, 2):g}"' + f' × {round(length, 2):g}"' * (length > width)
    stats = list(_values(profile))
    numbers = [each for each in stats if each.text[:1].isdigit() and each.name not in _PENALTIES]
    words = [_words(each) for each in stats if each not in numbers]
    weapons = [
        _Line(
            getattr(each, "label", each.name),
            " · ".join((*map(_words, _values(each)), *named(each))),
        )
        for each in weapons_of(profile, army.rules)
    ]
    tags = " · ".join((count(profile.cost, "point"), f"{base} base", *words))
    return _Card(name, tags, _photo(profile), numbers, weapons, named(profile))


def _values(record: Any) -> Iterator[_Line]:
    """Its fields, in any game, without those that say only that it lacks something."""
    hints = get_type_hints(type(record), include_extras=True)
    shown = (each for each in fields(record) if each.name not in _SHOWN_APART)
    for field in sorted(shown, key=lambda each: each.default is not MISSING):
        value, label = getattr(record, field.name), _LABELS.get(field.name, title_of(field.name))
        marks = getattr(hints[field.name], "__metadata__", ())
        counted = next((each.what for each in marks if isinstance(each, Unitless)), "")
        if value == field.default and (type(value) is not int or not value):
            continue
        if isinstance(value, bool):
            yield _Line(label if value else f"Never {label.lower()}", "")
        else:
            parts = value if isinstance(value, tuple) else (value,)
            parts = parts if len(set(parts)) > 1 else parts[:1]
            yield _Line(label, " / ".join(_shown(each, counted) for each in parts))


def _shown(value: object, counted: str) -> str:
    if not isinstance(value, float):
        return str(value)
    return f"{round(value, 2):g}" + {"": '"', "degrees": "°"}.get(counted, "")


def _words(line: _Line) -> str:
    """A number needs its label, and a keyword speaks for itself."""
    if line.name in _PENALTIES:
        return f"{line.name}\N{NO-BREAK SPACE}\N{MINUS SIGN}{line.text}"
    return (
        f"{line.name}\N{NO-BREAK SPACE}{line.text}"
        if line.text[:1].isdigit()
        else title_of(line.text or line.name)
    )


def _photo(profile: Profile) -> str:
    """Made small and saved anew, so that nothing a camera wrote into the file goes with it."""
    from PIL import Image

    with suppress(InvalidInputError):
        if profile.picture:
            photo = decoded(Path(profile.picture), profile.picture, _PHOTO_SIZE)
            on_paper = Image.alpha_composite(Image.new("RGBA", photo.size, "white"), photo)
            on_paper.convert("RGB").save(file := BytesIO(), "JPEG", quality=85)
            return inline(file.getvalue(), "jpeg")
    return ""

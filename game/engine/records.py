"""Frozen data that a save can hold. Record names and fields are file format."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Annotated, Any, ClassVar, TypeVar, dataclass_transform

from pydantic import AfterValidator, ConfigDict, GetCoreSchemaHandler, TypeAdapter
from pydantic_core import CoreSchema, PydanticCustomError, core_schema

T = TypeVar("T")

_STRICT = ConfigDict(extra="forbid", allow_inf_nan=False)


@dataclass_transform(frozen_default=True)
def record(cls: type[T]) -> type[T]:
    """Make a class a frozen dataclass that is read from files with no unknown keys."""
    cls.__pydantic_config__ = _STRICT  # type: ignore[attr-defined]
    made: Any = dataclass(frozen=True)(cls)
    # `dataclass` lists class variables here too, and `evolve` would take them for fields.
    made.__dataclass_fields__ = {each.name: each for each in fields(made)}
    return cls


def as_key(word: str) -> str:
    """A key or a keyword as we spell it.

    >>> as_key(" Test every-order ")
    'test_every_order'
    """
    return re.sub(r"[\s-]+", "_", unicodedata.normalize("NFKC", word).strip().lower())


Keyword = Annotated[str, AfterValidator(as_key)]
"""A name by which one record finds another, in whatever case it was typed."""


@dataclass(frozen=True)
class Unitless:
    """Marks a number that is not a length, so that "3in" is not taken for it."""

    what: str


_ADAPTERS: dict[type, TypeAdapter[Any]] = {}


def adapter(kind: type[T]) -> TypeAdapter[T]:
    """What reads and writes a record. Built when first needed, to keep start-up quick."""
    if kind not in _ADAPTERS:
        _ADAPTERS[kind] = TypeAdapter(kind)
    return _ADAPTERS[kind]


def as_data(value: Any) -> dict[str, Any]:
    """A record as JSON data."""
    data: dict[str, Any] = adapter(type(value)).dump_python(value, mode="json")
    return data


def added_fields(kind: type, base: type) -> dict[str, Any]:
    """The fields that a game's record has beyond the engine's, each with its default or MISSING."""
    shared = {each.name for each in fields(base)}
    return {each.name: each.default for each in fields(kind) if each.name not in shared}


class Tagged:
    """The root of a family of records, such as frames, whose members are told apart by a tag.

    `class Draw(Frame, tag="antares.draw")` is saved as `{"type": "antares.draw", ...}`.
    """

    tag: ClassVar[str]
    members: ClassVar[dict[str, type["Tagged"]]]

    def __init_subclass__(cls, tag: str = "", **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if Tagged in cls.__bases__:
            cls.members = {}
        if tag:
            if tag in cls.members:
                raise TypeError(f"the tag {tag!r} is taken by {cls.members[tag].__qualname__}")
            cls.tag, cls.members[tag] = tag, cls

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        if "tag" in vars(cls):
            return handler(source)
        return core_schema.no_info_plain_validator_function(
            _reader(cls), serialization=core_schema.plain_serializer_function_ser_schema(to_data)
        )


def to_data(member: Tagged) -> dict[str, Any]:
    """A tagged record as JSON data."""
    return {"type": member.tag, **as_data(member)}


def _reader(family: type[Tagged]) -> Callable[[Any], Tagged]:
    def read(data: Any) -> Tagged:
        if isinstance(data, family):
            return data
        given = dict(data) if isinstance(data, dict) else {}
        tag = given.pop("type", None)
        member = family.members.get(tag) if isinstance(tag, str) else None
        if member is None or not issubclass(member, family):
            names = {"tag": repr(tag), "family": family.__name__.lower()}
            raise PydanticCustomError("unknown_type", "{tag} is no known {family}", names)
        return adapter(member).validate_python(given)

    return read


def evolve(original: T, **changes: Any) -> T:
    """`dataclasses.replace` for records, several times as fast because it skips `__init__`."""
    names, values = original.__dataclass_fields__, vars(original)  # type: ignore[attr-defined]
    if not changes.keys() <= names.keys():
        raise TypeError(f"{type(original).__name__} has no {', '.join(changes.keys() - names)}")
    copy = object.__new__(type(original))
    # Cached properties live in the same dictionary, and must not be carried over.
    kept = values if len(values) == len(names) else {name: values[name] for name in names}
    vars(copy).update(kept, **changes)
    return copy

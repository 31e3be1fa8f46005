"""Parsing other programs' files, and validating their data against Pydantic models."""

import re
from pathlib import Path
from typing import Annotated, Any, TypeVar

from annotated_types import Interval
from pydantic import BaseModel, ConfigDict, ValidationError, model_validator
from pydantic_core import ErrorDetails

from game.engine.errors import InvalidInputError
from game.formats.documents import Document
from game.formats.json_syntax import parse_json
from game.formats.limits import LARGEST_FILE, MOST_VALUES
from game.formats.problems import Problem
from game.formats.reading import read_text
from game.importers.tiled.tmx import parse_tmx

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')
_MOST_KEYS = 12  # In an error's location. Nested groups can make it very long.

Number = Annotated[float, Interval(ge=-1e7, le=1e7)]
Size = Annotated[float, Interval(ge=0.001, le=1e7)]
UInt = Annotated[int, Interval(ge=0, le=2**32)]


class ForeignModel(BaseModel):
    """It ignores unknown keys, and treats a null as a missing key."""

    model_config = ConfigDict(allow_inf_nan=False, coerce_numbers_to_str=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, data: Any) -> Any:
        return {k: v for k, v in data.items() if v is not None} if isinstance(data, dict) else data


class XY(ForeignModel):
    x: Number
    y: Number


M = TypeVar("M", bound=ForeignModel)


def read_file(path: Path, most_bytes: int = LARGEST_FILE) -> dict[str, Any]:
    """The data of a JSON file, or of a Tiled XML file in the layout of Tiled's JSON."""
    text = read_text(path, most_bytes)
    return parse_tmx(text, path) if text.lstrip().startswith("<") else _parse_json(text, path)


def _parse_json(text: str, path: Path) -> dict[str, Any]:
    # Each value takes memory once it is parsed, so they are first counted by their commas.
    if text.count(",") >= MOST_VALUES and _STRING.sub("", text).count(",") >= MOST_VALUES:
        raise InvalidInputError(f"{path}: has more than the limit of {MOST_VALUES} values")
    data = parse_json(text, str(path), "its JSON", "export it again")
    return data if isinstance(data, dict) else {}


def _cause(error: ErrorDetails) -> str:
    if error["type"] == "missing":
        return "is missing"
    wanted = error["msg"].replace("Input should", "must").partition(",")[0]
    return f"{wanted}, not {str(error['input'])[:40]}"


def validate(model: type[M], data: object, path: Path) -> M:
    try:
        return model.model_validate(data)
    except ValidationError as failure:
        problems = (Problem(each["loc"][:_MOST_KEYS], _cause(each)) for each in failure.errors())
        raise Document(str(path), {}).error(problems) from None

"""Other programs' files, which have many keys that we do not need."""

import re
from pathlib import Path
from typing import Annotated, Any, TypeVar

from annotated_types import Interval
from pydantic import BaseModel, ConfigDict, ValidationError, model_validator
from pydantic_core import ErrorDetails

from game.engine.errors import InvalidInputError
from game.formats.documents import Document, Problem
from game.formats.limits import MOST_VALUES
from game.formats.syntax import parse_json

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')

Number = Annotated[float, Interval(ge=-1e7, le=1e7)]
Size = Annotated[float, Interval(ge=0.001, le=1e7)]
Whole = Annotated[int, Interval(ge=0, le=2**32)]


class Foreign(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, coerce_numbers_to_str=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, data: Any) -> Any:
        return {k: v for k, v in data.items() if v is not None} if isinstance(data, dict) else data


class Spot(Foreign):
    x: Number
    y: Number


F = TypeVar("F", bound=Foreign)


def parsed_json(text: str, path: Path) -> dict[str, Any]:
    # Counted first, because each takes memory when it is read. A comma parts two values.
    if text.count(",") >= MOST_VALUES and _STRING.sub("", text).count(",") >= MOST_VALUES:
        raise InvalidInputError(f"{path}: has more than the limit of {MOST_VALUES} values")
    data = parse_json(text, str(path), "its JSON", "export it again")
    return data if isinstance(data, dict) else {}


def _cause(error: ErrorDetails) -> str:
    if error["type"] == "missing":
        return "is missing"
    wanted = error["msg"].replace("Input should", "must").partition(",")[0]
    return f"{wanted}, not {str(error['input'])[:40]}"


def read(kind: type[F], data: object, path: Path) -> F:
    try:
        return kind.model_validate(data)
    except ValidationError as failure:
        problems = (Problem(each["loc"][:12], _cause(each)) for each in failure.errors())
        raise Document(str(path), {}).error(problems) from None

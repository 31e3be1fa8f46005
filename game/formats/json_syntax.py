"""Parsing JSON, and saying in a user's words why some text is not JSON."""

import json
import re
from typing import Any

from game.engine.errors import InvalidInputError
from game.formats.limits import DEEPEST, MOST_VALUES
from game.formats.text import uncapitalised

# A backslash and a whole surrogate pair are matched only so as to be passed over.
_ESCAPED_CONTROL = re.compile(
    r"\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w|(\\[bf]|\\u00[0189]\w|\\ud[89a-f]\w\w|[\x7f-\x9f])", re.I
)
_LEFT_BY_A_CUT = "\0\n\t .-+eEtrufalsn"  # Padding, or what remains of a last word or number.


def parse_json(text: str | bytes, name: str, what: str, remedy: str) -> Any:
    """Control characters are replaced, as nobody can be asked to retype such a file."""
    try:
        text = text if isinstance(text, str) else text.decode()
        if not text.strip():
            raise InvalidInputError(f"{name}: is empty; {remedy}")
        if text.count("{") + text.count("[") > MOST_VALUES:  # Each takes twenty times its size.
            raise InvalidInputError(f"{name}: has more than the limit of {MOST_VALUES} values")
        return json.loads(_ESCAPED_CONTROL.sub(lambda m: "\ufffd" if m[1] else m[0], text))
    except json.JSONDecodeError as error:
        place = f"{name}, line {error.lineno}, column {error.colno}"
        raise InvalidInputError(f"{place}: {what} is {_damage(error)}; {remedy}") from None
    except RecursionError:
        raise InvalidInputError(f"{name}: nests deeper than the limit of {DEEPEST}") from None
    except ValueError:
        raise InvalidInputError(f"{name}: is not text, or has too long a number") from None


def _damage(error: json.JSONDecodeError) -> str:
    """The parser gives its errors no codes, so its message is all there is to go by."""
    if error.msg.startswith("Unterminated") or not error.doc[error.pos :].strip(_LEFT_BY_A_CUT):
        return "cut off before its end"
    message = error.msg.removesuffix(" at").removesuffix(" starting")
    return f"damaged here ({uncapitalised(message)})"

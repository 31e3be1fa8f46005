"""Parsing TOML and JSON, and saying in a user's words why some text is neither."""

import json
import re
import tomllib
from typing import Any

from game.engine.errors import InvalidInputError
from game.formats.limits import DEEPEST
from game.formats.toml_positions import TOKEN, unclosed_bracket, without_text

_PLACE = re.compile(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", re.DOTALL)
_LONG_KEY = re.compile(rf"(?:\.[^.,=\[\]{{}}\n]*+){{{DEEPEST}}}")
_MOST_PASSES = 20
_LONGEST_REPARSED = 200_000

_SLIPS = (
    ("[\u201c\u201d\u2018\u2019]", 'retype its curly quotes as plain ones: "'),
    ("^```", "delete this line, which is no part of the file"),
    ("[\u2212\u2013]\\d", "retype its dash as a plain minus: -"),
    (r"^\s*(//|;)", "a comment begins with #"),
    (r"^\s*[\w-]+\s*:", "write key = value, with = in place of the colon"),
    (r"=\s*(?i:yes|no)\s*($|[,}])", "write true or false"),
    (r"\d ?(in|mm|cm|ft)\b|\d\"", 'put a length with its unit in quotes, as in "12in"'),
    (r"=\s*-?\d+,\d+\s*$", "write a fraction with a point, as in 1.5, and a list as [1, 5]"),
    (r"[=,\[]\s*-?(\.\d|0\d|\d+\.(?!\d))", "write numbers like 0.5, 5 and 5.0"),
    (r"=\s*$", "give it a value"),
    (r"\(\s*-?\d", "write a point in square brackets, as in [12, 8]"),
    (r"=\s*(?!true\b|false\b)[^\W\d]", 'put text in quotes, as in "wall"'),
)
BACKSLASHES = "write a path with / and not with \\"

_ODD_SPACE = "[\u00a0\u2000-\u200b\u202f\u3000]"
_BEYOND_TOML = re.compile(r"[^\x00-\x7f]|[\w-] +[\w-]|[A-Z]")
_LOOSE_KEY = re.compile(r"[\w\x80-\U0010ffff][\w \x80-\U0010ffff-]*")
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
# A backslash and a whole surrogate pair are matched only so as to be passed over.
_ESCAPED_CONTROL = re.compile(
    r"\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w|(\\[bf]|\\u00[0189]\w|\\ud[89a-f]\w\w|[\x7f-\x9f])", re.I
)


def control_in(text: str) -> str:
    """The first character that a terminal might obey, or that no font or file can hold."""
    return found[0] if (found := _CONTROL.search(text)) else ""


def printable(text: str) -> str:
    return _CONTROL.sub("\ufffd", text)


def as_toml(text: str) -> str:
    """Mend what TOML forbids but can mean only one thing. Each line keeps its number.

    >>> as_toml("[profiles.Garde d\u00e9lite]\\njump pack\u00a0= True")
    '[profiles."Garde délite"]\\n"jump pack" = true'
    """
    if not _BEYOND_TOML.search(without_text(text)):
        return text
    plain = re.sub(
        f"{TOKEN.pattern}|{_ODD_SPACE}",
        lambda found: found[0] if found[0][0] in "\"'#" else re.sub(_ODD_SPACE, " ", found[0]),
        text,
        flags=TOKEN.flags,
    )
    return TOKEN.sub(_mended_token, plain)


def _mended_token(found: re.Match[str]) -> str:
    word, follows = found[0], found.string[found.end() : found.end() + 1]
    if word[0] in "\"'#":
        return word
    if follows != "=" and word.strip().lower() in ("true", "false"):
        return word.lower()
    before = found.string[max(found.start() - 20, 0) : found.start()].rpartition("\n")[2]
    is_heading = before.strip() in ("[", "[[") and follows == "]" and word[0].isalpha()
    return ".".join(map(_quoted, word.split("."))) if follows == "=" or is_heading else word


def _quoted(part: str) -> str:
    key = part.strip()
    is_loose = _LOOSE_KEY.fullmatch(key) and (" " in key or not key.isascii())
    return part.replace(key, f'"{key}"') if is_loose else part


def parse_toml(text: str, name: str) -> dict[str, Any]:
    # The parser's work grows with the square of a dotted key's length.
    if _LONG_KEY.search(without_text(text)):
        raise _too_deep(name)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        faults = _syntax_faults(text, error)
    except RecursionError:
        raise _too_deep(name) from None
    except ValueError:
        raise InvalidInputError(f"{name}: has a number with thousands of digits") from None
    raise InvalidInputError(
        "\n".join(f"{name}, line {line}: is not valid TOML: {cause}" for line, cause in faults)
    )


def parse_json(text: str | bytes, name: str, what: str, remedy: str) -> Any:
    """Control characters are replaced, as nobody can be asked to retype such a file."""
    try:
        text = text if isinstance(text, str) else text.decode()
        if not text.strip():
            raise InvalidInputError(f"{name}: is empty; {remedy}")
        return json.loads(_ESCAPED_CONTROL.sub(lambda m: "\ufffd" if m[1] else m[0], text))
    except json.JSONDecodeError as error:
        is_cut = error.msg.startswith("Unterminated") or not error.doc[error.pos :].strip(
            "\0\n\t .-+eEtrufalsn"  # What may be left of a last word or number.
        )
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        fault = "cut off before its end" if is_cut else f"damaged here ({_uncapitalised(cause)})"
        place = f"{name}, line {error.lineno}, column {error.colno}"
        raise InvalidInputError(f"{place}: {what} is {fault}; {remedy}") from None
    except RecursionError:
        raise _too_deep(name) from None
    except ValueError:
        raise InvalidInputError(f"{name}: is not text, or has too long a number") from None


def _too_deep(name: str) -> InvalidInputError:
    return InvalidInputError(f"{name}: nests deeper than the limit of {DEEPEST}")


def _syntax_faults(text: str, error: tomllib.TOMLDecodeError) -> list[tuple[int, str]]:
    """The parser stops at the first. A bad line that stands alone is set aside, to find more."""
    lines, faults = text.split("\n"), []
    for _ in range(_MOST_PASSES if len(text) < _LONGEST_REPARSED else 1):
        place = _PLACE.fullmatch(str(error))
        message = place[1] if place else str(error)
        number = int(place[2]) if place and place[2] else len(text.rstrip().split("\n"))
        line = lines[number - 1][:1000]
        cause = _explained(message, line, "\n".join(lines[:number]))
        faults.append((number, cause))
        bare = without_text(line)
        is_whole = all(bare.count(a) == bare.count(b) for a, b in ("[]", "{}"))
        is_heading = re.match(r"\s*\[+[^\d\[]", bare)
        if not (place and place[2] and is_whole) or is_heading or "never closed" in cause:
            break
        lines[number - 1] = ""
        try:
            tomllib.loads("\n".join(lines))
        except tomllib.TOMLDecodeError as later:
            error = later
        except (RecursionError, ValueError):
            break
        else:
            break
    return faults


def _explained(message: str, line: str, so_far: str) -> str:
    if message.startswith(("Cannot overwrite", "Duplicate")):
        return "this key is given twice; delete one"
    if message.startswith(("Cannot declare", "Cannot mutate", "Cannot redefine")):
        return "this table is given twice; join the two, or write [[...]] for each entry of a list"
    if "\\" in line and message.startswith(("Unescaped", "Invalid hex", "Escaped")):
        return f"a backslash begins an escape here; {BACKSLASHES}"
    bare = without_text(line)
    if slip := next((fix for pattern, fix in _SLIPS if re.search(pattern, bare)), None):
        return slip
    if message.startswith(("Unterminated", "Illegal character '\\n'", "Expected \"'")):
        return "a quotation is never closed"
    opened = unclosed_bracket(so_far)
    if opened and opened[0] == "{" and bare.count("{") > bare.count("}"):
        return "this { is never closed; a table in braces must end on the line where it begins"
    if opened and re.match(r"\s*(\[+[a-zA-Z]|[\w-]+\s*=|$)", line):
        return f"the {opened[0]} on line {opened[1]} is never closed"
    return f"{_uncapitalised(message)}; check the quotes, commas and brackets here and just above"


def _uncapitalised(text: str) -> str:
    return text[:1].lower() + text[1:]

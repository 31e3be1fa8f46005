"""Parsing TOML, forgiving what is unambiguous and saying in a user's words what is wrong."""

import re
import tomllib
from typing import Any

from game.formats.limits import DEEPEST
from game.formats.paths import USE_FORWARD_SLASHES
from game.formats.problems import Problem, ProblemsError, file_error
from game.formats.text import uncapitalised
from game.formats.toml_scanner import TOKEN, without_strings

TOO_DEEP = f"nests deeper than the limit of {DEEPEST}"

# tomllib gives its errors no codes, so its message is all there is to go by.
_PARSER_MESSAGE = re.compile(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", re.DOTALL)
_LONG_KEY = re.compile(rf"(?:\.[^.,=\[\]{{}}\n]*+){{{DEEPEST}}}")
_MOST_PASSES = 20
_LONGEST_REPARSED = 200_000  # Characters. A longer file is told of its first error only.

_MISTAKES = (  # What a line that does not parse may hold, and how to mend it.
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

_ODD_SPACE = "[\u00a0\u2000-\u200b\u202f\u3000]"
_MAY_BE_LOOSE = re.compile(r"[^\x00-\x7f]|[\w-] +[\w-]|[A-Z]")
_LOOSE_KEY = re.compile(r"[\w\x80-\U0010ffff][\w \x80-\U0010ffff-]*")


def normalised(text: str) -> str:
    """Rewrite what TOML forbids but can mean only one thing. Each line keeps its number.

    >>> normalised("[profiles.Garde d\u00e9lite]\\njump pack\u00a0= True")
    '[profiles."Garde délite"]\\n"jump pack" = true'
    """
    if not _MAY_BE_LOOSE.search(without_strings(text)):
        return text
    plain = re.sub(
        f"{TOKEN.pattern}|{_ODD_SPACE}",
        lambda found: found[0] if found[0][0] in "\"'#" else re.sub(_ODD_SPACE, " ", found[0]),
        text,
        flags=TOKEN.flags,
    )
    return TOKEN.sub(_normalised_token, plain)


def _normalised_token(found: re.Match[str]) -> str:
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
    if _LONG_KEY.search(without_strings(text)):
        raise file_error(name, TOO_DEEP)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise ProblemsError(
            Problem((), f"is not valid TOML: {cause}", file=name, line=line)
            for line, cause in _syntax_errors(text, error)
        ) from None
    except RecursionError:
        raise file_error(name, TOO_DEEP) from None
    except ValueError:
        raise file_error(name, "has a number with thousands of digits") from None


def _syntax_errors(text: str, error: tomllib.TOMLDecodeError) -> list[tuple[int, str]]:
    """The parser stops at the first. A bad line that stands alone is blanked, to find more."""
    lines, found = text.split("\n"), []
    for _ in range(_MOST_PASSES if len(text) < _LONGEST_REPARSED else 1):
        parts = _PARSER_MESSAGE.fullmatch(str(error))
        message, given_line = parts.groups() if parts else (str(error), None)
        number = int(given_line) if given_line else len(text.rstrip().split("\n"))
        line = lines[number - 1][:1000]
        mistake = _common_mistake(message, line)
        unclosed = None if mistake else _unclosed(message, line, "\n".join(lines[:number]))
        hint = "check the quotes, commas and brackets here and just above"
        found.append((number, mistake or unclosed or f"{uncapitalised(message)}; {hint}"))
        if unclosed or not given_line or not _stands_alone(line):
            break
        lines[number - 1] = ""
        try:
            tomllib.loads("\n".join(lines))
            break
        except tomllib.TOMLDecodeError as later:
            error = later
        except (RecursionError, ValueError):
            break
    return found


def _stands_alone(line: str) -> bool:
    """Whether the lines after it would mean the same without it."""
    bare = without_strings(line)
    is_balanced = all(bare.count(a) == bare.count(b) for a, b in ("[]", "{}"))
    is_heading = re.match(r"\s*\[+[^\d\[]", bare)
    return is_balanced and not is_heading


def _common_mistake(message: str, line: str) -> str | None:
    if message.startswith(("Cannot overwrite", "Duplicate")):
        return "this key is given twice; delete one"
    if message.startswith(("Cannot declare", "Cannot mutate", "Cannot redefine")):
        return "this table is given twice; join the two, or write [[...]] for each entry of a list"
    if "\\" in line and message.startswith(("Unescaped", "Invalid hex", "Escaped")):
        return f"a backslash begins an escape here; {USE_FORWARD_SLASHES}"
    bare = without_strings(line)
    return next((fix for pattern, fix in _MISTAKES if re.search(pattern, bare)), None)


def _unclosed(message: str, line: str, text_so_far: str) -> str | None:
    if message.startswith(("Unterminated", "Illegal character '\\n'", "Expected \"'")):
        return "a quotation is never closed"
    opened = []
    for token in TOKEN.finditer(text_so_far):
        if token[0] in ("[", "{"):
            opened.append(token)
        elif token[0] in ("]", "}") and opened:
            opened.pop()
    if not opened:
        return None
    bracket, bare = opened[-1], without_strings(line)
    if bracket[0] == "{" and bare.count("{") > bare.count("}"):
        return "this { is never closed; a table in braces must end on the line where it begins"
    if re.match(r"\s*(\[+[a-zA-Z]|[\w-]+\s*=|$)", line):  # A heading, a key or a blank line.
        number = text_so_far.count("\n", 0, bracket.start()) + 1
        return f"the {bracket[0]} on line {number} is never closed"
    return None

"""Seeded damage to a file's text or data."""

import re
from copy import deepcopy

ODD_VALUES = [None, True, -1, 0, 0.5, 99, 1e308, 10**30, "", "x", "ash", [], [[]], [1, 2], {}]
ODD_WORDS = ["", "true", "-1", "0", "0.5", "1e308", "nan", "inf", '""', '"x"', "[]", "[[]]", "{}"]
ODD_WORDS += ["[1, 2]", "{ name = 1 }", "1979-05-27", "9" * 30, '"\\u0000"', '"5 cm"']
ODD_NUMBERS = ["0", "1", "-1", "2", "99", "100", "1000", "-2000", "0.001", "1e-9", "1e-300", "1e7"]
ODD_NUMBERS += ["1e300", "4294967296", "-0.0"]
ODD_TEXTS = ['""', '" "', '"."', '".."', '"../x"', '"a:b"', '"{0}%s"', '"सेना"', '"²"', '"\\n"']
ODD_TEXTS += ['"\\ud800"', '"\\u0000"', '"\\u001b[2J"', f'"{"x" * 300}"', f'"{"a " * 4000}"']
ODD_BYTES = [
    each.encode() for each in ("[", "{", '"', "'", "\\", "\0", "\n", "a.", "<a>", " ", "9")
]
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
_WORD = re.compile(r"[A-Za-z_]{2,}")
_QUOTED = re.compile(r'"[^"\n]*"(?!:)')
_VALUE = re.compile(r'"[^"\n]*"|\[[^\[\]\n]*\]|\{[^{}\n]*\}|\b[\d.]+\b|\b[a-z_]+\b')


def mangled_text(text, random):
    lines = text.splitlines()
    index = random.randrange(len(lines))
    match random.randrange(8):
        case 0:
            return text[: random.randrange(len(text))]
        case 1:
            return "\n".join(lines[:index] + lines[index + 1 :])
        case 2:
            return "\n".join([*lines[:index], random.choice(lines), *lines[index:]])
    found = _VALUE.search(text, random.randrange(len(text))) or _VALUE.search(text)
    return text[: found.start()] + random.choice(ODD_WORDS) + text[found.end() :]


def mangled_data(data, random, within):
    """A copy with one value, somewhere under the key `within`, dropped, doubled or replaced."""
    data = deepcopy(data)
    holder, key = random.choice([(data, within), *_slots(data[within])])
    match random.randrange(5):
        case 0:
            del holder[key]
        case 1 if isinstance(holder, list):
            holder.append(holder[key])
        case _:
            holder[key] = random.choice(ODD_VALUES)
    return data


def _slots(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _slots(value[key])


def mangled_bytes(data, random):
    at, length = random.randrange(len(data)), random.choice([1, 1, 2, 8, 200])
    before, part, after = data[:at], data[at : at + length], data[at + length :]
    match random.randrange(5):
        case 0:
            return before + after
        case 1:
            return before + random.randbytes(length) + after
        case 2:
            return before + part * random.choice([2, 50, 5000]) + after
        case 3:
            return before + random.choice(ODD_BYTES) * random.choice([1, 1, 3, 3000]) + part + after
    return before


def nudged(text, random):
    """One number or word changed to a likely one, so that the file often gets past its checks."""
    pattern, odd = random.choice([(_NUMBER, ODD_NUMBERS), (_WORD, []), (_QUOTED, ODD_TEXTS)])
    if not (found := list(pattern.finditer(text))):
        return text
    old = random.choice(found)
    new = random.choice(odd) if odd and random.random() < 0.6 else random.choice(found)[0]
    return text[: old.start()] + new + text[old.end() :]

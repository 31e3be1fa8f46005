"""Seeded damage to a file's text or data."""

import re
from copy import deepcopy

ODD_VALUES = [None, True, -1, 0, 0.5, 99, 1e308, 10**30, "", "x", "ash", [], [[]], [1, 2], {}]
ODD_WORDS = ["", "true", "-1", "0", "0.5", "1e308", "nan", "inf", '""', '"x"', "[]", "[[]]", "{}"]
ODD_WORDS += ["[1, 2]", "{ name = 1 }", "1979-05-27", "9" * 30, '"\\u0000"', '"5 cm"']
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

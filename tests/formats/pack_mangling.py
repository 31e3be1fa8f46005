"""Seeded damage to a pack: to its zip file's records, to its files' names, or to one file."""

import re

from tests.formats.mangling import mangled_bytes
from tests.packs import zip_of

ODD_PATHS = ["", ".", "..", "../x", "/x", "C:x", "a//b", "a\\b", "a/", " ", "a.", "nul", "\0", "\n"]
ODD_PATHS += ["a?b", "é", "x" * 300, "x/" * 300, "सेना" * 40, "pictures", "__MACOSX/a", "a.snapfire"]
_RECORDS = {b"PK\x03\x04": 30, b"PK\x01\x02": 46, b"PK\x05\x06": 22}  # With their lengths.
_ODD_FIELDS = [b"\0", b"\1", b"\x08", b"\x80", b"\xff", b"\0" * 4, b"\xff" * 2, b"\xff" * 4]
_PATH = re.compile(rb'"[\w./-]+\.(?:toml|png)"')


def mangled_pack(members, random, mangled_file):
    """`mangled_file` is given a file's text and its suffix."""
    members, name = dict(members), random.choice([*members])
    odd = random.choice([*ODD_PATHS, *members])
    match random.randrange(8):
        case 0:
            return mangled_bytes(zip_of(members), random)
        case 1 | 2:
            return _with_odd_field(zip_of(members), random)
        case 3:
            new = random.choice([odd, f"{odd}.toml", f"{odd}/{name}", name.upper()])
            members[new] = members[name] if random.random() < 0.5 else members.pop(name)
        case 4:
            members = {f"{odd}/{each}": data for each, data in members.items()}
        case 5:
            members[name] = _PATH.sub(lambda _: f"'{odd}'".encode(), members[name], count=1)
        case _ if name.endswith(".png"):
            members[name] = mangled_bytes(members[name], random)
        case _:
            members[name] = mangled_file(members[name].decode(), name[-5:], random)
    return zip_of({name: data for name, data in members.items() if name.partition("\0")[0]})


def _with_odd_field(data, random):
    mark, length = random.choice([*_RECORDS.items()])
    start = random.choice([each.start() for each in re.finditer(re.escape(mark), data)])
    at, value = start + random.randrange(4, length), random.choice(_ODD_FIELDS)
    return data[:at] + value + data[at + len(value) :]

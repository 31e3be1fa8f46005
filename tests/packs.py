"""A scenario whose files lie all over the place, and zip files made by hand."""

import warnings
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from PIL import Image

from tests.samples import MAP

RAID = """\
# My first raid.
name = "Raid"
ruleset = "antares"
map = "alley"  # From my library.

[rules]
turns = 1

[red]
edge = "west"
army = '../secret-folder/wolves.toml'

[blue]
edge = "east"
army = "{armies}/wolves.toml"
doctrine = "lurk"
"""
ARMY = """\
ruleset = "antares"
units = [{{ name = "{name}", profile = "scouts", models = 1 }}]
profiles.scouts = {{ picture = "face.png" }}
"""
LURK = '[[rules]]\ndo = "shoot"\n'
PLAIN = """\
ruleset = "antares"
map = "crossroads"
red = { edge = "west", units = [{ profile = "scouts", models = 1 }] }
blue = { edge = "east", units = [{ profile = "scouts", models = 1 }] }
"""


def png(colour):
    Image.new("RGB", (8, 8), colour).save(file := BytesIO(), "PNG")
    return file.getvalue()


def write_files(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)


def write_scattered_raid(home):
    """`home` has the library. Two armies, and their two pictures, share their names."""
    files = {
        "work/raid.toml": RAID.format(armies=(home / "private").as_posix()),
        "library/maps/alley.toml": MAP + '[picture]\nfile = "../../photos/alley.png"\n',
        "library/doctrines/lurk.toml": LURK,
        "photos/alley.png": png("grey"),
        "secret-folder/wolves.toml": ARMY.format(name="Ash"),
        "secret-folder/face.png": png("red"),
        "private/wolves.toml": ARMY.format(name="Birch"),
        "private/face.png": png("blue"),
    }
    write_files(home, files)
    return home / "work/raid.toml"


def zip_of(members, method=ZIP_DEFLATED):
    """From a mapping, or from pairs if a name comes twice. A name may be a `ZipInfo`."""
    with (
        warnings.catch_warnings(action="ignore"),
        ZipFile(file := BytesIO(), "w", method) as archive,
    ):
        for name, data in members.items() if isinstance(members, dict) else members:
            archive.writestr(name, data)
    return file.getvalue()


def members_of(pack):
    with ZipFile(pack) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def files_under(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}

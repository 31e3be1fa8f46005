"""Opening a pack, by putting its files where the ordinary readers can find them.

They go to `library/packs/DIGEST/PACK/`. No menu lists that folder and nothing is saved there, so it
may be deleted at any time. `folders.pack_root` tells whether a file is in it.
"""

import os
from hashlib import sha256
from pathlib import Path

from game.formats.folders import packs_folder
from game.formats.packs.archive import Members, read_members
from game.formats.packs.contents import Contents, IsBundled
from game.formats.paths import numbered
from game.formats.writing import ensure

SUFFIX = ".snapfire"
SUFFIXES = SUFFIX, ".zip"
_DIGITS = 16


def is_pack(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES and not os.path.isdir(path)  # noqa: PTH112 - never raises.


def unpack(pack: Path, is_bundled: IsBundled) -> Path:
    """The pack's main file. Nothing is written until all of it has been checked.

    If someone has changed an earlier copy by hand, that is left alone and a new one is made.
    """
    files = Contents(pack, read_members(pack), is_bundled).needed()
    folders = (each / pack.name for each in numbered(packs_folder() / _digest(files)))
    root = next(each for each in folders if all(ensure(each / n, d) for n, d in files.items()))
    return root / next(iter(files))


def _digest(files: Members) -> str:
    digests = [(name, sha256(data).hexdigest()) for name, data in files.items()]
    return sha256(ascii(digests).encode()).hexdigest()[:_DIGITS]

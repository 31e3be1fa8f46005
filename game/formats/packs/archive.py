"""A pack's zip file. A stranger's is checked whole, in memory, before any of it is used."""

import stat
import zlib
from collections.abc import Mapping
from contextlib import suppress
from copy import copy
from io import BytesIO
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from game.formats import limits
from game.formats.limits import MB
from game.formats.packs.member_names import member_named
from game.formats.paths import folded_name
from game.formats.problems import ProblemsError, file_error
from game.formats.reading import read_bytes

Members = Mapping[str, bytes]
"""A pack's files, by their paths from its top."""

_SIGNATURE, _ENTRY, _END = b"PK", b"PK\x01\x02", b"PK\x05\x06"
_IS_ENCRYPTED, _IS_UTF_8 = 0x1, 0x800
_UNIX = 3
_LONGEST_PATH = 1024  # Characters. No system has made a longer one.
_DAMAGE = (BadZipFile, zlib.error, EOFError, NotImplementedError, OverflowError, ValueError)
_ASK_AGAIN = "ask for it again"


def zipped(members: Members) -> bytes:
    """With no date, owner or system in it, so the same files give the same bytes."""
    with ZipFile(buffer := BytesIO(), "w") as archive:
        for name, data in members.items():
            entry = ZipInfo(name)
            entry.create_system, entry.external_attr = _UNIX, (stat.S_IFREG | 0o644) << 16
            archive.writestr(entry, data, ZIP_DEFLATED)
    return buffer.getvalue()


def read_members(pack: Path) -> Members:
    data = read_bytes(pack, limits.LARGEST_PACK)
    if not data.startswith(_SIGNATURE):
        raise file_error(pack, "is not a pack, which is a zip file" if data else "is empty")
    # Counted first, because `zipfile` would take minutes to list millions.
    if data.count(_ENTRY) > limits.MOST_FILES_IN_A_PACK:
        raise _too_many_files(pack)
    try:
        with ZipFile(BytesIO(data)) as archive:
            entries = _entries(pack, archive)
            check_sizes(pack, {name: entry.file_size for name, entry in entries.items()})
            return {name: _read(pack, name, archive, entry) for name, entry in entries.items()}
    except _DAMAGE:
        cause = "is damaged" if _END in data[:-18] else "is cut off before its end"
        raise file_error(pack, f"{cause}; {_ASK_AGAIN}") from None


def check_sizes(pack: Path, sizes: Mapping[str, int]) -> None:
    """Refuse files of these sizes if they are more than a pack may hold."""
    if len(sizes) > limits.MOST_FILES_IN_A_PACK:
        raise _too_many_files(pack)
    for name, size in sizes.items():
        if size > (limit := limits.LARGEST_TOML if _is_toml(name) else limits.LARGEST_FILE):
            raise file_error(pack / name, _too_large(limit))
    if sum(sizes.values()) > limits.LARGEST_PACK:
        raise file_error(pack, _too_large(limits.LARGEST_PACK))
    if sum(size for name, size in sizes.items() if _is_toml(name)) > limits.MOST_TOML_IN_A_PACK:
        raise file_error(pack, f"{_too_large(limits.MOST_TOML_IN_A_PACK)} of TOML")


def _entries(pack: Path, archive: ZipFile) -> dict[str, ZipInfo]:
    """Its files by name, without its folders."""
    entries, spellings = dict[str, ZipInfo](), dict[str, str]()
    for entry in archive.infolist():
        written = _written_name(entry)
        name, shown = member_named(written), repr(written[: limits.LONGEST_NAME])
        if name is None:
            raise file_error(pack, f"names a path outside itself: {shown}")
        if len(name) > _LONGEST_PATH:
            raise file_error(pack, f"{shown} has too long a name")
        if fault := _entry_fault(entry):
            raise file_error(pack, f"{shown} {fault}")
        if written.endswith(("/", "\\")):
            continue
        if twin := spellings.get(folded_name(name)):
            raise file_error(pack, f"has two files of one name: {twin} and {shown}")
        entries[name], spellings[folded_name(name)] = entry, shown
    folders = {str(folder) for name in spellings for folder in PurePosixPath(name).parents}
    if both := folders & spellings.keys():
        raise file_error(pack, f"has a file and a folder of one name: {spellings[min(both)]}")
    return entries


def _written_name(entry: ZipInfo) -> str:
    """A Mac writes names in UTF-8 without saying so."""
    with suppress(UnicodeError):
        if not entry.flag_bits & _IS_UTF_8:
            return entry.orig_filename.encode("cp437").decode()
    return entry.orig_filename


def _entry_fault(entry: ZipInfo) -> str | None:
    if stat.S_IFMT(entry.external_attr >> 16) not in (0, stat.S_IFREG, stat.S_IFDIR):
        return "is a link or a device; a pack holds only files"
    if entry.flag_bits & _IS_ENCRYPTED:
        return "is encrypted; zip it again with no password"
    # `zipfile` cannot be told to stop early in any other method.
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        return "is compressed by an unusual method; zip it again with the usual one, Deflate"
    return None


def _read(pack: Path, name: str, archive: ZipFile, entry: ZipInfo) -> bytes:
    """Its header may lie about its size, so one more byte than that is asked for."""
    unbounded = copy(entry)
    unbounded.file_size = 2**63
    try:
        with archive.open(unbounded) as member:
            data = member.read(entry.file_size + 1)
    except _DAMAGE:
        raise file_error(pack / name, f"is damaged; {_ASK_AGAIN}") from None
    if len(data) != entry.file_size:
        how = "larger" if len(data) > entry.file_size else "smaller"
        cause = f"is {how} once unpacked than its header says, so the pack is damaged"
        raise file_error(pack / name, f"{cause}; {_ASK_AGAIN}")
    return data


def _is_toml(name: str) -> bool:
    return name.lower().endswith(".toml")


def _too_large(limit: int) -> str:
    return f"is too large once unpacked; the limit is {limit // MB} MB"


def _too_many_files(pack: Path) -> ProblemsError:
    return file_error(pack, f"has more than the limit of {limits.MOST_FILES_IN_A_PACK} files")

"""Making a pack (M12) from the window."""

from pathlib import Path

from game.formats.folders import saves_folder
from game.formats.packs.unpacking import SUFFIX
from game.formats.writing import write_atomically
from game.match.packing import packed
from game.ui.app import App
from game.ui.toolkit.dialogs import Message
from game.ui.toolkit.file_chooser import choose_name


def ask_to_pack(app: App, path: Path, stem: str = "") -> None:
    """Ask where to put the pack of a file. One that cannot be packed is refused first."""
    default = saves_folder().absolute() / "exports" / f"{stem or path.stem}{SUFFIX}"
    pack = packed(path, Path(default.name))

    def write(place: Path) -> None:
        write_atomically(place, pack.data)  # The chooser has asked before replacing a file.
        advice = "Send this one file. Whoever gets it can drop it on their window."
        app.push(Message(app, "Packed", "\n".join((str(place), advice, *pack.notes))))

    choose_name(app, default, write, SUFFIX)

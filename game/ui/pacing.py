"""Settings of the interpreter that keep frames coming evenly."""

import gc
import sys

_TURN = 0.0005


def share_fairly() -> None:
    """A frame gives up the GIL at each call to Shapely, and must soon get it back from a bot."""
    sys.setswitchinterval(_TURN)


def settle_heap() -> None:
    """Collect garbage now, and spare later collections from going through all that is left.

    Going through it takes several frames, so this is for a moment when nothing moves.
    """
    gc.unfreeze()
    gc.collect()
    gc.freeze()

"""Settings of the interpreter and the allocator, which keep frames even and memory low."""

import ctypes
import gc
import sys

_TURN = 0.0005
_MEGABYTE = 1 << 20
_TRIM_THRESHOLD, _MMAP_THRESHOLD, _ARENA_MAX = -1, -3, -8  # glibc's numbers for them.


def tune_runtime() -> None:
    # A frame gives up the GIL at each call to Shapely, and must soon get it back from a bot.
    sys.setswitchinterval(_TURN)
    # Left alone, glibc keeps for each thread all the memory that its largest picture needed.
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(_ARENA_MAX, 1)
        mallopt(_MMAP_THRESHOLD, 9 * _MEGABYTE)
        mallopt(_TRIM_THRESHOLD, 18 * _MEGABYTE)


def settle_heap() -> None:
    """Collect garbage now, and spare later collections from going through all that is left.

    Going through it takes several frames, so this is for a moment when nothing moves.
    """
    gc.unfreeze()
    gc.collect()
    gc.freeze()

"""Settings of the interpreter and the allocator. docs/performance.md measures what they gain."""

import ctypes
import gc
import sys

_SWITCH_SECONDS = 0.0005
_M_ARENA_MAX = -8  # From glibc's malloc.h.


def tune_runtime() -> None:
    # A frame gives up the GIL at each call to Shapely, and must soon get it back from a bot.
    sys.setswitchinterval(_SWITCH_SECONDS)
    # By default each thread has its own arena, which keeps what its largest picture needed.
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(_M_ARENA_MAX, 1)


def settle_heap() -> None:
    """Collect garbage, and freeze what is left so that later collections skip it.

    This takes several frames, so call it when nothing moves.
    """
    gc.unfreeze()
    gc.collect()
    gc.freeze()

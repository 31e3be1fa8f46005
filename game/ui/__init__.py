"""The window. Only this package imports pygame, and it never asks which game is played."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # Standard output may be JSON.
# Or Windows stretches the picture on a scaled display. SDL reads this as it starts.
os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
os.environ.setdefault("SDL_IME_SHOW_UI", "1")  # Or an input method lists no candidates.

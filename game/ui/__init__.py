"""The window. Only this package imports pygame, and it never asks which game is played."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # Standard output may be JSON.

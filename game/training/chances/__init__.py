"""The chance of winning through a finished battle, and how much of it was luck."""

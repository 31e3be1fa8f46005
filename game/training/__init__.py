"""Tutorials, drills, the coach and the debrief."""

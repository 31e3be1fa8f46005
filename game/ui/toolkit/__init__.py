"""Widgets, text, keys and dialogs. Nothing here knows about wargames."""

"""An immediate-mode GUI: drawing, text, widgets, dialogs, keys and background work."""

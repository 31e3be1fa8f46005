"""The manual, as the window shows it."""

"""The main menu, the saved games and the settings."""

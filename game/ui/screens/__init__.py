"""The menu, the set-up screen, the battle and their dialogs."""

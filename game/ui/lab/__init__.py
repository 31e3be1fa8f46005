"""The screen that tests a scenario with bot games."""

"""The script language, and the situation files that test rules with it."""

"""The screens that set up a new battle."""

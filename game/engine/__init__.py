"""State, frames, questions, dice, events and the turn controller. It knows no game."""

"""Answers and dice as lines of plain words, such as `Ash: move 10" east` and `roll 2 7`."""

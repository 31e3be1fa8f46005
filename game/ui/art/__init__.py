"""Pictures that the program draws: terrain, bases, tokens and dice."""

"""Pictures that are generated and not loaded: terrain, bases, tokens and dice."""

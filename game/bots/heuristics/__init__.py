"""Rules of thumb that the bots of the ground games share."""

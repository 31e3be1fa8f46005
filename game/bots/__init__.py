"""The bots: the bundled ladder, doctrines and users' Python bots, and what they share."""

"""A game in progress, with its seats, standing orders, saves and replay."""

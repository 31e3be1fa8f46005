"""Snapfire: a tabletop-wargame simulator that referees reactions exactly."""

__version__ = "0.1.0"

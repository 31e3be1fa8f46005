"""Snapfire: a tabletop-wargame simulator that referees reactions exactly."""

__version__ = "0.2.0"

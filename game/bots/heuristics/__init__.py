"""Heuristics that the games' bots share: worth, cover, destinations, positioning, evaluation.

A *policy* lists candidate answers, each with a *worth*, which on the ground is in points of unit
cost. An *evaluation* gives the chance of winning from a state's *features*.
"""

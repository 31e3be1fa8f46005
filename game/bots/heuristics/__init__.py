"""Heuristics that the games' bots share: worth, fire, smoke, destinations, positioning, evaluation.

A *policy* lists candidate answers, each with a *worth*, which on the ground is in points of unit
cost. An *evaluation* gives the chance of winning from a state's *features*. A game gives its own
chances in a `Gunnery`, and its own timing in each unit's `Outlook`.
"""

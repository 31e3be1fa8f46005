"""Situation files: a set-up, and a script of answers, dice and expectations.

`reading` loads one, `running` plays it, and `exporting` writes one from a played game.
"""

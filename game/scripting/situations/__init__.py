"""Situation files: a set-up, and a script of answers, dice and what must follow."""

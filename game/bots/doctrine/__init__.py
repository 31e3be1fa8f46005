"""Scripted opponents. A doctrine is a list of rules, each a condition and an order.

`schema` and `files` read one, `validation` checks it, and `bot` plays by it. Its phrases are
defined in `orders`, `routes`, `targets`, `reactions` and `game.rules.conditions`. See
docs/doctrines.md.
"""

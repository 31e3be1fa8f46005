"""Scripted opponents. A doctrine is a list of rules, each a condition and an order.

`schema` and `files` read one, `validation` checks it, and `bot` plays by it. Its phrases are
defined in `orders`, `reactions`, `contacts`, `targets` and `game.rules.conditions`. `rule_matching`
finds a unit's orders, and `draws` draws those that are left to chance. See docs/doctrines.md.
"""

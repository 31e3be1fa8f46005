"""Opponents that follow a doctrine: ordered rules of when and do. See docs/doctrines.md."""

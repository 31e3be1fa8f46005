"""The rules of Delta Vector, as docs/rules/delta-vector.md states them."""

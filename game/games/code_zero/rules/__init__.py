"""The rules of Code Zero, as docs/rules/code-zero.md states them."""

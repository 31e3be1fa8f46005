"""The rules of WarStrike, as docs/rules/warstrike.md states them."""

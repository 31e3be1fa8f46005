"""The rules of Antares, as docs/rules/antares.md states them."""

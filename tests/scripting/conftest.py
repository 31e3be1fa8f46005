"""Situations are tested through the commands that run and export them."""

from tests.cli.conftest import snapfire

__all__ = ["snapfire"]

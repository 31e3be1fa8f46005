import pytest

from game.ui.toolkit import typography


@pytest.fixture
def drawn(monkeypatch):
    """All the text that has been handed to the font."""
    texts, rendered = set(), typography.rendered
    monkeypatch.setattr(typography, "rendered", lambda *a: texts.add(a[0]) or rendered(*a))
    return texts

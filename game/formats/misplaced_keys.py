"""Advice for a key that is typed in the wrong table, or by another name than its own."""

from game.engine.records import as_key

_IN_RULES = "under a scenario's [rules]"
_ADVICE = {
    "fog": f"for fog of war, write fog = true {_IN_RULES}",
    "sight_range": f"for night or sensors, write a length such as sight_range = 12 {_IN_RULES}",
    "spotting_range": f"it belongs {_IN_RULES}",
    "open_ground_spotting": f"it belongs {_IN_RULES}",
    "hidden": "to hide a unit, write hidden = true in its own entry, beside its profile",
}
_OTHER_NAMES = {
    "fog_of_war": "fog",
    **dict.fromkeys(("night", "darkness", "visibility", "sensors", "sensor_range"), "sight_range"),
    **dict.fromkeys(("hide", "concealed"), "hidden"),
}


def key_meant_by(word: str) -> str:
    """
    >>> key_meant_by("Night"), key_meant_by("fog"), key_meant_by("turns")
    ('sight_range', 'fog', '')
    """
    key = as_key(word)
    return key if key in _ADVICE else _OTHER_NAMES.get(key, "")


def advice_on(word: str) -> str:
    return _ADVICE.get(key_meant_by(word), "")

"""The rules of Antares, in the order of docs/rules/antares.md.

    AN1, AN19, AN20    turn.py: the bag, and Ambush and Down at the end of a turn
    AN2-AN5            orders.py, stat_tests.py
    AN6-AN17, AN22     reactions.py, targets.py (reacting to a shot), run_to_cover.py
    AN18               moves.py: moving, and springing an ambush
    AN21, AN23-AN25    shooting.py, assaults.py, break_tests.py

state.py holds the position, odds.py the previews, and scenario_checks.py the checks on a file.
"""

from pathlib import Path

TESTS = Path(__file__).parent
TOP = TESTS.parent
PLATOON = TESTS / "cases" / "platoon.toml"
COLUMN = TESTS / "cases" / "column.toml"
MISSION = TESTS / "cases" / "mission.toml"

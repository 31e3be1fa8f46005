"""Set up `.venv` when it is missing or stale, then start Snapfire.

python run.py [ARGS]       runs `snapfire ARGS`
python run.py test         runs the project's tests; options after it go to pytest
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "snapfire-stamp"
OLDEST_PYTHON = (3, 11)
INTERRUPTED = 130


def fingerprint() -> str:
    """Changes when the dependencies do, or when the checkout is moved."""
    recipe = (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)
    return hashlib.sha256(recipe).hexdigest()


def set_up(with_tests: bool) -> None:
    player, developer = fingerprint(), fingerprint() + " dev"
    stamp = STAMP.read_text() if STAMP.exists() and PYTHON.exists() else ""
    if stamp == developer or (stamp == player and not with_tests):
        return
    print("Setting up .venv; this is needed once and takes a minute.", file=sys.stderr)
    if not stamp:
        try:
            venv.create(VENV, with_pip=True, clear=True, symlinks=os.name != "nt")
        except (OSError, subprocess.CalledProcessError) as error:
            sys.exit(f"Could not create {VENV}: {error}\nOn Debian, install python3-venv first.")
    install = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    target = ".[dev]" if with_tests else "."
    # Standard output belongs to the command, which may be asked for JSON.
    if subprocess.call([*install, "--editable", target], cwd=ROOT, stdout=sys.stderr):
        sys.exit("Could not install the libraries; see pip's message above, then try again.")
    STAMP.write_text(developer if with_tests else player)


def wants_project_tests(arguments: list[str]) -> bool:
    """`test FILE` is Snapfire's own command, unless the file is one of the project's tests."""
    if arguments[:1] != ["test"]:
        return False
    first = arguments[1] if arguments[1:] else "-"
    if first.partition("=")[0] in ("--log", "--json", "--junit"):
        return False
    return first.startswith("-") or ROOT / "tests" in Path(first, "x").resolve().parents


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Snapfire needs Python 3.11 or later; this is " + sys.version.split()[0])
    testing = wants_project_tests(arguments)
    set_up(with_tests=testing)
    if testing:
        pytest = [str(PYTHON), "-m", "pytest", "-n", "auto", "--dist", "worksteal"]
        return subprocess.call([*pytest, *arguments[1:]], cwd=ROOT)
    with subprocess.Popen([PYTHON, "-P", "-m", "game", *arguments]) as snapfire:
        while True:
            try:
                status = snapfire.wait()
                return status if status >= 0 else 128 - status  # As a shell reports a signal.
            except KeyboardInterrupt:
                continue  # Snapfire got the same Ctrl+C and is finishing what it has.


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:  # With no stamp, the set-up begins again the next time.
        sys.exit(INTERRUPTED)

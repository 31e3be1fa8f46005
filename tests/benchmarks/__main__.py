"""Run Snapfire's benchmarks, each in a process of its own.

    python -m tests.benchmarks                  list them
    python -m tests.benchmarks NAME...          run these, or `all`
    python -m tests.benchmarks NAME --help      what follows one name goes to that benchmark

It exits with 1 if any of them fails or misses a target. Comparisons with other libraries need
tests/benchmarks/requirements.txt.
"""

import ast
import subprocess
import sys
from itertools import takewhile
from pathlib import Path

from game.engine.errors import suggest

FOLDER = Path(__file__).resolve().parent


def benchmarks() -> dict[str, str]:
    """Each module that is a program, with the first line of its docstring."""
    sources = {path.stem: path.read_text("utf-8") for path in sorted(FOLDER.glob("[!_]*.py"))}
    return {
        name: (ast.get_docstring(ast.parse(source)) or "").partition("\n")[0]
        for name, source in sources.items()
        if '__name__ == "__main__"' in source
    }


def run(name: str, options: list[str]) -> int:
    print(f"== {name}", flush=True)
    command = [sys.executable, "-m", f"tests.benchmarks.{name}", *options]
    return subprocess.call(command, cwd=FOLDER.parents[1])


def main(words: list[str]) -> int:
    known = benchmarks()
    if words[:1] in ([], ["-h"], ["--help"]):
        print(__doc__, *(f"  {name:<15}{about}" for name, about in known.items()), sep="\n")
        return 0
    given = [*takewhile(lambda word: word in (*known, "all"), words)]
    names, options = [*known] if "all" in given else given, words[len(given) :]
    if options and len(names) != 1:
        word = options[0]
        unknown = f"there is no benchmark {word!r}; {suggest(word, known)}"
        print(f"{word} must follow just one name" if word[:1] == "-" else unknown, file=sys.stderr)
        return 2
    if failed := [name for name in names if run(name, options)]:
        print(f"Failed, or missed a target: {', '.join(failed)}", file=sys.stderr)
    return int(bool(failed))


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)

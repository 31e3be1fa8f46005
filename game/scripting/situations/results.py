"""The results of situations as text, JSON and JUnit XML."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any
from xml.etree import ElementTree

from game.formats.anonymising import Anonymiser
from game.formats.text import printable
from game.scripting.situations.running import SituationResult

_LOG_LINES = 40


def details(result: SituationResult) -> str:
    """What went wrong, and the end of the log."""
    if result.status != "failed":
        return result.error
    lines = []
    for line, expected, actual in result.failures:
        lines += [f"{result.path}, line {line}", f"  expected: {expected}", f"  actual:   {actual}"]
    cut = len(result.log) > _LOG_LINES
    lines.append(f"The log's last {_LOG_LINES} lines:" if cut else "The log:")
    return "\n".join(lines + [f"  {each}" for each in result.log[-_LOG_LINES:] or ["(empty)"]])


def totals(results: Sequence[SituationResult]) -> dict[str, int]:
    counts = Counter(each.status for each in results)
    return {"passed": counts["passed"], "failed": counts["failed"], "errors": counts["error"]}


def as_json(results: Sequence[SituationResult]) -> dict[str, Any]:
    situations = [
        {
            "file": str(each.path),
            "name": each.title,
            "status": each.status,
            "failures": [failure._asdict() for failure in each.failures],
            "error": each.error or None,
            "log": each.log,
        }
        for each in results
    ]
    return {**totals(results), "situations": situations}


def as_junit(results: Sequence[SituationResult]) -> bytes:
    counts, anonymise = totals(results), Anonymiser(each.path for each in results)
    numbers = {"tests": len(results), "failures": counts["failed"], "errors": counts["errors"]}
    root = ElementTree.Element("testsuites")
    keys = {"name": "snapfire"} | {key: str(number) for key, number in numbers.items()}
    suite = ElementTree.SubElement(root, "testsuite", keys)
    for each in results:
        name = printable(each.title)
        classname = printable(anonymise(each.path.with_suffix("").as_posix()))
        case = ElementTree.SubElement(suite, "testcase", name=name, classname=classname)
        if each.status != "passed":
            tag = "error" if each.error else "failure"
            message = each.error or "line {}: expected: {}; actual: {}".format(*each.failures[0])
            fault = ElementTree.SubElement(case, tag, message=printable(anonymise(message)))
            fault.text = printable(anonymise(details(each)))
    ElementTree.indent(root)
    xml: bytes = ElementTree.tostring(root, "utf-8", xml_declaration=True)
    return re.sub("[\ufffe\uffff]", "\ufffd", xml.decode()).encode()  # XML forbids these too.

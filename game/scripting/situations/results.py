"""Verdicts for a person, for a script and for a build server."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any
from xml.etree import ElementTree

from game.formats.anonymising import Anonymiser
from game.scripting.situations.running import Verdict

_LOG_LINES = 40
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """Without what XML forbids and what a terminal would obey."""
    return _CONTROLS.sub("\ufffd", text)


def details(verdict: Verdict) -> str:
    """What went wrong, and the end of the log."""
    if verdict.status != "failed":
        return verdict.error
    lines = []
    for line, expected, actual in verdict.failures:
        lines += [
            f"{verdict.path}, line {line}",
            f"  expected: {expected}",
            f"  actual:   {actual}",
        ]
    cut = len(verdict.log) > _LOG_LINES
    lines.append(f"The log's last {_LOG_LINES} lines:" if cut else "The log:")
    return "\n".join(lines + [f"  {each}" for each in verdict.log[-_LOG_LINES:] or ["(empty)"]])


def totals(verdicts: Sequence[Verdict]) -> dict[str, int]:
    counts = Counter(each.status for each in verdicts)
    return {"passed": counts["passed"], "failed": counts["failed"], "errors": counts["error"]}


def as_json(verdicts: Sequence[Verdict]) -> dict[str, Any]:
    situations = [
        {
            "file": str(each.path),
            "name": each.title,
            "status": each.status,
            "failures": [failure._asdict() for failure in each.failures],
            "error": each.error or None,
            "log": each.log,
        }
        for each in verdicts
    ]
    return {**totals(verdicts), "situations": situations}


def as_junit(verdicts: Sequence[Verdict]) -> bytes:
    counts, anonymise = totals(verdicts), Anonymiser(each.path for each in verdicts)
    numbers = {"tests": len(verdicts), "failures": counts["failed"], "errors": counts["errors"]}
    root = ElementTree.Element("testsuites")
    keys = {"name": "snapfire"} | {key: str(number) for key, number in numbers.items()}
    suite = ElementTree.SubElement(root, "testsuite", keys)
    for each in verdicts:
        name = printable(each.title)
        classname = printable(anonymise(each.path.with_suffix("").as_posix()))
        case = ElementTree.SubElement(suite, "testcase", name=name, classname=classname)
        if each.status != "passed":
            tag = "error" if each.error else "failure"
            message = each.error or "line {}: expected: {}; actual: {}".format(*each.failures[0])
            fault = ElementTree.SubElement(case, tag, message=printable(anonymise(message)))
            fault.text = printable(anonymise(details(each)))
    ElementTree.indent(root)
    return bytes(ElementTree.tostring(root, "utf-8", xml_declaration=True))

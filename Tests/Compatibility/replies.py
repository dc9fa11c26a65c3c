"""What it means that a reply only gains members.

In a recorded reply, "*" stands for any value, and "*str", "*int" or "*list" for any value of that type.
"""

import re

WORDING = {"message", "problems", "description"}
CIRCUMSTANCES = {"epoch", "today", "feed", "createdAt", "uptimeSeconds", "requests", "freeDiskBytes", "orderFileLag"}
CIRCUMSTANCES |= {"earliestDay"}
SYNC_FIGURES = {"syncs", "syncMicrosecondsTotal", "syncMicrosecondsMedian", "syncMicrosecondsP99"}
# An order's id, or a lease.
RANDOM = re.compile(r"(\d+-)?[0-9a-f]{24}")


def differences(actual, expected, path="reply"):
    """Lists where `actual` lacks or changes something that `expected` has. Members that it gained are no difference."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        found = [f"{path}.{name} is missing" for name in expected if name not in actual]
        for name in expected.keys() & actual.keys():
            found += differences(actual[name], expected[name], f"{path}.{name}")
        return found
    if isinstance(expected, list) and isinstance(actual, list) and len(actual) == len(expected):
        return [each for i, item in enumerate(expected) for each in differences(actual[i], item, f"{path}[{i}]")]
    if expected in ("*", wildcard(actual)) or (type(actual), actual) == (type(expected), expected):
        return []
    return [f"{path} is {actual!r}, and was {expected!r}"]


def wildcard(value):
    return f"*{type(value).__name__}"


def masked(value, journal=""):
    """The reply with wildcards for wording, and for what differs from run to run.

    An id or a lease that the text of the starting journal has is the same in every run, and is kept.
    """
    if isinstance(value, list):
        return [masked(item, journal) for item in value]
    if not isinstance(value, dict):
        return value
    varying = WORDING | CIRCUMSTANCES | SYNC_FIGURES
    varying |= {name for name in ["id", "lease"] if is_new(value.get(name), journal)}
    if "id" in varying:
        varying |= {"placedAt"}
    if "protocol" in value:  # In `hello`, `version` is the product's.
        varying |= {"version"}
    return {name: wildcard(item) if name in varying else masked(item, journal) for name, item in value.items()}


def is_new(value, journal):
    return isinstance(value, str) and RANDOM.fullmatch(value) and value not in journal


def journal_text(data):
    return "".join(path.read_text() for path in sorted((data / "journal").glob("*.jsonl")))

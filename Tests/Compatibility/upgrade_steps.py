"""The breaks that CHANGELOG.md names, and their steps. Nothing else that a release did may change."""

# A release placed an order, or answered, in spite of these members. They are now refused, and the step is to drop them.
UNKNOWN_MEMBERS = {"unused", "colour"}

# The options that each sheet now needs. The step for a sheet in two encodings is to save it again as UTF-8.
SHEET_OPTIONS = {
    "amount.csv": ["--column", "Amount=quantity"],
    "every-column.csv": ["--column", "Phone=-", "--column", "Email=-"],
    "windows-1252.csv": ["--encoding", "windows-1252"],
}
SHEETS_TO_SAVE_AGAIN = {"stray-byte.csv"}


def without_unknown_members(request, reply):
    """Returns the request as it must now be sent, the reply that it must get, and the members that were dropped."""
    dropped = [each["field"] for each in reply.get("warnings", []) if each["field"] in UNKNOWN_MEMBERS]
    if not dropped:
        return request, reply, []
    warnings = [each for each in reply["warnings"] if each["field"] not in dropped]
    reply = {name: value for name, value in reply.items() if name != "warnings"}
    request = {name: value for name, value in request.items() if name not in dropped}
    return request, reply | ({"warnings": warnings} if warnings else {}), dropped


def as_staff_if_closed(request, reply):
    """A customer gets no details of an order that closed 30 days ago, and a fixture's closed orders only get older."""
    if "onBehalfOf" not in request or request.get("op") != "order.get":
        return request
    is_closed = reply.get("order", {}).get("status") in ("delivered", "cancelled")
    return {name: value for name, value in request.items() if name != "onBehalfOf" or not is_closed}


def allow_orders_for_any_day(shop):
    """A customer can now book only a year ahead, unless the settings say otherwise."""
    revision = shop.send({"op": "settings.get"})["revision"]
    assert shop.send({"op": "settings.set", "revision": revision, "changes": {"shop": {"horizonDays": 36500}}})["ok"]


def as_staff_if_too_late(shop, request, reply):
    """A customer can no longer cancel or change an order whose day has passed, and must ask the shop."""
    if "onBehalfOf" not in request or request.get("op") not in ("order.update", "order.amend") or not reply["ok"]:
        return request
    seen = shop.send({"op": "order.get", "order": request["order"], "onBehalfOf": request["onBehalfOf"]})
    is_too_late = seen.get("order", {}).get("tooLateToChange")
    return {name: value for name, value in request.items() if name != "onBehalfOf" or not is_too_late}


def saved_as_utf8(content):
    """The sheet with each line that is in Windows-1252 put in UTF-8."""

    def text(line):
        try:
            return line.decode()
        except UnicodeDecodeError:
            return line.decode("cp1252")

    return "".join(map(text, content.splitlines(keepends=True))).encode()

"""Holds the present build to a fixture, whether that is kept in Tests/Fixtures or was recorded a moment ago."""

import json

from harness import files_in, until
from programs import scratch_shop
from replies import differences
from situations import SITUATIONS
from upgrade_steps import (
    SHEET_OPTIONS,
    SHEETS_TO_SAVE_AGAIN,
    allow_orders_for_any_day,
    as_staff_if_closed,
    as_staff_if_too_late,
    saved_as_utf8,
    without_unknown_members,
)


def data_opens_whole(fixture):
    with scratch_shop() as shop:
        shop.copy_data(fixture).maintain("verify")
        before = set_aside(shop)
        shop.start()
        assert set_aside(shop) == before, "starting changed what was set aside"
        replay_transcript(shop, fixture)


def backup_restores_on_a_new_machine(fixture):
    with scratch_shop() as shop:
        shop.copy_settings(fixture)
        shop.maintain("restore", fixture / "backup")
        replay_transcript(shop.start(), fixture)


def backup_restores_over_the_data(fixture):
    with scratch_shop() as shop:
        shop.copy_data(fixture).maintain("restore", fixture / "backup")
        replay_transcript(shop.start(), fixture)


def erasure_reaches_every_file(fixture):
    with scratch_shop() as shop:
        orders = [order for order in shop.copy_data(fixture).start().orders() if not order.get("erased")]
        names = {order["name"].encode() for order in orders}
        assert names and is_stored(shop, names)
        for order in orders:
            if order["status"] != "delivered":
                shop.ok("order.update", order=order["id"], status="cancelled")
            shop.ok("order.erase", order=order["id"])
        until(lambda: not is_stored(shop, names))


def books_balance_and_an_amendment_keeps_each_total(fixture):
    with scratch_shop() as shop:
        orders = shop.copy_data(fixture).start().orders()
        entries = shop.ok("report.entries", limit=1000)["entries"]
        for total in shop.ok("report.get")["totals"]:
            balances = [order["balanceCents"] for order in orders if order["currency"] == total["currency"]]
            sales = [entry["revenueCents"] for entry in entries if entry["currency"] == total["currency"]]
            assert total["revenueCents"] == sum(sales) == total["takenCents"] + sum(balances)
        for order in orders:
            if order["status"] not in ("delivered", "cancelled") and not order.get("erased"):
                amended = shop.ok("order.amend", order=order["id"], revision=order["revision"], changes={"note": "new"})
                assert amended["order"]["totalCents"] == order["totalCents"]


def sheets_double_nothing(fixture):
    with scratch_shop() as shop:
        before = shop.copy_data(fixture).start().orders()
        for each in json.loads((fixture / "imports.json").read_text()):
            sheet = fixture / "sheets" / each["sheet"]
            # Whether or not it is refused without the upgrade step, it must place nothing.
            shop.cupcake("order", "import", *each["options"], sheet)
            if sheet.name in SHEETS_TO_SAVE_AGAIN:
                (shop.directory / sheet.name).write_bytes(saved_as_utf8(sheet.read_bytes()))
                sheet = shop.directory / sheet.name
            outcome = import_sheet(shop, sheet, each["options"] + SHEET_OPTIONS.get(sheet.name, []))
            found = differences(outcome, each["again"], each["sheet"])
            assert not found, found
        assert shop.orders() == before, "importing again changed the orders"


def situations_get_the_same_replies(fixture):
    for name, expected in json.loads((fixture / "situations.json").read_text()).items():
        found = differences(reply_in(name), expected, name)
        assert not found, found


# Each check, with the part of a fixture that it needs.
CHECKS = {
    data_opens_whole: "transcript.jsonl",
    backup_restores_on_a_new_machine: "backup",
    backup_restores_over_the_data: "backup",
    erasure_reaches_every_file: "data",
    books_balance_and_an_amendment_keeps_each_total: "data",
    sheets_double_nothing: "imports.json",
    situations_get_the_same_replies: "situations.json",
}


def replay_transcript(shop, fixture):
    allow_orders_for_any_day(shop)
    for line in (fixture / "transcript.jsonl").read_text().splitlines():
        exchange = json.loads(line)
        request, reply, dropped = without_unknown_members(exchange["request"], exchange["reply"])
        if dropped:
            assert [fault["field"] for fault in shop.send(exchange["request"])["error"]["fields"]] == dropped
        found = differences(shop.send(as_staff_if_too_late(shop, as_staff_if_closed(request, reply), reply)), reply)
        assert not found, (exchange["request"], found)


def import_sheet(shop, sheet, options):
    result = shop.cupcake("order", "import", "--json", *options, sheet)
    assert result.stdout, (sheet.name, result.stderr)
    return {"status": result.returncode, "counts": json.loads(result.stdout)}


def reply_in(situation, release=None):
    with scratch_shop(release) as shop:
        return SITUATIONS[situation](shop.start())


def set_aside(shop):
    return files_in(shop.data / "set-aside")


def is_stored(shop, names):
    return any(name in content for content in shop.files().values() for name in names)

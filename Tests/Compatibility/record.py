"""Has a release write a fixture. To keep one for `make test`, run this after `make test-compat`:

    PYTHONPATH=Tests/EndToEnd /usr/bin/python3 Tests/Compatibility/record.py NAME

It writes Tests/Fixtures/release-NAME, which must not exist yet:

    settings.json     the shop's settings
    data/, backup/    its data directory, and a backup of the same moment
    transcript.jsonl  requests to that shop, and their replies
    sheets/           files that the shop has imported
    imports.json      what importing each of them again gives
    situations.json   the replies to `situations.py`
"""

import json
import shutil
import sys

import bakery
import checks
import history
import transcript
from harness import ROOT, until
from programs import RELEASES, scratch_shop
from replies import journal_text, masked
from sheets import SHEETS
from situations import SITUATIONS


def record(release, fixture):
    (fixture / "sheets").mkdir(parents=True)
    is_bakery = release.name != "1"
    settings = bakery.BAKERY_SETTINGS if is_bakery else history.SETTINGS
    save(fixture / "settings.json", settings)
    with scratch_shop(release) as shop:
        orders, leases = history.write(shop, settings)
        requests = transcript.requests(orders, leases)
        if is_bakery:
            boxes = bakery.write(shop)
            requests = [requests[0], *bakery.reads(boxes), *requests[1:], *bakery.changes(boxes)]
        save(fixture / "imports.json", [import_twice(shop, fixture, *sheet) for sheet in SHEETS])
        until(lambda: all(shop.order_file(order) == order for order in shop.orders()))
        until((shop.data / "orders/.checkpoint").exists)
        assert shop.stop() == 0, shop.log
        shutil.copytree(shop.data, fixture / "data")
        shop.maintain("backup", fixture / "backup")

        journal = journal_text(shop.data)
        shop.start()
        with open(fixture / "transcript.jsonl", "w") as file:
            for request in requests:
                exchange = {"request": request, "reply": masked(shop.send(request), journal)}
                print(json.dumps(exchange, ensure_ascii=False), file=file)
    save(fixture / "situations.json", {name: masked(checks.reply_in(name, release)) for name in SITUATIONS})


def import_twice(shop, fixture, name, content, options):
    sheet = fixture / "sheets" / name
    sheet.write_bytes(content)
    first = checks.import_sheet(shop, sheet, options)
    assert first["counts"]["placed"] > 0, (name, first)
    return {"sheet": name, "options": options, "again": checks.import_sheet(shop, sheet, options)}


def save(path, value):
    path.write_text(json.dumps(value, indent=2) + "\n")


if __name__ == "__main__":
    name = sys.argv[1]
    record({release.name: release for release in RELEASES}[name], ROOT / f"Tests/Fixtures/release-{name}")

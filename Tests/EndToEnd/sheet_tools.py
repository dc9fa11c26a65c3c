"""Ways to import and export sheets, and to look at what they placed."""

import csv
import io
import json
import subprocess

from harness import BIN, PATIENCE, ROOT

BAKERY = json.loads((ROOT / "Tests/EndToEnd/bakery.json").read_text())
SIZE = {"name": "Size", "choices": [{"name": "6 inch"}, {"name": "8 inch", "cents": 1500}]}
PRODUCTS = {
    "menu": {
        "boxSizes": [4, 6],
        "frostingAllergens": ["milk"],
        "flavors": [{"name": "Vanilla"}, {"name": "Praline", "allergens": ["nuts"], "position": 1}],
        "products": [
            {"name": "Celebration cake", "cents": 3000, "allergens": ["wheat", "egg"], "options": [SIZE]}
            | {"messageLength": 40},
            {"name": "Sourdough", "cents": 500, "allergens": ["wheat"], "dailyLimit": 20},
        ],
    },
    "shop": {
        "handovers": ["pickup"],
        "slots": [{"handover": "pickup", "from": "09:00", "until": "11:00", "minutes": 60}],
    },
}
FRIDAY = "2099-01-30"
CONTACT = {"name": "Test Customer", "phone": "+44 7700 900123", "dueDate": FRIDAY}


def bakery(daemon, orders=()):
    daemon.configure(BAKERY)
    daemon.start()
    for order in orders:
        daemon.ok("order.place", order=CONTACT | order)
    return daemon


def saved(daemon, content):
    path = daemon.directory / "orders.txt"
    content = "\n".join(content) + "\n" if isinstance(content, list) else content
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def load(daemon, content, *options):
    return daemon.cupcake("order", "import", saved(daemon, content), *options)


def tally(daemon, content, *options):
    """The counts that are not zero."""
    result = load(daemon, content, "--json", *options)
    assert result.stdout, result.stderr
    counts = json.loads(result.stdout)
    assert result.returncode == (0 if counts["ok"] else 1)
    return {name: count for name, count in counts.items() if count and name not in ("ok", "rows")}


def stored(daemon, fields):
    return [{field: order.get(field) for field in fields} for order in daemon.orders()]


def column(daemon, field):
    return [order.get(field) for order in daemon.orders()]


def export(daemon, *options):
    command = [BIN / "cupcake", "order", "export", "--endpoint", daemon.endpoint, *options]
    return subprocess.run(command, env=daemon.environment, capture_output=True, check=True, timeout=PATIENCE).stdout


def table(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def assert_refused(result, reasons):
    """Exactly these lines were reported, in order."""
    assert result.returncode == 1
    said = [line for line in result.stderr.splitlines() if line.startswith("cupcake: line ")]
    assert len(said) == len(reasons), said
    for text, (place, reason) in zip(said, reasons.items(), strict=True):
        assert text.startswith(f"cupcake: line {place}: ") and reason in text, text


def items(daemon):
    return [[(item["quantity"], item["flavor"]) for item in order] for order in column(daemon, "items")]


def columns(*rules):
    return [word for rule in rules for word in ("--column", rule)]

"""cupcake order import and export."""

import csv
import io
import json
import os
import pty
import re
import subprocess
import tempfile
import unicodedata

import pytest
from harness import BIN, ORDER, PATIENCE, Daemon, until
from sheet_tools import (
    BAKERY,
    FRIDAY,
    assert_refused,
    bakery,
    column,
    columns,
    export,
    items,
    load,
    saved,
    stored,
    table,
    tally,
)

HEADER = "flavor,quantity,frosting,name,street,city,zip,note,dueDate"
ROWS = [
    'Chocolate,12,true,Zoë Test,"1 Example Street, Flat 2",Springfield,01101,"Ring twice\nSay ""hi""",2099-01-31',
    "Vanilla,3,false,Test Customer,2 Example Street,São Paulo,90210,,2099-02-03",
]
CLEAN = "\n".join([HEADER, *ROWS, ""])
FIELDS = ["flavor", "quantity", "extraFrosting", "name", "streetAddress", "city", "zip", "note", "dueDate"]
EXPECTED = [
    dict(zip(FIELDS, values, strict=True))
    for values in [
        ["Chocolate", 12, True, "Zoë Test", "1 Example Street, Flat 2", "Springfield", "01101", 'Ring twice\nSay "hi"']
        + ["2099-01-31"],
        ["Vanilla", 3, False, "Test Customer", "2 Example Street", "São Paulo", "90210", None, "2099-02-03"],
    ]
]
LINES = "".join(json.dumps(order, ensure_ascii=False) + "\n" for order in EXPECTED)
SHORT = "flavor,quantity,name,street,city,zip"


def row(name="Test Customer", quantity=3, zip="01101"):
    return f"Vanilla,{quantity},{name},1 Example Street,Springfield,{zip}"


def rewritten(change=lambda cells: cells, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(change(cells) for cells in csv.reader(io.StringIO(CLEAN)))
    return text.getvalue()


@pytest.fixture
def other():
    """A second shop, not yet started."""
    with tempfile.TemporaryDirectory(prefix="cupcaked-") as directory:
        daemon = Daemon(directory)
        yield daemon
        daemon.kill()


SAVED_FORMS = {
    "clean": CLEAN,
    "semicolons": rewritten(delimiter=";"),
    "tabs after an empty column": rewritten(lambda cells: ["", *cells], delimiter="\t"),
    "sep line": "sep=^\n" + rewritten(delimiter="^"),
    "all quoted and reversed": rewritten(lambda cells: cells[::-1], quoting=csv.QUOTE_ALL),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": rewritten(delimiter="\t").encode("utf-16"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR, and none at the end": CLEAN.strip().replace("\n", "\r"),
    "title": '[Draft] Orders, week 5; "final\n\nOrder,,,Address\n' + CLEAN,
    "empty rows and a second header": "\n".join([HEADER, "", ROWS[0], " ,,,", "  ", HEADER, ROWS[1], ",,", ""]),
    "fence": f"```csv\n{CLEAN}```\n",
    "headings": CLEAN.replace(
        HEADER, ' FLAVOUR ,Qty,Extra frosting?,Name,"Street\naddress",City,Post\u00a0code,Notes,Due'
    ),
    "yes and no": CLEAN.replace("true", "Yes").replace("false", "NO"),
    "x and nothing": CLEAN.replace("true", "x").replace("false", ""),
    "ones and zeros": CLEAN.replace("true", "1.0").replace("false", "0"),
    "floats": CLEAN.replace(",12,", ",12.0,").replace(",3,", ',"3,00",').replace("90210", "90210.0"),
    "other numbers": CLEAN.replace(",12,", ",1.2E+01,").replace(",3,", ",３,"),
    "spaces": CLEAN.replace(',"1 Ex', ', "1 Ex').replace("Vanilla,", " vanilla , "),
    "guarded zips": CLEAN.replace("01101", '="01101"').replace("90210", "'90210"),
    "dates": CLEAN.replace("2099-01-31", "1/31/2099").replace("2099-02-03", "3 Feb 2099"),
    "JSON Lines": LINES,
    "JSON Lines in UTF-16": LINES.replace("\n", "\r\n\r\n").encode("utf-16"),
    "array": json.dumps(EXPECTED),
    "array with comments": "// Orders {\n"
    + json.dumps(EXPECTED, indent=2).replace("\n  }", ", /* } */\n  }")[:-1]
    + ",]",
    "wrapped": json.dumps(
        [{"order": {"address": {"street": o["streetAddress"]}} | o | {"streetAddress": None}} for o in EXPECTED]
    ),
}


@pytest.mark.parametrize("form", SAVED_FORMS)
def test_a_file_gives_the_same_orders_and_keys_however_it_was_saved(daemon, form):
    result = load(daemon, SAVED_FORMS[form])
    assert (result.returncode, result.stdout) == (0, "Placed 2 orders.\n")
    assert result.stderr == ""
    assert stored(daemon, FIELDS) == EXPECTED
    assert tally(daemon, CLEAN) == {"alreadyPlaced": 2}


def test_a_rows_key_never_changes(daemon):
    """Or an upgrade would double every file that is imported again."""
    daemon.ok("order.place", key="import-abce3e337c3c7af3882e09133116b7be-1", order=EXPECTED[0])
    assert tally(daemon, CLEAN) == {"alreadyPlaced": 1, "placed": 1}


def test_separate_accents_and_lost_zeros_do_not_double_a_row(daemon):
    load(daemon, CLEAN)
    assert tally(daemon, unicodedata.normalize("NFD", CLEAN)) == {"alreadyPlaced": 2}
    assert tally(daemon, CLEAN.replace("01101", "1101")) == {"alreadyPlaced": 2}
    assert stored(daemon, FIELDS) == EXPECTED


@pytest.mark.parametrize("country", ["GB", ""])
def test_a_zips_case_and_spaces_do_not_double_a_row(daemon, country):
    counts = [tally(daemon, [SHORT + ",country", f"{row(zip=zip)},{country}"]) for zip in ["n1 9gu", "N1 9GU", "N19GU"]]
    assert counts == [{"placed": 1}, {"alreadyPlaced": 1}, {"alreadyPlaced": 1}]


def test_a_saved_request_keeps_its_guards(daemon):
    requests = [
        {"op": "order.place", "requestId": 7, "expectedTotalCents": 3700},
        {"expectedTotalCents": 1},
        {"expectedTotalCents": "some"},
        {"op": "order.quote"},
    ]
    result = load(daemon, [json.dumps(request | {"order": ORDER}) for request in requests])
    assert_refused(result, {2: "not the 1 expected", 3: "must be a whole number", 4: "must be order.place"})
    assert "warning" not in result.stderr and len(daemon.orders()) == 1


def test_only_a_real_export_may_be_due_in_the_past(daemon):
    sheet = [SHORT + ",Placed At,id,due", row() + ",phone,A-17,2020-01-02"]
    assert '"Placed At"' in load(daemon, sheet).stderr
    assert_refused(load(daemon, sheet, *columns("*=-")), {2: "too early"})
    order = daemon.place()
    assert tally(daemon, export(daemon).replace(order["placedAt"].encode(), b"1/2/2020 9:30")) == {"alreadyPlaced": 1}


def test_a_zip_is_never_padded(daemon):
    result = load(daemon, [SHORT + ",country", row(zip="1101") + ",US", row(zip="1101") + ",CH"])
    assert "line 2: zip:" in result.stderr and "leading zero" in result.stderr
    assert stored(daemon, ["zip", "country"]) == [{"zip": "1101", "country": "CH"}]


def test_bad_rows_are_reported_by_line_and_stop_no_others(daemon):
    lines = [
        SHORT + ",sprinkles,note",
        row("Å") + ',,"two\nlines"',
        row(quantity=99),
        row('"Open'),
        row('"Big" Shop'),
        row("Test, Customer") + ",,note",
        row() + ",maybe",
        row("\x1b[31mRed"),
        row("#N/A"),
        row(quantity="3.000"),
        row("x" * 70000),
        row("B"),
    ]
    result = load(daemon, lines)
    assert_refused(
        result,
        {
            4: "quantity: must be a whole number from 3 to 20",
            5: "not closed",
            7: "has 9 cells",
            8: "neither yes nor no",
            9: "control character",
            10: "formula's error",
            11: "may be 3 or 3000",
            12: "too long",
        },
    )
    assert column(daemon, "name") == ["Å", '"Big" Shop', "B"]


def test_bad_json_lines_stop_no_others(daemon):
    def line(name, **changes):
        return json.dumps(ORDER | {"name": name} | changes)

    lines = [
        "not json",
        line("A"),
        '{"type": 2, "name": "cut',
        line("B"),
        '{"type": 2, "name":',
        line("C"),
        line("x", slot="soon"),
        line("x", note="n" * 70000),
        '{"a":' * 100,
        json.dumps({"orders": [ORDER]}),
        line("x", flavor="Vanilla"),
        line("D"),
    ]
    reasons = {1: "not a JSON object", 3: "not valid JSON", 5: "not valid JSON", 7: "slot: must be", 8: "too long"}
    assert_refused(load(daemon, lines), reasons | {9: "levels", 10: "list of orders", 11: "given twice"})
    assert column(daemon, "name") == ["A", "B", "C", "D"]


def test_a_damaged_array_gives_its_good_orders(daemon):
    text = json.dumps([ORDER | {"name": name} for name in "ABC"], indent=1).replace('"B"', "B")
    assert_refused(load(daemon, text[:-2]), {11: "on line 15", 28: "ends before its closing ]"})
    text = json.dumps([ORDER | {"quantity": 4}, 7, ORDER | {"name": "D", "quantity": 5}])
    assert_refused(load(daemon, text), {"1, item 2": "not a JSON object"})
    assert column(daemon, "name") == ["A", "C", "Test Customer", "D"]


def test_a_broken_array_on_one_line_says_that_the_rest_was_not_read(daemon):
    text = json.dumps([ORDER | {"name": name} for name in "ABCD"]).replace('"B"', '"B')
    result = load(daemon, text, "--json")
    assert_refused(result, {"1, item 2": "the orders after it, up to the end of the file, were not read"})
    assert "part of the file could not be read" in result.stderr and json.loads(result.stdout)["incomplete"]


@pytest.mark.parametrize(
    "content, reason",
    [
        (b"", "no header and no orders"),
        (b"PK\x03\x04\x14\x00\x06\x00", "save the sheet as .xlsx"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "save the sheet as .xlsx"),
        (["Orders", "flavor,name,street,city,zip", "Vanilla,A,B,C,1"], "no column for quantity"),
        ([row()], "no column for name, streetAddress"),
    ],
)
def test_a_file_that_holds_no_table_of_orders_is_refused_once(daemon, content, reason):
    result = load(daemon, content)
    assert (result.returncode, result.stdout, len(result.stderr.splitlines())) == (1, "", 1)
    assert reason in result.stderr


def test_the_daemons_aliases_name_columns(shop):
    fields = ["type", "quantity", "extraFrosting", "name", "streetAddress", "city", "zip", "note", "dueDate"]
    names = ["Sorte", "Menge", "Guss", "Kunde", "Straße", "Ort", "PLZ", "Hinweis", "Fällig am"]
    shop.configure({"orders": {"aliases": dict(zip(names, fields, strict=True))}})
    sheet = "Bestellungen\n" + CLEAN.replace(HEADER, ",".join(names)).replace("true", "x")
    assert load(shop.start(), sheet.replace("2099-01-31", "31.01.2099")).stderr == ""
    assert stored(shop, FIELDS) == EXPECTED
    assert tally(shop, CLEAN) == {"alreadyPlaced": 2}


def test_importing_again_places_only_what_is_new(daemon):
    assert tally(daemon, [SHORT, row(quantity=99), row(), row()]) == {"placed": 2, "refused": 1}
    sheet = [SHORT, row("New"), row(), row(), row()]
    assert load(daemon, sheet).stdout.splitlines() == [
        "Placed 2 orders.",
        "2 rows were already placed. To place such rows anew, add --batch NAME.",
    ]
    assert tally(daemon, sheet, "--batch", "week 2") == {"placed": 4}
    assert tally(daemon, sheet, "--batch", "week 2") == {"alreadyPlaced": 4}
    assert tally(daemon, sheet, "--batch", "week 3") == {"placed": 4}
    assert len(daemon.orders()) == 12


def test_a_key_column_holds_the_keys_of_requests(daemon):
    daemon.place(key="1001", type=0, quantity=3, extraFrosting=False)
    sheet = [SHORT + ",Key", row() + ",1001", row() + ",1002", row() + ",1002.0", row() + ","]
    assert tally(daemon, sheet) == {"placed": 2, "alreadyPlaced": 2}
    assert_refused(load(daemon, json.dumps(ORDER | {"key": 1002})), {1: "differs in its items from order 2"})
    assert tally(daemon, sheet, "--batch", "next") == {"placed": 3, "alreadyPlaced": 1}


def test_a_dry_run_checks_and_places_nothing(daemon):
    result = daemon.cupcake("order", "import", "-", "--dry-run", input="\n".join([SHORT, row(), row(name="")]))
    assert_refused(result, {3: "name: is required"})
    assert result.stdout == "1 row passed the check. This was a dry run, so nothing was placed.\n"
    assert daemon.orders() == []


def test_an_interrupted_import_resumes_in_row_order(daemon):
    names = [f"Customer {number}" for number in range(1200)]
    sheet = [SHORT, *map(row, names[:500]), *[row(quantity="x" * 60)] * 1000, *map(row, names[500:])]
    command = [BIN / "cupcake", "order", "import", saved(daemon, sheet), "--endpoint", daemon.endpoint]
    with subprocess.Popen(command, env=daemon.environment, stderr=subprocess.PIPE) as importing:
        # The refused rows' messages fill the pipe, which holds the import still until they are read.
        until(lambda: daemon.ask("order.get", order=500)["ok"])
        daemon.kill()
        _, complaint = importing.communicate(timeout=PATIENCE)
    assert importing.returncode == 3
    assert b"Run it again; nothing will be doubled" in complaint
    counts = tally(daemon.start(), sheet)
    assert counts["alreadyPlaced"] >= 500 and counts["alreadyPlaced"] + counts["placed"] == 1200
    assert column(daemon, "name") == names
    assert [order["name"] for order in table(export(daemon))] == names
    assert [order["name"] for order in json.loads(export(daemon, "--format", "json"))] == names


def test_a_terminal_shows_progress(daemon):
    path = saved(daemon, [SHORT, *[row()] * 501])
    screen, terminal = pty.openpty()
    command = [BIN / "cupcake", "order", "import", path, "--dry-run", "--yes", "--endpoint", daemon.endpoint]
    subprocess.run(command, env=daemon.environment, stderr=terminal, stdout=subprocess.DEVNULL, timeout=PATIENCE)
    os.close(terminal)
    shown = os.read(screen, 4096).decode()
    os.close(screen)
    assert "█" in shown and "%  500 rows" in shown and shown.endswith(" \r")


AWKWARD = ["=1+1", "+1 555 0100", "-", "@home", "'=kept", "'s-Hertogenbosch", "'007", '="007"', "#N/A", 'a;=b,"c" é 🧁']


def test_a_csv_export_is_safe_in_a_spreadsheet(daemon):
    for text in AWKWARD:
        daemon.place(name=text)
    data = export(daemon)
    assert data.startswith(b"\xef\xbb\xbfnumber,") and data.endswith(b"\r\n")
    rows = table(data)
    assert [order["name"] for order in rows[:4]] == ["'=1+1", "'+1 555 0100", "'-", "'@home"]
    assert not any(cell.startswith(tuple("=+-@")) for order in rows for cell in order.values())
    assert rows[-1]["name"] == AWKWARD[-1].replace("=", "'=")
    assert (rows[-1]["zip"], rows[-1]["totalCents"]) == ("01101", "3700")


@pytest.mark.parametrize("options", ["", "--for-spreadsheet", "--per-item"])
def test_an_export_that_is_split_at_semicolons_has_no_formula(daemon, options):
    for text in ["ring;=2*3;twice", "first\n@second", 'a;"+1', "b; -1"]:
        tier = {"name": text.replace("\n", ";"), "quantity": 3, "unitCents": 100}
        daemon.place(type=None, quantity=None, extraFrosting=None, items=[tier], note=text)
    data = export(daemon, *options.split())
    parts = re.split("[;\n]", data.decode())
    assert not [part for part in parts if part.lstrip(' "').startswith(tuple("=+-@"))]
    assert tally(daemon, data) == {"alreadyPlaced": 4}


def test_an_export_for_a_spreadsheet_keeps_digits_as_text_and_can_be_imported(daemon):
    daemon.place(note="05550100123", streetAddress="3-4")
    for text in AWKWARD:
        daemon.place(name=text)
    data = export(daemon, "--for-spreadsheet")
    plain, guarded = table(export(daemon))[0], table(data)[0]
    assert guarded == plain | {"zip": '="01101"', "note": '="05550100123"', "streetAddress": '="3-4"'}
    assert tally(daemon, data) == {"alreadyPlaced": 1 + len(AWKWARD)}
    result = daemon.cupcake("order", "export", "--for-spreadsheet", "--json")
    assert result.returncode == 2 and "only for CSV" in result.stderr


def test_an_export_takes_the_lists_filters(daemon):
    assert (table(export(daemon)), json.loads(export(daemon, "--json")), export(daemon, "--format", "jsonl")) == (
        [],
        [],
        b"",
    )
    first, second = daemon.place(name="Findable"), daemon.place(dueDate="2099-01-31")
    assert json.loads(export(daemon, "--format", "json")) == [first, second]
    assert json.loads(export(daemon, "--format", "jsonl", "--search", "findable")) == first
    assert [order["number"] for order in table(export(daemon, "--due", "2099-01-31"))] == ["2"]
    result = daemon.cupcake("order", "export", "--format", "xlsx")
    assert result.returncode == 2 and "--format must be one of" in result.stderr


@pytest.mark.parametrize("format", ["csv", "json", "jsonl"])
def test_an_export_carries_open_orders_to_another_shop(daemon, other, format):
    for text in AWKWARD:
        daemon.place(name=text, streetAddress=text, city=text, zip=text, note=f"{text}\n{text}", type=1)
    daemon.ok("order.place", backdated=True, order=ORDER | {"dueDate": "2020-02-03", "country": "us"})
    daemon.place(addSprinkles=True)
    daemon.place(addSprinkles=True)
    fields = FIELDS + ["addSprinkles", "specialRequestEnabled", "country"]
    expected = stored(daemon, fields)
    daemon.ok("order.update", order=daemon.place()["number"], status="cancelled")
    other.configure(
        {"menu": {"flavors": [{"name": name, "surchargeCents": 0} for name in ["Chocolate", "Strawberry"]]}}
    )

    result = load(other.start(), export(daemon, "--format", format))
    assert (result.stdout, result.stderr) == ("Placed 13 orders.\n1 row was left out as delivered or cancelled.\n", "")
    assert stored(other, fields) == expected
    assert tally(other, export(daemon, "--status", "open")) == {"alreadyPlaced": 13}


def test_a_shop_knows_its_own_export(daemon):
    daemon.place()
    data = export(daemon)
    assert tally(daemon, data) == {"alreadyPlaced": 1}
    assert_refused(load(daemon, data.replace(b"Springfield", b"Shelbyville")), {2: "differs in its city from order 1"})
    assert tally(daemon, data, "--batch", "again") == {"placed": 1}
    daemon.place(country="AE", zip=None, note="Ring twice", addSprinkles=True)
    assert tally(daemon, export(daemon, "--format", "jsonl")) == {"alreadyPlaced": 3}


BOX = [
    {"flavor": "Vanilla", "quantity": 6},
    {"flavor": "Red Velvet", "quantity": 7, "extraFrosting": True, "extras": ["Gold leaf", "Candle"]},
]
TIER = {"name": "Wedding tier", "quantity": 1, "unitCents": 12000, "taxClass": "zero"}
MIXED = [
    {"items": BOX, "slot": "10:30", "email": "test@example.com", "allergies": "nuts\nsoya"},
    {"items": [TIER, BOX[0]], "discount": {"percent": 12.5}, "handover": "delivery", "slot": "12:00"}
    | {"streetAddress": "1 Example Street", "city": "Bristol", "zip": "BS3 1ZZ"},
    {"items": [TIER | {"name": '=1; 2 x "Tiers" + @ more'}], "discount": {"cents": 500}},
    {"items": [BOX[1]], "phone": "07700900123"},
    {"flavor": "Chocolate", "quantity": 2, "specialRequestEnabled": True},
]


def contents(daemon):
    return [order | {"id": None, "placedAt": None} for order in daemon.orders()]


EXPORTS = ["", "--format json", "--format jsonl", "--per-item", "--per-item --for-spreadsheet"]


@pytest.mark.parametrize("options", EXPORTS)
def test_an_export_of_mixed_orders_imports_as_the_same_orders(shop, other, options):
    data = export(bakery(shop, MIXED), *options.split())
    result = load(bakery(other), data)
    assert (result.stdout, result.stderr) == ("Placed 5 orders.\n", "")
    assert contents(other) == contents(shop)
    assert tally(other, export(shop)) == tally(shop, data) == {"alreadyPlaced": 5}
    assert tally(shop, data.replace(b"10:30", b"11:00").replace(b"Wedding", b"Party")) == {
        "alreadyPlaced": 3,
        "refused": 2,
    }


def test_an_export_keeps_its_first_columns_and_agrees_with_the_report(shop):
    bakery(shop, MIXED).ok("order.pay", order=1, cents=1000, method="cash")
    shop.ok("order.pay", order=5, cents=650, method="cash")
    shop.ok("order.update", order=5, status="cancelled")
    days = shop.ok("report.get", by="due", since=FRIDAY, until=FRIDAY)["days"]
    for options in [[], ["--per-item"]]:
        rows = table(export(shop, *options))
        assert ",".join(rows[0]).startswith(
            "number,status,dueDate,flavor,quantity,specialRequestEnabled,extraFrosting,addSprinkles,name,"
            "streetAddress,city,zip,country,note,totalCents,currency,placedAt,id,items,handover,slot,phone,"
        )
        assert [rows[0]["paidCents"], rows[-1]["balanceCents"]] == ["1000", "-650"]
        names = {"totalCents": "revenueCents", "quantity": "cakes"}
        for name in ["totalCents", "quantity", "discountCents", "deliveryCents", "taxCents"]:
            assert sum(int(cells[name] or 0) for cells in rows[:-1]) == days[0][names.get(name, name)] > 0
    assert [cells["flavor"] for cells in rows[:3]] == ["Vanilla", "Red Velvet", "Custom"]


def test_a_paid_order_keeps_its_payments_or_is_refused(shop, other):
    bakery(shop, [{"items": BOX[:1]}, {"items": BOX[1:]}]).ok("order.pay", order=1, cents=1000, method="cash")
    data = export(shop)
    assert_refused(load(shop, data, "--batch", "again"), {2: "must not copy"})
    assert_refused(load(shop, data.replace(shop.orders()[0]["id"].encode(), b"")), {2: "must not copy"})
    other.configure(BAKERY | {"menu": BAKERY["menu"] | {"cakeCents": 380}})
    assert_refused(load(other.start(), data, "--dry-run"), {2: "It has payments"})
    assert_refused(load(other, data), {2: "It has payments, so it must cost what it did"})
    assert items(other) == [[(7, "Red Velvet")]]
    other.configure(BAKERY)
    other.ok("reload")
    assert "Recorded what was paid for 1 order" in load(other, data).stdout
    assert tally(other, data) == {"alreadyPlaced": 2}
    assert stored(other, ["paidCents", "balanceCents"])[1] == {"paidCents": 1000, "balanceCents": 800}


def test_an_import_that_stopped_before_a_payment_records_it_when_run_again(shop, other):
    bakery(shop, [{"items": BOX[:1]}]).ok("order.pay", order=1, cents=1800, method="cash")
    assert tally(bakery(other), export(shop), *columns("paidCents=-")) == {"placed": 1}
    assert tally(other, export(shop)) == {"alreadyPlaced": 1}
    assert column(other, "balanceCents") == [0]


def test_an_export_by_item_may_be_sorted_but_not_cut(shop, other):
    header, *rows = export(bakery(shop, [{"items": BOX}, {"items": BOX[::-1]}]), "--per-item").decode().splitlines()
    assert_refused(load(bakery(other), [header, rows[0]]), {2: "exported with 2 items"})
    assert tally(other, [header, rows[1], rows[3], rows[2], rows[0]]) == {"placed": 2}
    assert items(other) == items(shop)


def test_columns_are_mapped_joined_and_ignored(daemon):
    sheet = [
        "Last,First (billing),Name,Cake,Amount,Qty,Street,City,Zip,Country,Till",
        "Customer,Test,#1,Vanilla,6,boxed,1 Example Street,London,N1 9GU,UK,2",
        "Office,,#2,Vanilla,4,boxed,2 Example Street,Springfield,01101,United States,2",
        "#REF!,Test,#3,Vanilla,4,boxed,2 Example Street,Springfield,01101,USA,2",
    ]
    rules = columns("first billing=name", "Last=name", "Cake=flavor", "Amount=qty", "Till=-")
    assert re.findall('^  "(.*?)"', load(daemon, sheet, *rules).stderr, re.M) == ["Name", "Qty"]
    assert_refused(load(daemon, sheet, *rules, *columns("*=-")), {4: "formula's error"})
    assert stored(daemon, ["name", "quantity", "country"]) == [
        {"name": "Test Customer", "quantity": 6, "country": "GB"},
        {"name": "Office", "quantity": 4, "country": "US"},
    ]
    for rules, status, reason in [
        (["Cake"], 2, "must be HEADING=FIELD"),
        (["Cake=flavr"], 2, "did you mean flavor?"),
        (["Qty=quantity", "Amount=quantity"], 2, "only text can be joined"),
        (["Cakes=flavor"], 1, 'no column "Cakes"'),
    ]:
        result = load(daemon, sheet, *columns(*rules))
        assert result.returncode == status and reason in result.stderr


def test_rows_are_grouped_into_orders(daemon):
    header = "Name,Count,Cake,Buyer,Street,City,Zip"
    address = "1 Example Street,Springfield,01101"
    rows = [f"#1,6,Chocolate,Test Customer,{address}", f"#2,3,Vanilla,Test Office,{address}", "#1,4,Vanilla,,,,"]
    rules = columns("Name=group", "Count=quantity", "Cake=flavor", "Buyer=name")
    result = load(daemon, [header, *rows, '#1,1,"Rainbow'], *rules)
    assert result.returncode == 1 and "line 5: has a double quote" in result.stderr and daemon.orders() == []
    result = load(daemon, [header, *rows, "1,1,Rainbow,,,,"], *rules)
    assert "line 5: no row of its group has a name" in result.stderr and daemon.orders() == []
    result = load(daemon, [header, *rows, f"#REF!,1,Rainbow,Test Customer,{address}"], *rules)
    assert "line 5: is #REF!" in result.stderr and daemon.orders() == []
    assert tally(daemon, [header, *rows], *rules) == {"placed": 2}
    assert tally(daemon, [header, *rows[::-1]], *rules) == {"alreadyPlaced": 2}
    merged = [f"#3,3,Rainbow,Test School,{address}", ",5,Vanilla,,,,"]
    result = load(daemon, [header, *merged, f"#4,3,Vanilla,A,{address}", "#4,3,Rainbow,B,,,"], *rules)
    assert_refused(result, {"4 (an order of 2 rows)": "name: is given twice"})
    assert column(daemon, "name") == ["Test Customer", "Test Office", "Test School"]
    assert items(daemon) == [[(6, "Chocolate"), (4, "Vanilla")], [(3, "Vanilla")], [(3, "Rainbow"), (5, "Vanilla")]]


def test_an_alias_beats_a_built_in_heading_and_a_mapping_beats_both(shop):
    shop.configure({"orders": {"aliases": {"Mobile": "note", "Tel": "email", "Due": "allergies"}, "ignore": ["till"]}})
    sheet = [SHORT + ",Mobile,Tel,Due,Till", row() + ",0123,a@example.com,nuts,2"]
    assert load(shop.start(), sheet).stderr == ""
    load(shop, sheet, "--batch", "again", *columns("Mobile=-"))
    rest = {"email": "a@example.com", "allergies": "nuts"}
    assert stored(shop, ["note", *rest]) == [{"note": "0123"} | rest, {"note": None} | rest]


@pytest.mark.parametrize("handovers", [["pickup", "delivery"], ["delivery", "pickup"]])
def test_a_sheet_of_pickups_needs_no_address(shop, handovers):
    shop.configure({"shop": {"handovers": handovers}})
    assert load(shop.start(), ["Name,Items", 'Test Customer,"6 vanilla, 4 rainbow + frosting"']).stderr == ""
    result = load(shop, ["Name,Items,Handover,Email", "A,6 Vanilla,Pick up,", "B,6 Vanilla,pickup,n/a"])
    assert_refused(result, {3: "email: must be"})
    assert column(shop, "handover") == ["pickup"] * 2
    assert items(shop) == [[(6, "Vanilla"), (4, "Rainbow")], [(6, "Vanilla")]]

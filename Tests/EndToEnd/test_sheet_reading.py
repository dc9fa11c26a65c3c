"""An import understands a sheet as people have it, or refuses it."""

import datetime
import io
import json
import re
import zipfile

import openpyxl
import pytest
from cli_tools import Terminal
from harness import ORDER
from sheet_tools import FRIDAY, assert_refused, bakery, column, columns, items, load, saved, stored, tally

WHO = "Test Customer,07700 900123"
WHERE = "2 Example Street,Bristol,BS2 0ZZ"


@pytest.fixture
def daemon(shop):
    return bakery(shop)


def stop(daemon, content, *options):
    """What an import says that stops before its first row."""
    result = load(daemon, content, *options)
    assert (result.returncode, result.stdout, daemon.orders()) == (1, "", [])
    return result.stderr


def test_a_column_that_is_not_understood_stops_the_import(daemon):
    sheet = [
        "Name,Phone,Items,Allergens,Collection date,Driver's note,Quantty,Unused,\x1b[2J,",
        f"{WHO},4 Vanilla,sesame,{FRIDAY}",
        f"Test Office,0123,5 Vanilla,,{FRIDAY},side door,5,,x,stray",
    ]
    said = stop(daemon, sheet)
    assert re.findall('^  "(.*?)"', said, re.M) == ["Driver's note", "Quantty", "\\u{1B}[2J", "#10"]
    assert "--column 'Quantty=quantity'" in said and "--column '*=-'" in said
    assert tally(daemon, sheet, *columns("Driver's note=note", "*=-")) == {"placed": 2}
    assert stored(daemon, ["allergies", "dueDate", "note"]) == [
        {"allergies": "sesame", "dueDate": FRIDAY, "note": None},
        {"allergies": None, "dueDate": FRIDAY, "note": "side door"},
    ]


def test_a_column_that_is_read_as_allergies_joins_those_that_the_sheet_has(daemon):
    sheet = ["Name,Phone,Items,Allergies,Diet,Till", f"{WHO},4 Vanilla,sesame,no eggs,2"]
    load(daemon, sheet, *columns("Diet=allergies", "*=-"))
    assert column(daemon, "allergies") == ["no eggs\nsesame"]


def test_a_json_key_stops_the_import_only_if_it_asks_for_something(daemon):
    order = ORDER | {"phone": "0123", "handover": "pickup", "zip": None, "id": 4, "gift": False, "tags": []}
    assert '"extraIcing"' in stop(daemon, [json.dumps(order), json.dumps(order | {"extraIcing": True})])
    assert tally(daemon, [json.dumps(order)]) == {"placed": 1}


@pytest.mark.parametrize(
    "encode, line",
    [
        (lambda text: text.encode("cp1250"), 3),
        (lambda text: text.encode() + b"\xe9", 4),
        (lambda text: text.encode("utf-16-le"), 1),
    ],
)
def test_an_encoding_is_never_guessed(daemon, encode, line):
    text = f"Name,Phone,Items\n{WHO},4 Vanilla\nMichał Żak,0123,4 Vanilla\n"
    said = stop(daemon, encode(text))
    assert f"line {line} is not UTF-8" in said and "--encoding" in said
    assert tally(daemon, text.encode("cp1250"), "--encoding", "windows-1250") == {"placed": 2}
    assert column(daemon, "name")[1] == "Michał Żak"
    assert load(daemon, text, "--encoding", "polish").returncode == 2


def test_an_amount_may_be_money(daemon):
    sheet = ["Name,Phone,Flavor,Amount", f"{WHO},Vanilla,15"]
    assert "\"Amount\" may be money: read it with --column 'Amount=quantity'" in stop(daemon, sheet)
    assert tally(daemon, sheet, *columns("Amount=quantity")) == {"placed": 1}


def test_a_time_is_read_in_a_date_or_with_a_dot(daemon):
    times = [f"{FRIDAY} 14:30:00,", "30 Jan 2099 at 3pm,", f"{FRIDAY},3.30pm", f"{FRIDAY} 16:00,16.00"]
    assert tally(daemon, ["Name,Phone,Items,Due,Slot", *(f"{WHO},4 Vanilla,{time}" for time in times)]) == {"placed": 4}
    assert column(daemon, "slot") == ["14:30", "15:00", "15:30", "16:00"]
    sheet = ["Name,Phone,Items,Due", f"{WHO},5 Vanilla,{FRIDAY} 21:07"]
    assert_refused(load(daemon, sheet), {2: "slot:"})
    assert tally(daemon, sheet, *columns("Due=day")) == {"placed": 1}


def test_an_address_or_a_word_for_delivery_makes_a_delivery(daemon):
    words = {"": 300, "Local delivery": 300, "SHIPPING": 300, "Click & Collect": 0}
    rows = [f"{WHO},4 Vanilla,{FRIDAY},{WHERE},{word}" for word in words]
    assert tally(daemon, ["Name,Phone,Items,Due,Address,Town,Postcode,Handover", *rows]) == {"placed": 4}
    assert [totals["deliveryCents"] for totals in column(daemon, "totals")] == list(words.values())
    load(daemon, ["Name,Phone,Items,Pickup date,Address,Town,Postcode", f"{WHO},5 Vanilla,{FRIDAY},{WHERE}"])
    assert column(daemon, "handover") == ["delivery"] * 3 + ["pickup"] * 2


def test_a_status_leaves_closed_rows_out(daemon):
    rows = [f"{status},{WHO},4 Vanilla" for status in ["Canceled", "Picked up", "new", "", "maybe"]]
    assert tally(daemon, ["Status,Name,Phone,Items", *rows]) == {"closed": 2, "placed": 2, "refused": 1}


def test_a_form_has_a_column_for_each_flavor(daemon):
    sheet = ["Orders", "Name,Phone,VANILLA,Red velvet,How many [Pistachio],Gold leaf", f"{WHO},3,4,0,", f"{WHO},,,2,x"]
    assert tally(daemon, sheet, *columns("How many [Pistachio]=Pistachio")) == {"placed": 2}
    assert items(daemon) == [[(3, "Vanilla"), (4, "Red Velvet")], [(2, "Pistachio")]]
    assert column(daemon, "items")[1][0]["extras"] == ["Gold leaf"]


def test_a_count_may_follow_its_flavor(daemon):
    load(daemon, ["Name,Phone,Items", f'{WHO},"Pistachio x 4, Oat Flapjack x2"'])
    assert items(daemon) == [[(4, "Pistachio"), (2, "Oat Flapjack")]]


def test_a_cell_that_cannot_be_used_refuses_its_row(daemon):
    cells = {"Allergies": "#REF!", "Email": "n/a", "Slot": "morning", "Discount": "5.00", "Handover": "van"}
    rows = [f"{WHO},Vanilla,4" + "," * (index + 1) + cell for index, cell in enumerate(cells.values())]
    result = load(daemon, ["Name,Phone,Flavor,Quantity," + ",".join(cells), *rows])
    assert_refused(result, {line: f"{name.lower()}: " for line, name in enumerate(cells, 2)})
    assert daemon.orders() == []


def test_a_columns_other_dates_say_which_number_is_the_month(daemon):
    sheet = ["Name,Phone,Items,Due", f"{WHO},4 Vanilla,03/02/2099"]
    assert_refused(load(daemon, sheet), {2: "--date-order dmy for 2099-02-03"})
    assert tally(daemon, [*sheet, f"{WHO},4 Vanilla,30/01/2099"]) == {"placed": 2}
    assert tally(daemon, sheet, "--date-order", "mdy") == {"placed": 1}
    assert column(daemon, "dueDate") == ["2099-02-03", FRIDAY, "2099-03-02"]


def test_a_group_holds_however_its_number_and_name_are_typed(daemon):
    rows = ["41,Test\u00a0Customer,0123,Vanilla,2", "４１,Test Customer,0123,Pistachio,3", "41.0,,,Chocolate,1"]
    assert tally(daemon, ["Order,Name,Phone,Flavor,Quantity", *rows], *columns("Order=group")) == {"placed": 1}
    assert (column(daemon, "name"), column(daemon, "quantity")) == (["Test Customer"], [6])


def test_a_terminal_shows_how_the_sheet_was_read_and_asks(daemon):
    path = saved(daemon, ["Customer,Tel,Pistachio,Allergens,Due", f"{WHO},4,sesame,{FRIDAY} 11:30"])
    for answer, count in [("n", 0), ("y", 1)]:
        with Terminal(daemon, "order", "import", path) as terminal:
            terminal.answer("Place 1 order from 1 row?", answer)
            assert terminal.finish() == 1 - count
        assert len(daemon.orders()) == count
    shown = re.sub(" +", " ", terminal.text)
    for part in ["Allergens allergies", "4 Pistachio at £4.00", "30 January 2099 at 11:30", "Allergies sesame"]:
        assert part in shown


def workbook(*rows, change=lambda book: None):
    book = openpyxl.Workbook()
    for cells in rows:
        book.active.append(cells)
    change(book)
    book.save(file := io.BytesIO())
    return file.getvalue()


HEADER = ["Name", "Phone", "Flavor", "Quantity", "Due", "Slot", "Discount", "Note"]
ROW = ["Zoë Test", "0123", "Vanilla", 4]


@pytest.mark.parametrize("epoch", [datetime.datetime(1899, 12, 30), datetime.datetime(1904, 1, 1)])
def test_a_workbook_gives_the_same_orders_as_its_csv(daemon, epoch):
    def change(book):
        book.epoch = epoch
        book.active["B3"].number_format = "00000000000"
        book.active["F4"].number_format = "h:mm AM/PM"
        book.active["G4"].number_format = "0%"
        book.create_sheet("Empty")

    first = ["Zoë Test", 7700900123, "Vanilla", 4.0, datetime.datetime(2099, 1, 30, 13, 29, 59, 999000), None, None]
    second = [*ROW, datetime.date(2099, 2, 3), datetime.time(14, 30), 0.1]
    data = workbook(["Orders"], HEADER, [*first, "Ring\ntwice"], second, [*ROW[:3], "=2+2"], change=change)
    assert_refused(load(daemon, data), {5: "quantity: is #UNCALCULATED!"})
    assert stored(daemon, ["phone", "dueDate", "slot", "discount", "note"]) == [
        {"phone": "07700900123", "dueDate": FRIDAY, "slot": "13:30", "discount": None, "note": "Ring\ntwice"},
        {"phone": "0123", "dueDate": "2099-02-03", "slot": "14:30", "discount": {"percent": 10}, "note": None},
    ]
    assert tally(daemon, [",".join(HEADER), "Zoë Test,0123,Vanilla,4,2099-02-03,14:30,10%"]) == {"alreadyPlaced": 1}


def test_a_workbook_with_several_sheets_needs_one_named(daemon):
    data = workbook(HEADER, ROW, change=lambda book: book.create_sheet("Week 2").append(["Nothing yet"]))
    assert "choose one of Sheet, Week 2 with --sheet" in stop(daemon, data)
    assert "has no sheet of that name" in stop(daemon, data, "--sheet", "Week 3")
    assert tally(daemon, data, "--sheet", "Sheet") == {"placed": 1}


@pytest.mark.parametrize(
    "mebibytes, packing, reason",
    [(17, zipfile.ZIP_STORED, "is larger than 16 MiB"), (129, zipfile.ZIP_DEFLATED, "unpacks to more than 128 MiB")],
)
def test_a_workbook_past_its_size_is_refused(daemon, mebibytes, packing, reason):
    file = io.BytesIO(workbook(HEADER, ROW))
    with zipfile.ZipFile(file, "a", packing, compresslevel=1) as archive:
        archive.writestr("xl/media/padding", bytes(mebibytes << 20))
    assert reason in stop(daemon, file.getvalue())

"""An import never doubles or swallows a row in silence."""

import pytest
from sheet_tools import FRIDAY, assert_refused, bakery, column, load, tally

PERSON = {"name": "Ada Browne", "phone": "07700 900123", "email": "ada@example.com", "street": "2 Example Street"}
STRANGER = {"name": "Bo Green", "phone": "07700 900456", "email": "bo@example.com", "street": "9 Other Road"}


@pytest.fixture
def daemon(shop):
    return bakery(shop)


def sheet(*changes):
    usual = PERSON | {"items": "4 Vanilla", "due": FRIDAY, "handover": "pickup", "slot": "", "allergies": ""}
    return [",".join(usual), *(",".join((usual | change).values()) for change in changes)]


def close(daemon, number, status="delivered"):
    daemon.ok("order.update", order=number, status=status, override=True)


@pytest.mark.parametrize("due", [FRIDAY, ""])
def test_a_corrected_row_is_named_until_it_is_called_new(daemon, due):
    load(daemon, sheet({"due": due}))
    corrected = sheet({"name": "Ada Brown", "due": due})
    for options in [[], ["--dry-run"], ["--new", "3"]]:
        assert_refused(load(daemon, corrected, *options), {2: "resembles order 1 of an earlier import"})
    assert tally(daemon, corrected, "--new", "2") == {"placed": 1}
    assert tally(daemon, corrected, "--new", "2") == tally(daemon, corrected) == {"alreadyPlaced": 1}


def test_what_makes_a_row_resemble_an_order(daemon):
    load(daemon, sheet({}))
    shared = {field: text.upper() for field, text in PERSON.items()} | {"phone": "+44 7700 900123"}
    alike = sheet(*(STRANGER | {field: text} for field, text in shared.items()))
    assert_refused(load(daemon, alike), dict.fromkeys([2, 3, 4, 5], "resembles order 1"))
    assert tally(daemon, sheet(STRANGER, {"due": "2099-01-31"}, {"items": "5 Vanilla"})) == {"placed": 3}


def test_only_an_import_that_no_row_accounts_for_is_resembled(daemon):
    by_phone = {"flavor": "Vanilla", "quantity": 4, "name": "Ada", "phone": PERSON["phone"], "dueDate": FRIDAY}
    daemon.ok("order.place", order=by_phone)
    assert tally(daemon, sheet({})) == {"placed": 1}
    assert tally(daemon, sheet({"name": "Ada's sister"}, {})) == {"placed": 1, "alreadyPlaced": 1}


def test_a_correction_in_a_batch_is_named_but_a_new_batch_is_placed(daemon):
    for batch in ["week 1", "week 2"]:
        assert tally(daemon, sheet({}, STRANGER), "--batch", batch) == {"placed": 2}
    result = load(daemon, sheet({"name": "Ada Brown"}, STRANGER), "--batch", "week 2")
    assert_refused(result, {2: "resembles order 3"})


def test_an_undated_repeat_of_a_closed_order_is_named_with_its_flag(daemon):
    weekly = sheet({"due": ""})
    load(daemon, weekly)
    for number in [1, 2]:
        close(daemon, number)
        advice = f"repeats order {number}, which is delivered; if it is another order, add --new 2"
        assert_refused(load(daemon, weekly), {2: advice})
        assert tally(daemon, weekly, "--new", "2") == {"placed": 1}
        assert tally(daemon, weekly, "--new", "all") == tally(daemon, weekly) == {"alreadyPlaced": 1}
    assert column(daemon, "status") == ["delivered", "delivered", "accepted"]


def test_a_dated_row_of_a_closed_order_is_named_and_fails_only_if_it_was_cancelled(daemon):
    load(daemon, sheet({}))
    close(daemon, 1)
    result = load(daemon, sheet({}))
    assert result.returncode == 0 and "line 2: repeats order 1, which is delivered" in result.stderr
    close(daemon, 1, "cancelled")
    assert_refused(load(daemon, sheet({})), {2: "repeats order 1, which is cancelled"})
    assert len(daemon.orders()) == 1


def test_an_edited_row_is_named_until_its_order_is_amended(daemon):
    load(daemon, sheet({}))
    assert_refused(load(daemon, sheet({"allergies": "sesame"})), {2: "differs in its allergies from order 1"})
    daemon.ok("order.amend", order=1, revision=1, changes={"allergies": "sesame"})
    assert tally(daemon, sheet({"allergies": "sesame"})) == tally(daemon, sheet({})) == {"alreadyPlaced": 1}
    assert_refused(load(daemon, sheet({"allergies": "soya"})), {2: "differs in its allergies"})


def test_rows_that_share_a_key_may_be_sorted_cut_and_added_to(daemon):
    def slots(*times):
        return sheet(*({"slot": time} for time in times))

    assert tally(daemon, slots("09:00", "03:00", "09:30")) == {"placed": 2, "refused": 1}
    assert tally(daemon, slots("09:30", "09:00")) == {"alreadyPlaced": 2}
    assert tally(daemon, slots("09:30")) == {"alreadyPlaced": 1}
    longer = slots("10:00", "09:30", "09:00")
    assert tally(daemon, longer) == {"refused": 1, "alreadyPlaced": 2}
    assert tally(daemon, longer, "--new", "2") == {"placed": 1, "alreadyPlaced": 2}
    assert tally(daemon, longer) == {"alreadyPlaced": 3}
    assert column(daemon, "slot") == ["09:00", "09:30", "10:00"]

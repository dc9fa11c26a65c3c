import pytest
from accessibility import serious_violations
from gateway import MARKUP, STAFF, TOKEN
from harness import until
from people import OTHER_PIN, PIN, Device, add_person, invite, sign_in_as
from selenium.webdriver import ActionChains

TITLE, PROBLEM = ".staff-dialog h2", ".staff-dialog .problem"
STORED = "return JSON.stringify([{...localStorage}, {...sessionStorage}, document.cookie])"
PASTE = "document.activeElement.select(); document.execCommand('insertText', false, arguments[0])"
# Sends a request as the pages do, and leaves its outcome in `outcomes`.
CALL = """
    const [method, path, options] = arguments;
    window.outcomes ??= [];
    import("/shared/api.js").then(({call}) => call(method, path, options))
        .then(() => outcomes.push("ok"), (error) => outcomes.push(error.message));
"""
STORE_A_DRAFT = """
    import("/shared/staff.js").then((it) => it.staffStored("sessionStorage", "draft").set("x")).then(arguments[0]);
"""
OPEN_FORM = """
    window.form = document.body.appendChild(document.createElement("dialog"));
    form.append(document.createElement("input"));
    form.showModal();
"""


def open_counter(page, web, name="Ana", role="counter"):
    device = sign_in_as(page, web, name, role)
    page.open("/counter").expect(".live", "Live")
    return device


def outcome(page):
    return until(lambda: page.run("return outcomes.shift()"))


def test_the_token_makes_the_first_owner_and_enrols_the_device_and_later_rescues_them(page, web):
    page.open("/counter").press("Use the staff token")
    page.type({"Staff token": "a-guess\n"})
    page.expect(".fault", "The shop does not know that token. Check it and try again.")
    page.type({"Staff token": f" {TOKEN} \n"})
    page.expect(TITLE, "Make the first owner")
    page.type({"Your name": "Olive", "New PIN": "123456", "The same": "123457", "This device": "Till\n"})
    page.expect(".fault", "The two PINs differ. Type them again.")
    page.type({"The same": "123456\n"})
    page.expect(".fault", "New PIN is too easy to guess; choose six digits with no run or repeat.")
    assert serious_violations(page) == []
    page.type({"New PIN": PIN, "The same": PIN + "\n"})
    page.expect("#person", "Olive")
    [device] = web.get("/api/devices", STAFF).json["devices"]
    assert (device["name"], device["person"]) == ("Till", "Olive")
    assert TOKEN not in page.run(STORED) and PIN not in page.run(STORED)

    page.press("Sign out")
    page.press("Use the staff token")
    page.type({"Staff token": TOKEN + "\n"})
    page.expect(TITLE, "Let an owner back in")
    page.type({"Your name": "olive", "New PIN": OTHER_PIN, "The same": OTHER_PIN + "\n"})
    page.expect("#person", "Olive")
    assert len(web.get("/api/devices", STAFF).json["devices"]) == 1
    assert Device(web).try_pin("Olive", OTHER_PIN).status == 200


def test_a_code_enrols_a_device_and_the_pad_takes_taps_keys_and_pasting(page, web):
    odd = MARKUP.replace("/", "")
    add_person(web, "Ana", "counter")
    add_person(web, odd, "kitchen", OTHER_PIN)
    page.open("/counter").type({"Code": "AAAAA-AAAAA\n"})
    page.expect(PROBLEM, "That code is wrong, used or out of date; ask an owner for a new one.")
    assert serious_violations(page) == []
    page.type({"Code": f" {invite(web).lower()} \n"})
    page.expect(".name-tiles strong", odd, "Ana")
    assert serious_violations(page) == []
    page.focus.send_keys("\ue00c\ue00c\ue00c")  # Escape
    page.press("Ana")
    assert page.control("PIN").get_attribute("type") == "password"
    page.type({"PIN": OTHER_PIN})
    page.expect(PROBLEM, "That PIN is wrong; try again.")
    assert serious_violations(page) == []
    page.run(PASTE, PIN + "7")
    page.expect(PROBLEM, "A PIN has six digits.")
    for key in ["9", "Clear", *PIN[:3], "0", "Delete"]:
        page.press(key)
    page.focus.send_keys(PIN[3:])
    page.expect("#person", "Ana")

    # Changing person is two taps and the PIN.
    page.press("Ana")
    page.press(odd)
    page.run(PASTE, f"{OTHER_PIN[:3]} {OTHER_PIN[3:]}")
    page.expect("#person", odd)
    page.expect(".live", "Live")


def test_a_person_changes_their_own_pin_and_stays_signed_in(page, web):
    device = open_counter(page, web)
    page.press("Ana")
    page.press("Change my PIN")
    page.type({"Present PIN": OTHER_PIN, "New PIN": OTHER_PIN, "The same": OTHER_PIN + "\n"})
    page.expect(".fault", "Present PIN: that PIN is wrong; try again.")
    assert serious_violations(page) == []
    page.type({"Present PIN": PIN + "\n"})
    page.expect("#toast", "Your PIN is changed.")
    assert device.ask("GET", "/api/orders").status == 401, "the old cookie"
    page.run(CALL, "GET", "/api/orders", {})
    assert outcome(page) == "ok"
    assert [device.try_pin("Ana", pin).status for pin in [PIN, OTHER_PIN]] == [401, 200]


def test_signing_out_leaves_nothing_in_the_page_its_storage_or_its_other_tabs(page, web, daemon):
    daemon.place(name="Private Person")
    device = open_counter(page, web)
    first = page.driver.current_window_handle
    page.driver.switch_to.new_window("tab")
    page.open("/counter").expect(".live", "Live")
    page.driver.execute_async_script(STORE_A_DRAFT)
    assert "draft" in page.run(STORED)
    page.press("Sign out")
    page.expect(TITLE, "Who is working?")
    assert "Private Person" not in page.driver.page_source and page.run(STORED) == '[{},{},""]'
    assert device.ask("GET", "/api/orders").status == 401
    page.driver.switch_to.window(first)
    page.expect(TITLE, "Who is working?")
    assert "Private Person" not in page.run("return document.body.innerText")


def test_a_session_that_ends_brings_the_sign_in_back_and_its_own_person_carries_on(page, web, daemon):
    device = open_counter(page, web)
    page.run("window.typing = 'kept'")
    device.ask("DELETE", "/api/session")
    page.expect(TITLE, "Who is working?")
    page.run(CALL, "PUT", "/api/menu/Vanilla", {"body": {"soldOut": True}})
    daemon.place(name="Came Meanwhile")
    page.press("Ana")
    page.type({"PIN": PIN})
    assert outcome(page) == "you were signed out, so that was not done; try again"
    until(lambda: "Came Meanwhile" in page.run("return document.body.innerText"))
    assert page.run("return window.typing") == "kept"

    web.ask("DELETE", f"/api/devices/{device.id}", None, STAFF)
    page.expect(TITLE, "Enrol this device")
    page.driver.execute_async_script(STORE_A_DRAFT)
    assert page.run(STORED) == '[{},{},""]'


@pytest.fixture
def refund(page, web, daemon):
    """Ana is at the counter with a form open. This asks for a refund of an order that is paid."""
    add_person(web, "Olive", "owner", OTHER_PIN)
    order = daemon.place()
    daemon.ok("order.pay", order=1, cents=order["totalCents"], method="cash")
    open_counter(page, web)
    page.run(OPEN_FORM)

    def ask(query="", **options):
        page.run(CALL, "POST", f"/api/orders/1/refunds{query}", {"body": {"cents": 10, "method": "cash"}} | options)

    return ask


def test_one_pin_of_an_owners_covers_a_forms_previews_and_its_one_change(page, daemon, refund):
    refund("?preview=true", asksForApproval=False)
    assert outcome(page) == "this needs an owner’s PIN"
    refund("?preview=true")
    refund("?preview=true")
    page.type({"PIN": PIN})
    page.expect(PROBLEM, "That PIN is wrong; try again.")
    assert serious_violations(page) == []
    page.type({"PIN": OTHER_PIN})
    assert [outcome(page), outcome(page)] == ["ok", "ok"]
    until(lambda: page.run("return !document.querySelector('.staff-dialog')"))
    ActionChains(page.driver).send_keys("5").perform()
    assert page.run("return form.firstChild.value") == "5", "typing goes on in the form"
    # A change that needs no approval does not use it up.
    page.run(CALL, "PUT", "/api/orders/1/status", {"body": {"status": "preparing"}})
    assert outcome(page) == "ok"
    refund("?preview=true", asksForApproval=False)
    assert outcome(page) == "ok"
    refund()
    assert outcome(page) == "ok"

    refund()
    page.expect(TITLE, "An owner must approve")
    page.press("Cancel")
    assert outcome(page) == "this needs an owner’s PIN"
    events = daemon.ok("order.history", order=1)["events"][-2:]
    assert [(event["by"], event.get("approvedBy")) for event in events] == [("Ana", None), ("Ana", "Olive")]


def test_an_approval_ends_with_its_form_and_is_asked_for_again_if_the_daemon_has_dropped_it(page, web, daemon, refund):
    add_person(web, "Omar", "owner")
    refund("?preview=true")
    page.expect(".name-tiles strong", "Olive", "Omar")
    page.press("Omar")
    page.type({"PIN": PIN})
    assert outcome(page) == "ok"
    page.driver.execute_async_script("form.addEventListener('close', arguments[0]); form.close()")
    refund("?preview=true")
    page.press("Olive")
    page.type({"PIN": OTHER_PIN})
    assert outcome(page) == "ok"

    assert daemon.stop() == 0
    daemon.start()
    until(lambda: web.get("/healthz").status == 200)
    refund()
    page.press("Omar")
    page.type({"PIN": PIN})
    assert outcome(page) == "ok"
    assert daemon.ok("order.history", order=1)["events"][-1]["approvedBy"] == "Omar"


def test_the_sandwich_board_offers_editing_only_to_those_who_may_and_brings_the_sign_in_back(page, web, daemon):
    daemon.ok("sandwiches.put", sandwich={"id": "club", "name": "Club", "ingredientCount": 4})
    sign_in_as(page, web, "Ben", "kitchen")
    page.open("/sandwiches").expect("#count", "1 sandwich")
    assert page.texts(".tools, #add") == []
    device = sign_in_as(page, web, "Ana", "counter")
    page.open("/sandwiches").press("Edit Club")
    device.ask("DELETE", "/api/session")
    page.type({"Name": "Clubhouse\n"})
    page.expect(TITLE, "Who is working?")
    page.press("Ana")
    page.type({"PIN": PIN})
    page.expect("#editor .problem", "You were signed out, so that was not done; try again.")
    page.press("Save")
    page.expect("#board h2", "Clubhouse")

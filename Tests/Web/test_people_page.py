from accessibility import serious_violations
from gateway import STAFF
from harness import until
from people import OTHER_PIN, PIN, Device, add_person, sign_in_as

PEOPLE, DEVICES = "[aria-label=People] .who", "[aria-label=Devices] .who"


def test_the_owner_adds_a_person_changes_their_role_resets_their_pin_and_removes_them(page, web):
    name = "Zoë <b> & 50%?#"
    sign_in_as(page, web, "Olive", "owner")
    page.open("/settings#people").press("Add a person")
    page.type({"Name": " olive ", "New PIN": PIN, "The same": PIN + "\n"})
    page.expect(".fault", "Somebody has that name already. Add an initial.")
    assert serious_violations(page) == []
    page.type({"Name": name + "\n"})
    page.expect(PEOPLE, "Olive Owner · You · Signed in on Till", f"{name} Counter")
    assert serious_violations(page) == []
    device = Device(web, "Phone").sign_in(name)

    page.press("Role: Zoë")
    page.press("Kitchen")
    page.press("Save")
    page.expect(PEOPLE, "Olive Owner · You · Signed in on Till", f"{name} Kitchen · Signed in on Phone")
    page.press("New PIN: Zoë")
    page.type({"New PIN": OTHER_PIN, "The same": OTHER_PIN + "\n"})
    page.expect(PEOPLE, "Olive Owner · You · Signed in on Till", f"{name} Kitchen")
    device.sign_in(name, OTHER_PIN)

    page.press("Remove: Zoë")
    page.press("Yes, remove")
    page.expect(PEOPLE, "Olive Owner · You · Signed in on Till")
    assert device.ask("GET", "/api/orders").status == 401

    page.press("Remove: Olive")
    page.expect("#toast", "The shop needs an owner; make another one first.")
    page.press("Role: Olive")
    page.press("Kitchen")
    page.press("Save")
    page.expect(".fault", "Make another owner first.")
    assert web.get("/api/staff", STAFF).json["staff"] == [{"name": "Olive", "role": "owner", "hasPin": True}]


def test_the_owner_invites_a_device_sees_who_is_on_it_and_its_wrong_pins_and_removes_it(page, web):
    sign_in_as(page, web, "Olive", "owner")
    add_person(web, "Ana", "counter")
    page.open("/settings#people").press("Add a device")
    page.type({"The device’s name": "Van\n"})
    [code] = until(lambda: page.texts("p.code"))
    assert serious_violations(page) == []
    page.press("Done")
    van = Device(web, code=code).sign_in("Ana")
    van.try_pin("Olive", OTHER_PIN)
    page.expect(DEVICES, "Till This device · Olive is signed in", "Van Ana is signed in 1 wrong PIN")
    page.press("Remove: Van")
    page.press("Yes, remove")
    page.expect(DEVICES, "Till This device · Olive is signed in")
    assert van.ask("GET", "/api/device").status == 401

    page.press("Remove: Till")
    page.press("Yes, remove")
    page.expect(".staff-dialog h2", "Enrol this device")

from gateway import MARKUP

NAMES = ".board h2"


def put(daemon, name, **more):
    daemon.ok("sandwiches.put", sandwich={"id": name[:4], "name": name, "ingredientCount": 1} | more)


def test_visitors_see_the_board_live_and_cannot_edit_it(page, daemon):
    page.open("/sandwiches").expect("#count", "0 sandwiches")
    put(daemon, MARKUP, isSpicy=True)
    page.expect("#count", "1 sandwich")
    put(daemon, "Club", ingredientCount=4)
    page.expect(".board li", f"{MARKUP} 1 ingredient Spicy", "Club 4 ingredients")
    page.expect("main button")


def test_staff_add_edit_reorder_and_delete(page, daemon):
    put(daemon, "Club"), put(daemon, "Melt")
    page.sign_in("/sandwiches").press("Add sandwich")
    page.press("Save")
    page.expect(".fault", "Name is required and must not be blank.")
    page.type({"Name": "Wrap", "Number of ingredients": "5"})
    page.press("Spicy")
    page.press("Save")
    page.expect(NAMES, "Club", "Melt", "Wrap")
    for button, names in [
        ("Wrap up", "Club Wrap Melt"),
        ("Club down", "Wrap Club Melt"),
        ("Club down", "Wrap Melt Club"),
    ]:
        page.control(f"Move {button}").send_keys("\n")
        page.expect(NAMES, *names.split())
        assert page.focus == page.control(f"Move {button}")
    page.press("Edit Wrap")
    page.type({"Name": "Hot wrap\n"})
    page.expect("#editor")
    page.press("Delete Melt")
    page.press("Delete")
    page.expect(".about", "Hot wrap 5 ingredients Spicy", "Club 1 ingredient")
    assert [sandwich["name"] for sandwich in daemon.ok("sandwiches.get")["sandwiches"]] == ["Hot wrap", "Club"]

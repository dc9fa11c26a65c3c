import signal

from gateway import MARKUP
from harness import ORDER, until

LOST = "Connection lost. This page may be out of date. Reconnecting…"


def numbers(column):
    return f"#{column} [data-slot=number]"


def test_the_kitchen_takes_the_token_and_scripts_never_see_the_cookie(page, daemon):
    daemon.place()
    page.open("/kitchen").press("Sign in")
    page.type({"Staff token": "a guess\n"})
    page.expect("dialog .problem", "That is not the staff token; check it and try again.")
    page.sign_in("/kitchen").expect("#count", "1 open order")
    assert page.run("return [document.cookie, localStorage.length, sessionStorage.length]") == ["", 0, 0]
    page.press("Sign out")
    page.expect("h1", "The kitchen is for staff")


def test_orders_arrive_live_and_advance_with_one_tap(page, daemon):
    daemon.place(dueDate="2099-01-01")
    page.sign_in("/kitchen").expect("#accepted .tags", "For Thu, Jan 1 Extra frosting")
    daemon.place(name=MARKUP, note=MARKUP), daemon.place(type=0, quantity=3, extraFrosting=False, addSprinkles=True)
    page.expect(numbers("accepted"), "#2", "#3", "#1")
    page.expect("[data-key='2'] :is(bdi, .note)", MARKUP, MARKUP)
    page.press("Start baking, order 2")
    page.expect(numbers("preparing"), "#2")
    page.expect("tbody tr, tfoot tr", "Chocolate 12 12 0", "Vanilla 3 0 3", "Total 15 12 3")
    page.press("Mark ready, order 2")
    page.expect("#ready .lines", "1 Example Street Springfield 01101")
    page.expect("tfoot tr", "Total 3 0 3")
    page.press("Mark delivered, order 2")
    page.press("Cancel order 1")
    page.press("Cancel order")
    page.expect(".ticket [data-slot=number]", "#3")
    assert [order["status"] for order in daemon.ok("order.list")["orders"]] == ["cancelled", "delivered", "accepted"]
    page.press("Rainbow")
    until(page.control("Rainbow").is_selected)
    assert daemon.ok("menu.get")["menu"]["flavors"][3]["soldOut"]


def test_a_late_order_is_marked_and_on_the_bake_sheet(page, daemon):
    daemon.ok("order.place", backdated=True, order=ORDER | {"dueDate": "2020-01-02"})
    page.sign_in("/kitchen").expect("#accepted .tags", "Late: Thu, Jan 2 Extra frosting")
    page.expect("tfoot tr", "Total 12 12 0")
    assert page.run("return document.querySelector('#bake-sheet p').textContent").endswith(", with 1 late order")


def test_a_sign_shows_while_the_connection_is_lost_and_the_board_catches_up(page, web, daemon):
    page.sign_in("/kitchen").expect("#count", "0 open orders")
    daemon.kill()
    page.expect("#connection", LOST)
    daemon.start().place()
    page.expect(numbers("accepted"), "#1")
    page.expect("#connection", "")

    # A frozen gateway closes nothing, like a network that has gone away.
    web.process.send_signal(signal.SIGSTOP)
    try:
        daemon.ok("order.update", order=1, status="preparing")
        page.expect("#connection", LOST)
    finally:
        web.process.send_signal(signal.SIGCONT)
    page.expect(numbers("preparing"), "#1")
    page.expect(".live", "Live")

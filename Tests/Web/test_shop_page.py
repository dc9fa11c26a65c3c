import datetime

from gateway import MARKUP, STAFF
from harness import ORDER, until
from selenium.webdriver import ActionChains, Keys

ADDRESS = {"Name": "Test Customer", "Street address": "1 Example Street", "City": "Springfield", "Postal code": "01101"}


def orders(daemon):
    return daemon.ok("order.list")["orders"]


def choose_vanilla(page):
    """In Cupcake Corner, one tap makes the smallest order."""
    page.open("/").press("Add Vanilla")
    page.expect("#total", "$6.00")
    return page


def reprice(daemon):
    daemon.configure({"resortsFile": "resorts.json", "menu": {"cakeCents": 300}})
    daemon.ok("reload")


def test_a_shop_with_no_settings_asks_for_nothing_but_cakes_and_an_address(page):
    page.open("/").expect(".tile h3", "Vanilla", "Strawberry", "Chocolate", "Rainbow")
    page.expect("#notice *, #categories, #menu-day, .tags, .allergens, #fill, #to-basket, .policies, #phone")
    page.press("Place order")
    page.expect("#shop .problem", "Choose something from the menu first.")
    page.press("Add Rainbow")
    page.expect("#tray", "3 cupcakes $7.50")


def test_the_total_is_live_and_one_flavor_can_have_two_toppings(page):
    page.open("/").type({"Quantity of Chocolate": "11"})
    for name in ["Add Chocolate", "Special requests", "Extra frosting"]:
        page.press(name)
    page.expect("#total", "$37.00")
    page.expect(".bill div", "12 Chocolate with frosting at $3.00 $36.00", "Chocolate surcharge $1.00")
    for name in ["More Chocolate, with other toppings", "Sprinkles"]:
        page.press(name)
    page.expect("#lines strong", "Chocolate, Extra frosting", "Chocolate, Sprinkles")
    page.expect("#total", "$39.50")
    page.type({"Quantity of Chocolate, Sprinkles": "9"})
    page.expect(".fault", "An order must have from 3 to 20 cakes in all, and this has 21.")
    page.expect("#total", "–")
    page.press("Remove Chocolate, Extra frosting")
    page.press("One fewer Chocolate")
    page.expect("#total", "$21.00")


def test_each_fault_stands_beside_its_field(page, daemon):
    choose_vanilla(page).type({"Name": "Test Customer", "City": " ", "Postal code": "1", "Country": "Germany"})
    page.press("Place order")
    until(lambda: len(page.texts(".fault")) == 3)
    assert page.focus == page.control("Street address")
    for name, words in [("Street address", "required"), ("City", "blank"), ("Postal code", "99999")]:
        assert words in page.texts("#" + page.control(name).get_attribute("aria-describedby"))[0]
    page.type(ADDRESS)
    page.expect(".fault")
    page.expect("#total", "$6.00")
    page.press("Place order")
    page.expect(".eyebrow", "Order 1")
    assert orders(daemon)[0]["country"] == "DE"


def test_every_country_on_offer_is_one_that_the_daemon_knows(page, daemon):
    choose_vanilla(page)
    codes = page.run("return [...document.querySelector('#country').options].map((option) => option.value)")
    unknown = [
        code for code in codes if not daemon.ask("order.quote", order={"type": 0, "quantity": 3, "country": code})["ok"]
    ]
    assert len(codes) > 245 and unknown == []


def test_a_double_click_places_one_order_whose_confirmation_follows_it(page, daemon):
    choose_vanilla(page).type(ADDRESS | {"Name": MARKUP, "Note": MARKUP})
    page.expect("#total", "$6.00")
    ActionChains(page.driver).double_click(page.control("Place order")).perform()
    page.expect("h1", "Thank you for your order")
    page.expect("#order :is(.lines, .note)", f"{MARKUP} 1 Example Street Springfield 01101", MARKUP)
    for status, step in [("preparing", "Baking"), ("ready", "Ready"), ("delivered", "Delivered")]:
        daemon.ok("order.update", order=1, status=status)
        page.expect("[aria-current=step]", step)
        page.expect("#cancel")
    page.press("Order more")
    page.press("See your last order")
    page.expect("h1", "Delivered")
    assert len(orders(daemon)) == 1


def test_a_retry_after_a_lost_reply_and_a_reload_places_one_order(page, daemon):
    choose_vanilla(page).type(ADDRESS)
    page.expect("#total", "$6.00")
    page.run("const real = fetch; window.fetch = (...request) => real(...request).then(() => Promise.reject())")
    page.press("Place order")
    page.expect("#place", "Try again")
    assert len(orders(daemon)) == 1 and not page.control("Name").is_enabled()
    reprice(daemon)
    page.driver.refresh()
    page.press("Try again")
    page.expect(".eyebrow", "Order 1")
    assert len(orders(daemon)) == 1


def fill_in_and_await_the_last_quote(page):
    """Leaving the postal code asks for a quote, so it is not the last field that is touched."""
    choose_vanilla(page).type(ADDRESS)
    page.press("Add Vanilla")
    page.expect("#total", "$8.00")


def test_nobody_pays_a_price_that_they_have_not_seen(page, daemon):
    fill_in_and_await_the_last_quote(page)
    reprice(daemon)
    page.press("Place order")
    page.expect("#shop .problem", "The total has just changed; check the total and order again.")
    page.expect("#total", "$12.00")
    assert orders(daemon) == []


def test_nobody_gets_a_day_that_they_have_not_seen(page, daemon):
    fill_in_and_await_the_last_quote(page)
    shown = until(lambda: page.texts(".due"))[0]
    daemon.configure({"resortsFile": "resorts.json", "shop": {"leadDays": 9}})
    daemon.ok("reload")
    page.press("Place order")
    old_day = shown.removeprefix("Delivery on ")
    page.expect("#shop .problem", f"{old_day} is no longer possible; check the new day and order again.")
    assert orders(daemon) == [] and page.texts(".due") != [shown]
    new_day = page.texts(".due")[0].removeprefix("Delivery on ")
    page.press("Place order")
    page.expect(".eyebrow", "Order 1")
    day = datetime.date.fromisoformat(orders(daemon)[0]["dueDate"])
    assert f"{day:%a, %b} {day.day}" == new_day


def test_a_flavor_that_sells_out_is_named_and_comes_back_with_its_total_first(page, daemon):
    choose_vanilla(page).type(ADDRESS)
    page.expect("#total", "$6.00")
    daemon.ok("menu.soldOut", flavor="Vanilla", soldOut=True)
    page.press("Place order")
    page.expect("#place", "Place order")
    page.expect("#total", "–")
    page.expect(".fault", "Vanilla is sold out; try Strawberry, Chocolate, Rainbow.")
    daemon.ok("menu.soldOut", flavor="Vanilla", soldOut=False)
    page.press("Place order")
    page.expect("#shop .problem", "There was no total yet; check the total and order again.")
    page.expect("#total", "$6.00")
    assert orders(daemon) == []


def test_a_visitor_at_a_limit_is_told_why_and_can_still_edit(page, web, daemon):
    daemon.configure({"shop": {"dailyCapacity": 5000}})
    daemon.ok("reload")
    for _ in range(5):
        web.place(ORDER)
    choose_vanilla(page).type(ADDRESS)
    page.expect("#total", "$6.00")
    page.press("Place order")
    until(lambda: "please ask the shop" in "".join(page.texts("#shop .problem")))
    assert page.control("Name").is_enabled()


def test_the_page_orders_from_a_plain_host_on_a_network(page, web):
    page.origin = f"http://shop.test:{web.port}"
    assert not choose_vanilla(page).run("return isSecureContext")
    page.type(ADDRESS)
    page.expect("#total", "$6.00")
    page.press("Place order")
    page.expect(".eyebrow", "Order 1")


def test_the_keyboard_alone_orders_and_cancels(page, daemon):
    daemon.ok("menu.soldOut", flavor="Vanilla", soldOut=True)
    page.open("/").control("Add Chocolate")
    # The way to the day comes first. Then each tile has three controls, and so has the basket's line.
    skip, cakes = [Keys.TAB, Keys.ENTER], [Keys.TAB * 10, " ", " "]
    extras = [Keys.TAB * 7, " ", Keys.TAB * 3, " "]
    address = "\t\t" + "\t".join(ADDRESS.values())
    ActionChains(page.driver).send_keys(*skip, *cakes, *extras, address).perform()
    page.expect("#total", "$11.00")
    page.focus.send_keys(Keys.ENTER)
    page.expect("#order .bill div", "4 Chocolate with sprinkles at $2.50 $10.00", "Chocolate surcharge $1.00")
    page.control("Cancel order").send_keys(Keys.ENTER)
    page.control("Keep it").send_keys(Keys.TAB)
    page.focus.send_keys(Keys.ENTER)
    page.expect("h1", "This order is cancelled")
    assert orders(daemon)[0]["status"] == "cancelled"


def test_a_half_typed_day_orders_nothing(page, daemon):
    choose_vanilla(page).type(ADDRESS)
    page.control("Day").send_keys("12")
    page.press("Place order")
    page.expect(".fault", "Day is not a whole date; finish it or clear it.")
    assert orders(daemon) == []


def test_an_old_link_shows_the_bill_without_details_or_references(page, web, daemon):
    order = daemon.place(allergies="sesame")
    paid = daemon.ok("order.pay", order=1, cents=3700, method="card", reference="slip 44")["order"]
    day = paid["payments"][0]["day"]
    page.open(f"/order#{order['id']}").expect("#payments div", f"Paid {day} (card) -$37.00")
    assert "(card, slip 44)" in web.get("/api/orders/1", STAFF).text

    # Thirty days after an order has closed, the daemon shows it to a customer as it shows an erased one.
    daemon.ok("order.update", order=1, status="delivered", override=True)
    daemon.ok("order.erase", order=1)
    page.driver.refresh()
    page.expect("#order :is(.lines, .note)", "For privacy, this link no longer shows the order’s personal details.")
    page.expect("#balance", "To pay $0.00")


def test_a_broken_link_says_so(page):
    page.open("/order#1-abc").expect("h1", "There is no such order")

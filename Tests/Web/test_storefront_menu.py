"""The storefront of the example bakery: boxes, products, limits, allergens, photos, and what a browser keeps."""

import base64
import datetime
import json
import random
import struct
import zlib

import pytest
from accessibility import serious_violations
from browser import DESKTOP, PHONE, TABLETS
from gateway import MARKUP
from harness import ROOT, until

CUSTOMER = {"Name": "Test Customer", "Phone": "07700 900123"}
STORED = "return JSON.stringify([{...localStorage}, {...sessionStorage}, document.cookie])"


class Bakery:
    """The example, without what depends on when the test runs. Its first day is tomorrow, and it is now about noon."""

    def __init__(self, daemon):
        self.daemon = daemon
        self.settings = json.loads((ROOT / "Config/bakery.json").read_text())
        self.menu, self.shop = self.settings["menu"], self.settings["shop"]
        del self.shop["closedDays"], self.shop["cutoff"], self.listing("Mince Pie")["season"]
        self.shop |= {"leadDays": 1, "timeZone": f"Etc/GMT{datetime.datetime.now(datetime.UTC).hour - 12:+}"}
        self.reload()
        self.today = datetime.date.fromisoformat(daemon.ok("hello")["today"])

    def listing(self, name):
        return next(listing for listing in self.menu["flavors"] + self.menu["products"] if listing["name"] == name)

    def reload(self, **shop):
        self.shop |= shop
        self.daemon.configure(self.settings)
        self.daemon.ok("reload")

    def date(self, days):
        return self.today + datetime.timedelta(days=days)

    def long(self, days):
        return f"{self.date(days):%A, %B} {self.date(days).day}"

    def short(self, days):
        return f"{self.date(days):%a, %b} {self.date(days).day}"

    def place(self, *items, **fields):
        order = {"items": items, "name": "Test Customer", "phone": "07700 900123"} | fields
        return self.daemon.ok("order.place", order=order)["order"]

    def upload(self, picture):
        return self.daemon.ok("images.put", data=base64.b64encode(picture).decode())["image"]


@pytest.fixture
def bakery(daemon):
    return Bakery(daemon)


def press(page, *names):
    for name in names:
        page.press(name)


def tile(name):
    return f'.tile[data-key="{name}"]'


def drawings(page, selector):
    script = "return [...document.querySelectorAll(arguments[0])].map((use) => use.getAttribute('href'))"
    return page.run(script, f":is({selector}) :is(.picture, .box) use")


def noise(seed, side=91):
    """A PNG of 25 kB."""

    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    bytes_from = random.Random(seed).randbytes
    rows = b"".join(b"\0" + bytes_from(3 * side) for _ in range(side))
    header = struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


def test_a_box_of_three_flavors_takes_at_most_twelve_taps(page, bakery):
    taps = []

    def tap(name, text=None):
        # A list takes one tap to open it, and one to choose.
        taps.extend([name] * (2 if page.control(name).tag_name == "select" else 1))
        page.type({name: text}) if text else page.press(name)

    page.emulate(PHONE)
    page.open("/").expect("#tray .progress", "Your basket is empty")
    tray_height = "return document.querySelector('#tray').offsetHeight"
    empty_height = page.run(tray_height)
    for flavor in ["Vanilla", "Chocolate", "Red Velvet"]:
        tap(f"Add {flavor}")
    assert page.run(tray_height) == empty_height
    page.expect("#tray .progress", "Add 1 more to fill a box of 4")
    assert (len(page.texts(".box span")), len(page.texts(".box .filled"))) == (4, 3)
    assert page.is_in_sight("#tray") and page.texts(".fault") == []
    tap("Fill to 12")
    page.expect("#tray .progress", "A full box of 12 £35.10")
    tap("Checkout")
    for name, text in ({"Day": bakery.long(3), "Time": "10:30 to 11:00"} | CUSTOMER).items():
        tap(name, text)
    page.expect(".due", f"Pickup on {bakery.short(3)}, from 10:30")
    page.expect(".policies p", bakery.shop["paymentNote"], bakery.shop["terms"].replace("\n", " "))
    policies = page.run("return document.querySelector('.policies').getBoundingClientRect().bottom + scrollY")
    assert policies <= page.control("Place order").location["y"]
    tap("Place order")
    page.expect(".eyebrow", "Order 1")
    assert len(taps) <= 12, taps
    [order] = bakery.daemon.orders()
    assert [(item["flavor"], item["quantity"]) for item in order["items"]] == [
        ("Vanilla", 4),
        ("Chocolate", 4),
        ("Red Velvet", 4),
    ]
    assert (order["dueDate"], order["slot"]) == (str(bakery.date(3)), "10:30")
    page.press("Order more")
    page.expect(".summary [data-slot=hint]", "Your basket is empty.")


def test_a_box_is_filled_only_with_what_is_left_and_ordered_only_when_full(page, bakery):
    bakery.place({"flavor": "Pistachio", "quantity": 10})
    page.open("/").expect(f"{tile('Pistachio')} .tags", "Only 2 left")
    press(page, *["Add Pistachio"] * 3)
    page.expect("#toast", f"That is all the Pistachio that is left for {bakery.long(1)}.")
    page.expect("#fill button")
    page.press("Add Vanilla")
    page.type(CUSTOMER)
    page.press("Place order")
    page.expect(".fault", "Cakes come in boxes of 2, 4, 6, 12, which 3 do not fill; order 2 or 4.")
    press(page, "Fill to 12")
    page.expect(".summary .bill [data-slot=label]", "2 Pistachio at £4.00", "10 Vanilla at £3.00", "Discount")
    press(page, "Add Vanilla", "Add Vanilla")
    page.expect("#tray [role=status]", "14 cupcakes in 2 boxes")
    bakery.place({"flavor": "Pistachio", "quantity": 2})
    page.press("Place order")
    until(lambda: page.texts("#lines .fault") and page.control("Remove Pistachio").is_enabled())
    page.press("Remove Pistachio")
    page.expect(
        f"{tile('Pistachio')} :is(.tags, button)", f"Sold out for {bakery.short(1)}", f"Order for {bakery.short(2)}"
    )
    assert len(bakery.daemon.orders()) == 2


def test_a_product_has_choices_a_message_and_its_notice(page, bakery):
    bakery.listing("Sourdough loaf")["position"] = 1
    bakery.reload()
    page.open("/").expect("#categories button", "Bread and sweets", "Cupcakes", "Cakes")
    page.expect(f"{tile('Celebration cake')} :is(.price, .tags)", "From £30.00", "Needs 2 days’ notice")
    press(page, "Order for", "Cancel")
    page.expect("#menu-day strong, #lines li", bakery.long(1))
    press(page, "Order for", "8 inch")
    page.type({"Message": "x" * 42})
    page.press("Add to basket")
    page.expect(":modal .fault", "Filling needs a choice.", "Message is too long; take out 2 of its characters.")
    page.press("Praline")
    page.expect(":modal .total", "Contains wheat, milk, egg, nuts £48.00")
    assert serious_violations(page) == []
    page.type({"Message": "Happy <b>40th</b>"})
    press(page, "Add to basket", "Add Sourdough loaf", "Edit Celebration cake", "6 inch", "Save")
    cake = "Celebration cake (6 inch, Praline) Message: “Happy <b>40th</b>” Contains wheat, milk, egg, nuts"
    page.expect("#lines .about", cake, "Sourdough loaf Contains wheat, rye")
    page.expect("#total, .due", "£37.50", f"Pickup on {bakery.short(2)}, from 09:00")
    assert drawings(page, f"{tile('Sourdough loaf')}, #lines, #tray") == ["#parcel"] * 3
    page.type(CUSTOMER)
    page.press("Place order")
    page.expect("#order dt", "1 " + cake, "1 Sourdough loaf Contains wheat, rye")
    press(page, "Change order", "Add Sourdough loaf")
    page.expect("#shop #total", "£42.00")
    page.press("Save changes")
    page.expect("#order dt", "1 " + cake, "2 Sourdough loaf at £4.50 Contains wheat, rye")
    bakery.daemon.ok("order.update", order=1, status="preparing")
    page.expect("h1", "Your order is in the oven")
    assert drawings(page, "#order") == ["#parcel"] * 2


def test_a_clash_is_put_to_the_customer_before_ordering(page, bakery):
    page.emulate((1024, 600))
    page.open("/").type(CUSTOMER | {"Other allergies": "kiwi"})
    page.expect("#allergens label", "Egg", "Milk", "Nuts", "Oats", "Rye", "Soya", "Wheat")
    press(page, "Add Pistachio", "Add Oat Flapjack", "Special requests for Oat Flapjack", "Extra frosting", "Nuts")
    page.expect("#lines .allergens", "Contains nuts, milk, egg", "Contains oats, milk")
    page.expect(".clash", "Clashes with your allergies: nuts", "Check your allergies. Pistachio contains nuts.")
    page.run("scrollTo(0, document.body.scrollHeight)")
    assert page.is_in_sight("#place")
    page.press("Place order")
    page.expect(":modal p", "Pistachio contains nuts. The shop will make it as it is listed.")
    assert page.focus == page.control("Go back") and serious_violations(page) == []
    press(page, "Go back")
    until(lambda: page.focus.text.startswith("Pistachio"))
    press(page, "Remove Pistachio", "Add Vanilla")
    page.expect("#total, .clash", "£6.00")
    assert "safe" not in page.texts("body")[0].lower()

    # The recipe changes after the page's last quote.
    bakery.listing("Vanilla")["allergens"].append("nuts")
    bakery.reload()
    page.press("Place order")
    page.expect(":modal p", "Vanilla contains nuts. The shop will make it as it is listed.")
    assert bakery.daemon.orders() == []
    page.press("Order it anyway")
    page.expect("#order .clash", "This order clashes with your allergies. Vanilla contains nuts.")
    assert bakery.daemon.orders()[0]["allergies"] == "nuts, kiwi"
    assert "safe" not in page.texts("body")[0].lower() and serious_violations(page) == []


def test_the_basket_survives_a_reload_and_a_changed_menu(page, bakery):
    page.open("/").type({"Day": bakery.long(2), "Time": "10:30 to 11:00"})
    press(page, "Add Vanilla", "Add Chocolate", "Add Fudge", "Special requests for Vanilla", "Candle")
    press(page, "Add Celebration cake", "8 inch", "Raspberry", "Add to basket")
    page.driver.refresh()
    page.expect("#total, .due", "£52.95", f"Pickup on {bakery.short(2)}, from 10:30")

    bakery.listing("Chocolate")["retired"] = True
    bakery.listing("Celebration cake")["options"][0]["choices"].pop()
    bakery.menu["products"].remove(bakery.listing("Fudge"))
    bakery.menu["extras"].pop()
    bakery.reload(leadDays=4)
    page.driver.refresh()
    page.expect("#toast", f"Your basket was for {bakery.long(2)}, which is no longer possible. Please check the day.")
    page.expect(
        "#lines .fault",
        'Extras: "Candle" is not an extra on the menu (Gold leaf).',
        "Chocolate is no longer on the menu. Remove it to go on.",
        "Fudge is no longer on the menu. Remove it to go on.",
        'Size: "8 inch" is not one of 6 inch.',
    )
    press(page, "Special requests for Vanilla", "Candle", "Remove Chocolate", "Add Vanilla", "Remove Fudge")
    press(page, "Edit Celebration cake", "Save")
    page.expect("#total, .due", "£36.00", f"Pickup on {bakery.short(4)}, from 09:00")

    loaf = {"product": "Sourdough loaf", "quantity": 1}
    damaged = {"items": [None, {"flavor": "Vanilla", "quantity": -2}, loaf], "dueDate": "soon", "handover": 7}
    for saved, total in [("{", "–"), ('{"items": 3}', "–"), (json.dumps(damaged), "£4.50")]:
        page.run("localStorage.basket = arguments[0]", saved)
        page.driver.refresh()
        page.expect("#total", total)


def test_details_are_remembered_only_when_asked_and_can_be_forgotten(page, bakery):
    def order(*buttons):
        press(page, "Add Fudge", *buttons)
        page.expect("#total", "£1.50")
        press(page, "Place order", "Order more")
        return page.control("Name").get_property("value")

    page.open("/").type(CUSTOMER)
    assert order("Nuts") == ""
    assert not any(text in page.run(STORED) for text in ["Customer", "900123", "nuts"])
    page.type(CUSTOMER | {"Note": "Only this once."})
    assert order("Nuts", "Remember my details") == "Test Customer"
    assert page.control("Nuts").is_selected() and page.control("Note").get_property("value") == ""
    assert order() == "Test Customer" and bakery.daemon.ok("order.get", order=3)["order"]["allergies"] == "nuts"
    page.press("Forget my details")
    assert page.control("Name").get_property("value") == "" and not page.control("Nuts").is_selected()
    assert not any(text in page.run(STORED) for text in ["Customer", "900123", "nuts"])


def test_a_paused_shop_says_when_it_opens_and_keeps_the_basket(page, bakery):
    bakery.reload(timeZone="Asia/Tokyo", pausedUntil="2099-03-02T05:30:00Z")
    words = "Orders open again on Monday, March 2 at 14:30. You can fill your basket now, and it will wait for you."
    page.open("/").expect("#notice > *", "We are taking a break", words)
    page.type(CUSTOMER)
    press(page, "Add Fudge", "Place order")
    page.expect("#shop .problem, .fault", f"We are taking a break. {words}")
    assert serious_violations(page) == []
    bakery.reload(pausedUntil=None)
    page.run("document.dispatchEvent(new Event('visibilitychange'))")
    page.expect("#notice > *, #total", "£1.50")


def test_a_sold_out_shop_says_when_it_has_something_again(page, bakery):
    names = [listing["name"] for listing in bakery.menu["flavors"] + bakery.menu["products"]]
    for name in names:
        for days in [1, 2]:
            bakery.daemon.ok("menu.soldOut", flavor=name, soldOut=True, day=str(bakery.date(days)))
    words = [f"We are sold out for {bakery.long(1)}", f"Thank you! You can order now for {bakery.long(3)}."]
    page.open("/").expect("#notice > *", *words)
    page.press("Add Fudge")
    page.expect(".due", f"Pickup on {bakery.short(3)}, from 09:00")
    for name in names:
        bakery.daemon.ok("menu.soldOut", flavor=name, soldOut=True)
    page.open("/").expect("#notice h2", "We are sold out for now")


def test_days_reach_as_far_as_the_shop_takes_orders(page, bakery):
    bakery.reload(horizonDays=70)
    press(page.open("/"), "Add Fudge", "Show later days")
    page.expect("#later-days")
    page.type({"Day": bakery.long(70)})
    page.driver.refresh()
    page.expect(".due", f"Pickup on {bakery.short(70)}, from 09:00")


def test_dates_are_in_the_visitors_language(page, bakery):
    date = bakery.date(1)
    weekday = "Montag Dienstag Mittwoch Donnerstag Freitag Samstag Sonntag".split()[date.weekday()]
    order = bakery.place({"product": "Fudge", "quantity": 1})
    page.devtools("Emulation.setLocaleOverride", locale="de-DE")
    try:
        for path, selector in [("/", "#menu-day strong"), (f"/order#{order['id']}", "[data-slot=due]")]:
            page.open(path)
            assert until(lambda selector=selector: page.texts(selector))[0].startswith(f"{weekday}, {date.day}. ")
    finally:
        page.devtools("Emulation.setLocaleOverride")


def test_an_order_that_is_too_late_to_change_says_so_and_takes_an_allergy(page, bakery):
    order = bakery.place({"product": "Sourdough loaf", "quantity": 1}, allergies="Kiwi,\nNUTS")
    page.open(f"/order#{order['id']}").expect("#change, #cancel, .locked", "Change order", "Cancel order")
    bakery.reload(leadDays=3)
    page.press("Cancel order")
    page.press("Cancel order")
    words = "It is too late to cancel this order here, or to change what it has or when. Please ask the shop."
    page.expect("#change, #cancel, .locked", "Change your details", words)
    page.press("Change your details")
    page.expect("#shop #total, .tile, #lines li, #slot-day", "£4.50")
    assert page.control("Nuts").is_selected()
    page.type({"Note": MARKUP})
    page.press("Save changes")
    page.expect("#order .note", "Allergies: Kiwi, NUTS", MARKUP)
    press(page, "Change your details", "Rye")
    page.expect("#shop .clash", "Check your allergies. Sourdough loaf contains rye.")
    press(page, "Save changes", "Order it anyway")
    page.expect("#order .note", "Allergies: nuts, rye, Kiwi", MARKUP)


def test_the_first_screen_of_24_photos_needs_under_300_kB(page, bakery):
    photos = [noise(seed) for seed in range(24)]
    assert all(24_900 < len(photo) < 25_500 for photo in photos)
    listings = [listing for listing in bakery.menu["flavors"] + bakery.menu["products"] if "retired" not in listing]
    more = [{"name": f"Special {index}", "allergens": ["milk"]} for index in range(24 - len(listings))]
    bakery.menu["flavors"] += more
    for listing, photo in zip(listings + more, photos, strict=True):
        listing["photo"] = bakery.upload(photo)
    bakery.reload()
    have_loaded = """
        const isWanted = (photo) => arguments[0] || photo.getBoundingClientRect().top < innerHeight;
        const photos = [...document.querySelectorAll(".tile img")].filter(isWanted);
        return document.querySelector("#shop").checkVisibility() && photos.every((photo) => photo.naturalWidth > 0);
    """
    weigh = "return performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"
    for size in [PHONE, *TABLETS, DESKTOP]:
        page.emulate(size)
        page.driver.get("about:blank")
        page.devtools("Network.clearBrowserCache")
        page.open("/")
        until(lambda: page.run(have_loaded, False))
        asked_for = page.run("return document.querySelectorAll('.tile img[src]').length")
        until(lambda: page.run("return [...document.images].every((image) => image.complete)"))
        assert asked_for >= 2 and asked_for * 25_000 + 50_000 < page.run(weigh) < 300_000, size
    until(lambda: page.run("scrollBy(0, innerHeight);" + have_loaded, True))


def test_the_shops_logo_and_any_color_are_readable(page, bakery):
    bakery.reload(logo=bakery.upload(noise(0)), pages=["sandwiches"], color="#ffff00")
    page.open("/").press("Add Vanilla")
    assert len(page.texts(".brand img")) == 1 and page.run("return document.querySelector('.logo').naturalWidth") == 91
    assert serious_violations(page) == []
    # Every mix of these levels of red, green and blue is drawn, and read back as the screen would have it.
    worst_contrast = """
        const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
        const probe = document.body.appendChild(document.createElement("p"));
        function luminance(name) {
            probe.style.color = `var(--${name})`;
            canvas.fillStyle = getComputedStyle(probe).color;
            canvas.fillRect(0, 0, 1, 1);
            const levels = [...canvas.getImageData(0, 0, 1, 1).data];
            const linear = levels.map((level) => ((level / 255 + 0.055) / 1.055) ** 2.4);
            return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05;
        }
        const [levels, accents, ratios] = [[0, 90, 170, 255], new Set(), []];
        for (const color of levels.flatMap((r) => levels.flatMap((g) => levels.map((b) => `rgb(${r} ${g} ${b})`)))) {
            document.documentElement.style.setProperty("--shop-color", color);
            const pairs = ["page", "card", "sunken", "blush", "on-accent"].map((other) => ["accent", other]);
            const luminances = [...pairs, ["muted", "blush"]].map((pair) => pair.map(luminance));
            ratios.push(...luminances.map(([a, b]) => Math.max(a / b, b / a)));
            luminance("accent");
            accents.add(canvas.fillStyle);
        }
        return [Math.min(...ratios), accents.size];
    """
    for scheme in ["light", "dark"]:
        page.emulate(DESKTOP, scheme)
        ratio, shades = page.run(worst_contrast)
        assert ratio >= 4.5 and shades > 30, scheme


def test_the_whole_form_fits_a_small_screen_with_large_text(page, bakery):
    name = "W" * 60
    bakery.menu["flavors"].append({"name": name, "category": name, "allergens": [name[:30]], "leadDays": 3})
    bakery.reload()
    press(page.open("/"), "Add Vanilla", "Special requests", f"Order for {bakery.short(3)}: W", "Add Vanilla")
    for size, text in [((320, 600), 16), (PHONE, 32), (TABLETS[1], 16)]:
        page.emulate(size, text=text)
        assert page.run("const root = document.documentElement; return root.scrollWidth - root.clientWidth") == 0, size

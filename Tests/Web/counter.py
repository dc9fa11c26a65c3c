"""A bakery with a few helpers, for the tests of the counter."""

import base64
import datetime
import json
import pathlib
import subprocess

from accessibility import serious_violations
from browser import PHONE, TABLETS
from gateway import TOKEN
from harness import ROOT, until
from people import sign_in_as

DELIVERY = {"handover": "delivery", "streetAddress": "1 Example Street", "city": "Bristol", "zip": "BS11ZZ"}
A4, ROLL = 210, 80
OVERFLOW = """
    const boxes = [...document.querySelectorAll("html, :modal, .dialog-middle")];
    return Math.max(...boxes.map((box) => box.scrollWidth - box.clientWidth));
"""
LOSE_ONE_REPLY = """
    const send = fetch;
    window.fetch = async (url, options) => {
        const response = await send(url, options);
        if (options.method !== "POST" || url.includes("preview")) return response;
        window.fetch = send;
        throw new Error("lost");
    };
"""
SET_VALUE = "arguments[0].value = arguments[1]; arguments[0].dispatchEvent(new Event('change', {bubbles: true}))"


def taxed_bakery():
    """The example bakery, but with 20% VAT on everything except flapjacks, so that most bills show a tax."""
    bakery = json.loads((ROOT / "Tests/EndToEnd/bakery.json").read_text())
    bakery["tax"]["default"] = "standard"
    bakery["menu"]["flavors"] = [flavor for flavor in bakery["menu"]["flavors"] if flavor["name"] != "Fudge"]
    for flavor in bakery["menu"]["flavors"]:
        flavor["taxClass"] = "zero" if flavor["name"] == "Oat Flapjack" else "standard"
    bakery["shop"]["taxNumber"] = "GB 000 0000 00"
    return bakery


def settings():
    """That bakery, open on every day, in a time zone where it is now about noon."""
    bakery = taxed_bakery()
    shop = bakery["shop"]
    shop["timeZone"] = f"Etc/GMT{datetime.datetime.now(datetime.UTC).hour - 12:+}"
    del shop["closedDays"], shop["cutoff"], shop["slots"][1]["days"]
    return bakery


def with_products():
    """That bakery with a loaf, and a cake that has a size and a message."""
    bakery = settings()
    sizes = {"name": "Size", "choices": [{"name": "6 inch"}, {"name": "8 inch", "cents": 1500}]}
    cake = {"name": "Celebration cake", "cents": 3000, "options": [sizes], "messageLength": 40}
    loaf = {"name": "Sourdough", "cents": 450, "allergens": ["wheat"], "dailyLimit": 10}
    bakery["menu"]["products"] = [loaf, cake | {"allergens": ["wheat", "egg"]}]
    return bakery


class Counter:
    def __init__(self, page, web):
        self.page, self.web, self.daemon = page, web, web.daemon
        self.configure(settings())

    def configure(self, bakery):
        self.daemon.configure(bakery)
        self.daemon.ok("reload")
        self.today = datetime.date.fromisoformat(self.daemon.ok("hello")["today"])

    def travel(self, day):
        """Restarts the daemon with its clock at noon on this day, in UTC."""
        [library] = pathlib.Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1")
        assert self.daemon.stop() == 0
        bakery = settings()
        bakery["shop"]["timeZone"] = "Etc/UTC"
        self.daemon.configure(bakery)
        self.daemon.start(LD_PRELOAD=str(library), FAKETIME=f"@{day} 12:00:00", FAKETIME_DONT_FAKE_MONOTONIC="1")
        self.today = datetime.date.fromisoformat(day)

    def day(self, offset):
        return str(self.today + datetime.timedelta(offset))

    def place(self, days=0, slot="10:00", **fields):
        """Six Vanilla, for £18. The override lets it be due at a time that has passed."""
        order = {"items": [{"flavor": "Vanilla", "quantity": 6}], "name": "Test Customer", "phone": "0117 496 0001"}
        order |= {"dueDate": self.day(days), "slot": slot} | fields
        return self.daemon.ok("order.place", override=True, order=order)["order"]

    def sell(self, method="card", **fields):
        """Places an order, takes its whole total and hands it over."""
        order = self.place(**fields)
        self.daemon.ok("order.pay", order=order["number"], cents=order["totalCents"], method=method)
        self.set_status(order["number"], "delivered")
        return order

    def order(self, number):
        return self.daemon.ok("order.get", order=number)["order"]

    def set_status(self, number, status):
        self.daemon.ok("order.update", order=number, status=status, override=True)

    def amend(self, number, **changes):
        self.daemon.ok("order.amend", order=number, revision=self.order(number)["revision"], changes=changes)

    def open(self, view=""):
        """Signs in without the dialog, which has a test of its own, and waits until the view is live."""
        cookie = self.web.ask("POST", "/api/session", {"token": TOKEN}).headers["Set-Cookie"]
        name, value = cookie.split(";")[0].split("=", 1)
        self.page.devtools("Network.setCookie", name=name, value=value, url=self.web.url)
        self.page.open(f"/counter#{view}").expect(".live", "Live")
        return self.page

    def open_as(self, name, role, view=""):
        """Opens the view for a new member of staff, on a tablet."""
        self.page.clear_storage()
        sign_in_as(self.page, self.web, name, role)
        self.page.emulate(TABLETS[0])
        self.page.open(f"/counter#{view}").expect(".live", "Live")
        return self.page

    def statuses(self):
        return [order["status"] for order in self.daemon.orders()]

    def settled(self, name):
        """A card's button, once it takes taps."""
        button = self.page.control(name)
        until(lambda: button.get_attribute("aria-disabled") is None)
        return button

    def set_value(self, name, value):
        """For a date or a time, which are typed differently in each locale."""
        self.page.run(SET_VALUE, self.page.control(name), value)

    def pdf(self, width_mm, height_mm):
        size = {"paperWidth": width_mm / 25.4, "paperHeight": height_mm / 25.4}
        return base64.b64decode(self.page.devtools("Page.printToPDF", **size)["data"])

    def printed_text(self, width_mm):
        """What is inside the paper's edges, without spaces: a PDF has only gaps, whose width depends on the font."""
        result = subprocess.run(["pdftotext", "-raw", "-", "-"], input=self.pdf(width_mm, 297), capture_output=True)
        return "".join(result.stdout.decode().split())

    def assert_prints(self, wanted, unwanted):
        for width in [A4, ROLL]:
            text = self.printed_text(width)
            parts = [*wanted, *unwanted, "New order", "Print", "Sign out"]
            assert [part for part in parts if part.replace(" ", "") in text] == wanted, (width, text)

    def assert_fits_and_is_accessible(self, content):
        """Waits for the selector to show something, and checks the page. It leaves the window at a phone's size."""
        until(lambda: self.page.texts(content))
        for size in [*TABLETS, PHONE]:
            self.page.emulate(size)
            assert self.page.run(OVERFLOW) == 0, (content, size)
        assert serious_violations(self.page) == [], content

"""The pages in WebKit, which is Safari's engine, over a connection that holds up every call to the API."""

import contextlib
import re
import socket
import socketserver
import threading
import time

import pytest
from browser import Browser
from editor import Editor
from gateway import reserve_port
from harness import Program, until
from people import PIN, add_person, invite
from selenium import webdriver
from selenium.webdriver.common.options import ArgOptions

DELAY_SECONDS = 0.5


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture(scope="module")
def webkit(tmp_path_factory):
    home = tmp_path_factory.mktemp("webkit")
    screen, driver = Program(home, "screen-log"), Program(home, "driver-log")
    with contextlib.ExitStack() as cleanup, reserve_port() as holder:
        # Xvfb chooses a free display, and prints its number.
        cleanup.callback(screen.spawn(["Xvfb", "-displayfd", "1", "-nolisten", "tcp"]).stop)
        display = until(lambda: re.search(r"^(\d+)\n", screen.log, re.MULTILINE))[1]
        port = holder.getsockname()[1]
        environment = {"DISPLAY": f":{display}", "WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
        cleanup.callback(driver.spawn(["WebKitWebDriver", f"--port={port}"], environment).stop)
        driver.wait_until_ready(lambda: is_listening(port))
        options = ArgOptions()
        options.ignore_local_proxy_environment_variables()
        browser = Browser(webdriver.Remote(f"http://127.0.0.1:{port}", options=options))
        cleanup.callback(browser.driver.quit)
        yield browser


def forward(source, target):
    with contextlib.suppress(OSError):
        while data := source.recv(65536):
            if re.match(rb"[A-Z]+ /api/", data):
                time.sleep(DELAY_SECONDS)
            target.sendall(data)
        target.shutdown(socket.SHUT_RDWR)


@pytest.fixture
def page(webkit, web):
    class SlowLink(socketserver.BaseRequestHandler):
        def handle(self):
            with web.connect() as gateway:
                threading.Thread(target=forward, args=(gateway, self.request), daemon=True).start()
                forward(self.request, gateway)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), SlowLink) as proxy:
        proxy.daemon_threads = True
        threading.Thread(target=proxy.serve_forever).start()
        webkit.origin = f"http://127.0.0.1:{proxy.server_address[1]}"
        yield webkit
        proxy.shutdown()
        webkit.driver.delete_all_cookies()
        webkit.driver.get("about:blank")


def test_a_customer_places_and_changes_an_order(page, daemon):
    page.open("/").press("Add Vanilla")
    page.expect("#total", "$6.00")
    page.type({"Name": "Test Customer", "Street address": "1 Example Street", "City": "Bath", "Postal code": "01101"})
    page.press("Place order")
    page.expect("h1", "Thank you for your order")
    page.press("Change order")
    page.expect("#shop #total", "$6.00")
    page.press("Add Vanilla")
    page.expect("#shop #total", "$8.00")
    page.press("Save changes")
    page.expect("#order #total", "$8.00")
    assert [(order["name"], order["quantity"]) for order in daemon.orders()] == [("Test Customer", 4)]


def test_the_other_pages_load_for_visitors_and_for_staff(page, web, daemon):
    daemon.place()
    daemon.ok("sandwiches.put", sandwich={"id": "club", "name": "Club", "ingredientCount": 4})
    page.open("/resorts").expect("#count", "3 resorts")
    page.open("/sandwiches").expect("#count", "1 sandwich")
    add_person(web, "Ana", "counter")
    page.open("/counter").type({"Code": invite(web)})
    page.press("Enrol")
    page.press("Ana")
    for digit in PIN:
        page.press(digit)
    page.expect("#person", "Ana")
    page.open("/sandwiches").control("Edit Club")
    page.open("/counter").press("Open #1")
    page.expect("#order-dialog .sum", "Total $37.00", "To pay $37.00")


def test_a_tap_selects_a_price_so_that_typing_replaces_it(page, web):
    editor = Editor(page, web)
    page.sign_in("/")
    editor.open("prices").press("Vanilla")
    page.focus.send_keys("2,50")
    assert editor.save() == ["Vanilla, price: $2.00 → $2.50"]

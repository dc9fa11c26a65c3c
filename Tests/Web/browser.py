"""Drives a browser as a person would: by the names of controls and the text on the page."""

from gateway import TOKEN
from harness import until
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.support.select import Select

PHONE, DESKTOP = (375, 760), (1280, 900)
TABLETS = [(1024, 768), (820, 1180)]

FIND_CONTROL = """
    const name = (control) => control.getAttribute("aria-label") ?? (control.labels?.[0] ?? control).innerText;
    const front = [...document.querySelectorAll(":modal")].at(-1) ?? document;
    return [...front.querySelectorAll("a, button, input, select, textarea")]
        .find((control) => control.checkVisibility() && name(control).trim().startsWith(arguments[0]));
"""
IS_IN_SIGHT = """
    const box = document.querySelector(arguments[0]).getBoundingClientRect();
    const isOnTop = (y) => document.elementFromPoint(box.left + box.width / 2, y)?.closest(arguments[0]);
    return [box.top + 2, box.bottom - 2].every(isOnTop);
"""
SEND_TOKEN = """
    const [token, done] = arguments;
    fetch("/api/session", {method: "POST", body: JSON.stringify({token})}).then(() => done());
"""
READ_TEXTS = """
    return [...document.querySelectorAll(arguments[0])].filter((element) => element.checkVisibility())
        .map((element) => element.innerText.replace(/\\s+/g, " ").trim());
"""


class Browser:
    def __init__(self, driver):
        self.driver = driver
        self.run = driver.execute_script
        self.origin = None

    def open(self, path):
        self.driver.get(self.origin + path)
        return self

    def sign_in(self, path):
        """Opens the page in a session of the staff token's. people.py signs in as a person."""
        self.open("/nowhere").driver.execute_async_script(SEND_TOKEN, TOKEN)
        self.open(path).control("Staff token")
        return self

    def control(self, name):
        return until(lambda: self.run(FIND_CONTROL, name))

    def use(self, name, action, *arguments):
        """Finds the control again if the page redraws it during the action."""

        def attempt():
            try:
                action(self.control(name), *arguments)
                return True
            except StaleElementReferenceException:
                return False

        until(attempt)

    def press(self, name):
        def click(control):
            self.run("arguments[0].scrollIntoView({block: 'center'})", control)
            control.click()

        self.use(name, click)

    def type(self, values):
        for name, text in values.items():
            self.use(name, self.enter, text)

    def enter(self, control, text):
        if control.tag_name == "select":
            Select(control).select_by_visible_text(text)
        elif control.get_property("value") == "":
            control.send_keys(text)
        else:
            control.send_keys(webdriver.Keys.CONTROL, "a", webdriver.Keys.NULL, webdriver.Keys.DELETE, text)

    def texts(self, selector):
        return self.run(READ_TEXTS, selector)

    def is_in_sight(self, selector):
        """Whether it is within the window from top to bottom, and nothing covers it."""
        return self.run(IS_IN_SIGHT, selector)

    def expect(self, selector, *texts):
        """Waits until what the selector shows is exactly this."""
        try:
            until(lambda: self.texts(selector) == list(texts))
        except AssertionError:
            raise AssertionError(f"{selector} shows {self.texts(selector)}, not {list(texts)}") from None

    @property
    def focus(self):
        return self.driver.switch_to.active_element


class Chromium(Browser):
    def __init__(self):
        options = webdriver.ChromeOptions()
        # Chromium's sandbox does not start as root. It looks up no names, so it reaches only the test's gateway.
        for flag in ["headless", "no-sandbox", "disable-dev-shm-usage", "no-proxy-server", "lang=en-US"]:
            options.add_argument(f"--{flag}")
        options.add_argument("--host-resolver-rules=MAP shop.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        super().__init__(webdriver.Chrome(service=Service("/usr/bin/chromedriver"), options=options))
        self.emulate(DESKTOP)

    def devtools(self, command, **arguments):
        return self.driver.execute_cdp_cmd(command, arguments)

    def emulate(self, size, scheme="light", text=16, scale=1):
        width, height = size
        metrics = {"width": width, "height": height, "deviceScaleFactor": scale, "mobile": False}
        self.devtools("Emulation.setDeviceMetricsOverride", **metrics)
        self.devtools("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}])
        self.devtools("Page.setFontSizes", fontSizes={"standard": text})

    def clear_storage(self, types="cookies,local_storage,service_workers,cache_storage"):
        """Deletes what the site has stored. With the default types, the pages then see a new device."""
        self.driver.get("about:blank")
        self.devtools("Storage.clearDataForOrigin", origin=self.origin, storageTypes=types)

    def reset(self):
        """Leaves one blank window, and gives the errors that were logged, other than for refused requests."""
        errors = [entry["message"] for entry in self.driver.get_log("browser") if entry["source"] != "network"]
        first, *others = self.driver.window_handles
        for window in others:
            self.driver.switch_to.window(window)
            self.driver.close()
        self.driver.switch_to.window(first)
        self.clear_storage()
        self.emulate(DESKTOP)
        return errors

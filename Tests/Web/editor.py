"""Works the owner's editor, for its tests."""

import datetime
import json

from counter import SET_VALUE
from harness import ROOT, until

SCREENS = "prices calendar pause menu flavor/4 product/0 boxes discounts tax hours delivery shop terms history".split()
SCREENS += ["deposits", "people", "customers"]


def bakery():
    """A shop with something on each screen, in a time zone where it is now about noon."""
    settings = json.loads((ROOT / "Tests/EndToEnd/bakery.json").read_text())
    sizes = [{"name": "6 inch"}, {"name": "8 inch", "cents": 1500, "allergens": ["nuts"]}]
    settings["menu"]["products"] = [
        {"name": "Celebration cake", "cents": 3000, "options": [{"name": "Size", "choices": sizes}]},
        {"name": "Sourdough", "cents": 450, "category": "Bread", "allergens": ["wheat"], "dailyLimit": 20},
    ]
    settings["shop"]["timeZone"] = f"Etc/GMT{datetime.datetime.now(datetime.UTC).hour - 12:+}"
    return settings


class Editor:
    def __init__(self, page, web):
        self.page, self.web, self.daemon = page, web, web.daemon

    def configure(self, settings):
        """As the administrator would, in the file."""
        self.daemon.configure(settings)
        self.daemon.ok("reload")
        return settings

    @property
    def settings(self):
        return self.daemon.ok("settings.get")["settings"]

    @property
    def revision(self):
        return self.daemon.ok("settings.get")["revision"]

    def change_elsewhere(self, changes):
        self.daemon.ok("settings.set", revision=self.revision, changes=changes)

    def next(self, weekday):
        """The first such day after tomorrow, where Monday is 0."""
        start = datetime.date.fromisoformat(self.daemon.ok("hello")["today"]) + datetime.timedelta(2)
        return start + datetime.timedelta((weekday - start.weekday()) % 7)

    def place(self, day):
        order = {"items": [{"flavor": "Vanilla", "quantity": 6}], "name": "Test Customer", "phone": "0117 496 0001"}
        return self.daemon.ok("order.place", order=order | {"dueDate": str(day), "slot": "10:00"})["order"]

    def open(self, screen=""):
        self.page.open(f"/settings#{screen}")
        return self.wait_for(screen)

    def wait_for(self, screen):
        until(lambda: self.page.texts(f'#editor[data-screen="{screen.split("/")[0]}"]'))
        return self.page

    def find(self, selector):
        return until(lambda: self.page.run("return document.querySelector(arguments[0])", selector))

    def field(self, name):
        return self.find(f'[name="{name}"]')

    def type(self, values):
        """By the settings' keys, for fields whose labels are repeated on the screen."""
        for name, text in values.items():
            self.page.run("arguments[0].scrollIntoView({block: 'center'})", self.field(name))
            self.page.enter(self.field(name), text)

    def pick(self, label, value):
        """For a date or a time, which are typed differently in each locale."""
        self.page.run(SET_VALUE.replace("'change'", "'input'"), self.page.control(label), value)

    def tap_day(self, day):
        cell = self.find(f'[data-date="{day}"]')
        self.page.run("arguments[0].scrollIntoView({block: 'center'})", cell)
        cell.click()

    def review(self):
        """Presses Save, and gives the changes that the editor lists."""
        self.page.press("Save")
        until(lambda: self.page.texts("#review"))
        return self.page.texts("#review :is(#doubtful, #changes) li")

    def confirm(self):
        self.page.run("document.querySelector('#toast').textContent = ''")
        revision = self.revision
        self.page.press("Confirm")
        until(lambda: self.revision > revision and self.page.texts("#toast") != [""])

    def save(self):
        changes = self.review()
        self.confirm()
        self.page.expect("#save-bar")
        return changes

    def faults(self):
        script = "return [...document.querySelectorAll('#screen .fault')].map((f) => [f.dataset.field, f.innerText])"
        return {field: text for field, text in self.page.run(script) if text}

    def evaluate(self, module, function, *arguments):
        """Calls a function of the module's exports and of the arguments, in the browser."""
        script = f"""
            const done = arguments[arguments.length - 1];
            import("/settings/{module}").then((module) => ({function})(module, ...arguments))
                .then(done, (error) => done(String(error)));
        """
        return self.page.driver.execute_async_script(script, *arguments)

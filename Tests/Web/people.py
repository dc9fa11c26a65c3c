"""Adds people, enrols devices and signs in on them, over HTTP or in the browser."""

from urllib.parse import quote

from gateway import STAFF

PIN, OTHER_PIN = "481902", "736594"


def add_person(web, name, role, pin=PIN):
    assert web.ask("PUT", f"/api/staff/{quote(name)}", {"role": role, "pin": pin}, STAFF).status == 200


def invite(web, name="Till"):
    return web.ask("POST", "/api/devices", {"name": name}, STAFF).json["code"]


class Device:
    """An enrolled device that keeps its cookies, as a browser does."""

    def __init__(self, web, name="Till", code=None):
        self.web, self.cookies = web, {}
        assert self.ask("POST", "/api/device", {"code": code or invite(web, name)}).status == 200
        self.id = self.ask("GET", "/api/device").json["device"]["id"]

    @property
    def headers(self):
        return {"Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items() if value)}

    def ask(self, method, target, body=None, headers=None):
        reply = self.web.ask(method, target, body, self.headers | (headers or {}))
        self.cookies.update(cookie.split(";")[0].split("=", 1) for cookie in reply.headers.get_all("Set-Cookie", []))
        return reply

    def try_pin(self, name, pin):
        return self.ask("POST", "/api/session", {"name": name, "pin": pin})

    def sign_in(self, name, pin=PIN):
        assert self.try_pin(name, pin).status == 200
        return self


def signed_in(web, name, role):
    """Adds the person, and gives a new device on which they are signed in."""
    add_person(web, name, role)
    return Device(web).sign_in(name)


def sign_in_as(page, web, name, role):
    """Adds the person, and gives Chromium their session on a new device. The next page that it opens is theirs."""
    device = signed_in(web, name, role)
    for cookie, path in [("cupcake_staff", "/"), ("cupcake_device", "/api")]:
        value = device.cookies[cookie]
        page.devtools("Network.setCookie", name=cookie, value=value, url=page.origin, path=path, httpOnly=True)
    return device

"""Starts the real gateway and talks to it with Python's own HTTP client."""

import http.client
import json
import re
import socket
import time

from description import schema_of_reply, validate
from harness import BIN, PATIENCE, Program

PROGRAM = BIN / "cupcake-web"
TOKEN = "an-example-of-a-staff-token"
STAFF = {"Authorization": f"Bearer {TOKEN}"}
HOLDER = {"Favorites-Secret": "an-example-of-a-favorites-secret"}
MARKUP = '<img src=x onerror="document.title=1"> & <b>co</b>'


def resort(id, name, country, size, price, *facilities):
    figures = {"size": size, "price": price, "snowDepth": 155, "elevation": 1000 * size + 230, "runs": 40 * size}
    text = {"description": f"{name} is made up.\n\nSo is its snow.", "imageCredit": ""}
    return {"id": id, "name": name, "country": country, "facilities": facilities} | figures | text


CATALOG = [
    resort("mont-exemple", "Mont Éxemple", "France", 3, 3, "Family", "Cross-country"),
    resort("probe-tal", "Probetal", "Austria", 2, 2, "Beginners"),
    resort("a/b ?", f"Alpe {MARKUP}", "Italy", 1, 2, "Family", MARKUP),
]


class Reply:
    def __init__(self, connection, method, target):
        self.response = connection.getresponse()
        self.status, self.headers = self.response.status, self.response.headers
        self.schema = schema_of_reply(method, target, self.status, self.headers)
        self.close = lambda: (self.response.close(), connection.close())
        if self.headers.get_content_type() == "text/event-stream":
            return
        self.body = self.response.read()
        self.text = "" if target.startswith("/api/images/") and self.status == 200 else self.body.decode()
        self.close()
        is_json = self.headers.get_content_type() == "application/json" and self.text
        self.json = json.loads(self.text) if is_json else None
        validate(self.json or self.text, self.schema)

    @property
    def refusal(self):
        return self.status, self.json["error"]["code"]

    @property
    def faults(self):
        return {fault["field"]: fault["code"] for fault in self.json["error"]["fields"]}

    @property
    def warned_fields(self):
        return [warning["field"] for warning in self.json.get("warnings", [])]

    def event(self):
        """A stream's next event, or None at its end."""
        deadline = time.monotonic() + PATIENCE
        while line := self.response.readline():
            assert time.monotonic() < deadline, "gave up waiting"
            if line.startswith(b"data: "):
                event = json.loads(line[6:])
                validate(event, self.schema)
                return event

    def snapshot(self):
        """The stream's next snapshot, past any interruption."""
        while (event := self.event())["event"] == "interrupted":
            pass
        assert event["event"] == "snapshot"
        return event


def reserve_port():
    """A bound socket whose port a server can listen on, but which the system gives to nobody who asks for any port."""
    holder = socket.socket()
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    return holder


class Gateway(Program):
    def __init__(self, daemon):
        super().__init__(daemon.directory, "web-log", daemon.environment)
        self.daemon = daemon
        self.port = 0
        self.token_file = daemon.directory / "token"
        self.token_file.write_text(TOKEN + "\n")

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def command(self, *arguments):
        usual = {"--endpoint": self.daemon.endpoint, "--listen": f"127.0.0.1:{self.port}"}
        return [PROGRAM, *(f"{name}={value}" for name, value in usual.items() if name not in arguments), *arguments]

    def start(self, *arguments, staff=True, **environment):
        """Returns once the gateway serves. After a restart it has the same port as before."""
        command = self.command(*(["--token-file", self.token_file] if staff else []), *arguments)
        self.spawn(command, environment).wait_until_ready()
        self.port = int(re.search(r"ready: http://\S+:(\d+)/", self.log)[1])
        return self

    def connect(self, source="127.0.0.1"):
        return socket.create_connection(("127.0.0.1", self.port), PATIENCE, (source, 0))

    def ask(self, method, target, body=None, headers=None, source="127.0.0.1"):
        """The body is a dict for JSON, or anything else that http.client sends."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, PATIENCE, (source, 0))
        connection.request(method, target, json.dumps(body) if isinstance(body, dict) else body, headers or {})
        return Reply(connection, method, target)

    def get(self, target, headers=None, **options):
        return self.ask("GET", target, None, headers, **options)

    def place(self, body, headers=None, **options):
        return self.ask("POST", "/api/cupcakes", body, headers, **options)

"""Starts the real notifier, with its settings and secrets in the daemon's directory."""

import base64
import json

from harness import BIN, Program, until

PROGRAM = BIN / "cupcake-notify"
SECRET = "whsec_" + base64.b64encode(b"an example of a webhook's secret").decode()


class Notifier(Program):
    def __init__(self, daemon):
        super().__init__(daemon.directory, "notify-log", daemon.environment)
        self.daemon = daemon
        self.config = self.directory / "notify.json"
        (self.directory / "secret").write_text(SECRET + "\n")

    def configure(self, *webhooks, email=None):
        self.config.write_text(json.dumps({"webhooks": webhooks, "email": email}))
        return self

    def launch(self, *arguments):
        return self.spawn([PROGRAM, "--config", self.config, *arguments], {"CUPCAKE_ENDPOINT": self.daemon.endpoint})

    def start(self, *arguments):
        """Returns once every consumer exists."""
        return self.launch(*arguments).wait_until_ready()

    def run(self, *arguments):
        return self.daemon.run(PROGRAM, "--config", self.config, *arguments)

    def consumers(self):
        return self.daemon.ok("events.consumers")["consumers"]

    def behind(self):
        return {consumer["name"]: consumer["behind"] for consumer in self.consumers()}

    def stuck(self):
        return self.daemon.ok("events.stuck")["stuck"]

    def catch_up(self):
        """Waits until every event has been delivered or given up."""
        until(lambda: not any(each["behind"] or each["stuck"] for each in self.consumers()))

"""Starts the real notifier, with its settings and secrets in the daemon's directory."""

import base64
import json
import signal
import subprocess

from harness import BIN, PATIENCE, until

PROGRAM = BIN / "cupcake-notify"
SECRET = "whsec_" + base64.b64encode(b"an example of a webhook's secret").decode()


class Notifier:
    def __init__(self, daemon):
        self.daemon = daemon
        self.directory = daemon.directory
        self.config = self.directory / "notify.json"
        self.process = None
        (self.directory / "secret").write_text(SECRET + "\n")

    def configure(self, *webhooks, email=None):
        self.config.write_text(json.dumps({"webhooks": webhooks, "email": email}))
        return self

    @property
    def log(self):
        return (self.directory / "notify-log").read_text()

    def launch(self, *arguments):
        command = [PROGRAM, "--config", self.config, "--endpoint", self.daemon.endpoint, *arguments]
        with open(self.directory / "notify-log", "w") as log:
            self.process = subprocess.Popen(command, stdout=log, stderr=log, env=self.daemon.environment)
        return self

    def start(self, *arguments):
        """Returns once every consumer exists. The log starts afresh."""
        self.launch(*arguments)
        until(lambda: "ready:" in self.log or self.process.poll() is not None)
        assert self.process.poll() is None, self.log
        return self

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(PATIENCE)

    def run(self, *arguments):
        return self.daemon.run(PROGRAM, "--config", self.config, *arguments)

    def behind(self):
        return {consumer["name"]: consumer["behind"] for consumer in self.daemon.ok("events.consumers")["consumers"]}

    def catch_up(self):
        """Waits until every event has been delivered or skipped."""
        until(lambda: not any(self.behind().values()))

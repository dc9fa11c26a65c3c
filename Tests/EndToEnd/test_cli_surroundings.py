"""`cupcake` on a machine that differs from the shop's: in its time zone, or by having two daemons."""

import datetime
import shlex
import subprocess
import tempfile
import zoneinfo

import pytest
from cli_tools import PLACE, output
from harness import BIN, PATIENCE, Daemon

ZONE = "Pacific/Kiritimati"


@pytest.mark.parametrize("settings, variable", [({"shop": {"timeZone": ZONE}}, "UTC"), ({}, ZONE)])
def test_every_time_is_shown_in_the_shops_zone(shop, settings, variable):
    shop.configure(settings)
    placing = output(shop.start(TZ=variable), *PLACE)
    placed = datetime.datetime.fromisoformat(shop.orders()[0]["placedAt"]).astimezone(zoneinfo.ZoneInfo(ZONE))
    commands = ["order show 1", "order receipt 1", "order history 1", "order amend 1 --note Hello", "events"]
    for text in [placing, *(output(shop, *command.split()) for command in commands)]:
        assert f"{placed:%Y-%m-%d %H:%M}" in text


def test_a_change_is_refused_while_two_daemons_answer(daemon):
    """The command gets a /run of its own, in which the service's socket leads to a second scratch daemon."""
    if subprocess.run(["unshare", "-rm", "mount", "-t", "tmpfs", "run", "/run"], capture_output=True).returncode:
        pytest.skip("needs the right to mount")
    with tempfile.TemporaryDirectory(prefix="cupcaked-") as directory:
        service = Daemon(directory)
        own = daemon.directory / "runtime/cupcaked"
        own.mkdir(parents=True)
        (own / "requests.sock").symlink_to(daemon.directory / "requests.sock")
        script = 'mount -t tmpfs run /run && ln -s "$0" /run/cupcaked && exec "$@"'

        def run(line):
            return subprocess.run(
                ["unshare", "-rm", "sh", "-c", script, directory, BIN / "cupcake", *shlex.split(line)],
                env=daemon.environment | {"XDG_RUNTIME_DIR": str(own.parent)},
                input="",
                capture_output=True,
                text=True,
                timeout=PATIENCE,
            )

        try:
            service.start()
            for line in [shlex.join(PLACE), "menu sold-out vanilla", "order import -", "kitchen next", "reload"]:
                result = run(line)
                assert result.returncode == 2 and "say which with --endpoint" in result.stderr, line
            assert daemon.orders() == service.orders() == []
            reading = run("menu")
            assert reading.returncode == 0 and "/run/cupcaked/requests.sock answer" in reading.stderr
            assert run(f"{shlex.join(PLACE)} --endpoint ipc:///run/cupcaked/requests.sock").stderr == ""
            assert (len(daemon.orders()), len(service.orders())) == (0, 1)
        finally:
            service.kill()

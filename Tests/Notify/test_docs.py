"""Runs the examples of the manual's pages on events and the notifier."""

import re
import subprocess
import sys

from harness import ROOT, until
from notifier import SECRET


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


def test_the_ten_line_consumer_goes_on_where_it_stopped(idle, daemon):
    [program] = examples("programmers/events.md", "python")
    assert len(program.splitlines()) <= 10
    for number in [1, 2]:
        daemon.place()
        with subprocess.Popen([sys.executable, "-c", program, daemon.endpoint], stdout=subprocess.PIPE) as consumer:
            try:
                until(lambda: idle.behind() == {"ledger": 0})
            finally:
                consumer.kill()
            assert consumer.stdout.read().decode() == f"order.placed {number}\n"


def test_the_example_settings_are_sound(idle):
    [settings] = [example for example in examples("administrator/notifier.md", "json") if "webhooks" in example]
    idle.config.write_text(settings)
    (idle.directory / "books.secret").write_text(SECRET)
    (idle.directory / "mail.password").write_text("an example")
    assert idle.run("--check-config").stdout.endswith("is sound: books, email, email-staff\n")

import re
import shutil
import signal

import pytest
from harness import until


def without_repeats(items):
    return [item for index, item in enumerate(items) if index == 0 or item != items[index - 1]]


def test_every_event_arrives_in_order_through_failures_and_kills(notifier, daemon, receiver, mail):
    failures = {100: 500, 101: 503, 450: 404, 800: 500}
    receiver.answer = lambda _: (failures.get(len(receiver.attempts), 200), {})
    notifier.configure(receiver.settings(), email=mail.settings()).start()
    notifier_kills, daemon_kills = [150, 500, 850], [300, 700]
    for number in range(1, 1001):
        daemon.place(**{"email": f"test{number}@example.com"} if number % 10 == 0 else {})
        if number in notifier_kills + daemon_kills:
            # The kill comes while deliveries are being made, and not during a pause.
            until(lambda: len(receiver.attempts) > number - 30)  # noqa: B023
        if number in notifier_kills:
            notifier.stop(signal.SIGKILL)
            notifier.start()
        if number in daemon_kills:
            daemon.kill()
            daemon.start()
    notifier.catch_up()

    events = daemon.ok("events.read", after=0, limit=1000)["events"]
    assert [event["number"] for event in events] == list(range(1, 1001))
    delivered = [body["data"] for body in receiver.accepted()]
    assert without_repeats(delivered) == events
    assert len(delivered) <= 1000 + len(notifier_kills)
    messages = {(message["Subject"], message["Message-ID"]) for message in mail.messages}
    assert sorted(int(re.search(r"\d+", subject)[0]) for subject, _ in messages) == list(range(10, 1001, 10))
    assert len(mail.messages) <= 100 + len(notifier_kills)


def test_it_waits_for_a_daemon_that_starts_later(idle, receiver):
    idle.configure(receiver.settings()).launch()
    until(lambda: "waiting for the daemon" in idle.log)
    idle.daemon.start()
    until(lambda: "ready:" in idle.log)
    idle.daemon.place()
    until(receiver.accepted)


def test_after_a_restore_the_events_since_the_backups_cursor_come_again_with_their_ids(notifier, daemon, receiver):
    assert notifier.configure(receiver.settings()).start().stop() == 0
    daemon.place()
    backup = daemon.directory / "backup"
    assert daemon.cupcaked("backup", backup).returncode == 0
    daemon.place()
    notifier.start().catch_up()
    assert daemon.stop() == 0
    assert daemon.cupcaked("restore", backup).returncode == 0
    daemon.start().place()
    notifier.catch_up()
    kept, lost, repeated, new = (body["data"] for body in receiver.accepted())
    assert repeated == kept
    assert new["cursor"] > lost["cursor"]


@pytest.mark.parametrize("is_disk_lost", [False, True])
def test_restoring_a_backup_that_is_older_than_the_consumer_skips_nothing(notifier, daemon, receiver, is_disk_lost):
    daemon.place()
    backup = daemon.directory / "backup"
    assert daemon.cupcaked("backup", backup).returncode == 0
    assert notifier.configure(receiver.settings()).start().stop() == 0
    assert daemon.stop() == 0
    if is_disk_lost:
        shutil.rmtree(daemon.data)
    assert daemon.cupcaked("restore", backup).returncode == 0
    daemon.start().place()
    notifier.start().catch_up()
    assert [body["data"]["number"] for body in receiver.accepted()] == [2]

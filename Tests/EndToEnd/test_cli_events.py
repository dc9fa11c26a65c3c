"""Reading the event queue, and working through it."""

import json

from cli_tools import Background, complaint, output, typed
from harness import PATIENCE, until


def test_following_starts_after_a_cursor_and_outlasts_a_restart(daemon):
    daemon.place()
    daemon.place()
    assert "order 2 placed" in output(daemon, "events").splitlines()[1]
    first = json.loads(output(daemon, "events", "--json").splitlines()[0])
    with Background(daemon, "events", "--after", first["cursor"], "--follow", "--json").started() as follower:
        daemon.kill()
        daemon.start().place()
        until(lambda: len(follower.events) == 2)
    assert [event["number"] for event in follower.events] == [2, 3]


def test_a_failed_event_is_given_again_and_the_place_is_kept(daemon):
    daemon.place()
    daemon.place()
    work = ["events", "work", "--consumer", "books", "--until-empty", "--"]
    fails_once = ["sh", "-c", 'cat; [ -e "$0" ] || { touch "$0"; exit 7; }', daemon.directory / "failed"]
    assert [json.loads(line)["number"] for line in output(daemon, *work, *fails_once).splitlines()] == [1, 1, 2]
    daemon.place()
    assert "books: 1 event behind" in output(daemon, "status")
    assert typed(daemon, "events consumers").endswith(" 1\n")
    assert json.loads(output(daemon, *work, "cat"))["number"] == 3
    assert "did you mean books?" in complaint(daemon, "events", "forget", "book")
    output(daemon, "events", "forget", "books")
    assert daemon.ok("events.consumers")["consumers"] == []


def test_a_worker_can_start_now_and_stops_on_a_signal(daemon):
    daemon.place()
    with Background(daemon, "events", "work", "--consumer", "new", "--start", "now", "--", "cat") as worker:
        until(lambda: daemon.ok("events.consumers")["consumers"])
        daemon.place()
        worker.started().terminate()
        assert worker.wait(PATIENCE) == 0
    assert [event["number"] for event in worker.events] == [2]
    assert daemon.ok("events.consumers")["consumers"][0]["behind"] == 0


def test_a_worker_can_put_a_failed_event_aside_and_staff_send_it_again_or_dismiss_it(daemon):
    for _ in range(3):
        daemon.place()
    first, second, _ = (str(event["cursor"]) for event in daemon.ok("events.read", after=0)["events"])
    work = ["events", "work", "--consumer", "books", "--until-empty", "--put-aside", "--"]
    assert json.loads(output(daemon, *work, "grep", '"number":3'))["number"] == 3
    for cursor in first, second:
        daemon.ok("events.putAside", consumer="books", event=int(cursor), reason="it is shut", giveUpSeconds=0)
    daemon.kill()
    daemon.start()
    status = daemon.cupcake("status")
    assert status.returncode == 1 and "books has 2 given up: it is shut" in status.stdout
    assert 'cupcaked_consumer_given_up_events{consumer="books"} 2' in daemon.cupcake("status", "--prometheus").stdout
    heading, state, reason = output(daemon, "events", "stuck", "--order", "2").splitlines()
    assert (heading, reason) == (f"books {second}: order.placed of order 2", "  it is shut") and "given up" in state

    assert "has no stuck event '99'" in complaint(daemon, "events", "dismiss", "books", "99")
    output(daemon, "events", "dismiss", "books", first)
    assert typed(daemon, "events retry books") == "books will get 1 event again.\n"
    assert json.loads(output(daemon, *work, "cat"))["number"] == 2

    for giving_up in [{"giveUpSeconds": 0}, {"drop": True}, {"retrySeconds": 3600}]:
        daemon.place()
        [event] = daemon.ok("events.read", consumer="books")["events"]
        daemon.ok("events.putAside", consumer="books", event=event["cursor"], reason="it is shut", **giving_up)
    output(daemon, "events", "dismiss", "books")
    assert [each["event"] for each in daemon.ok("events.stuck")["stuck"]] == [event]
    output(daemon, "events", "dismiss", "books", event["cursor"])
    assert daemon.ok("status")["health"] == "ok"

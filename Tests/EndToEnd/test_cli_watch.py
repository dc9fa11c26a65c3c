"""A watch ends up with exactly the daemon's state, whenever it joined and whatever it missed."""

import contextlib
import itertools
import shutil
import signal
import threading

import pytest
import zmq
from cli_tools import Background, Proxy, complaint, output, serve_tcp
from harness import connect, until

WATCH = ["favorites", "watch", "--json"]


def ids(daemon):
    return [resort["id"] for resort in daemon.ok("resorts.list")["resorts"]]


def favorites(watch):
    """The list as the watch's reader has it. No change may be doubled or skipped on the way there."""
    state = None
    for event in watch.events:
        if event["event"] == "snapshot":
            state = set(event["resorts"])
        else:
            assert (event["resort"] in state) == (event["event"] == "removed"), event
            state ^= {event["resort"]}
    return state


def converge(watch, daemon):
    until(lambda: favorites(watch) == set(daemon.ok("favorites.get")["resorts"]))


def snapshots(watch):
    return watch.out.count('"snapshot"')


def test_the_list_comes_first_and_then_each_change(daemon):
    first, second = ids(daemon)[:2]
    daemon.ok("favorites.add", user="al", resort=first)
    with Background(daemon, *WATCH, "--user", "al").started() as watch:
        daemon.ok("favorites.add", user="alice", resort=second)
        daemon.ok("favorites.remove", user="al", resort=first)
        snapshot, change = until(lambda: len(watch.events) == 2 and watch.events)
    assert snapshot == {"event": "snapshot", "resorts": [first]}
    assert change.items() >= {"event": "removed", "user": "al", "resort": first, "version": 2}.items()


def test_joining_during_steady_writes(daemon):
    resorts, done = ids(daemon), threading.Event()

    def write():
        with connect(zmq.REQ, daemon.endpoint) as socket:
            changes = itertools.cycle(itertools.product(["add", "remove"], resorts[1:]))
            for verb, resort in itertools.islice(changes, 100_000):
                socket.send_json({"op": f"favorites.{verb}", "resort": resort})
                socket.recv()
                if done.is_set():
                    return

    writer = threading.Thread(target=write)
    writer.start()
    with contextlib.ExitStack() as stack:
        stack.callback(done.set)
        watches = [stack.enter_context(Background(daemon, *WATCH)).started() for _ in range(3)]
        until(lambda: all(len(watch.events) > 50 for watch in watches))
        done.set()
        writer.join()
        daemon.ok("favorites.add", resort=resorts[0])
        for watch in watches:
            converge(watch, daemon)


def test_stalled_through_a_burst_after_which_nothing_is_written(daemon):
    busy, last = ids(daemon)[:2]
    with Background(daemon, *WATCH).started() as watch, connect(zmq.DEALER, daemon.endpoint) as socket:
        watch.send_signal(signal.SIGSTOP)
        for _ in range(30):
            for verb in ["add", "remove"] * 250:
                socket.send_json({"op": f"favorites.{verb}", "resort": busy})
            assert all(socket.recv_json()["changed"] for _ in range(500))
        daemon.ok("favorites.add", resort=last)
        watch.send_signal(signal.SIGCONT)
        converge(watch, daemon)
        assert watch.events[-1] == {"event": "snapshot", "resorts": [last]}, "the burst must overflow the queues"


@pytest.mark.parametrize("noticed", [False, True])
def test_a_daemon_killed_and_restarted(daemon, noticed):
    first, second = ids(daemon)[:2]
    with Background(daemon, *WATCH).started() as watch:
        daemon.ok("favorites.add", resort=first)
        daemon.kill()
        if noticed:
            until(lambda: "no daemon answers" in watch.err)
        daemon.start()
        daemon.ok("favorites.add", resort=second)
        converge(watch, daemon)
        assert snapshots(watch) >= 2


def test_a_data_directory_replaced_by_an_older_copy(daemon):
    first, second = ids(daemon)[:2]
    daemon.ok("favorites.add", resort=first)
    daemon.stop()
    older = shutil.copytree(daemon.data, daemon.directory / "older")
    daemon.start()
    with Background(daemon, *WATCH).started() as watch:
        daemon.ok("favorites.add", resort=second)
        converge(watch, daemon)
        daemon.stop()
        shutil.rmtree(daemon.data)
        older.rename(daemon.data)
        daemon.start()
        until(lambda: favorites(watch) == {first})


def test_a_connection_that_goes_silent_without_closing(shop):
    with Proxy(serve_tcp(shop)) as proxy:
        # The long timeout shows that the watch does not wait it out on the dead line for requests.
        with Background(shop, *WATCH, "--endpoint", proxy.endpoint, "--timeout", 3600).started() as watch:
            proxy.silence()
            assert len(proxy.silenced) == 4, "both ends of the requests and of the feed"
            shop.ok("favorites.add", resort=ids(shop)[0])
            converge(watch, shop)
            assert [event["event"] for event in watch.events] == ["snapshot", "snapshot"]


def test_all_hears_every_list(daemon):
    resort = daemon.ok("resorts.list")["resorts"][0]
    with Background(daemon, "favorites", "watch", "--all") as watch:
        until(lambda: "Watching" in watch.err)
        for user in ("till-1", "till-2"):
            daemon.ok("favorites.add", user=user, resort=resort["id"])
        until(lambda: watch.out == f"till-1: + {resort['name']}\ntill-2: + {resort['name']}\n")


def test_a_watch_that_is_refused_ends(shop):
    endpoint = f"tcp://127.0.0.1:{serve_tcp(shop)[0]}"
    assert "staff" in complaint(shop, "order", "watch", "--endpoint", endpoint)
    assert "without /" in complaint(shop, "favorites", "watch", "--user", "a/b")


def test_orders(daemon):
    daemon.place()
    with Background(daemon, "order", "watch").started() as watch:
        daemon.place(type=0, quantity=3)
        daemon.ok("order.update", order=1, status="cancelled")
        until(lambda: "cancelled" in watch.out)
    assert [" ".join(line.split()) for line in watch.out.splitlines()] == [
        "1 open order",
        "1 accepted 12 Chocolate",
        "2 accepted 3 Vanilla",
        "1 cancelled 12 Chocolate",
    ]


def test_sandwiches(daemon):
    with Background(daemon, "sandwiches", "watch").started() as watch:
        for words in ["add Club --ingredients 4", "add Egg --ingredients 1", "move Egg --first", "remove Club"]:
            output(daemon, "sandwiches", *words.split())
        until(lambda: "- Club" in watch.out)
    lines = ["0 sandwiches", "+ Club, 4 ingredients", "+ Egg, 1 ingredient", "~ Egg is now above Club", "- Club"]
    assert watch.out.splitlines() == lines

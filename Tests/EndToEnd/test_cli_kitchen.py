"""The kitchen's queue, by hand and with workers."""

import contextlib
import json
import os
import pathlib
import re
import subprocess

import pytest
from cli_tools import Background, Running, complaint, output, reply
from harness import ORDER, PATIENCE, until


def statuses(daemon):
    return [order["status"] for order in daemon.ok("order.list")["orders"]]


def held_worker(daemon, *options):
    """A worker whose command prints its order and then waits for the file `go`, or for its worker's end."""
    script = 'trap "echo stopped; exit 1" TERM; cat; until [ -e "$0" ] || [ ! -e /proc/$PPID ]; do sleep 0.05; done'
    return Background(daemon, "kitchen", "work", *options, "--", "sh", "-c", script, daemon.directory / "go").started()


def test_next_release_and_done(daemon):
    daemon.place()
    first = reply(daemon, "kitchen", "next", "--key", "k")
    assert reply(daemon, "kitchen", "next", "--key", "k")["lease"] == first["lease"]
    assert output(daemon, "kitchen", "next") == ""
    assert output(daemon, "kitchen", "extend", 1, first["lease"]) == "Order 1 is preparing.\n"
    assert output(daemon, "kitchen", "release", 1, first["lease"]) == "Order 1 is accepted.\n"
    command = re.search(r"cupcake (kitchen done .*)", output(daemon, "kitchen", "next"))[1]
    assert "no longer holds" in complaint(daemon, "kitchen", "done", 1, first["lease"])
    assert output(daemon, *command.split()) == "Order 1 is ready.\n"


def test_a_persons_claim_lasts_a_day_unless_they_ask_for_less(daemon):
    for options, seconds in [([], 86400), (["--lease", 600], 600)]:
        daemon.place()
        assert reply(daemon, "kitchen", "next", *options)["leaseSeconds"] == seconds


def test_only_whoever_took_an_order_needs_no_lease(daemon):
    daemon.place()
    assert "you did not take order 1" in complaint(daemon, "kitchen", "done", 1)
    for command, status in [("release", "accepted"), ("extend", "preparing")]:
        reply(daemon, "kitchen", "next")
        other_user = {"XDG_STATE_HOME": f"{daemon.directory}/other"}
        assert "you did not take" in complaint(daemon, "kitchen", command, 1, **other_user)
        assert output(daemon, "kitchen", command, 1) == f"Order 1 is {status}.\n"


def test_next_waits_for_longer_than_the_timeout(daemon):
    assert reply(daemon, "kitchen", "next", "--wait", 2, "--timeout", 1.5)["order"] is None


def test_the_sheet_counts_what_is_left_to_bake(daemon):
    due = {"dueDate": "2090-01-02"}
    for changes in [due, due | {"extraFrosting": False, "addSprinkles": True}, due | {"type": 0}, due, {}]:
        daemon.place(**changes)
    daemon.ok("order.update", order=4, status="cancelled")
    rows = [line.split() for line in output(daemon, "kitchen", "sheet", "--due", due["dueDate"]).splitlines()[3:]]
    assert [" ".join(row) for row in rows] == ["Chocolate 2 24 12 12", "Vanilla 1 12 12 0", "Total 36 24 12"]
    assert reply(daemon, "kitchen", "sheet", "--due", due["dueDate"])["flavors"][0]["sprinkled"] == 12


def test_todays_sheet_counts_late_orders_and_no_other_sheet_does(daemon):
    daemon.ok("order.place", backdated=True, order=ORDER | {"dueDate": "2020-01-02", "quantity": 3})
    daemon.place(dueDate="2090-01-02", quantity=5)

    def counts(*options):
        sheet = reply(daemon, "kitchen", "sheet", *options)
        return sheet["lateOrders"], [line["cakes"] for line in sheet["flavors"]]

    assert counts() == (1, [3])
    assert counts("--due", "2020-01-02") == (0, [3])
    assert counts("--due", "2090-01-02") == (0, [5])
    assert output(daemon, "kitchen", "sheet").splitlines()[0].endswith(", with 1 late order")


def test_several_workers_with_one_killed_mid_order(daemon):
    for _ in range(30):
        daemon.place()
    with contextlib.ExitStack() as stack:
        victim = stack.enter_context(held_worker(daemon, "--lease", 2))
        workers = [stack.enter_context(Background(daemon, "kitchen", "work", "--", "cat")) for _ in range(3)]
        until(lambda: statuses(daemon) == ["preparing"] + ["ready"] * 29)
        victim.kill()
        until(lambda: statuses(daemon) == ["ready"] * 30)
        for worker in workers:
            worker.terminate()
            assert worker.wait(PATIENCE) == 0
    assert [order["number"] for order in victim.events] == [1]
    assert sorted(order["number"] for worker in workers for order in worker.events) == list(range(1, 31))


def test_the_lease_lasts_as_long_as_the_command_even_after_a_signal(daemon):
    daemon.place()
    daemon.place(dueDate="2090-01-02")
    with held_worker(daemon, "--lease", 2) as worker:
        worker.terminate()
        assert daemon.ok("kitchen.claim", waitSeconds=3)["order"] is None
        (daemon.directory / "go").touch()
        assert worker.wait(PATIENCE) == 0
    assert statuses(daemon) == ["ready", "accepted"]


def test_a_worker_finishes_its_order_across_a_restart(daemon):
    daemon.place()
    with held_worker(daemon) as worker:
        daemon.kill()
        (daemon.directory / "go").touch()
        until(lambda: "still trying" in worker.err)
        daemon.start()
        daemon.place()
        until(lambda: statuses(daemon) == ["ready", "ready"])
    assert [order["number"] for order in worker.events] == [1, 2]


def test_a_cancelled_order_stops_its_command(daemon):
    daemon.place()
    with held_worker(daemon, "--lease", 2, "--until-empty") as worker:
        output(daemon, "order", "cancel", 1)
        assert worker.wait(PATIENCE) == 0
    assert worker.out.endswith("stopped\n") and statuses(daemon) == ["cancelled"]


def is_running(process_id):
    try:
        return ") Z " not in pathlib.Path(f"/proc/{process_id}/stat").read_text()
    except (FileNotFoundError, ProcessLookupError):
        return False


def test_a_cancelled_order_stops_every_process_under_its_command(daemon):
    daemon.place()
    script = "sh -c 'echo $$; exec sleep 600' | cat; true"
    with Background(daemon, "kitchen", "work", "--lease", 2, "--until-empty", "--", "sh", "-c", script) as worker:
        grandchild = int(worker.started().out)
        output(daemon, "order", "cancel", 1)
        assert worker.wait(PATIENCE) == 0
    until(lambda: not is_running(grandchild))


@pytest.mark.parametrize("closed", ["stdout", "stderr"])
def test_a_worker_stops_when_its_output_is_closed(daemon, closed):
    daemon.place()
    reader, writer = os.pipe()
    os.close(reader)
    outputs = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, closed: writer}
    command = ["kitchen", "work", "--until-empty", "--", "sh", "-c", "cat && echo >&2"]
    with Running(daemon, command, {}, **outputs) as worker:
        os.close(writer)
        assert worker.wait(PATIENCE) == 1
    assert daemon.ok("kitchen.claim")["order"]["number"] == 1


def test_a_worker_whose_reader_leaves_between_orders_gives_the_next_one_back(daemon):
    daemon.place()
    command = ["kitchen", "work", "--", "cat"]
    with Running(daemon, command, {}, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as worker:
        assert worker.stdout.readline() and worker.stderr.readline() == b"Order 1 is ready.\n"
        worker.stdout.close()
        daemon.place()
        assert worker.wait(PATIENCE) == 1
        with worker.stderr:
            assert b"standard output is closed" in worker.stderr.read()
    assert statuses(daemon) == ["ready", "accepted"]


def test_a_failed_command_puts_the_order_back(daemon):
    order = daemon.place()
    script = '[ -e "$0" ] && exec cat; touch "$0"; exit 7'
    result = daemon.cupcake("kitchen", "work", "--until-empty", "--", "sh", "-c", script, daemon.directory / "failed")
    assert result.returncode == 0 and "sh exited with 7 on order 1" in result.stderr
    assert json.loads(result.stdout) == order | {"status": "preparing"}
    assert statuses(daemon) == ["ready"]

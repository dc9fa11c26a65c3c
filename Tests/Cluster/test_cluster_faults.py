"""Three nodes on a PostgreSQL with a synchronous replica, under load, through FAULTS faults."""

import collections
import itertools
import os
import pathlib
import shutil
import signal
import tempfile
import threading

import pytest
from callers import SLOT_ORDERS, Baker, Editor, Subscriber, Till
from cluster_tools import Database, Node
from harness import until
from proxy import Proxy

FAULTS = int(os.environ.get("FAULTS", 200))
SHOP = {
    "handovers": ["pickup", "delivery"],
    "slots": [{"handover": "delivery", "from": "10:00", "until": "11:00", "maxOrders": SLOT_ORDERS}],
}


class Cluster:
    def __init__(self, directory, is_fenced):
        directory.chmod(0o711)
        self.directory, self.names = directory, (f"db{number}" for number in itertools.count())
        self.primary = Database(directory / next(self.names)).start()
        self.add_replica()
        self.proxies = {
            name: Proxy(directory / f"to-{name}", lambda: self.primary.directory, is_fenced) for name in "abc"
        }
        self.nodes = [
            Node(directory / name, Database(directory / f"to-{name}").address, lease=1) for name in "abc"
        ]
        for node in self.nodes:
            node.configure({"cluster": node.cluster, "shop": SHOP})
            node.start()

    def add_replica(self):
        self.replica = Database(self.directory / next(self.names))
        self.replica.directory.mkdir()
        shutil.chown(self.replica.directory, self.primary.directory.stat().st_uid)
        source = f"host={self.primary.directory} user=postgres"
        self.replica.run("pg_basebackup", "-d", source, "-D", "data", "-R", "-N", "-c", "fast")
        self.replica.start()
        self.primary.sql("ALTER SYSTEM SET synchronous_standby_names = '*'", user="postgres")
        self.primary.sql("SELECT pg_reload_conf()", user="postgres")
        until(lambda: self.primary.sql("SELECT sync_state FROM pg_stat_replication", user="postgres") == "sync")

    def leader(self, besides=None):
        return until(lambda: next((node for node in self.nodes if node is not besides and node.leads), None))

    def kill_the_leader(self):
        leader = self.leader()
        leader.kill()
        leader.start()

    def freeze_the_leader(self):
        leader = self.leader()
        leader.process.send_signal(signal.SIGSTOP)
        self.leader(besides=leader)
        leader.process.send_signal(signal.SIGCONT)

    def strike_an_append(self, plan):
        return until(lambda: self.proxies[(leader := self.leader()).name].strike(plan) and leader)

    def cut_before_a_commit(self):
        self.strike_an_append("cut before")

    def cut_after_a_commit(self):
        self.strike_an_append("cut after")

    def delay_a_commit_past_a_takeover(self):
        leader = self.strike_an_append("hold")
        successor = self.leader(besides=leader)
        syncs = successor.ok("status")["syncs"]
        until(lambda: successor.ok("status")["syncs"] > syncs + 2 or not successor.leads)
        self.proxies[leader.name].released.set()

    def restart_postgresql(self):
        self.primary.stop()
        self.primary.start()

    def promote_the_replica(self):
        self.primary.stop()
        shutil.rmtree(self.primary.directory)
        self.replica.run("pg_ctl", "-D", "data", "-s", "-w", "promote")
        self.primary = self.replica
        self.add_replica()

    def close(self):
        for node in self.nodes:
            node.kill()
        self.primary.stop()
        self.replica.stop()


def run(faults, is_fenced=True):
    stop_working, stop_watching = threading.Event(), threading.Event()
    with tempfile.TemporaryDirectory(prefix="cupcaked-") as directory:
        cluster = Cluster(pathlib.Path(directory), is_fenced)
        try:
            tills = [Till(cluster.nodes, stop_working) for _ in range(3)]
            bakers = [Baker(cluster.nodes, stop_working) for _ in range(2)]
            editor, subscriber = Editor(cluster.nodes, stop_working), Subscriber(cluster.nodes, stop_watching)
            workers = [*tills, *bakers, editor]
            for caller in [*workers, subscriber]:
                caller.start()
            for fault in faults:
                fault(cluster)
                answers = [(worker, worker.answers) for worker in workers]
                until(lambda before=answers: all(worker.answers > n or worker.failure for worker, n in before))
                assert [caller.failure for caller in [*workers, subscriber] if caller.failure] == []
            stop_working.set()
            until(lambda: not any(worker.is_alive() for worker in workers))
            until(lambda: subscriber.view == editor.favorites)
            stop_watching.set()
            subscriber.join()
            return check(cluster, tills, bakers, editor)
        finally:
            stop_working.set()
            stop_watching.set()
            cluster.close()


def check(cluster, tills, bakers, editor):
    """Has each node lead in its turn, and stand by everything that was confirmed."""
    confirmed = {name: order["id"] for till in tills for name, order in till.confirmed.items()}
    finished = sorted(number for baker in bakers for number in baker.finished)
    lists = []
    while cluster.nodes:
        leader = cluster.leader()
        orders = leader.orders()
        assert len(orders) == len(confirmed) and {order["name"]: order["id"] for order in orders} == confirmed
        assert [order["number"] for order in orders if order["status"] == "ready"] == finished
        assert {order["paidCents"] for order in orders} == {100}
        assert max(collections.Counter(order["dueDate"] for order in orders if "slot" in order).values()) <= SLOT_ORDERS
        assert set(leader.ok("favorites.get")["resorts"]) == editor.favorites
        lists.append(orders)
        assert leader.stop() == 0 and leader.cupcaked("verify").returncode == 0
        cluster.nodes.remove(leader)
    assert lists[0] == lists[1] == lists[2]
    return len(confirmed), sum(till.full_count for till in tills)


def test_nothing_confirmed_is_lost_or_doubled():
    quick = [Cluster.kill_the_leader, Cluster.cut_before_a_commit]
    quick += [Cluster.freeze_the_leader, Cluster.cut_after_a_commit]
    round = [*quick, Cluster.delay_a_commit_past_a_takeover, *quick, Cluster.restart_postgresql]
    faults = itertools.cycle([*round, Cluster.promote_the_replica, *round])
    orders, refused_as_full = run(itertools.islice(faults, FAULTS))
    print(f"\n{orders} orders were confirmed through {FAULTS} faults, and {refused_as_full} found their slot full.")
    assert refused_as_full > 0 or FAULTS < 200


def test_it_fails_without_fencing():
    def drop_the_key(cluster):
        cluster.leader()
        cluster.primary.sql("ALTER TABLE cupcaked_log DROP CONSTRAINT cupcaked_log_pkey")

    with pytest.raises(AssertionError):
        run([drop_the_key] + [Cluster.delay_a_commit_past_a_takeover] * 10, is_fenced=False)

"""A scratch PostgreSQL, and daemons that are nodes of a cluster on it."""

import contextlib
import json
import pathlib
import socket
import subprocess
import tempfile

import zmq
from harness import PATIENCE, ROOT, Daemon, until


class Database:
    def __init__(self, directory):
        self.directory = pathlib.Path(directory)

    @property
    def address(self):
        return f"host={self.directory} dbname=cupcaked user=cupcaked"

    def run(self, program, *arguments):
        command = [ROOT / "Scripts/postgres", program, self.directory, *arguments]
        return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, timeout=10 * PATIENCE).stdout

    def start(self):
        self.run("start")
        return self

    def stop(self):
        """As a crash would."""
        if (self.directory / "data/postmaster.pid").exists():
            self.run("pg_ctl", "-D", "data", "-s", "-m", "immediate", "stop")

    def sql(self, statement, user="cupcaked"):
        return self.run("psql", f"{self.address} user={user}", "-XAtqc", statement).strip()


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Node(Daemon):
    def __init__(self, directory, database, shop="main", lease=2, **settings):
        pathlib.Path(directory).mkdir(exist_ok=True)
        super().__init__(directory)
        self.name = self.directory.name
        self.tcp = f"tcp://127.0.0.1:{free_port()}"
        self.cluster = {"database": database, "shop": shop, "node": self.name, "leaseSeconds": lease}
        self.settings = {"listen": [self.endpoint, self.tcp], "feed": [self.feed, "tcp://127.0.0.1:*"]} | settings
        self.configure(self.settings | {"cluster": self.cluster})

    @property
    def leads(self):
        return self.ok("hello")["cluster"]["isLeader"]

    def wait_to_lead(self):
        until(lambda: self.leads)
        return self

    def wait_to_follow(self, leader):
        until(lambda: self.ok("hello")["cluster"]["leader"] == leader.name and self.ok("status")["health"] == "ok")
        return self


@contextlib.contextmanager
def leader_and_standby(lease=300):
    """Two nodes on a database of their own, whose environments name a profile with a staff key for tcp.

    By default the lease is long, so only a clean stop changes the leader.
    """
    (server, server_secret), (client, client_secret) = ([key.decode() for key in zmq.curve_keypair()] for _ in range(2))
    security = {"secretKeyFile": "server.key", "clientsFile": "clients"}
    with contextlib.ExitStack() as stack:
        scratch, *homes = (stack.enter_context(tempfile.TemporaryDirectory(prefix="cupcaked-")) for _ in range(3))
        database = Database(scratch).start()
        stack.callback(database.stop)
        leader, standby = (Node(home, database.address, lease=lease, security=security) for home in homes)
        for node in leader, standby:
            stack.callback(node.kill)
            (node.directory / "server.key").write_text(server_secret)
            (node.directory / "clients").write_text(json.dumps([{"name": "a", "role": "staff", "publicKey": client}]))
            (node.directory / "profile").write_text(json.dumps({"serverKey": server, "secretKey": client_secret}))
            node.environment["CUPCAKE_PROFILE"] = str(node.directory / "profile")
        yield leader.start().wait_to_lead(), standby.start().wait_to_follow(leader)

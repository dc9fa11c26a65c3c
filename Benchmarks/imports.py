"""Times `cupcake order import` for 10,000 and 100,000 rows, each into an empty shop.

Usage: imports.py [FOLDER OF THE PROGRAMS]
"""

import os
import pathlib
import resource
import subprocess
import sys
import tempfile
import time

PROGRAMS = pathlib.Path(sys.argv[1] if len(sys.argv) > 1 else ".build/release").resolve()


def processor_seconds() -> float:
    """The processor time of all the child processes that have ended."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(rows: int, home: pathlib.Path) -> None:
    lines = (f"Vanilla,6,Customer {n},{n} Example Road,Springfield,01101,2099-01-{n % 28 + 1:02}" for n in range(rows))
    (home / "orders.csv").write_text("\n".join(["Flavor,Quantity,Name,Street,City,Zip,Due", *lines]))
    (home / "settings.json").write_text(f'{{"dataDirectory": "data", "listen": ["ipc://{home}/requests.sock"]}}')
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "CUPCAKE_ENDPOINT": f"ipc://{home}/requests.sock"}
    environment |= {f"XDG_{name}": str(home) for name in ["CONFIG_HOME", "DATA_HOME", "STATE_HOME", "RUNTIME_DIR"]}
    log, before = home / "log", processor_seconds()
    with log.open("w") as errors:
        command = [f"{PROGRAMS}/cupcaked", "--config", f"{home}/settings.json"]
        daemon = subprocess.Popen(command, env=environment, stderr=errors)
    try:
        while "ready:" not in log.read_text() and daemon.poll() is None:
            time.sleep(0.01)
        command = [f"{PROGRAMS}/cupcake", "order", "import", "--yes", f"{home}/orders.csv"]
        start = time.monotonic()
        subprocess.run(command, env=environment, check=True)
        elapsed, client = time.monotonic() - start, processor_seconds() - before
    finally:
        daemon.kill()
        daemon.wait()
    total = processor_seconds() - before
    print(f"{rows} rows: {elapsed:.2f} s; processor time {total:.2f} s, of which the client {client:.2f} s", flush=True)


for count in 10_000, 100_000:
    with tempfile.TemporaryDirectory() as directory:
        measure(count, pathlib.Path(directory))

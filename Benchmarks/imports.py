"""Times `cupcake order import` for 10,000 and 100,000 rows: into an empty shop, and then again.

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


def timed(command: list[str], environment: dict[str, str]) -> str:
    """Runs the command, and says how long it took and how much of a processor it used itself."""
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.monotonic()
    subprocess.run(command, env=environment, check=True, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    processor = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return f"{time.monotonic() - start:.2f} s ({processor:.2f} s of processor, {after.ru_maxrss >> 10} MiB)"


def measure(rows: int, home: pathlib.Path) -> None:
    lines = (f"Vanilla,6,Customer {n},{n} Example Street,Springfield,01101,2099-01-{n % 28 + 1:02}" for n in range(rows))
    (home / "orders.csv").write_text("\n".join(["Flavor,Quantity,Name,Street,City,Zip,Due", *lines]))
    (home / "settings.json").write_text(f'{{"dataDirectory": "data", "listen": ["ipc://{home}/requests.sock"]}}')
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "CUPCAKE_ENDPOINT": f"ipc://{home}/requests.sock"}
    environment |= {f"XDG_{name}": str(home) for name in ["CONFIG_HOME", "DATA_HOME", "STATE_HOME", "RUNTIME_DIR"]}
    log = home / "log"
    with log.open("w") as errors:
        command = [f"{PROGRAMS}/cupcaked", "--config", f"{home}/settings.json"]
        daemon = subprocess.Popen(command, env=environment, stderr=errors)
    try:
        while "ready:" not in log.read_text() and daemon.poll() is None:
            time.sleep(0.01)
        command = [f"{PROGRAMS}/cupcake", "order", "import", "--yes", f"{home}/orders.csv"]
        print(f"{rows} rows: {timed(command, environment)}; again: {timed(command, environment)}", flush=True)
    finally:
        daemon.kill()
        daemon.wait()


for count in 10_000, 100_000:
    with tempfile.TemporaryDirectory() as directory:
        measure(count, pathlib.Path(directory))

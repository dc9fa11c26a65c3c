"""Measures cupcaked against its peers, and prints a Markdown table. Benchmarks/README.md explains each row."""

import argparse
import contextlib
import os
import pathlib
import resource
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator

import floods
import report
import servers
import shop_rows
from rows import Rows
from stores import scratch

WORKLOADS = ["1x1", "50x1", "4x128"]
ROWS = [*WORKLOADS, "curve", "gateway", "tap", "feed", "process", "idle", "start", "memory", "scale", "scan"]
OTHER_ROWS = shop_rows.ROWS | {"floods": floods.floods}
ROWS += OTHER_ROWS


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(ROWS)}; all by default")
    parser.add_argument("--rounds", type=int, default=5, help="how many measurements a median is taken of (5)")
    parser.add_argument("--seconds", type=float, default=1.5, help="the length of one measurement (1.5)")
    parser.add_argument("--sizes", type=numbers, default="1000000,10000000", help="of the big stores (%(default)s)")
    parser.add_argument("--subscribers", type=int, default=1000, help="to the feed (1000)")
    parser.add_argument("--peers", default=",".join(servers.SYSTEMS[1:]), help="some of %(default)s; or none")
    parser.add_argument("--keep", type=pathlib.Path, metavar="DIR", help="keep the big stores here for the next run")
    parser.add_argument("--chart", type=pathlib.Path, metavar="FILE", help="where to write the SVG chart")
    given = parser.parse_args()
    given.peers = given.peers.split(",")
    for name in (set(given.rows) - set(ROWS)) | (set(given.peers) - {*servers.SYSTEMS, "none"}):
        parser.error(f"there is no row or peer called {name}")
    if min(given.rounds, given.seconds, given.subscribers, *given.sizes) <= 0:
        parser.error("numbers must be above 0")
    return given


def numbers(text: str) -> list[int]:
    return [int(number) for number in text.split(",")]


def lines(name: str, rows: Rows) -> Iterator[report.Line]:
    if name in WORKLOADS:
        return rows.intake(name)
    return OTHER_ROWS[name](rows) if name in OTHER_ROWS else getattr(rows, name)()


def main() -> None:
    given = arguments()
    # Leaving by an exception stops the servers and removes their directories.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    parent = (given.keep or pathlib.Path(tempfile.gettempdir())).resolve()
    parent.mkdir(parents=True, exist_ok=True)
    file_system = subprocess.check_output(["df", "--output=fstype", parent], text=True).split()[-1]
    if file_system == "tmpfs":
        sys.exit(f"{parent} is in memory, where a sync costs nothing; set TMPDIR to a directory on a disk")

    print(
        f"{len(os.sched_getaffinity(0))} cores, {file_system}, medians of {given.rounds}.\n\n{report.HEADER}",
        flush=True,
    )
    systems = [name for name in servers.SYSTEMS if name in ["cupcaked", *given.peers]]
    with contextlib.nullcontext(parent) if given.keep else scratch(parent) as directory:
        rows = Rows(directory, given.rounds, given.seconds, given.sizes, given.subscribers, systems)
        for name in given.rows or ROWS:
            for line in lines(name, rows):
                print(line, flush=True)
    if rows.rates:
        chart = given.chart or servers.HERE.parent / ".build/benchmarks/throughput.svg"
        chart.parent.mkdir(parents=True, exist_ok=True)
        chart.write_text(report.chart(rows.rates))
        print(f"The chart is in {chart}", file=sys.stderr)


if __name__ == "__main__":
    main()

"""Measure the site. With no names, the figures that are compared from release to release."""

import argparse
import asyncio
import os
import platform
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.bench import Bench
from tests.benchmarks.cpu import cluster, move
from tests.benchmarks.events import events
from tests.benchmarks.first_load import first_load
from tests.benchmarks.history import disk, standings
from tests.benchmarks.importing import importing
from tests.benchmarks.latency import evening, latency
from tests.benchmarks.leaving import leaving
from tests.benchmarks.memory import memory, sockets
from tests.benchmarks.restart import restart
from tests.releases.__main__ import export
from tests.servers import ROOT

USUAL = (move, cluster, evening, restart, standings, disk, memory)
OTHERS = (latency, leaving, importing, events, sockets, first_load)
BENCHMARKS = {run.__name__: run for run in USUAL + OTHERS}


def main():
    options = _options()
    _allow_many_sockets()
    print(f"Python {platform.python_version()}, {platform.platform()}, {os.cpu_count()} cores")
    with TemporaryDirectory() as folder:
        sources = {"this code": ROOT}
        if options.against:
            export(options.against, Path(folder))
            sources[options.against] = Path(folder)
        for run in [BENCHMARKS[name] for name in options.names] or USUAL:
            bench, started = Bench(sources, options.runs, options.scale), time.monotonic()
            bench.announce(run)
            asyncio.run(run(bench))
            bench.report()
            print(f"\n  That took {time.monotonic() - started:.0f} s.", flush=True)


def _options():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(BENCHMARKS))
    parser.add_argument("--against", metavar="COMMIT", help="measure that commit too, turn about")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument(
        "--scale", type=float, default=1, help="shrink each load, such as to 0.1, to see it work"
    )
    options = parser.parse_args()
    if unknown := set(options.names) - set(BENCHMARKS):
        parser.error(f"no benchmark is called {min(unknown)}; there are {', '.join(BENCHMARKS)}")
    return options


def _allow_many_sockets():
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 10_000), hard))


if __name__ == "__main__":
    main()

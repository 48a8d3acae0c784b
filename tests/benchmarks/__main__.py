"""The figures in docs/figures.md. With no names, all of them are measured."""

import argparse
import asyncio
import os
import platform
import sys

from tests.benchmarks.cluster import cluster
from tests.benchmarks.cpu import length, move
from tests.benchmarks.first_load import first_load
from tests.benchmarks.latency import latency
from tests.benchmarks.memory import memory
from tests.benchmarks.overload import evening, joins, restart, sockets, watchers
from tests.benchmarks.report import heading

QUIET = (move, length, latency, memory, first_load, cluster)
BUSY = (restart, watchers, joins, evening, sockets)
BENCHMARKS = {run.__name__: run for run in QUIET + BUSY}


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(BENCHMARKS))
    names = parser.parse_args().names or BENCHMARKS
    if unknown := set(names) - set(BENCHMARKS):
        parser.error(f"no benchmark is called {min(unknown)}; there are {', '.join(BENCHMARKS)}")
    _allow_many_sockets()
    print(f"Python {platform.python_version()}, {platform.platform()}, {os.cpu_count()} cores")
    for name in names:
        heading(BENCHMARKS[name])
        asyncio.run(BENCHMARKS[name]())


def _allow_many_sockets():
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 5000), hard))


if __name__ == "__main__":
    main()

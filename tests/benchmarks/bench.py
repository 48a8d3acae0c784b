"""What a benchmark is given: the versions to measure, how often, and a place for its figures."""

import asyncio
import statistics
import textwrap
from collections import defaultdict
from contextlib import AsyncExitStack, asynccontextmanager

from tests.benchmarks.sites import serving


class Bench:
    def __init__(self, sources, runs=1, scale=1):
        self.sources, self.runs, self.scale = sources, runs, scale
        self.figures = defaultdict(lambda: defaultdict(list))

    def scaled(self, amount):
        return max(1, round(amount * self.scale))

    @asynccontextmanager
    async def sites(self, *, processes=1, env=dict):
        """Serve each version, with the variables that a call of `env` gives."""
        async with AsyncExitStack() as stack:
            yield [
                await stack.enter_async_context(
                    serving(source=source, processes=processes, env=env())
                )
                for source in self.sources.values()
            ]

    def turns(self, items):
        """Yield each item once for every run. A machine's speed drifts, so the order alternates."""
        for run in range(self.runs):
            yield from items[:: -1 if run % 2 else 1]

    def note(self, site, name, value):
        self.figures[name][site.source].append(value)

    def announce(self, benchmark):
        """Print a benchmark's docstring, which is its title and its method."""
        title, _, method = benchmark.__doc__.partition("\n")
        print(f"\n{title}\n{textwrap.fill(' '.join(method.split()), 96)}\n", flush=True)
        if self.scale != 1:
            print(f"  At {self.scale} of that size, so these are not its figures.\n")

    def report(self):
        """Print each figure's median over the runs, with the least and the most."""
        print(" " * 48 + "".join(f"{name:<26}" for name in self.sources).rstrip())
        for name, values in self.figures.items():
            cells = (f"{_summary(values[source]):<26}" for source in self.sources.values())
            print(f"  {name:<46}{''.join(cells)}".rstrip())


async def for_each(sites, prepare):
    """Run the coroutine function `prepare(site)` for all the sites at once."""
    return await asyncio.gather(*map(prepare, sites))


def _summary(values):
    median = f"{statistics.median(values):.2f}"
    return f"{median} ({min(values):.2f} to {max(values):.2f})" if len(values) > 1 else median

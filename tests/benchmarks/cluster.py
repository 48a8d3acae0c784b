import psutil

from tests.benchmarks.cpu import Load, alternate
from tests.benchmarks.latency import SECONDS, fill_and_warm, report, steady_load
from tests.benchmarks.report import figure
from tests.benchmarks.sites import FLOOR, cpu_of, serving
from tests.cluster.parts import PostgreSQL, Redis

RATE = 50  # moves a second: more can saturate two cores that run five programs


async def cluster():
    """Two processes, PostgreSQL and Redis

    Each room has two of its sockets on each process, and all the parts share this machine. CPU
    is that of both processes together, and the floor also runs on two processes and Redis. The
    loads are that of `move`, and the even one of `latency` at half its rate.
    """
    with PostgreSQL() as database, Redis() as redis:
        env = {"DATABASE_URL": database.url, "REDIS_URL": redis.url}
        async with serving(processes=2, env=env) as site:
            async with serving(FLOOR, processes=2, env=env) as bare:
                floor, one = await alternate(
                    Load(bare, await bare.fill_floor()), Load(site, await site.fill(1))
                )
            figure("The floor", floor, "ms")
            figure("A move, one room", one, "ms")
            figure("One room against the floor", one / floor, "×")

            tables = await fill_and_warm(site, rate=RATE)
            postgres = psutil.Process(database.process.pid)
            parts = {
                "Daphne": site.processes,
                "PostgreSQL": [postgres, *postgres.children()],
                "Redis": [psutil.Process(redis.process.pid)],
            }
            before = {name: cpu_of(processes) for name, processes in parts.items()}
            report(", 500 rooms", await steady_load(tables, rate=RATE))
            for name, processes in parts.items():
                spent = cpu_of(processes) - before[name]
                figure(
                    f"CPU of {name} for a move at that rate", 1000 * spent / RATE / SECONDS, "ms"
                )

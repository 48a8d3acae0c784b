"""How figures are printed."""

import textwrap


def heading(benchmark):
    """A benchmark's docstring is its title and its method."""
    title, _, method = benchmark.__doc__.partition("\n")
    print(f"\n{title}\n{textwrap.fill(' '.join(method.split()), 92)}\n", flush=True)


def figure(name, value, unit, *, goal=None):
    verdict = (
        "" if goal is None else f"goal {goal:g} {unit}: {'met' if value <= goal else 'MISSED'}"
    )
    print(f"  {name:<52}{value:>8.2f} {unit:<4}{verdict}".rstrip(), flush=True)

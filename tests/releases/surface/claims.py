"""Which test holds which part of a release's surface."""

HELD = set()


def holds(*lines):
    """Mark a test as the proof of these, written as in a release's surface.txt."""
    HELD.update(parts_of(lines))
    return lambda test: test


def parts_of(lines):
    """A line is a name, and then its fields or arguments."""
    for name, *parts in (line.split() for line in lines if not line.startswith("#")):
        yield name
        yield from (f"{name} {part}" for part in parts)

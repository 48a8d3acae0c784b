"""Seeded evenings of random taps: whatever a page offers is accepted."""

import random
from itertools import count

import pytest

from games.access.presence import presence_in
from games.models import Room
from tests.rooms.controls import Controls
from tests.support import Page, rolled_back, start
from tests.visitor import Visitor

STEPS = 25
PAUSES = (0, 0, 0, 20, 40, 100, 400)
# One try in a while is enough for these.
ANY_TIME = ("rules", "options", "say", "rename", "name", "seating", "speed")
DISRUPTIVE = ("end", "leave", "remove", "new-link", "lock", *ANY_TIME)

_numbers = count()


def action_of(path, fields):
    return fields.get("do") or path.split("/")[-2]


def absent_names():
    room = Room.objects.get()
    presence = presence_in(room)
    return [seat.name for seat in room.roster if not seat.bot and not presence.here(seat)]


def offered(visitor):
    """A name that is typed is a new one."""
    reply = visitor.client.get(Room.objects.get().get_absolute_url())
    for path, fields in Controls(reply).posts():
        if action_of(path, fields) == "join":
            fields["name"] = f"Guest {next(_numbers)}"
        elif action_of(path, fields) == "add":
            fields["names"] = f"Guest {next(_numbers)}"
        yield path, fields


def send(visitor, path, fields):
    reply = visitor.client.post(path, fields)
    shows_a_link = path.endswith(("/seat-link/", "/key/"))
    assert reply.status_code == (200 if shows_a_link else 302), (path, fields, Page(reply).alert)


SEEDS = [0, 1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 7))]


@pytest.mark.parametrize("seed", SEEDS)
def test_whatever_a_page_offers_is_accepted(seated, script, seed):
    rng = random.Random(seed)
    names = ["Ada", "Bo", "Cy"][: 2 + seed % 2]
    visitors = seated(*names, preset="tavern", real_dice="on" if seed % 3 == 0 else "")
    start(script, visitors[0], len(names))
    Room.objects.get().games.update(seed=str(seed))
    visitors.append(Visitor(visitors[0].code))
    tried = set()
    for _ in range(STEPS):
        script.advance(rng.choice(PAUSES))
        if rng.random() < 0.1 and (absent := absent_names()):
            visitors.append(Visitor(Room.objects.get().code).join(absent[0]))
        visitor = rng.choice(visitors)
        posts = [post for post in offered(visitor) if action_of(*post) not in tried & {*ANY_TIME}]
        for post in posts:
            with rolled_back(visitor):
                send(visitor, *post)
        tried |= {action_of(*post) for post in posts}
        if posts:
            weights = [1 if action_of(*post) in DISRUPTIVE else 6 for post in posts]
            send(visitor, *rng.choices(posts, weights)[0])
    assert len(tried) > 10, tried

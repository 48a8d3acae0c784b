"""Whole games, played through the site's own services with dice from a fixed seed."""

import csv
import io
import json
import random
from html import unescape

from django.db.models.signals import post_init
from django.test import Client
from django.utils.html import strip_tags

from games.identity.guests import create_guest
from games.models import By, Game, Room
from games.rooms.services import rooms, seats
from games.rules.moves import Move
from games.rules.record import as_record, replay
from games.rules.ruleset import read_rules
from games.strategy.bots import bot_move
from games.table.services import lineup
from games.table.services.record import record_move


def new_people(*names):
    return [create_guest(name=name) for name in names]


def client_of(person):
    client = Client()
    client.force_login(person)
    return client


def new_room(host, *guests, rules=None, sharing=(), bots=(), **options):
    """`sharing` names those who play on the host's device."""
    ruleset = read_rules(rules or {"preset": "tavern"})
    room = rooms.create_room(person=host, name=host.name, rules=ruleset)
    Room.objects.filter(pk=room.pk).update(**{"hints": False} | options)
    for person, name in [*((guest, guest.name) for guest in guests), *((host, n) for n in sharing)]:
        seats.join(room_id=room.pk, who=person.pk, name=name)
    for strength in bots:
        seats.add_bot(room_id=room.pk, who=host.pk, strength=strength)
    return Room.objects.get(pk=room.pk)


def start(room, seed=0):
    """The same seed gives the same starter and the same dice."""

    def set_seed(instance, **_signal):
        if instance.pk is None:
            instance.seed = f"{seed:064x}"

    post_init.connect(set_seed, Game)
    try:
        lineup.start_game(room_id=room.pk, who=room.owner_id)
    finally:
        post_init.disconnect(set_seed, Game)
    return Room.objects.get(pk=room.pk).game


def play_on(game, moves=None, by=None):
    """Everyone plays as the easy bot does, for so many moves or to the end."""
    rng = random.Random(game.seed)
    until = None if moves is None else game.move_count + moves
    while not game.state.over and game.move_count != until:
        if game.real_dice:
            move = Move("enter", points=rng.choice([0, 0, 750, 800, 1050, 1500]))
        else:
            move = bot_move("easy", game.state, None, rng)
        record_move(game, move, by or (By.BOT if game.mover.bot else By.PERSON))
    return Game.objects.get(pk=game.pk)


def play(room, seed=0, moves=None):
    return play_on(start(room, seed), moves)


def record_of(client, game):
    return client.get(f"/games/{game.public_id}.json").json()


def rows(content, separator=","):
    """A CSV file's lines."""
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig")), delimiter=separator))


def words(reply):
    """A page's text, without its markup."""
    return " ".join(unescape(strip_tags(reply.text)).split())


def sheet_of(browser, game):
    return rows(browser.get(f"/games/{game.public_id}.csv").content)


def enter(*turns):
    return [Move("enter", points=points) for points in turns]


def replayed(record):
    return list(replay(as_record(json.loads(json.dumps(record)))))[-1]

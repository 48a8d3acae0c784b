"""Run inside a site, to give it a past.

An older commit runs this same file, with its own `seed.py` and `tests.history.games`.
"""

import time
from itertools import cycle, islice

from django.db import connection, transaction

from games.history.services import ask_for_review, work_through_queue
from games.models import Game, Person, Player, StoredReview
from games.models.play import new_game_id
from tests.history.games import client_of, new_people, new_room, play

ORIGINALS = 10
# Through the models, 100,000 rows would take minutes.
COPY_TURNS = """
    INSERT INTO games_turn (game_id, player_id, number, outcome, points, lost, score, "by")
    SELECT %s, %s, number, outcome, points, lost, score, "by" FROM games_turn WHERE player_id = %s
"""


@transaction.atomic
def person_with(games, *, players=2, played=0):
    """Make a host with so many Classic games. The first are `played` in full, the rest copied."""
    room = _room(players)
    originals = [play(room, seed) for seed in range(played or min(games, ORIGINALS))]
    _copy_games(list(islice(cycle(originals), max(0, games - len(originals)))))
    return {
        "cookie": client_of(room.owner).cookies["sessionid"].value,
        "path": room.get_absolute_url(),
        "games": [game.get_absolute_url() for game in originals],
    }


def bytes_for_a_game(count):
    """Return what a game adds to the database on average: without its review, and with it."""
    room, empty = _room(2), _bytes_used()
    with transaction.atomic():
        games = [play(room, seed) for seed in range(count)]
    played = _bytes_used()
    for game in games:
        with transaction.atomic():  # The reviewer's thread wakes only once this is done.
            ask_for_review(game=game, asker="benchmark")
            work_through_queue()
    assert StoredReview.objects.filter(accuracies__isnull=False).count() == count
    return (played - empty) / count, (_bytes_used() - empty) / count


@transaction.atomic
def guest_with_rooms(count):
    """Return someone who has finished a game in each of so many rooms, and another guest."""
    guest, rival, heir = new_people("Guest", "Rival", "Heir")
    for seed in range(count):
        play(new_room(guest, rival, rules={"preset": "tavern", "target": 1000}), seed)
    return guest.pk, heir.pk


def depart(guest_id, heir_id, how):
    """Delete or merge a guest, and return the seconds until the server has finished that."""
    from games.people.services import departures  # not in older commits

    guest, started = Person.objects.get(pk=guest_id), time.monotonic()
    if how == "merge":
        departures.merge(guest=guest, person=Person.objects.get(pk=heir_id))
    else:
        departures.delete(person=guest)
    while Person.objects.filter(pk=guest_id).exists():
        time.sleep(0.2)
    return time.monotonic() - started


@transaction.atomic
def event_of(entrants, *, played, playing=False):
    """Make an event at tables of four, whose rounds so far were ended at once."""
    from games.events.selectors import latest_round, sittings_in  # not in older commits
    from games.events.services import entering, rounds
    from games.rooms.house_rules.named import NamedRules
    from games.rules.ruleset import Ruleset
    from games.table.services.play import end_game

    organiser, *people = new_people("Olga", *(f"Entrant {n}" for n in range(entrants)))
    settings = {"table_size": 4, "real_dice": False, "made_by": "", "event_name": "Club night"}
    rules = NamedRules(Ruleset(target=20_000))
    hall = entering.create_event(person=organiser, name="Olga", rules=rules, **settings)
    for person in people:
        entering.join(room_id=hall.pk, who=person.pk, name=person.name)
    for number in range(played + playing):
        rounds.draw_round(room_id=hall.pk, who=organiser.pk, after=None, final=None)
        sittings = sittings_in(latest_round(hall.event))
        for sitting in sittings if number < played else ():
            end_game(room_id=sitting.room.pk, who=organiser.pk)

    def cookie(person):
        return client_of(person).cookies["sessionid"].value

    tables = [
        {
            "code": one.room.code,
            "sessions": {p.seat_id: cookie(p.seat.holders.get().person) for p in one.players},
        }
        for one in (sittings if playing else ())
    ]
    return {"path": hall.get_absolute_url(), "cookie": cookie(organiser), "tables": tables}


def _room(players):
    people = new_people(*(f"Player {number}" for number in range(players)))
    return new_room(*people, rules={"preset": "classic"})


def _copy_games(originals):
    twins = Game.objects.bulk_create(_copy(game, public_id=new_game_id()) for game in originals)
    players = [
        (player, _copy(player, game_id=twin.pk))
        for game, twin in zip(originals, twins, strict=True)
        for player in game.lineup
    ]
    Player.objects.bulk_create(twin for _player, twin in players)
    for old, new in players:
        for entry in old.entries.all() if hasattr(old, "entries") else ():  # not in older commits
            _copy(entry, game_id=new.game_id, player_id=new.pk).save()
    with connection.cursor() as cursor:
        cursor.executemany(COPY_TURNS, [(new.game_id, new.pk, old.pk) for old, new in players])
    # The copies have no moves to review, so each is given an accuracy to draw.
    made = {"accuracies": [0.9] * 4, "version": StoredReview.VERSION}
    StoredReview.objects.bulk_create(
        StoredReview(game=twin, as_of=twin.finished, **made) for twin in twins
    )


def _copy(row, **changes):
    values = {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}
    return type(row)(**values | changes | {"id": None})


def _bytes_used():
    with connection.cursor() as cursor:
        pages, free, size = (
            cursor.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("page_count", "freelist_count", "page_size")
        )
    return (pages - free) * size

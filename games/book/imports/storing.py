"""Storing games that were found, out of sight and in short spells, so that no move waits."""

import time
from collections import Counter
from collections.abc import Iterator

from django.db import transaction
from django.utils.translation import gettext as _

from games.book.imports.found import Found
from games.book.imports.records import moment_in
from games.book.imports.selectors import SeatKey, keys_of, listed_already, seats_by_name
from games.models import (
    By,
    Correction,
    Game,
    Import,
    Match,
    Move,
    Player,
    Room,
    Seat,
    Turn,
)
from games.names import LONGEST_NAME, LONGEST_RULES_NAME, name_key, tidy
from games.rules.engine import MOST_ENTERED
from games.rules.moves import read_move, write_move
from games.rules.playback import play_through
from games.rules.ruleset import write_rules
from games.rules.snapshot import write_state
from games.rules.state import MOST_PLAYERS, State
from games.rules.state import Player as Stands
from games.table.matches import FEWEST_WINS, MOST_WINS
from games.table.services.lineup import save_new_game
from games.table.services.transcript import Written, transcribe
from games.web.refusals import Malformed

SPELL = 0.02  # seconds for which the database is held
PAUSE = 0.03  # A move that SQLite made wait tries again every 25 ms.
ROWS = 250  # in one statement


def in_spells(steps: Iterator[None]) -> None:
    """Run the steps in transactions of a few each, and let others at the database in between."""
    while _spell(steps):
        time.sleep(PAUSE)


@transaction.atomic
def _spell(steps: Iterator[None]) -> bool:
    """Run steps for a short while, and tell whether any may be left."""
    until = time.monotonic() + SPELL
    return any(time.monotonic() > until for _step in steps)


def store(batch: Import, games: list[Found]) -> None:
    in_spells(_steps(batch, sorted(games, key=lambda game: game.finished)))


def _steps(batch: Import, games: list[Found]) -> Iterator[None]:
    room = batch.room
    seats, matches = seats_by_name(room), dict[int, Match]()
    listed = listed_already(room)
    people = {who for who, _origin in listed}
    for found in games:
        lineup = [
            seats.get(key) or _new_seat(batch, seats, key, name)
            for key, name in zip(keys_of(found), found.seats, strict=True)
        ]
        _require_distinct(found, lineup)
        game = _game(room, batch, found)
        game.match = _match(room, found, matches)
        game.lineup = _players(found, lineup)
        moves, turns = transcribe(game, _written(found)) if found.record else ([], [])
        save_new_game(room, game, [list(side.members) for side in game.sides])
        # From another room of this site, a history may have the game already.
        if twice := [who for who in people if (who, found.origin) in listed]:
            game.entries.filter(person__in=twice).delete()
        yield
        for start in range(0, len(moves), ROWS):
            Move.objects.bulk_create(moves[start : start + ROWS])
            Turn.objects.bulk_create(turns[start : start + ROWS])
            yield
        if corrections := _corrections(found, game, moves, seats):
            Correction.objects.bulk_create(corrections)
            Game.objects.filter(pk=game.pk).update(revision=len(corrections))


def _require_distinct(found: Found, lineup: list[Seat]) -> None:
    named = dict(zip(keys_of(found), lineup, strict=True)).values()
    for seat, count in Counter(named).items():
        if count > 1:
            raise Malformed(_("%(name)s has two scores in one game.") % {"name": seat})


def _new_seat(batch: Import, seats: dict[SeatKey, Seat], key: SeatKey, name: str) -> Seat:
    """Make a seat that is not at the table. Typing its name brings it there."""
    used = Counter(seat.colour for seat in seats.values())
    seats[key] = batch.room.seats.create(
        name=name,
        name_key=key[0],
        bot=key[1],
        status=Seat.Status.LEFT,
        colour=min(range(MOST_PLAYERS), key=lambda colour: used[colour]),
    )
    batch.new_seats.append(seats[key].pk)
    batch.save(update_fields=["new_seats"])
    return seats[key]


def _game(room: Room, batch: Import, found: Found) -> Game:
    game = Game(room=room, batch=batch, origin=found.origin, counts=found.counts, seed="")
    game.started, game.finished = found.started, found.finished
    if not (record := found.record):
        game.source, game.rules, game.real_dice = Game.Source.RESULT, room.rules, True
        game.founders, stands = len(found.scores), tuple(map(Stands, found.scores))
        game.snapshot = write_state(State(game.ruleset, stands, None, winner=found.winner))
        return game
    details, rules_name = found.details, found.details.get("rules_name")
    game.source, game.rules = Game.Source.IMPORTED, write_rules(record.rules)
    game.rules_name = tidy(rules_name)[:LONGEST_RULES_NAME] if isinstance(rules_name, str) else ""
    game.founders, game.starts = (
        len(record.players),
        list(record.starts) if any(record.starts) else None,
    )
    game.real_dice = not any(read_move(move).dice for move in record.moves)
    game.hints = details.get("hints") is True
    if record.seed and record.dice_checked and len(record.seed) <= 64:
        game.seed, game.scheme = record.seed, record.scheme
        game.roll_off = details["roll_off"] if record.has_roll_off else []
    return game


def _match(room: Room, found: Found, made: dict[int, Match]) -> Match | None:
    match found.details.get("match"):
        case {"number": int(number), "wins": int(wins)} if FEWEST_WINS <= wins <= MOST_WINS:
            if number not in made:
                made[number] = room.matches.create(wins=wins)
            return made[number]
    return None


def _players(found: Found, seats: list[Seat]) -> list[Player]:
    """Make the players, under the names that they then had."""
    members = [name for team in found.teams for name in team]
    names, sides = members or (found.record.names if found.record else found.seats), found.sides
    return [
        Player(
            seat=seat,
            index=sides[at],
            place=at - sides.index(sides[at]),
            name=tidy(name)[:LONGEST_NAME],
            won=sides[at] == found.winner,
            gone=seat in seats[at + 1 :],
        )
        for at, (seat, name) in enumerate(zip(seats, names, strict=True))
    ]


def _written(found: Found) -> list[Written]:
    assert found.record
    places = range(MOST_PLAYERS)
    return [
        Written(
            write_move(read_move(move)),
            move.get("by") if move.get("by") in By.values else By.PERSON,
            moment_in(move.get("at"), found.finished).isoformat(),
            member=move.get("member") if found.teams and move.get("member") in places else 0,
        )
        for move in found.record.moves
    ]


def _corrections(
    found: Found, game: Game, moves: list[Move], seats: dict[SeatKey, Seat]
) -> list[Correction]:
    """Read those of a record's corrections that fit its moves."""
    listed = found.details.get("corrections")
    if not isinstance(listed, list) or not game.real_dice:
        return []
    steps = play_through(game.first_state, (read_move(move.data) for move in moves))
    entered = {step.after.turns: step.number for step in steps if step.move.do == "enter"}
    made = []
    for one in listed[:ROWS]:
        match one:
            case {"turn": int(turn), "was": int(was), "points": int(points)} if turn in entered:
                if 0 <= min(was, points) <= max(was, points) <= MOST_ENTERED:
                    seat = seats.get((name_key(str(one.get("by"))), ""))
                    at = moment_in(one.get("at"), found.finished)
                    values = {"was": was, "points": points, "seat": seat, "at": at}
                    made.append(Correction(game=game, move=entered[turn], **values))
    return made

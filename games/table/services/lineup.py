"""Who plays: starting a game, seating a newcomer, and a bot standing in."""

import secrets
from contextlib import suppress
from itertools import count

from games.common import access, odds
from games.common.access import Who
from games.common.limits import Limit
from games.common.presence import presence_in
from games.common.refusals import TooMany
from games.models import By, Game, Player, Room, Seat
from games.rules.moves import Move
from games.rules.order import roll_off
from games.rules.ruleset import write_rules
from games.rules.snapshot import write_state
from games.rules.state import MOST_PLAYERS, new_game
from games.table.services.changes import AlreadyDone, changing
from games.table.services.record import record_move, roll
from games.table.services.timer import pause_or_resume, restart_countdown

STAND_IN = "steady"


def start_game(*, room_id: int, who: Who) -> None:
    """Asked for twice, this makes one game."""
    with changing(room_id) as room:
        access.require_starter(room, who, presence_in(room_id))
        if room.playing:
            raise AlreadyDone
        seats = room.next_lineup
        game = Game(
            room=room,
            rules=write_rules(room.ruleset),
            real_dice=room.real_dice,
            hints=room.gives_hints,
            timer=0 if room.real_dice else room.timer,
            founders=len(seats),
            snapshot=write_state(new_game(room.ruleset, len(seats))),
        )
        first = _choose_starter(room, game)
        game.save()
        game.lineup = []
        for seat in seats[first:] + seats[:first]:
            _add_player(room, game, seat)
        _save_countdown(game)
        Room.objects.filter(pk=room_id).update(game=game)
        _ask_for_table(game, who)


def seat_newcomer(*, room_id: int, who: Who, seat_id: int) -> None:
    with changing(room_id) as room:
        presence, seat = presence_in(room_id), access.require_seat(room, seat_id)
        access.require_dealer(room, who, presence, seat)
        game = access.require_game(room)
        record_move(game, Move("join"), By.HOST)
        _add_player(room, game, seat)
        pause_or_resume(game, presence)
        _ask_for_table(game, who)


def stand_in(*, room_id: int, who: Who, seat_id: int) -> None:
    """Let a bot play for someone who is away, until they are back."""
    with changing(room_id) as room:
        seat = access.require_seat(room, seat_id)
        player = access.require_stand_in(room, who, presence_in(room_id), seat)
        set_stand_in(access.require_game(room), player, STAND_IN)


def dismiss_stand_ins(*, room_id: int, people: set[int]) -> None:
    with changing(room_id) as room:
        if game := room.playing:
            for player in game.lineup:
                if player.stand_in and player.person_id in people:
                    set_stand_in(game, player, "")


def remind_solver(game: Game, who: Who) -> None:
    """Its queue may have been full at the start, or lost in a restart."""
    if _lacks_table(game):
        with suppress(TooMany):
            Limit.SOLVES.check(who)
            odds.library().request(game.ruleset)


def set_stand_in(game: Game, player: Player, strength: str) -> None:
    player.stand_in = strength
    player.save(update_fields=["stand_in"])
    if player == game.mover:
        _save_countdown(game)


def _save_countdown(game: Game) -> None:
    if fields := restart_countdown(game):
        game.save(update_fields=fields)


def _choose_starter(room: Room, game: Game) -> int:
    if room.random_start:
        return secrets.randbelow(game.founders)
    # The roll-off counts its rolls down from 0, apart from the game's own.
    numbers = count(0, -1)
    first, rounds = roll_off(game.founders, lambda dice: roll(game.seed, next(numbers), dice))
    game.roll_off = [
        [[(seat - first) % game.founders, face] for seat, face in faces.items()] for faces in rounds
    ]
    return first


def _add_player(room: Room, game: Game, seat: Seat) -> None:
    used = {player.seat.colour for player in game.lineup}
    if seat.colour in used:
        seat.colour = min(set(range(MOST_PLAYERS)) - used)
        seat.save(update_fields=["colour"])
    own = access.seats_of(room, seat.person_id)[:1] == [seat] and not any(
        player.own for player in access.players_of(game, seat.person_id)
    )
    game.lineup.append(
        game.players.create(index=len(game.lineup), seat=seat, person_id=seat.person_id, own=own)
    )


def _ask_for_table(game: Game, who: Who) -> None:
    """Play never waits for the solver, and goes on without it where it is too busy."""
    if _lacks_table(game):
        with suppress(TooMany):
            Limit.SOLVES.spend(who)
            odds.library().request(game.ruleset)


def _lacks_table(game: Game) -> bool:
    wanted = game.hints or any(player.bot == "perfect" for player in game.lineup)
    return wanted and odds.library().table(game.ruleset) is None

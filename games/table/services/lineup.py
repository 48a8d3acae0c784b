"""Who plays: starting a game, seating a newcomer, and withdrawing someone who has left."""

import secrets
from contextlib import suppress
from itertools import count

from games.access import game_rights, seat_rights
from games.access.presence import presence_at, presence_in
from games.access.roles import Who
from games.models import By, Game, HistoryEntry, Match, Player, Room, Seat
from games.models.teams import into_teams
from games.rules.moves import Move
from games.rules.order import roll_off
from games.rules.record import write_roll_off
from games.rules.ruleset import write_rules
from games.rules.snapshot import write_state
from games.rules.state import MOST_PLAYERS
from games.table import matches, odds
from games.table.services.changes import AlreadyDone, changing
from games.table.services.credits import entries_for, list_in_histories
from games.table.services.hints import disclose_hints, hinted_seats
from games.table.services.record import record_move, relieve_mover, roll
from games.table.services.rotation import call_up, in_turn_from
from games.table.timer.services import pause_or_resume, restart_countdown
from games.web.limits import Limit
from games.web.refusals import TooMany


def start_game(*, room_id: int, who: Who) -> None:
    """Start the room's next game. Asked for twice, this makes one."""
    with changing(room_id) as room:
        seats = game_rights.check_start(room, who, presence_in(room))
        if room.playing:
            raise AlreadyDone
        ask_for_table(begin_game(room, seats), who)


def begin_game(room: Room, seats: list[Seat], **particulars: object) -> Game:
    """Make a game under the room's settings its latest. Whatever is played is begun here."""
    hinted, teams = hinted_seats(room, seats), into_teams(seats)
    game = Game(
        room=room,
        rules=write_rules(room.ruleset),
        rules_name=room.rules_name,
        source=Game.Source.PAD if room.real_dice else Game.Source.PLAYED,
        real_dice=room.real_dice,
        hints=bool(hinted),
        timer=0 if room.real_dice or room.unhurried else room.timer,
        unhurried=room.unhurried,
        turn_limit=0 if room.real_dice else room.turn_limit,
        bot_speed=room.bot_speed,
        founders=len(teams),
        match=_match_to_play(room),
        **particulars,
    )
    starter = _choose_starter(room, game, teams)
    first = next(place for place, team in enumerate(teams) if starter in team)
    teams = teams[first:] + teams[:first]
    starts = [max(map(room.start_of, team)) for team in teams]
    game.starts = starts if any(starts) else None
    seats = [seat for team in teams for seat in team]
    for place, seat in enumerate(seats):
        _ready(seat, seats[:place])
    save_new_game(room, game, [[Player(seat=one, name=one.name) for one in team] for team in teams])
    call_up(game.sides[0], teams[0].index(starter))
    game.save(update_fields=restart_countdown(game))
    relieve_mover(game)
    room.game = game
    room.save(update_fields=["game"])
    disclose_hints(room, game, hinted)
    return game


def save_new_game(room: Room, game: Game, sides: list[list[Player]]) -> None:
    """Save a game of any source with its players, and list it in their people's histories."""
    game.snapshot = game.snapshot or write_state(game.first_state)
    game.save()
    for index, members in enumerate(sides):
        for place, player in enumerate(members):
            player.game, player.index, player.place, player.benched = game, index, place, place > 0
    game.lineup = Player.objects.bulk_create(player for members in sides for player in members)
    HistoryEntry.objects.bulk_create(entries_for(room, game, game.lineup))


def seat_newcomer(*, room_id: int, who: Who, seat_id: int) -> None:
    with changing(room_id) as room:
        presence, seat = presence_in(room), seat_rights.require_seat(room, seat_id)
        game_rights.check_deal_in(room, who, presence, seat)
        deal_in(room, game := game_rights.require_game(room), seat)
        ask_for_table(game, who)


def deal_in(room: Room, game: Game, seat: Seat) -> None:
    record_move(game, Move("join"), By.HOST)
    _ready(seat, [player.seat for player in game.lineup])
    game.lineup.append(game.players.create(index=len(game.lineup), seat=seat, name=seat.name))
    list_in_histories(room, game, game.lineup[-1])
    pause_or_resume(game, presence_in(room))


def withdraw(game: Game, player: Player, by: By) -> None:
    """Take someone who has left the room out of the game."""
    if player in game.still_in and not game.finished:
        take_out(game, player, by)
    player.gone = True
    player.save(update_fields=["gone"])


def take_out(game: Game, player: Player, by: By) -> None:
    """End someone's part in a game. Their team plays on while it has another member."""
    side, was_mover = game.sides[player.index], player == game.mover
    if player in (members := in_turn_from(side, 0)) and len(members) > 1:
        player.gone = True
        player.save(update_fields=["gone"])
        call_up(side, side.up.place)
        if was_mover:
            game.save(update_fields=restart_countdown(game))
    else:
        record_move(game, Move("leave", player=player.index), by)
    pause_or_resume(game, presence_at(game))


def ask_for_table(game: Game, who: Who, *, again: bool = False) -> None:
    """Have the rules solved, if hints or a bot need that. Play never waits for it.

    Asking `again` is free: the solver's queue may have been full, or lost in a restart.
    """
    wanted = game.hints or any(player.bot == "perfect" for player in game.lineup)
    if wanted and odds.library().table(game.ruleset) is None:
        with suppress(TooMany):
            (Limit.SOLVES.check if again else Limit.SOLVES.spend)(who)
            odds.library().request(game.ruleset)


def _match_to_play(room: Room) -> Match | None:
    """Return the room's match. One that has been won is followed by another like it."""
    if room.match and matches.score_of(room.match).winner:
        room.match = room.matches.create(wins=room.match.wins)
        room.save(update_fields=["match"])
    return room.match


def _choose_starter(room: Room, game: Game, teams: list[list[Seat]]) -> Seat:
    seats = [seat for team in teams for seat in team]
    if starter := matches.next_starter(room, teams) or room.starter_among(seats):
        return starter
    if room.random_start:
        return teams[secrets.randbelow(len(teams))][0]
    # The roll-off counts its rolls down from 0, apart from the game's own.
    numbers = count(0, -1)
    first, rounds = roll_off(game.founders, lambda dice: roll(game.seed, next(numbers), dice))
    game.roll_off = write_roll_off(game.founders, first, rounds)
    return teams[first][0]


def _ready(seat: Seat, others: list[Seat]) -> None:
    """Give a seat that is about to play a colour that none of the others has."""
    used = {other.colour for other in others if other != seat}
    colour = min(set(range(MOST_PLAYERS)) - used) if seat.colour in used else seat.colour
    if seat.sitting_out or colour != seat.colour:
        seat.colour, seat.sitting_out = colour, False
        seat.save(update_fields=["colour", "sitting_out"])

"""Who may do what. A person is given by id, and is None for a browser without a cookie.

Refusals are worded lazily, since `offers.py` provokes dozens for each viewer and reads none.
"""

from collections.abc import Callable
from datetime import timedelta

from django.utils.translation import gettext_lazy as _

from games.access.presence import GONE, LONG_AWAY, Presence
from games.models import By, Game, Person, Player, Room, Seat
from games.rules.order import close, join
from games.rules.reasons import IllegalMove
from games.rules.state import MOST_PLAYERS, State
from games.web.refusals import Forbidden, Refused, reason

Who = int | None

MOST_SEATS = 40  # players and watchers
NUDGE_EVERY = timedelta(hours=12)

# What someone is to a room


def seats_of(room: Room, who: Who) -> list[Seat]:
    """Holding a seat makes a person a member, whether they play or watch."""
    return [seat for seat in room.roster if who and seat.person_id == who]


def first_seat(room: Room, who: Who) -> Seat | None:
    """A device's first seat is its person's own. The others are friends who share it."""
    return next(iter(seats_of(room, who)), None)


def is_first(room: Room, seat: Seat) -> bool:
    return seat == first_seat(room, seat.person_id)


def players_of(game: Game, who: Who) -> list[Player]:
    return [player for player in game.lineup if who and player.person_id == who]


def is_owner(room: Room, who: Who) -> bool:
    return who is not None and room.owner_id == who


def is_former_host(room: Room, who: Who) -> bool:
    return who is not None and room.former_hosts.filter(person=who).exists()


def is_removed(room: Room, who: Who) -> bool:
    return who is not None and room.seats.filter(person=who, status=Seat.Status.REMOVED).exists()


def is_playing(room: Room, who: Who) -> bool:
    """Still in the game in progress or, between games, seated for the next."""
    places = room.playing.still_in if room.playing else room.next_lineup
    return who is not None and any(place.person_id == who for place in places)


def may_score(room: Room, game: Game, who: Who) -> bool:
    """At a real table, anyone in the game may keep the score."""
    return bool(seats_of(room, who) and (is_owner(room, who) or players_of(game, who)))


def only_keeps_score(room: Room, who: Who) -> bool:
    """A host who works the pad for others."""
    own = first_seat(room, who)
    return bool(room.real_dice and is_owner(room, who) and own and own.sitting_out)


def require_member(room: Room, who: Who) -> list[Seat]:
    if seats := seats_of(room, who):
        return seats
    raise Forbidden(_("Join the room first."))


def require_owner(room: Room, who: Who) -> None:
    if not is_owner(room, who):
        raise Forbidden(_("Only the host can do that."))


def require_host(room: Room, who: Who, presence: Presence) -> None:
    """The owner or, while the owner is away, any player."""
    if not (is_playing(room, who) and not presence.here(room.owner_id)):
        require_owner(room, who)


# The daily challenge


def require_ordinary(room: Room) -> None:
    if room.day:
        raise Forbidden(
            _("The daily challenge is ten rounds alone, with no hints. You can only roll and bank.")
        )


def require_challenger(room: Room, who: Who) -> None:
    """An attempt's table shows the day's dice as they fall, so nobody else comes in."""
    if room.day and not is_owner(room, who):
        raise Forbidden(
            _(
                "A daily challenge opens only for its own player. If that is you, go back to the "
                "device that began it, or sign in. Today’s challenge is on the front page."
            )
        )


def require_sight_of(game: Game, who: Who) -> None:
    if not game.day:
        return
    finished = Room.objects.filter(day=game.day, owner=who, game__finished__isnull=False)
    if who is None or not finished.exists():
        raise Forbidden(
            _("That is a daily challenge. Its dice are shown only to those who have finished it.")
        )


# Seats


def require_seat(room: Room, seat_id: int) -> Seat:
    for seat in room.roster:
        if seat.pk == seat_id:
            return seat
    raise Refused(_("That person is no longer in the room."))


def require_own_seat(room: Room, who: Who, seat_id: int) -> Seat:
    seat = require_seat(room, seat_id)
    if seat not in seats_of(room, who):
        raise Forbidden(_("That is not your seat."))
    return seat


def require_not_removed(room: Room, who: Who) -> None:
    if is_removed(room, who):
        raise Forbidden(
            _("The host removed you from this room. You cannot join it again until they let you.")
        )


def require_free_seat(room: Room, who: Who) -> None:
    if room.locked and not is_owner(room, who):
        raise Forbidden(_("This room is locked. Ask the host to unlock it."))
    if len(room.roster) >= MOST_SEATS:
        raise Refused(_("This room is full: it holds %(most)d people.") % {"most": MOST_SEATS})


def require_seat_for_bot(room: Room, who: Who) -> None:
    require_owner(room, who)
    if room.real_dice:
        raise Refused(_("Bots cannot roll real dice."))
    if len(room.next_lineup) >= MOST_PLAYERS:
        raise Refused(_("All twelve seats are taken."))
    require_free_seat(room, who)


def require_sitter(room: Room, who: Who, presence: Presence, seat: Seat) -> None:
    """Anyone for themselves, the owner for anyone, and whoever acts as host for the absent."""
    if not seat.person_id:
        raise Refused(_("A bot cannot sit out. Remove it instead."))
    if seat.person_id == who:
        return
    if presence.here(seat.person_id):
        require_owner(room, who)
    require_host(room, who, presence)


def require_giver(room: Room, who: Who, presence: Presence, seat: Seat) -> None:
    require_owner(room, who)
    require_unattended(who, presence, seat)


def require_unattended(who: Who, presence: Presence, seat: Seat) -> None:
    if not seat.person_id:
        raise Refused(_("A seat can only go from one person to another."))
    if seat.person_id == who or presence.attends(seat.person_id):
        raise Refused(_("%(name)s is connected, so the seat stays theirs.") % {"name": seat})


def require_successor(room: Room, who: Who, presence: Presence) -> None:
    """Whoever has played here. Failing those, any member, or whoever claims to be the host."""
    if is_owner(room, who) or not presence.away_for(room.owner_id, GONE):
        raise Forbidden(
            _("You can take over only once the host has been gone for three days.")
            if room.unhurried
            else _("You can take over only once the host has been away for five minutes.")
        )
    veterans = room.veterans - {room.owner_id}
    if who in veterans or (not veterans and seats_of(room, who)):
        return
    if veterans or not room.claims.filter(person=who, seat__person=room.owner_id).exists():
        raise Forbidden(_("Only someone who has played in this room can take over as host."))


# Play


def require_starter(room: Room, who: Who, presence: Presence) -> None:
    require_ordinary(room)
    require_host(room, who, presence)
    if all(seat.bot for seat in room.next_lineup):
        if only_keeps_score(room, who):
            raise Refused(_("Add the players before you start the game."))
        raise Refused(_("Take a seat before you start the game."))


def require_game(room: Room) -> Game:
    if room.playing:
        return room.playing
    raise Refused(_("The game is over.") if room.game else _("The game has not started yet."))


def require_mover(game: Game, who: Who) -> None:
    if not players_of(game, who):
        raise Forbidden(_("You are not playing in this game."))
    assert game.mover
    if game.mover.person_id != who:
        raise Forbidden(_("It is %(name)s’s turn, not yours.") % {"name": game.mover})


def require_hints(room: Room, who: Who) -> None:
    require_ordinary(room)
    if room.real_dice:
        raise Refused(_("There are no hints with real dice."))
    if room.hints is False:
        raise Refused(_("The host has turned hints off in this room."))
    if room.playing and not room.playing.hints and not players_of(room.playing, who):
        raise Refused(_("Nobody in this game is playing with hints."))


def require_coach(room: Room, who: Who) -> None:
    require_hints(room, who)
    if not room.is_solo or not is_playing(room, who):
        raise Refused(_("The coach is for your own games alone or against bots."))


def is_coached(room: Room, person: Person | None) -> bool:
    """In the room's latest game, which must count as hinted."""
    if not (person and room.game and room.game.hints and room.gives_coach(person.coach)):
        return False
    return [one.person_id for one in room.game.lineup if not one.seat.bot] == [person.pk]


def require_hurrier(room: Room, who: Who) -> None:
    if not is_owner(room, who) and not players_of(require_game(room), who):
        raise Forbidden(_("You are not playing in this game."))


def require_scorer(room: Room, game: Game, who: Who) -> None:
    if not game.real_dice:
        raise Forbidden(_("That is only for games with real dice. Here the server rolls."))
    if not may_score(room, game, who):
        raise Forbidden(_("You are not playing in this game."))


def can_undo(game: Game) -> bool:
    """A pad with an entry on it. Only End leaves players in a game that nobody has won."""
    state = game.state
    ended = state.over and state.winner is None and state.remaining
    entered = state.turns > len(game.recent) or any(turn[1] != "leave" for turn in game.recent)
    return game.real_dice and (entered or state.last_round == "close") and not ended


def require_skipper(room: Room, who: Who, presence: Presence, seat: Seat) -> None:
    require_ordinary(room)
    game = require_game(room)
    if not is_owner(room, who) and not is_playing(room, who):
        raise Forbidden(_("You are not playing in this game."))
    mover = game.player_at(seat)
    if not mover or mover not in game.still_in:
        raise Refused(_("That player is not in the game."))
    if game.unhurried and not mover.bot:
        _require_overdue(game, presence, mover)
        return
    # The owner's own turn gets its minute's grace, like anyone's.
    hosting = is_owner(room, who) or (
        not presence.here(room.owner_id) and mover.person_id != room.owner_id
    )
    waited = presence.idle(mover.person_id) or presence.away_for(mover.person_id, LONG_AWAY)
    expected = presence.players_in(game)
    if mover not in expected and len(expected) < 2 and not game.real_dice and not seat.bot:
        raise Refused(_("Skipping would leave you playing on alone. Wait, or let a bot stand in."))
    if not hosting and (mover.bot or not waited):
        raise Forbidden(
            _("Only the host can skip %(name)s, unless they have been away for a minute.")
            % {"name": mover}
        )


def _require_overdue(game: Game, presence: Presence, player: Player) -> None:
    """In an unhurried game even the host waits: for three days, or for the limit, if it has one."""
    if game.turn_limit:
        raise Forbidden(
            _("Play can go on without %(name)s only once the time for a turn has run out.")
            % {"name": player}
        )
    if player != game.mover or presence.here(player.person_id):
        raise Forbidden(
            _("Play can go on without %(name)s only once this turn has waited three days.")
            % {"name": player}
        )


def require_nudger(room: Room, who: Who, presence: Presence, seat: Seat) -> Player:
    """Any member. The twelve hours are the nudged player's, whoever nudged them."""
    require_member(room, who)
    game = require_game(room)
    player = game.player_at(seat)
    if not player or player not in game.still_in or player.bot or player.person_id == who:
        raise Refused(_("Only another person in the game can be nudged."))
    if player.nudged and presence.now < player.nudged + NUDGE_EVERY:
        raise Refused(_("%(name)s has been nudged in the last twelve hours.") % {"name": player})
    return player


def require_ender(room: Room, who: Who, presence: Presence) -> None:
    """The owner, or the last player in the room once the others have been gone a minute."""
    require_ordinary(room)
    game = require_game(room)
    others = {player.person_id for player in game.still_in} - {who} | {room.owner_id}
    deserted = all(presence.away_for(other, LONG_AWAY) for other in others)
    if not is_owner(room, who) and not (is_playing(room, who) and deserted):
        raise Forbidden(
            _("Only the host can end the game, unless everyone else has been gone for three days.")
            if game.unhurried
            else _(
                "Only the host can end the game, unless everyone else has been away for a minute."
            )
        )


def require_closer(room: Room, who: Who, presence: Presence) -> None:
    """Whoever may end the game may call its last round instead."""
    require_ender(room, who, presence)
    _require_legal(close, require_game(room))


def require_dealer(room: Room, who: Who, presence: Presence, seat: Seat) -> None:
    require_host(room, who, presence)
    game = require_game(room)
    if game.player_at(seat):
        raise Refused(_("That person is not waiting for a seat in this game."))
    if seat.bot and game.real_dice:
        raise Refused(_("Bots cannot roll real dice."))
    require_space(game)


def require_space(game: Game) -> None:
    _require_legal(join, game)


def _require_legal(move: Callable[[State], State], game: Game) -> None:
    try:
        move(game.state)
    except IllegalMove as broken:
        raise Refused(reason(broken)) from broken


def require_stand_in(room: Room, who: Who, presence: Presence, seat: Seat) -> Player:
    require_host(room, who, presence)
    game = require_game(room)
    if game.real_dice:
        raise Refused(_("Bots cannot roll real dice."))
    player = game.player_at(seat)
    if (
        not player
        or player not in game.still_in
        or player.bot
        or presence.attends(player.person_id)
    ):
        raise Refused(_("A bot can only stand in for a player who is away."))
    if game.unhurried and not (game.turn_limit and _let_last_turn_lapse(player)):
        _require_overdue(game, presence, player)
    return player


def _let_last_turn_lapse(player: Player) -> bool:
    """Or the others would wait out a whole limit in every round, for someone who has gone."""
    return player.turns.order_by("number").values_list("by", flat=True).last() == By.TIMER

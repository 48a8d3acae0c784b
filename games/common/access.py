"""Who may do what. A person is given by id, and is None for a browser without a cookie."""

from django.utils.translation import gettext as _

from games.common.presence import Presence
from games.common.refusals import Forbidden, Refused, reason
from games.models import Game, Player, Room, Seat
from games.rules.order import join
from games.rules.reasons import IllegalMove
from games.rules.state import MOST_PLAYERS

Who = int | None


def seats_of(room: Room, who: Who) -> list[Seat]:
    """Holding a seat makes a person a member, whether they play or watch."""
    return [seat for seat in room.roster if who and seat.person_id == who]


def players_of(game: Game, who: Who) -> list[Player]:
    return [player for player in game.lineup if who and player.person_id == who]


def is_owner(room: Room, who: Who) -> bool:
    return who is not None and room.owner_id == who


def is_playing(room: Room, who: Who) -> bool:
    """Still in the game in progress or, between games, seated for the next."""
    places = room.playing.still_in if room.playing else room.next_lineup
    return who is not None and any(place.person_id == who for place in places)


def may_act_as_host(room: Room, who: Who, presence: Presence) -> bool:
    """The owner or, while the owner is away, any player."""
    return is_owner(room, who) or (is_playing(room, who) and not presence.here(room.owner_id))


def may_score(room: Room, game: Game, who: Who) -> bool:
    """At a real table, anyone in the game may keep the score."""
    return is_owner(room, who) or bool(players_of(game, who) and seats_of(room, who))


def is_removed(room: Room, who: Who) -> bool:
    return who is not None and room.seats.filter(person=who, status=Seat.Status.REMOVED).exists()


def takes_newcomers(game: Game) -> bool:
    return game.state.closer is None and len(game.lineup) < MOST_PLAYERS


def require_member(room: Room, who: Who) -> list[Seat]:
    if seats := seats_of(room, who):
        return seats
    raise Forbidden(_("Join the room first."))


def require_owner(room: Room, who: Who) -> None:
    if not is_owner(room, who):
        raise Forbidden(_("Only the host can do that."))


def require_host(room: Room, who: Who, presence: Presence) -> None:
    if not may_act_as_host(room, who, presence):
        raise Forbidden(_("Only the host can do that."))


def require_welcome(room: Room, who: Who) -> None:
    if is_removed(room, who):
        raise Forbidden(_("The host removed you from this room, so you cannot join it again."))
    if room.locked and not is_owner(room, who):
        raise Forbidden(_("This room is locked. Ask the host to unlock it."))


def require_game(room: Room) -> Game:
    if room.playing:
        return room.playing
    raise Refused(_("The game is over.") if room.game else _("The game has not started yet."))


def require_player(game: Game, who: Who) -> None:
    if not players_of(game, who):
        raise Forbidden(_("You are not playing in this game."))


def require_mover(game: Game, who: Who) -> None:
    require_player(game, who)
    assert game.mover
    if game.mover.person_id != who:
        raise Forbidden(_("It is %(name)s’s turn, not yours.") % {"name": game.mover})


def require_scorer(room: Room, game: Game, who: Who) -> None:
    if not game.real_dice:
        raise Forbidden(_("That is only for games with real dice. Here the server rolls."))
    if not may_score(room, game, who):
        raise Forbidden(_("You are not playing in this game."))


def require_starter(room: Room, who: Who, presence: Presence) -> None:
    require_host(room, who, presence)
    if all(seat.bot for seat in room.next_lineup):
        raise Refused(_("Take a seat before you start the game."))


def require_skipper(room: Room, who: Who, presence: Presence, seat: Seat) -> None:
    game = require_game(room)
    if not is_owner(room, who) and not is_playing(room, who):
        raise Forbidden(_("You are not playing in this game."))
    mover = require_still_in(game, seat)
    # The owner's own turn gets its minute's grace, like anyone's.
    hosting = is_owner(room, who) or (
        may_act_as_host(room, who, presence) and mover.person_id != room.owner_id
    )
    if not hosting and (mover.bot or not presence.long_away(mover.person_id)):
        raise Forbidden(
            _("Only the host can skip %(name)s, unless they have been away for a minute.")
            % {"name": mover}
        )
    alone = not presence.here(mover.person_id) and len(presence.players_here(game)) < 2
    if alone and not game.real_dice and not seat.bot:
        raise Refused(
            _("Skipping would leave you playing on alone. Wait, or end the game with no winner.")
        )


def require_ender(room: Room, who: Who, presence: Presence) -> None:
    """The owner, or the last player in the room once the others have been gone a minute."""
    game = require_game(room)
    others = [player.person_id for player in game.still_in if player.person_id != who]
    if is_owner(room, who) or (
        is_playing(room, who) and all(map(presence.long_away, [*others, room.owner_id]))
    ):
        return
    raise Forbidden(
        _("Only the host can end the game, unless everyone else has been away for a minute.")
    )


def require_dealer(room: Room, who: Who, presence: Presence, seat: Seat) -> None:
    require_host(room, who, presence)
    game = require_game(room)
    if game.player_at(seat):
        raise Refused(_("That person is not waiting for a seat in this game."))
    try:
        join(game.state)
    except IllegalMove as broken:
        raise Refused(reason(broken)) from broken


def require_stand_in(room: Room, who: Who, presence: Presence, seat: Seat) -> Player:
    require_host(room, who, presence)
    game = require_game(room)
    if game.real_dice:
        raise Refused(_("Bots cannot roll real dice."))
    player = game.player_at(seat)
    if not player or player not in game.still_in or player.bot or presence.here(player.person_id):
        raise Refused(_("A bot can only stand in for a player who is away."))
    return player


def require_giver(room: Room, who: Who, presence: Presence, seat: Seat) -> None:
    require_owner(room, who)
    if not seat.person_id:
        raise Refused(_("A seat can only go from one person to another."))
    if seat.person_id == who or presence.here(seat.person_id):
        raise Refused(_("%(name)s is connected, so the seat stays theirs.") % {"name": seat})


def require_still_in(game: Game, seat: Seat) -> Player:
    player = game.player_at(seat)
    if not player or player not in game.still_in:
        raise Refused(_("That player is not in the game."))
    return player


def require_seat(room: Room, seat_id: int) -> Seat:
    for seat in room.roster:
        if seat.pk == seat_id:
            return seat
    raise Refused(_("That person is no longer in the room."))

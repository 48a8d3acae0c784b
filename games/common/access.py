"""Who may do what. A person is given by id, and is None for a browser without a cookie."""

from django.utils.translation import gettext as _

from games.common.presence import Presence
from games.common.refusals import Forbidden, Refused
from games.models import Game, Player, Room, Seat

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


def is_alone(game: Game, presence: Presence) -> bool:
    """Whether skipping the mover would leave one person playing on against absent people."""
    assert game.mover
    return not presence.here(game.mover.person_id) and len(presence.players_here(game)) < 2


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


def require_skipper(room: Room, game: Game, who: Who, presence: Presence) -> None:
    assert game.mover
    mover = game.mover
    if not is_owner(room, who) and not is_playing(room, who):
        raise Forbidden(_("You are not playing in this game."))
    # The owner's own turn gets its minute's grace, like anyone's.
    hosting = is_owner(room, who) or (
        may_act_as_host(room, who, presence) and mover.person_id != room.owner_id
    )
    if not hosting and (mover.bot or not presence.long_away(mover.person_id)):
        raise Forbidden(
            _("Only the host can skip %(name)s, unless they have been away for a minute.")
            % {"name": mover}
        )
    if not game.real_dice and not mover.seat.bot and is_alone(game, presence):
        raise Refused(
            _("Skipping would leave you playing on alone. Wait, or end the game with no winner.")
        )


def require_ender(room: Room, game: Game, who: Who, presence: Presence) -> None:
    """The owner, or the last player in the room once the others have been gone a minute."""
    others = [player.person_id for player in game.still_in if player.person_id != who]
    if is_owner(room, who) or (
        is_playing(room, who) and all(map(presence.long_away, [*others, room.owner_id]))
    ):
        return
    raise Forbidden(
        _("Only the host can end the game, unless everyone else has been away for a minute.")
    )

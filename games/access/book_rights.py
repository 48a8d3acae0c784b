"""Who may put a room's book right. Each `check_` raises a refusal, or lets the action go ahead."""

from django.utils.translation import gettext_lazy as _

from games.access import game_rights, roles
from games.access.roles import Who
from games.models import Game, Player, Room, Seat, SeatJoin
from games.web.refusals import Forbidden, Refused


def check_keep(room: Room, who: Who) -> None:
    roles.require_company(room)
    roles.require_host(room, who)


def check_correct(room: Room, game: Game, who: Who) -> None:
    """Allow whoever may work the pad during the game, and a host afterwards."""
    if not game.real_dice or not game.has_moves:
        raise Forbidden(_("Only a score sheet of real dice can be corrected."))
    if not game.finished:
        game_rights.check_pad(room, game, who)
    elif not roles.acts_as_host(room, who):
        raise Forbidden(_("Once a game is over, only the host can correct it."))


def check_delete(game: Game, who: Who) -> None:
    """Allow someone whose game it is alone. A daily stays, or it could be played again."""
    seats = {player.seat_id for player in game.lineup if not player.seat.bot}
    entries = list(game.entries.values_list("person", "played"))
    if game.day or len(seats) > 1 or entries != [(who, True)]:
        raise Forbidden(_("You can delete only a game that you played alone or against bots."))
    if not game.finished:
        raise Refused(_("End the game before you delete it."))


def joinable(room: Room) -> list[Seat]:
    seats = room.seats.filter(bot="").exclude(name="").exclude(status=Seat.Status.REMOVED)
    in_use = seats.exclude(status=Seat.Status.LEFT, players=None)
    return list(in_use.order_by("name_key", "pk"))


def check_join(room: Room, seat: Seat, into: Seat) -> None:
    if seat == into or not {seat, into} <= set(joinable(room)):
        raise Refused(_("Choose two different people of this room."))
    if Player.objects.filter(seat=seat, game__players__seat=into).exists():
        raise Refused(
            _("%(name)s and %(other)s have played each other, so they are not one person.")
            % {"name": seat, "other": into}
        )


def yet_to_agree(room: Room, proposal: SeatJoin) -> list[Seat]:
    """Return those of the two seats that have people, none of whom has agreed."""
    people = {seat: room.holders.people(seat) for seat in (proposal.seat, proposal.into)}
    return [seat for seat, own in people.items() if own and set(own).isdisjoint(proposal.agreed)]

"""Getting a seat to another browser: its player's new one, or a friend's."""

from django.utils.translation import gettext as _

from games.access import access
from games.access.access import Who
from games.access.presence import presence_in
from games.models import ChatLine, Game, Person, Room, Seat
from games.rooms.selectors import seats_claimed
from games.signals import RightsChanged, publish
from games.table.announcements import announce
from games.table.services.changes import AlreadyDone, changing
from games.table.services.lineup import choose_own_player
from games.table.services.stand_ins import set_stand_in
from games.table.timer.services import pause_or_resume, restart_countdown
from games.web.refusals import Refused

CLAIMS_KEPT = 3  # for one seat: the host is not asked more often than this at once


def claim_seat(room: Room, person: Person, seat: Seat) -> None:
    """Ask the host whether this person is the one whose seat it is."""
    assert seat.person
    name = {"name": seat}
    if presence_in(room).attends(seat.person_id):
        raise Refused(
            _(
                "Someone here is already called %(name)s. Choose another name. If that is you, "
                "close the room on your other device, and try again in a minute."
            )
            % name
        )
    if seat.person.username and access.is_first(room, seat):
        raise Refused(
            _(
                "Someone here is already called %(name)s, and has a password. If that is you, "
                "sign in to get your seat back. If not, choose another name."
            )
            % name
        )
    if access.is_owner(room, person.pk):
        raise Refused(
            _(
                "Someone here is already called %(name)s. To play their seat on this device, "
                "move it here under Players."
            )
            % name
        )
    room.claims.filter(person=person).delete()
    room.claims.create(person=person, seat=seat)
    for earlier in seat.claims.order_by("-pk")[CLAIMS_KEPT:]:
        earlier.delete()


def answer_claim(*, room_id: int, who: Who, claim_id: int, yes: bool, alone: bool = False) -> None:
    with changing(room_id) as room:
        access.require_owner(room, who)
        claim = room.claims.filter(pk=claim_id, refused=False).first()
        if not claim:
            raise AlreadyDone
        if yes:
            seat = access.require_seat(room, claim.seat_id)
            access.require_unattended(who, presence_in(room), seat)
            return_seats(room, [seat] if alone else seats_claimed(room, seat), claim.person_id)
        elif access.seats_of(room, claim.person_id):
            claim.delete()
        else:
            claim.refused = True
            claim.save(update_fields=["refused"])


def return_seats(room: Room, seats: list[Seat], heir: int) -> None:
    for seat in seats:
        _return_seat(room, seat, heir)


def _return_seat(room: Room, seat: Seat, heir: int) -> None:
    """The same player in a new browser: all that is theirs in this room follows the seat."""
    holder = seat.person_id
    if access.is_first(room, seat) and (former := room.former_hosts.filter(person=holder).first()):
        room.former_hosts.create(person_id=heir, until=former.until)
    ChatLine.objects.filter(seat=seat, author=holder).update(author=heir)
    played = Game.objects.filter(players__seat=seat, players__person=holder).distinct()
    _move_seat(room, seat, heir, list(played.filter(finished__isnull=False)))


def move_seat(*, room_id: int, who: Who, seat_id: int, to_seat_id: int) -> None:
    """To another member's device. Its past games stay with whoever played them."""
    with changing(room_id) as room:
        access.require_owner(room, who)
        seat = access.require_seat(room, seat_id)
        heir = access.require_seat(room, to_seat_id).person_id
        if not heir or heir == seat.person_id:
            raise Refused(_("A seat can only go from one person to another."))
        access.require_unattended(who, presence_in(room), seat)
        _move_seat(room, seat, heir, past_games=[])


def _move_seat(room: Room, seat: Seat, heir: int, past_games: list[Game]) -> None:
    holder = seat.person_id
    assert holder
    seat.person_id = heir
    seat.save(update_fields=["person"])
    seat.claims.all().delete()
    for past in past_games:
        _move_part(past, seat, holder)
    if game := room.playing:
        _move_part(game, seat, holder)
        if (player := game.player_at(seat)) and player.stand_in:
            set_stand_in(game, player, "")
        elif player and player == game.mover:
            game.save(update_fields=restart_countdown(game))
        pause_or_resume(game, presence_in(room))
    announce(seat, ChatLine.Kind.GIVEN)
    publish(RightsChanged(holder))
    publish(RightsChanged(heir))


def _move_part(game: Game, seat: Seat, holder: int) -> None:
    for player in access.players_of(game, holder):
        if player.seat_id == seat.pk:
            player.person_id, player.own, player.passed_over = seat.person_id, False, None
            player.scored_only = False
            player.save(update_fields=["person", "own", "scored_only", "passed_over"])
    for person in (holder, seat.person_id):
        choose_own_player(game, person)

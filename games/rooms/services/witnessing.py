"""Coming to a seat on a witness's word, and overruling that word."""

import secrets
from datetime import timedelta

from django.utils.translation import gettext as _

from games import clock
from games.access import roles, seat_rights
from games.access.presence import presence_in
from games.access.roles import Who
from games.identity.tokens import hash_of_token
from games.models import By, ChatLine, HistoryEntry, Holder, Room, Seat, SeatLink, Veto
from games.rooms.selectors import find_seat_link
from games.rooms.services import occupancy
from games.signals import claimed
from games.table.announcements import announce
from games.table.services.changes import AlreadyDone, changing
from games.web.limits import Limit
from games.web.refusals import Forbidden, NotFound, Refused

MOST_CLAIMS = 3  # that wait for one seat
MOST_LINKS = 10  # that work for one seat
LINK_LIFE = timedelta(days=30)

# Asking


def ask(*, room_id: int, who: int, seat_id: int) -> None:
    """Say "I am Bo"."""
    with changing(room_id) as room:
        claim(room, seat_rights.require_seat(room, seat_id), who)


def claim(room: Room, seat: Seat, who: int) -> None:
    if who in room.holders.people(seat) or seat.claims.waiting().filter(person=who).exists():
        raise AlreadyDone
    seat_rights.check_claim(room, who, seat)
    if seat.claims.waiting().count() >= MOST_CLAIMS:
        raise Refused(
            _("Several devices already ask for that seat. Ask the host for %(name)s’s link.")
            % {"name": seat}
        )
    Limit.CLAIMS.spend(room.pk)
    room.claims.filter(person=who).delete()
    claimed.send(None, claim=room.claims.create(person_id=who, seat=seat))


def withdraw_claim(*, room_id: int, who: Who) -> None:
    with changing(room_id) as room:
        if not room.claims.filter(person=who).delete()[0]:
            raise AlreadyDone


def answer(*, room_id: int, who: Who, claim_id: int, yes: bool) -> None:
    """Answer "Is this Bo?"."""
    with changing(room_id) as room:
        roles.require_witness(room, who)
        if not (asked := room.claims.waiting().filter(pk=claim_id).first()):
            raise AlreadyDone
        if yes:
            _let_in(room, occupancy.bring_to_table(room, asked.seat), asked.person_id, who)
        else:
            asked.refused = True
            asked.save(update_fields=["refused"])


# A seat's link


def make_link(*, room: Room, who: Who, seat_id: int) -> str:
    """Return a new token for a seat. Earlier ones go on working, until any of them is used."""
    seat = seat_rights.checked(seat_rights.check_give, room, who, seat_id)
    assert who
    token = secrets.token_urlsafe(24)
    expires = clock.now() + LINK_LIFE
    seat.links.create(witness_id=who, token_hash=hash_of_token(token), expires=expires)
    seat.links.filter(pk__in=seat.links.order_by("-pk").values("pk")[MOST_LINKS:]).delete()
    return token


def require_usable(link: SeatLink | None) -> SeatLink:
    if not link or link.used or link.witness_id not in roles.witnesses(link.seat.room):
        raise NotFound(_("This link has been used or has run out. Ask the host for a new one."))
    return link


def use_link(*, room_id: int, who: int, token: str) -> None:
    with changing(room_id) as room:
        link = find_seat_link(token)
        if link and who in room.holders.people(link.seat):
            raise AlreadyDone
        link = require_usable(link)
        seat = seat_rights.require_seat(room, link.seat_id)
        _let_in(room, seat, who, link.witness_id)


def _let_in(room: Room, seat: Seat, who: int, by: Who) -> None:
    witness = roles.require_witness(room, by)
    if who in room.holders.people(witness):
        raise Forbidden(_("Somebody else must say who you are."))
    seat_rights.check_claim(room, who, seat)
    for spare in roles.own_seats(room, who):
        spare.typed.filter(holders=None).exclude(pk=seat.pk).update(typist=seat)
        occupancy.give_up(room, spare, who, By.PERSON)
    earlier, keepers = room.holders.people(seat), room.holders.keepers(seat)
    holder = occupancy.hold(room, seat, who, witness)
    if seat.typist and seat.typist not in room.roster:
        occupancy.end_loan(room, seat, to=seat.typist)
    until = None if earlier else clock.now() + seat_rights.SETTLED_AFTER
    for person_id in set(keepers) - {who}:
        holder.vetoes.create(person_id=person_id, until=until, seen=person_id == by)
    seat.links.update(used=True)
    inherit_games(holder)
    announce(seat, ChatLine.Kind.LET_IN, other=witness)


def inherit_games(holder: Holder) -> None:
    """List the seat's games in a newcomer's history, and those whose score it only kept."""
    seat, theirs = holder.seat, HistoryEntry.objects.filter(person=holder.person_id)
    scored = HistoryEntry.objects.filter(played=False, player__seat__typist=seat)
    kept = {entry.game_id: (entry.player, False) for entry in scored.select_related("player")}
    played = {player.game_id: (player, True) for player in seat.players.order_by("index")}
    theirs.filter(game__in=seat.players.values("game"), played=False).delete()
    listed, unfinished = set(theirs.values_list("game", flat=True)), seat.room.playing
    HistoryEntry.objects.bulk_create(
        HistoryEntry(
            person_id=holder.person_id,
            game_id=game_id,
            player=player,
            played=is_own,
            inherited_by=None if unfinished and unfinished.pk == game_id else holder,
        )
        for game_id, (player, is_own) in (kept | played).items()
        if game_id not in listed
    )


# Overruling


def veto(*, room_id: int, who: Who, holder_id: int) -> None:
    """Undo a witness's word, as the earlier browser. The newcomer keeps what they played since."""
    with changing(room_id) as room:
        right = Veto.objects.filter(holder=holder_id, holder__seat__room=room, person=who).first()
        if not right:
            raise AlreadyDone
        if not right.stands:
            raise Refused(_("That was more than a week ago, so the seat is now theirs."))
        seat = next(
            (one for one in room.roster if one.pk == right.holder.seat_id), right.holder.seat
        )
        if right.until and not seat.typist_id:
            seat.typist = next(iter(roles.own_seats(room, who)), None)
        seat.borrower = None  # The newcomer may have lent it to another browser of theirs.
        seat.save(update_fields=["typist", "borrower"])
        # It may have vouched for more browsers as this seat, too.
        unseen = Veto.objects.filter(person=who, seen=False).values("holder")
        later = seat.holders.filter(witness=seat, pk__gt=holder_id, pk__in=unseen)
        for holder in [right.holder, *later]:
            holder.inherited.all().delete()
            _shut_out(room, seat, holder)


def accept(*, room: Room, who: Who, holder_id: int) -> None:
    """Put away the news that someone was let in. It can still be undone, under Players."""
    Veto.objects.filter(holder=holder_id, holder__seat__room=room, person=who).update(seen=True)


def shut_out(*, room_id: int, who: Who, holder_id: int) -> None:
    """Put out a browser that a witness has lately let in, as a host. Its history stays."""
    with changing(room_id) as room:
        roles.require_host(room, who)
        if not (holder := Holder.objects.filter(pk=holder_id, seat__room=room).first()):
            raise AlreadyDone
        seat_rights.check_shut_out(room, who, presence_in(room), holder)
        _shut_out(room, seat_rights.require_seat(room, holder.seat_id), holder)


def _shut_out(room: Room, seat: Seat, holder: Holder) -> None:
    """End a hold that should not have been given, and dismiss the hosts that it appointed."""
    if roles.is_owner(room, holder.person_id):
        raise Forbidden(_("The room’s owner is always a host."))
    occupancy.let_go(room, seat, holder.person_id)
    announce(seat, ChatLine.Kind.SHUT_OUT)
    owners = roles.owners_seat(room)
    for other in room.roster:
        if other.host and other.appointer_id == holder.person_id and other != owners:
            occupancy.set_host(other, host=False, by=None)

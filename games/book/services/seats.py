"""Joining two seats that are one person, such as "Gran" and "Grandma"."""

from django.db.models import Q
from django.utils.translation import gettext as _

from games.access import book_rights
from games.access.roles import Who
from games.models import ChatLine, Correction, Holder, Holders, Import, Room, Seat, SeatJoin
from games.rooms.selectors import joins_in
from games.rooms.services import occupancy
from games.rooms.services.witnessing import inherit_games
from games.signals import RightsChanged, publish
from games.table.announcements import announce
from games.table.services.changes import AlreadyDone, changing
from games.web.refusals import Forbidden, Refused


def propose(*, room_id: int, who: Who, seat_id: int, into_id: int) -> None:
    """Join two seats under the second one's name, at once or when their people have agreed."""
    with changing(room_id) as room:
        book_rights.check_keep(room, who)
        seats = room.seats.in_bulk([seat_id, into_id])
        if len(seats) < 2:
            raise Refused(_("Choose two different people of this room."))
        book_rights.check_join(room, seats[seat_id], seats[into_id])
        pair = [seat_id, into_id]
        SeatJoin.objects.filter(seat__in=pair, into__in=pair).delete()
        proposal = SeatJoin.objects.create(seat=seats[seat_id], into=seats[into_id], agreed=[who])
        _join_if_agreed(room, proposal)


def answer(*, room_id: int, who: Who, proposal_id: int, yes: bool) -> None:
    """Agree or decline, as a person of either seat. A host may withdraw the proposal too."""
    with changing(room_id) as room:
        if not (proposal := next((one for one in joins_in(room) if one.pk == proposal_id), None)):
            raise AlreadyDone
        if not any(who in room.holders.people(seat) for seat in (proposal.seat, proposal.into)):
            if yes:
                raise Forbidden(_("That is not your seat."))
            book_rights.check_keep(room, who)
        if not yes:
            proposal.delete()
            return
        book_rights.check_join(room, proposal.seat, proposal.into)
        proposal.agreed.append(who)
        proposal.save(update_fields=["agreed"])
        _join_if_agreed(room, proposal)


def _join_if_agreed(room: Room, proposal: SeatJoin) -> None:
    if book_rights.yet_to_agree(room, proposal):
        return
    name, key = proposal.into.name, proposal.into.name_key
    # The row that stays is the one in play, or else the one at the table.
    playing = [player.seat for player in room.playing.lineup] if room.playing else []
    pair = proposal.into, proposal.seat
    kept, spare = sorted(pair, key=lambda seat: (seat not in playing, seat not in room.roster))
    for person_id in room.holders.hands(kept) + room.holders.hands(spare):
        publish(RightsChanged(person_id))
    _pass_on(spare, kept)
    if spare in room.roster:
        room.roster.remove(spare)
        kept.status = Seat.Status.TAKEN
    if kept.typist_id in (None, spare.pk):
        kept.typist_id = spare.typist_id if spare.typist_id != kept.pk else None
    if kept.borrower_id == spare.pk:
        kept.borrower = None
    kept.host, kept.regular = kept.host or spare.host, kept.regular or spare.regular
    spare.delete()
    if kept.status == Seat.Status.TAKEN:
        occupancy.require_free(room, name, kept)
    kept.name, kept.name_key = name, key
    kept.save()
    kept.players.filter(game__finished=None).update(name=name)
    room.holders = Holders.read(room.pk)
    for holder in kept.holders.all():
        inherit_games(holder)
    announce(kept, ChatLine.Kind.JOINED)


def _pass_on(spare: Seat, kept: Seat) -> None:
    """Point all that names one seat at the other."""
    spare.players.update(seat=kept)
    spare.holders.exclude(person__in=kept.holders.values("person")).update(seat=kept)
    others = Seat.objects.exclude(Q(pk=kept.pk) | Q(pk=spare.pk))
    for rows, field in (
        (others, "typist"),
        (others, "borrower"),
        (Holder.objects, "witness"),
        (ChatLine.objects, "seat"),
        (ChatLine.objects, "other"),
        (Correction.objects, "seat"),
        (Import.objects, "seat"),
    ):
        rows.filter(**{field: spare}).update(**{field: kept})

"""Taking, leaving and passing on a room's seats."""

from collections import Counter

from django.utils.translation import gettext as _

from games import clock
from games.common import access
from games.common.access import Who
from games.common.announcements import announce
from games.common.events import RightsChanged, publish
from games.common.presence import presence_in
from games.common.refusals import Forbidden, Refused
from games.models import By, ChatLine, Game, Person, Room, Seat
from games.names import name_key
from games.rules.moves import Move
from games.rules.state import MOST_PLAYERS
from games.table.bots import BOTS
from games.table.services.changes import AlreadyDone, changing
from games.table.services.lineup import set_stand_in
from games.table.services.record import record_move
from games.table.services.timer import pause_or_resume

MOST_SEATS = 40  # players and watchers


def join(*, room_id: int, person: Person, name: str) -> None:
    """Take a seat. Under a second name, take one more on the same device."""
    with changing(room_id) as room:
        held = access.seats_of(room, person.pk)
        if any(seat.name_key == name_key(name) for seat in held):
            raise AlreadyDone
        access.require_welcome(room, person.pk)
        _take_seat(room, name, person=person)
        keep_hosted(room)
        if not held:
            publish(RightsChanged(person.pk))


def add_bot(*, room_id: int, who: Who, strength: str) -> None:
    with changing(room_id) as room:
        access.require_owner(room, who)
        if room.real_dice:
            raise Refused(_("Bots cannot roll real dice."))
        if len(room.roster) >= MOST_PLAYERS:
            raise Refused(_("All twelve seats are taken."))
        base = BOTS[strength].name
        names = (f"{base} {n}" if n > 1 else base for n in range(1, MOST_SEATS))
        _take_seat(room, next(name for name in names if not is_taken(room, name)), bot=strength)


def leave(*, room_id: int, who: Who, seat_id: int) -> None:
    with changing(room_id) as room:
        seat = access.require_seat(room, seat_id)
        if seat not in access.seats_of(room, who):
            raise Forbidden(_("That is not your seat."))
        vacate(room, seat, Seat.Status.LEFT, By.PERSON)


def remove(*, room_id: int, who: Who, seat_id: int) -> None:
    """Put someone out for good, with every seat on their device."""
    with changing(room_id) as room:
        access.require_owner(room, who)
        seat = access.require_seat(room, seat_id)
        if seat.bot or seat.person_id == who:
            vacate(room, seat, Seat.Status.LEFT, By.HOST)
            return
        for held in access.seats_of(room, seat.person_id):
            vacate(room, held, Seat.Status.REMOVED, By.HOST)
            announce(held, ChatLine.Kind.REMOVED)


def hand_over(*, room_id: int, who: Who, seat_id: int) -> None:
    with changing(room_id) as room:
        access.require_owner(room, who)
        seat = access.require_seat(room, seat_id)
        if seat.person_id in (None, who):
            raise Refused(_("Only someone on another device can take over as host."))
        _make_owner(room, seat)


def give_back(*, room_id: int, who: Who, seat_id: int, to_seat_id: int) -> None:
    """Give a seat to its player's new browser, which has joined under some other name.

    The game in progress goes with the seat. Past games stay with whoever held it.
    """
    with changing(room_id) as room:
        access.require_owner(room, who)
        seat, spare = access.require_seat(room, seat_id), access.require_seat(room, to_seat_id)
        holder, heir = seat.person_id, spare.person_id
        if not holder or not heir or holder == heir:
            raise Refused(_("A seat can only go from one person to another."))
        access.require_giver(room, who, presence_in(room_id), seat)
        seat.person_id = heir
        seat.save(update_fields=["person"])
        if room.playing:
            _give_part(room.playing, seat)
        if heir != who and not spare.players.exists():
            vacate(room, spare, Seat.Status.LEFT, By.HOST)
        announce(seat, ChatLine.Kind.GIVEN)
        publish(RightsChanged(holder))
        publish(RightsChanged(heir))


def rename(*, room_id: int, who: Who, seat_id: int, name: str) -> None:
    with changing(room_id) as room:
        seat = access.require_seat(room, seat_id)
        if seat not in access.seats_of(room, who):
            raise Forbidden(_("That is not your seat."))
        if name_key(name) != seat.name_key:
            _require_free(room, name)
        seat.name, seat.name_key = name, name_key(name)
        seat.save(update_fields=["name", "name_key"])


def vacate(room: Room, seat: Seat, status: Seat.Status, by: By) -> None:
    if game := room.playing:
        for player in game.still_in:
            if player.seat_id == seat.pk:
                record_move(game, Move("leave", player=player.index), by)
                pause_or_resume(game, presence_in(room.pk))
    seat.status = status
    seat.save(update_fields=["status"])
    room.roster.remove(seat)
    keep_hosted(room)
    if seat.person_id:
        publish(RightsChanged(seat.person_id))


def keep_hosted(room: Room) -> None:
    """A room whose owner has gone passes to whoever has been in it longest."""
    heir = next((seat for seat in room.roster if seat.person_id), None)
    if heir and not access.seats_of(room, room.owner_id):
        _make_owner(room, heir)


def is_taken(room: Room, name: str) -> bool:
    playing = [player.seat for player in room.playing.lineup] if room.playing else []
    return any(seat.name_key == name_key(name) for seat in room.roster + playing)


def _take_seat(room: Room, name: str, *, person: Person | None = None, bot: str = "") -> None:
    if len(room.roster) >= MOST_SEATS:
        raise Refused(_("This room is full: it holds %(most)d people.") % {"most": MOST_SEATS})
    # Coming back under the same name, a player finds their old seat and its tally.
    holder = {"room": room, "person": person, "bot": bot, "name_key": name_key(name)}
    seat = Seat.objects.filter(status=Seat.Status.LEFT, **holder).first() or Seat(**holder)
    if not seat.pk or any(other.name_key == seat.name_key for other in room.roster):
        _require_free(room, name)
    used = Counter(other.colour for other in room.roster)
    if not seat.pk or used[seat.colour]:
        seat.colour = min(range(MOST_PLAYERS), key=lambda colour: used[colour])
    seat.name, seat.status, seat.arrived = name, Seat.Status.TAKEN, clock.now()
    seat.save()
    room.roster.append(seat)


def _give_part(game: Game, seat: Seat) -> None:
    """Pass a seat's part in the game to its new holder."""
    player = game.player_at(seat)
    if not player:
        return
    holder, was_own = player.person_id, player.own
    player.own = not any(other.own for other in access.players_of(game, seat.person_id))
    player.person_id = seat.person_id
    player.save(update_fields=["person", "own"])
    # The game stays in the history of a device that still plays another seat.
    if was_own and (others := access.players_of(game, holder)):
        game.players.filter(pk=others[0].pk).update(own=True)
    if player.stand_in:
        set_stand_in(game, player, "")
    pause_or_resume(game, presence_in(game.room_id))


def _require_free(room: Room, name: str) -> None:
    if is_taken(room, name):
        raise Refused(
            _(
                "Someone here is already called %(name)s. Choose another name. If that seat is "
                "yours, the host can give it back once you have joined."
            )
            % {"name": name}
        )


def _make_owner(room: Room, seat: Seat) -> None:
    room.owner_id = seat.person_id
    room.save(update_fields=["owner"])
    announce(seat, ChatLine.Kind.HOSTING)

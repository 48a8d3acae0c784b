"""Seats, whose they are, and the ways by which a person comes to have one."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext

from games import clock
from games.models.people import Person
from games.names import LONGEST_NAME

CLAIM_LIFE = timedelta(days=14)


class Seats(models.QuerySet["Seat"]):
    def taken(self) -> "Seats":
        return self.filter(status=Seat.Status.TAKEN)

    def in_hands_of(self, person_id: int | None) -> "Seats":
        own = _seats_held_by(person_id)
        return self.filter(Q(pk__in=own) | Q(typist__in=own) | Q(borrower__in=own))

    def awaiting(self, person_id: int) -> "Seats":
        """Filter for the seats whose turns wait for this person, as `Holders.awaited` has it."""
        own, is_unheld = _seats_held_by(person_id), ~Exists(_holders_of(OuterRef("pk")))
        return self.filter(Q(pk__in=own) | Q(is_unheld, typist__in=own) | Q(borrower__in=own))


class Seat(models.Model):
    """A lasting place in a room: a person's, a typed name's or a bot's. Tallies follow seats."""

    class Status(models.TextChoices):
        TAKEN = "taken"
        LEFT = "left"
        REMOVED = "removed"

    room = models.ForeignKey("Room", models.CASCADE, related_name="seats")
    bot = models.CharField(max_length=10, blank=True)  # its strength
    name = models.CharField(max_length=LONGEST_NAME, blank=True)  # empty once anonymised
    name_key = models.TextField(blank=True)
    colour = models.PositiveSmallIntegerField()
    status = models.CharField(max_length=10, choices=Status, default=Status.TAKEN)
    # The people of these two seats may move for this one.
    typist = models.ForeignKey("self", models.SET_NULL, null=True, related_name="typed")
    borrower = models.ForeignKey("self", models.SET_NULL, null=True, related_name="borrowed")
    # At an event's table, the seat in its hall that this one follows.
    entrant = models.ForeignKey("self", models.SET_NULL, null=True, related_name="at_tables")
    host = models.BooleanField(default=False, db_default=False)  # the owner's always is
    appointer = models.ForeignKey(Person, models.SET_NULL, null=True, related_name="appointed")
    regular = models.BooleanField(default=False, db_default=False)
    sitting_out = models.BooleanField(default=False)  # of the games to come
    place = models.PositiveIntegerField(default=0)  # in the seating; ties go by arrival
    starts = models.BooleanField(default=False)  # by the host's choice
    head_start = models.PositiveIntegerField(default=0)  # in the games to come
    team = models.PositiveSmallIntegerField(default=0, db_default=0)  # its number, or 0 for none
    arrived = models.DateTimeField(default=clock.now)

    objects = Seats.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["room", "name_key"], condition=Q(status="taken"), name="one_seat_for_a_name"
            )
        ]

    def __str__(self) -> str:
        # Translators: Stands wherever a name would, for someone who deleted their data.
        return self.name or gettext("Former player")


class HolderQuerySet(models.QuerySet["Holder"]):
    def of_members(self) -> "HolderQuerySet":
        """Filter for those whose seat is taken, or who have typed a name whose seat is."""
        typed = Seat.objects.taken().filter(typist=OuterRef("seat"))
        return self.filter(Q(seat__status=Seat.Status.TAKEN) | Exists(typed))


class Holder(models.Model):
    """A person whose seat this is. One who lost their cookie holds it twice, as two guests."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="holders", db_index=False)
    person = models.ForeignKey(Person, models.CASCADE, related_name="holds")
    # Who let them in, unless they joined by the invite link.
    witness = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")
    since = models.DateTimeField(default=clock.now)
    chat_after = models.PositiveBigIntegerField(default=0)  # the last line from before then
    looked = models.DateTimeField(null=True)  # at an unhurried room. Later looks are in visits.
    # There, they have yet to catch up on what lies between these.
    missed_from = models.DateTimeField(null=True)
    returned = models.DateTimeField(null=True)

    objects = HolderQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seat", "person"], name="held_once")]

    def __str__(self) -> str:
        return f"Holder of {self.seat}"


class Holders:
    """The people behind one room's seats, by id."""

    def __init__(self, seats_and_people: Iterable[tuple[int, int]]) -> None:
        self._people: dict[int | None, list[int]] = defaultdict(list)
        for seat_id, person_id in seats_and_people:
            self._people[seat_id].append(person_id)

    @classmethod
    def read(cls, room_id: int) -> "Holders":
        holders = Holder.objects.filter(seat__room=room_id).order_by("pk")
        return cls(holders.values_list("seat", "person"))

    def people(self, seat: Seat) -> list[int]:
        """Return those whose seat it is, earliest first. A typed name and a bot have none."""
        return self._of(seat.pk)

    def typists(self, seat: Seat) -> list[int]:
        return self._of(seat.typist_id)

    def borrowers(self, seat: Seat) -> list[int]:
        return self._of(seat.borrower_id)

    def hands(self, seat: Seat) -> list[int]:
        """Return everyone who may move for a seat."""
        return self.people(seat) + self.typists(seat) + self.borrowers(seat)

    def keepers(self, seat: Seat) -> list[int]:
        """Return those who answer for a seat: its people or, until it has any, its typists."""
        return self.people(seat) or self.typists(seat)

    def awaited(self, seat: Seat) -> list[int]:
        """Return those who are expected to move for a seat, and are told of its turn."""
        return self.keepers(seat) + self.borrowers(seat)

    def _of(self, seat_id: int | None) -> list[int]:
        return self._people.get(seat_id, [])


class Veto(models.Model):
    """An earlier browser's right to undo a witness's word."""

    holder = models.ForeignKey(Holder, models.CASCADE, related_name="vetoes", db_index=False)
    person = models.ForeignKey(Person, models.CASCADE, related_name="vetoes")
    until = models.DateTimeField(null=True)  # A typist's runs out, since the games are not theirs.
    seen = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["holder", "person"], name="one_veto")]

    def __str__(self) -> str:
        return f"Veto {self.pk}"

    @property
    def stands(self) -> bool:
        return not self.until or clock.now() < self.until


class Claims(models.QuerySet["SeatClaim"]):
    def current(self) -> "Claims":
        return self.filter(asked__gt=clock.now() - CLAIM_LIFE)

    def waiting(self) -> "Claims":
        return self.current().filter(refused=False)


class SeatClaim(models.Model):
    """Someone who has said "I am Bo", and waits for a witness."""

    room = models.ForeignKey("Room", models.CASCADE, related_name="claims", db_index=False)
    person = models.ForeignKey(Person, models.CASCADE, related_name="+")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="claims")
    asked = models.DateTimeField(default=clock.now)
    refused = models.BooleanField(default=False)

    objects = Claims.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["room", "person"], name="one_claim_for_a_person")
        ]

    def __str__(self) -> str:
        return f"Claim to {self.seat}"


class SeatLink(models.Model):
    """A witness's word, given beforehand: one browser may take this seat. The token is hashed."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="links")
    witness = models.ForeignKey(Person, models.CASCADE, related_name="seat_links")
    token_hash = models.CharField(max_length=64, unique=True)
    expires = models.DateTimeField()
    used = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Link to {self.seat}"


def _seats_held_by(person_id: int | None) -> "models.QuerySet[Holder, Any]":
    return Holder.objects.filter(person=person_id).values("seat")


def _holders_of(seat: OuterRef) -> "models.QuerySet[Holder]":
    return Holder.objects.filter(seat=seat)

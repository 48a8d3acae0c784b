from django.db import models

from games import clock
from games.models.people import Device, Person
from games.models.play import Game
from games.models.rooms import Room
from games.models.seats import Holder, Seat, SeatClaim

LONGEST_ENDPOINT = 2000


class PushKey(models.Model):
    """The one key that signs the site's notices. Subscriptions depend on it, so backups hold it."""

    private = models.TextField()
    public = models.TextField()  # as a browser takes it

    def __str__(self) -> str:
        return "The push key"


class Subscriptions(models.QuerySet["Subscription"]):
    def in_room(self, room_id: int) -> "Subscriptions":
        """Filter for those of members who have not muted it, on devices that are still them."""
        members = Holder.objects.of_members().filter(seat__room=room_id).values("person")
        muted = Mute.objects.filter(room=room_id).values("person")
        theirs = self.filter(person__in=members, device__person=models.F("person"), gone=False)
        return theirs.exclude(person__in=muted)


class Subscription(models.Model):
    """Where a person's notices reach one device. It rests while that device is someone else."""

    device = models.ForeignKey(Device, models.CASCADE, related_name="subscriptions")
    person = models.ForeignKey(Person, models.CASCADE, related_name="subscriptions")
    endpoint = models.CharField(max_length=LONGEST_ENDPOINT, unique=True)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)
    language = models.CharField(max_length=20)
    locale = models.CharField(max_length=20)
    renewed = models.DateTimeField(default=clock.now)
    # Its service no longer knows it. The row stays, so that the device's next visit makes another.
    gone = models.BooleanField(default=False, db_default=False)

    objects = Subscriptions.as_manager()

    def __str__(self) -> str:
        return f"Subscription {self.pk}"


class Mute(models.Model):
    """A room that a person wants no notices of."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="mutes", db_index=False)
    person = models.ForeignKey(Person, models.CASCADE, related_name="mutes")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "person"], name="muted_once")]

    def __str__(self) -> str:
        return f"Mute of {self.room}"


class Notice(models.Model):
    """In the outbox, until it is sent or no longer true. It is worded only as it goes."""

    class Kind(models.TextChoices):
        STARTED = "started"
        FIRST = "first"  # it has started, with your turn
        TURN = "turn"
        NUDGE = "nudge"
        WARNING = "warning"
        RESULT = "result"
        LAPSED = "lapsed"
        STOOD_IN = "stood_in"
        CLAIM = "claim"  # "Is this Bo?", the one kind that has a claim and no game

    # With no constraint, so that a subscription which ends at that moment cannot fail a move.
    subscription = models.ForeignKey(Subscription, models.CASCADE, db_constraint=False)
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")
    claim = models.ForeignKey(SeatClaim, models.CASCADE, null=True, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    turn = models.PositiveIntegerField()  # how many had ended
    # Who nudged, or whom play went on without.
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")
    made = models.DateTimeField(default=clock.now)
    due = models.DateTimeField(default=clock.now, db_index=True)
    tries = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return f"Notice {self.pk}"

    @property
    def room(self) -> Room:
        about = self.game or self.claim
        assert about
        return about.room

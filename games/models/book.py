"""What a room's book keeps beside its games."""

from django.db import models

from games import clock
from games.models.rooms import Room
from games.models.seats import Seat


class Import(models.Model):
    """Games that were brought in together. They are in sight only while it is done."""

    class State(models.TextChoices):
        WRITING = "writing"
        DONE = "done"
        UNDONE = "undone"  # and being swept away

    room = models.ForeignKey(Room, models.CASCADE, related_name="imports")
    seat = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")  # who made it
    state = models.CharField(max_length=10, choices=State, default=State.WRITING)
    new_seats = models.JSONField(default=list)  # their ids
    at = models.DateTimeField(default=clock.now)

    def __str__(self) -> str:
        return f"Import {self.pk}"


class SeatJoin(models.Model):
    """A host's proposal that two seats are one person, while it waits for their people."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    into = models.ForeignKey(Seat, models.CASCADE, related_name="+")  # whose name stays
    agreed = models.JSONField(default=list)  # the ids of the people who have said yes

    def __str__(self) -> str:
        return f"Join of {self.seat} and {self.into}"

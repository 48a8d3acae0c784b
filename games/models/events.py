"""An event: rounds of games at several tables, with one ranking."""

from django.db import models

from games.models.rooms import Room


class Event(models.Model):
    # It has the event's name, link, rules and people. Its hosts are the organiser and the helpers.
    hall = models.OneToOneField(Room, models.CASCADE, related_name="event")
    table_size = models.PositiveSmallIntegerField()
    by_wins = models.BooleanField(default=False)  # Otherwise points come first in the ranking.
    ended = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Event {self.pk}"


class Round(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveSmallIntegerField()
    is_final = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "number"], name="drawn_once")]

    def __str__(self) -> str:
        return f"Round {self.number}"


class EventTable(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="tables")
    number = models.PositiveSmallIntegerField()
    room = models.OneToOneField(Room, models.CASCADE, related_name="event_table")

    def __str__(self) -> str:
        return f"Table {self.number}"

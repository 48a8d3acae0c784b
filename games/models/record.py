"""What is written down of a game: its moves, its turns, and corrections to them."""

from django.db import models

from games import clock
from games.models.play import By, Game, Player
from games.models.seats import Seat


class Turn(models.Model):
    """An ended turn. Turns make statistics plain SQL."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="turns", db_index=False)
    number = models.PositiveIntegerField()
    player = models.ForeignKey(Player, models.CASCADE, related_name="turns")
    outcome = models.CharField(max_length=10)
    points = models.IntegerField()  # the change to the score
    lost = models.PositiveIntegerField()
    score = models.PositiveIntegerField()
    bumps = models.JSONField(null=True)  # [player's index, score before, score after], if any
    by = models.CharField(max_length=10, choices=By)  # who ended it
    at = models.DateTimeField(null=True)  # in an unhurried game

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_turn_for_a_number")
        ]

    def __str__(self) -> str:
        return f"Turn {self.number}"


class Move(models.Model):
    """One move of the record, numbered from 1. It holds no name."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="moves", db_index=False)
    number = models.PositiveIntegerField()
    data = models.JSONField()  # as in a record
    by = models.CharField(max_length=10, choices=By)
    member = models.PositiveSmallIntegerField(default=0, db_default=0)  # the mover's `place`
    at = models.DateTimeField()
    checkpoint = models.JSONField(null=True)  # now and then, how the game stood after it

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_move_for_a_number")
        ]

    def __str__(self) -> str:
        return f"Move {self.number}"


class Correction(models.Model):
    """A change to the points of an entered turn."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="corrections")
    move = models.PositiveIntegerField()
    was = models.PositiveIntegerField()
    points = models.PositiveIntegerField()
    seat = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")  # who made it
    at = models.DateTimeField(default=clock.now)

    def __str__(self) -> str:
        return f"Correction of move {self.move}"

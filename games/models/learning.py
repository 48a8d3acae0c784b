from django.db import models

from games.models.people import Person
from games.models.play import Game, new_seed


class Challenge(models.Model):
    """A day's dice. Each attempt is a room of its own, whose one game has a copy of the seed."""

    day = models.DateField(unique=True)
    seed = models.CharField(max_length=64, default=new_seed)

    def __str__(self) -> str:
        return f"Challenge of {self.day}"


class Drill(models.Model):
    """A choice in a past game that someone has tried again."""

    person = models.ForeignKey(Person, models.CASCADE, related_name="+", db_index=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    move = models.PositiveIntegerField()
    # After a miss, how many other answers come before it is asked again. None once it is learnt.
    wait = models.PositiveSmallIntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["person", "game", "move"], name="one_drill_for_a_move")
        ]

    def __str__(self) -> str:
        return f"Drill of move {self.move}"

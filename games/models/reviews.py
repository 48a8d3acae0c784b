from django.db import models

from games.models.play import Game


class StoredReview(models.Model):
    """A finished game's review, or its place in the queue for one."""

    # Raise this when a review's shape or figures change, so that stored ones are made again.
    VERSION = 4

    game = models.OneToOneField(Game, models.CASCADE, related_name="review")
    # Undo can reopen a game. A review holds only while the game ends as it did at this moment.
    as_of = models.DateTimeField()
    due = models.DateTimeField(null=True)  # while it is queued, when a process may next take it
    failed = models.DateTimeField(null=True)
    # By player, and for a team a list by member, so that statistics unpack nothing.
    accuracies = models.JSONField(null=True)
    packed = models.BinaryField(null=True)  # the whole review, as JSON in zlib
    version = models.PositiveSmallIntegerField(db_default=1)  # of the code that made it

    class Meta:
        indexes = [
            models.Index(fields=["due"], condition=models.Q(due__isnull=False), name="reviews_due")
        ]

    def __str__(self) -> str:
        return f"Review of game {self.game_id}"

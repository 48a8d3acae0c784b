from django.db import models

from games.models.play import Game


class StoredReview(models.Model):
    """A finished game's review, or its place in the queue for one."""

    # Raise this when a review's shape or figures change, so that stored ones are made again.
    VERSION = 3

    game = models.OneToOneField(Game, models.CASCADE, related_name="review")
    # Undo can reopen a game. A review holds only while the game ends as it did at this moment.
    as_of = models.DateTimeField()
    due = models.DateTimeField(null=True)  # while it is queued, when a process may next take it
    failed = models.DateTimeField(null=True)
    accuracies = models.JSONField(null=True)  # by player, so that statistics read no result
    result = models.JSONField(null=True)  # all but its moves, which are in `parts`
    version = models.PositiveSmallIntegerField(db_default=1)  # of the code that made the result

    class Meta:
        indexes = [
            models.Index(fields=["due"], condition=models.Q(due__isnull=False), name="reviews_due")
        ]

    def __str__(self) -> str:
        return f"Review of game {self.game_id}"


class ReviewPart(models.Model):
    """A run of a review's moves, so that a step of the replay need not read them all."""

    MOVES = 20  # Stored reviews depend on this: raise their version with it.

    review = models.ForeignKey(StoredReview, models.CASCADE, related_name="parts", db_index=False)
    number = models.PositiveIntegerField()  # from 0
    moves = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["review", "number"], name="one_part_for_a_number")
        ]

    def __str__(self) -> str:
        return f"Part {self.number}"

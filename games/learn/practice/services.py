"""Remembering which past mistakes are learnt, and which come back."""

from django.db import transaction
from django.db.models import F

from games.models import Drill, Game

WAIT = 3  # other answers, so that a mistake comes back once its answer is no longer in mind


@transaction.atomic
def note_answer(*, who: int, game: Game | None, move: int, right: bool) -> bool:
    """Return whether an answer counts. One to a mistake that was just missed again does not.

    A position from a game is remembered only for one of its players.
    """
    if game and Drill.objects.filter(person=who, game=game, move=move, wait__gt=0).exists():
        return False
    Drill.objects.filter(person=who, wait__gt=0).update(wait=F("wait") - 1)
    if game and game.entries.filter(person=who).exists():
        wait = None if right else WAIT
        Drill.objects.update_or_create(person_id=who, game=game, move=move, defaults={"wait": wait})
    return True

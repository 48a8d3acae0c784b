"""What each person chooses for themselves, in every room: hints, large text, guide and coach."""

from games.access import game_rights, roles
from games.access.roles import Who
from games.models import Person, Room
from games.table.services.changes import changing
from games.table.services.hints import give_hints
from games.table.services.lineup import remind_solver


def prefer(
    *,
    room: Room,
    who: Who,
    hints: bool | None,
    large_text: bool | None,
    guide: bool | None,
    coach: bool | None = None,
) -> None:
    """None leaves a choice as it is."""
    roles.require_member(room, who)
    assert who
    if coach:
        game_rights.check_coach(room, who)
    if hints or coach:
        _ask_for_hints(room.pk, who)
    chosen = {"hints": hints, "large_text": large_text, "guide": guide, "coach": coach}
    Person.objects.filter(pk=who).update(
        **{name: on for name, on in chosen.items() if on is not None}
    )


def _ask_for_hints(room_id: int, who: Who) -> None:
    with changing(room_id) as room:
        game_rights.check_hints(room, who)
        if game := room.playing:
            give_hints(room, game, who)
            remind_solver(game, who)

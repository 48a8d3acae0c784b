"""What each person chooses for themselves, in every room: hints, the guide and the coach."""

from games.access import game_rights, roles
from games.access.roles import Who
from games.models import Person, Room
from games.table.services.changes import changing
from games.table.services.hints import give_hints
from games.table.services.lineup import ask_for_table


def prefer(*, room: Room, who: Who, **chosen: bool | None) -> None:
    """Switch some of a person's choices. None leaves one as it is."""
    roles.require_member(room, who)
    assert who
    if chosen["coach"]:
        game_rights.check_coach(room, who)
    if chosen["hints"] or chosen["coach"]:
        _ask_for_hints(room.pk, who)
    switched = {name: on for name, on in chosen.items() if on is not None}
    Person.objects.filter(pk=who).update(**switched)


def _ask_for_hints(room_id: int, who: Who) -> None:
    with changing(room_id) as room:
        game_rights.check_hints(room, who)
        if (game := room.playing) and not game.real_dice:
            give_hints(room, game, who)
            ask_for_table(game, who, again=True)

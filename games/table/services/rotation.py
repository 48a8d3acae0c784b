"""Which member of a team is up. They take its turns one after another."""

from games.access.presence import LONG_AWAY, Presence
from games.models import Game, Player, Side


def in_turn_from(side: Side, place: int) -> list[Player]:
    """Return the members who have not left, beginning at this place in the rotation."""
    members = (side.member(place + step) for step in range(len(side.members)))
    return [member for member in members if not member.gone]


def call_up(side: Side, place: int) -> None:
    """Make it the turn of the member at this place or, if they have left, of the next."""
    if (members := in_turn_from(side, place)) and members[0] is not side.up:
        changed = [side.up, members[0]]
        side.up.benched, members[0].benched = True, False
        Player.objects.bulk_update(changed, ["benched"])


def relief_for(game: Game, presence: Presence) -> Player | None:
    """Return the teammate who takes the dice, if the mover is away and they are not.

    A phone that sleeps says nothing about who sits at a table with real dice.
    """

    def is_away(player: Player) -> bool:
        seat = player.seat
        return not player.bot and (presence.idle(seat) or presence.away_for(seat, LONG_AWAY))

    if not (mover := game.mover) or game.real_dice or not is_away(mover):
        return None
    others = in_turn_from(game.sides[mover.index], mover.place)
    return next((player for player in others if not is_away(player)), None)

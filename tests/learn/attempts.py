"""Playing the daily challenge."""

from games.rules.choices import choices
from tests.support import room_of
from tests.visitor import Visitor


def begin(name="", visitor=None, zone=None):
    visitor, name = visitor or Visitor(), name or ("" if visitor else "Dee")
    if zone:
        visitor.client.cookies["tenk_zone"] = zone
    reply = visitor.client.post("/daily/", {"name": name})
    assert reply.status_code == 302
    visitor.code = reply.url.split("/")[2]
    return visitor


def finish(visitor, enough=0):
    """Keep the most points, and bank once they are `enough`."""
    while game := (room := room_of(visitor)).playing:
        best = next(iter(choices(game.state)), None)
        do = "bank" if best and game.state.turn.points + best.points >= enough else "roll"
        visitor.does("move", do=do, keep=best.keep if best else [], version=room.version)
    return room.game
